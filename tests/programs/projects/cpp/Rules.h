#pragma once
#include <vector>

struct Rules {
    static int beaten_by(int sign) { return sign == 0 ? 5 : sign == 2 ? 0 : 2; }
    static int next_sign(int sign, const std::vector<int> &signs, int i);
};
