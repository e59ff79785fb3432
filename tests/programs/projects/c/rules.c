#include "rules.h"

int beaten_by(int sign) { return sign == 0 ? 5 : sign == 2 ? 0 : 2; }

int next_sign(int sign, const int *signs, int i) {
    if (i > 1 && signs[i - 1] == signs[i - 2]) return beaten_by(signs[i - 1]);
    return i > 0 ? signs[i - 1] : sign;
}
