#include <cstdio>
#include <cstring>

enum { TOP, RIGHT, BOTTOM, LEFT };
static int rows, columns, shapes;
static char shape[36][5];
static int spare[36], laid[36];

static char mate(char edge) { return edge == 'O' ? 'I' : edge == 'I' ? 'O' : 'F'; }

static bool suits(char edge, bool on_border) { return (edge == 'F') == on_border; }

static int tally(int side, char edge) {
    int pieces = 0;
    for (int s = 0; s < shapes; s++) pieces += shape[s][side] == edge ? spare[s] : 0;
    return pieces;
}

static bool side_counts_hold() {
    return tally(TOP, 'F') == columns && tally(BOTTOM, 'F') == columns && tally(LEFT, 'F') == rows &&
           tally(RIGHT, 'F') == rows && tally(RIGHT, 'O') == tally(LEFT, 'I') &&
           tally(BOTTOM, 'O') == tally(TOP, 'I');
}

static bool fills(int place) {
    if (place == rows * columns) return true;
    int row = place / columns, column = place % columns;
    char top = row == 0 ? 'F' : mate(shape[laid[place - columns]][BOTTOM]);
    char left = column == 0 ? 'F' : mate(shape[laid[place - 1]][RIGHT]);
    for (int s = 0; s < shapes; s++) {
        if (spare[s] == 0 || shape[s][TOP] != top || shape[s][LEFT] != left) continue;
        if (!suits(shape[s][RIGHT], column == columns - 1)) continue;
        if (!suits(shape[s][BOTTOM], row == rows - 1)) continue;
        laid[place] = s;
        spare[s]--;
        bool filled = fills(place + 1);
        spare[s]++;
        if (filled) return true;
    }
    return false;
}

int main() {
    while (scanf("%d %d", &rows, &columns) == 2 && rows > 0) {
        shapes = 0;
        for (int i = 0; i < rows * columns; i++) {
            char piece[5];
            if (scanf("%4s", piece) != 1) return 1;
            int s = 0;
            while (s < shapes && strcmp(shape[s], piece) != 0) s++;
            if (s == shapes) {
                strcpy(shape[s], piece);
                spare[shapes++] = 0;
            }
            spare[s]++;
        }
        puts(side_counts_hold() && fills(0) ? "YES" : "NO");
    }
}
