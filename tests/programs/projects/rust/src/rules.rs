pub const BEATEN_BY: [usize; 6] = [5, 0, 0, 0, 0, 2];

pub fn next_sign(sign: usize, signs: &[usize], i: usize) -> usize {
    if i > 1 && signs[i - 1] == signs[i - 2] {
        return BEATEN_BY[signs[i - 1]];
    }
    if i > 0 { signs[i - 1] } else { sign }
}
