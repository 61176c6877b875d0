int main() {
    for (int cases = 1;; cases++) {
        int rows = number(0, 6);
        if (rows == 0) return finish(0, 2);
        require(rows >= 2, "at least two rows");
        require(cases <= MOST_CASES, "the terminator");
        space();
        int columns = number(2, 6);
        space();
        number(1, 49);
        end_line();
        int starts = 0, doors = 0;
        for (int r = 0; r < rows; r++) {
            for (char mark : row(columns, ".XSD")) {
                starts += mark == 'S';
                doors += mark == 'D';
            }
        }
        require(starts == 1 && doors == 1, "one S and one D in the maze above");
    }
}
