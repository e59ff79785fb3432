// Memory Game.

#include <algorithm>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

int main() {
    std::string line;
    std::getline(std::cin, line);
    std::istringstream elements(line);
    std::vector<std::string> board(std::istream_iterator<std::string>(elements), {});

    // Reading a number fails at "end".
    for (int move = 1, first, second; std::cin >> first >> second; ++move) {
        const auto [low, high] = std::minmax(first, second);
        const int size = static_cast<int>(board.size());
        if (low == high || low < 0 || high >= size) {
            board.insert(board.begin() + size / 2, 2, "-" + std::to_string(move) + "a");
            std::cout << "Invalid input! Adding additional elements to the board\n";
        } else if (board[low] == board[high]) {
            std::cout << "Congrats! You have found matching elements - " << board[low] << "!\n";
            board.erase(board.begin() + high);
            board.erase(board.begin() + low);
        } else {
            std::cout << "Try again!\n";
        }
        if (board.empty()) {
            std::cout << "You have won in " << move << " turns!\n";
            return 0;
        }
    }
    std::cout << "Sorry you lose :(\n";
    for (std::size_t at = 0; at < board.size(); ++at) {
        std::cout << board[at] << (at + 1 < board.size() ? ' ' : '\n');
    }
}
