// Typing Game.

#include <cctype>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

int main() {
    int count, health;
    std::cin >> count >> health;
    std::vector<std::pair<std::string, int>> words(count);
    for (auto& [word, allowance] : words) std::cin >> word >> allowance;

    int hits = 0, keys = 0;
    for (auto& [word, allowance] : words) {
        std::size_t typed = 0;
        while (typed < word.size() && allowance >= 0) {
            std::cout << "? " << word << std::endl;
            char key;
            if (!(std::cin >> key)) return 1;
            ++keys;
            if (key == std::tolower(word[typed])) {
                word[typed++] = '_';
                ++hits;
            } else {
                --allowance;
            }
        }
        if (allowance < 0 && --health == 0) {
            std::cout << "! Game Over\n";
            return 0;
        }
    }
    const int tenths = hits * 1000 / keys;
    std::cout << "! Game Clear " << tenths / 10 << '.' << tenths % 10 << '\n';
}
