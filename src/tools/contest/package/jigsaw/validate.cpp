int main() {
    for (int cases = 1;; cases++) {
        int rows = number(0, 6);
        if (rows == 0) return finish(0, 1);
        require(cases <= MOST_CASES, "the terminator");
        space();
        int columns = number(1, 6);
        end_line();
        for (int piece = 0; piece < rows * columns; piece++) row(4, "FOI");
        end_line();
    }
}
