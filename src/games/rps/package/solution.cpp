// Rock, Paper, Scissors.

#include <iostream>

int winner_over(int sign) { return sign == 0 ? 5 : sign == 5 ? 2 : 0; }

int main() {
    int sign, rounds, before = -1;
    std::cin >> sign >> rounds;
    for (int round = 1, hers; round <= rounds && std::cin >> hers; ++round) {
        std::cout << sign << ' ';
        if (sign != hers) {
            const char* result = sign == winner_over(hers) ? "Won" : "Lost";
            std::cout << ": " << result << " at round " << round << '\n';
            return 0;
        }
        sign = hers == before ? winner_over(hers) : hers;
        before = hers;
    }
    std::cout << ": Drew at round " << rounds << '\n';
}
