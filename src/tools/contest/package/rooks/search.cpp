#include <cstdio>

static int side;
static char board[8][9];
static bool column_taken[8];
static long long placements;

static void place(int row, int left) {
    if (left == 0) {
        placements++;
        return;
    }
    if (left > side - row) return;
    for (int column = 0; column < side; column++) {
        if (board[row][column] != '#' || column_taken[column]) continue;
        column_taken[column] = true;
        place(row + 1, left - 1);
        column_taken[column] = false;
    }
    place(row + 1, left);
}

int main() {
    int pieces;
    while (scanf("%d %d", &side, &pieces) == 2 && side > 0) {
        for (int row = 0; row < side; row++) {
            if (scanf("%8s", board[row]) != 1) return 1;
        }
        placements = 0;
        place(0, pieces);
        printf("%lld\n", placements);
    }
}
