// Answer validator: exits with 42 if every line of standard input has the form of an answer.
#include <iostream>
#include <string>

static const int VALID = 42, INVALID = 43;
static const bool ANSWERS_ARE_COUNTS = false;

static bool is_answer(const std::string &line) {
    if (!ANSWERS_ARE_COUNTS) return line == "YES" || line == "NO";
    bool is_digits = !line.empty() && line.find_first_not_of("0123456789") == std::string::npos;
    return is_digits && (line == "0" || line[0] != '0');
}

int main() {
    int lines = 0;
    for (std::string line; std::getline(std::cin, line);) {
        lines++;
        if (!is_answer(line) || std::cin.eof()) {
            std::cerr << "line " << lines << ": expected an answer and a line feed\n";
            return INVALID;
        }
    }
    return lines > 0 ? VALID : INVALID;
}
