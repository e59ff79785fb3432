#include "Rules.h"

int Rules::next_sign(int sign, const std::vector<int> &signs, int i) {
    if (i > 1 && signs[i - 1] == signs[i - 2]) return beaten_by(signs[i - 1]);
    return i > 0 ? signs[i - 1] : sign;
}
