// Input validator: exits with 42 if standard input obeys the format and the limits, byte for byte.
#include <cstdio>
#include <cstdlib>
#include <string>

static const int MOST_CASES = 1000, VALID = 42, INVALID = 43;
static int line_number = 1;

static void require(bool holds, const char *expected) {
    if (holds) return;
    fprintf(stderr, "line %d: expected %s\n", line_number, expected);
    exit(INVALID);
}

static int peek() { return ungetc(getchar(), stdin); }

static void end_line() {
    require(getchar() == '\n', "the end of the line");
    line_number++;
}

static void space() { require(getchar() == ' ', "one space"); }

static int number(int least, int most) {
    std::string word;
    while (word.size() < 4 && (peek() == '-' || (peek() >= '0' && peek() <= '9'))) word += getchar();
    int value = atoi(word.c_str());
    require(word == std::to_string(value), "a number");
    require(least <= value && value <= most, "a number within the limits");
    return value;
}

static std::string row(int width, const std::string &marks) {
    std::string text;
    for (int i = 0; i < width; i++) {
        text += getchar();
        require(marks.find(text.back()) != std::string::npos, "a character of the board");
    }
    end_line();
    return text;
}

// Reads the rest of the terminator, whose first number has been read.
static int finish(int value, int more_numbers) {
    for (int i = 0; i < more_numbers; i++) {
        space();
        number(value, value);
    }
    end_line();
    require(getchar() == EOF, "the end of the file");
    return VALID;
}

