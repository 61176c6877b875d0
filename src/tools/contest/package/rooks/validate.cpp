int main() {
    for (int cases = 1;; cases++) {
        int side = number(-1, 8);
        if (side == -1) return finish(-1, 1);
        require(cases <= MOST_CASES, "the terminator");
        space();
        number(1, side);
        end_line();
        for (int r = 0; r < side; r++) row(side, "#.");
    }
}
