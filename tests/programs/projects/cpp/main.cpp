#include <iostream>

#include "Rules.h"

int main() {
    int sign, rounds;
    std::cin >> sign >> rounds;
    std::vector<int> signs(rounds);
    for (int i = 0; i < rounds; i++) {
        std::cin >> signs[i];
        sign = Rules::next_sign(sign, signs, i);
        std::cout << sign << " ";
        if (sign != signs[i]) {
            std::cout << (sign == Rules::beaten_by(signs[i]) ? ": Won at round " : ": Lost at round ") << i + 1;
            return 0;
        }
    }
    std::cout << ": Drew at round " << rounds;
}
