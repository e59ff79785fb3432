// Plays the judge's side of a recorded dialogue, so it needs none of the rules.
//
// A test's answer is every line that a right program prints. Its input is the set-up and then a
// reply to each of those lines but the last.

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace {

constexpr int ACCEPTED = 42, REJECTED = 43;
constexpr std::size_t LONGEST_LINE = 4096, LONGEST_QUOTE = 80, MOST_BLANK_LINES = 1000;

// Answers by their inputs, for a package whose answer files have to be empty.
const std::map<std::string, std::string> RECORDED = {
#if __has_include("recorded.h")
#include "recorded.h"
#endif
};

std::string read_file(const char* path) {
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
}

std::vector<std::string> lines_of(const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

// The program's next line with both ends trimmed, or nothing at the end of its output.
std::optional<std::string> read_line() {
    std::string line;
    int next = 0;
    while (line.size() < LONGEST_LINE && (next = std::getchar()) != EOF && next != '\n') {
        line += static_cast<char>(next);
    }
    if (next == EOF && line.empty()) return std::nullopt;
    line.erase(line.find_last_not_of(" \t\r") + 1);
    return line.erase(0, line.find_first_not_of(" \t\r"));
}

// Cut short, and with all but printable ASCII escaped.
std::string quote(const std::string& line) {
    std::string text;
    for (const unsigned char byte : line.substr(0, LONGEST_QUOTE)) {
        char piece[5];
        std::snprintf(piece, sizeof piece, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02x", byte);
        text += piece;
    }
    return "'" + text + (line.size() > LONGEST_QUOTE ? "...'" : "'");
}

// Why the program is wrong, if it is.
std::optional<std::string> play(const std::vector<std::string>& input,
                                const std::vector<std::string>& answer) {
    const std::size_t setup_lines = input.size() - (answer.size() - 1);
    for (std::size_t at = 0, sent = 0; at < answer.size(); ++at) {
        while (sent < setup_lines + at) std::printf("%s\n", input[sent++].c_str());
        std::fflush(stdout);
        const auto line = read_line();
        if (line == answer[at]) continue;
        const std::string cause = at == 0 ? "the set-up" : "the reply " + quote(input[sent - 1]);
        const std::string found =
            line ? "got " + quote(*line) + "."
                 : "but the output ended. If the program ran out of time, it may not flush "
                   "each line before it reads.";
        return "Line " + std::to_string(at + 1) + ", after " + cause + ": expected " +
               quote(answer[at]) + ", " + found;
    }
    // Lets a program that reads to the end of its input finish.
    std::fclose(stdout);
    for (std::size_t blanks = 0; blanks < MOST_BLANK_LINES; ++blanks) {
        const auto line = read_line();
        if (!line) return std::nullopt;
        if (!line->empty()) return "The game was over, but the program printed " + quote(*line) + ".";
    }
    return "The game was over, but the program kept printing blank lines.";
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 4) {
        std::cerr << "usage: interactor INPUT ANSWER FEEDBACK_DIR\n";
        return EXIT_FAILURE;
    }
#ifdef SIGPIPE
    // A program that has stopped listening is judged by what it printed.
    std::signal(SIGPIPE, SIG_IGN);
#endif
    const std::string input_text = read_file(argv[1]);
    const auto recorded = RECORDED.find(input_text);
    const auto input = lines_of(input_text);
    const auto answer = lines_of(recorded == RECORDED.end() ? read_file(argv[2]) : recorded->second);
    if (answer.empty() || answer.size() > input.size()) {
        std::cerr << "the answer is no recording of a dialogue with this input\n";
        return EXIT_FAILURE;
    }
    const auto fault = play(input, answer);
    if (!fault) return ACCEPTED;
    std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << *fault << '\n';
    return REJECTED;
}
