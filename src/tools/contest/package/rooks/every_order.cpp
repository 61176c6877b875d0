#include <cstdio>

static int side;
static char board[8][9];
static bool row_taken[8], column_taken[8];

static long long sequences(int left) {
    if (left == 0) return 1;
    long long total = 0;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            if (board[row][column] != '#' || row_taken[row] || column_taken[column]) continue;
            row_taken[row] = column_taken[column] = true;
            total += sequences(left - 1);
            row_taken[row] = column_taken[column] = false;
        }
    }
    return total;
}

int main() {
    int pieces;
    while (scanf("%d %d", &side, &pieces) == 2 && side > 0) {
        for (int row = 0; row < side; row++) {
            if (scanf("%8s", board[row]) != 1) return 1;
        }
        long long placements = sequences(pieces);
        for (int factor = 2; factor <= pieces; factor++) placements /= factor;
        printf("%lld\n", placements);
    }
}
