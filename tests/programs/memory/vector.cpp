#include <algorithm>
#include <cstdio>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::string word;
    std::getline(std::cin, word);
    std::istringstream cards(word);
    std::vector<std::string> board;
    while (cards >> word) board.push_back(word);
    for (long moves = 1; std::cin >> word && word != "end"; moves++) {
        long first = std::stol(word), second, size = static_cast<long>(board.size());
        std::cin >> second;
        if (first == second || std::min(first, second) < 0 || std::max(first, second) >= size) {
            board.insert(board.begin() + size / 2, 2, "-" + std::to_string(moves) + "a");
            std::printf("Invalid input! Adding additional elements to the board\n");
        } else if (board[first] == board[second]) {
            std::printf("Congrats! You have found matching elements - %s!\n", board[first].c_str());
            board.erase(board.begin() + std::max(first, second));
            board.erase(board.begin() + std::min(first, second));
        } else {
            std::printf("Try again!\n");
        }
        if (board.empty()) {
            std::printf("You have won in %ld turns!\n", moves);
            return 0;
        }
        std::fflush(stdout);
    }
    std::printf("Sorry you lose :(\n");
    for (size_t at = 0; at < board.size(); at++) std::printf(at ? " %s" : "%s", board[at].c_str());
    std::printf("\n");
}
