#include <cctype>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int count, health;
    std::cin >> count >> health;
    std::vector<std::string> words(count);
    std::vector<int> allowances(count);
    for (int i = 0; i < count; i++) std::cin >> words[i] >> allowances[i];
    long hits = 0, keys = 0;
    for (int i = 0; i < count; i++) {
        for (size_t typed = 0; typed < words[i].size() && allowances[i] >= 0; keys++) {
            std::printf("? %s\n", words[i].c_str());
            std::fflush(stdout);
            char key;
            std::cin >> key;
            if (key == std::tolower(words[i][typed])) {
                words[i][typed++] = '_';
                hits++;
            } else {
                allowances[i]--;
            }
        }
        if (allowances[i] < 0 && --health == 0) {
            std::printf("! Game Over\n");
            return 0;
        }
    }
    long tenths = hits * 1000 / keys;
    std::printf("! Game Clear %ld.%ld\n", tenths / 10, tenths % 10);
}
