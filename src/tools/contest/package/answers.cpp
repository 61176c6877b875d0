// Answer validator: exits with 42 if standard input has one answer for each case of the named file.
#include <fstream>
#include <iostream>
#include <string>

static const int VALID = 42, INVALID = 43;
static const bool ANSWERS_ARE_COUNTS = false;

static bool is_answer(const std::string &line) {
    if (!ANSWERS_ARE_COUNTS) return line == "YES" || line == "NO";
    bool is_digits = !line.empty() && line.find_first_not_of("0123456789") == std::string::npos;
    return is_digits && (line == "0" || line[0] != '0');
}

int main(int argc, char **argv) {
    if (argc < 2) return 1;
    int cases = 0, lines = 0;
    std::ifstream input(argv[1]);
    // Only a header starts with such a digit.
    for (std::string line; std::getline(input, line);) cases += line[0] >= '1' && line[0] <= '9';
    for (std::string line; std::getline(std::cin, line);) {
        lines++;
        if (!is_answer(line) || std::cin.eof()) {
            std::cerr << "line " << lines << ": expected an answer and a line feed\n";
            return INVALID;
        }
    }
    if (lines != cases) std::cerr << lines << " answers for " << cases << " cases\n";
    return lines == cases ? VALID : INVALID;
}
