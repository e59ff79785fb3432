#include <cstdio>
#include <iostream>
#include <vector>

static int beaten_by(int sign) { return sign == 0 ? 5 : sign == 2 ? 0 : 2; }

int main() {
    std::ios::sync_with_stdio(false);
    int sign, rounds;
    std::cin >> sign >> rounds;
    std::vector<int> signs(rounds);
    for (int &next : signs) std::cin >> next;
    for (int i = 0; i < rounds; i++) {
        if (i > 0) sign = i > 1 && signs[i - 2] == signs[i - 1] ? beaten_by(signs[i - 1]) : signs[i - 1];
        std::printf("%d ", sign);
        if (sign != signs[i]) {
            std::printf(": %s at round %d\n", sign == beaten_by(signs[i]) ? "Won" : "Lost", i + 1);
            return 0;
        }
    }
    std::printf(": Drew at round %d\n", rounds);
}
