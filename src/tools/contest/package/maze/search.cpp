#include <cstdio>
#include <cstdlib>
#include <cstring>

static const int DOWN[] = {-1, 0, 1, 0}, ACROSS[] = {0, 1, 0, -1};
static bool is_free[8][8];  // The maze starts at row 1 and column 1, inside a ring of walls.
static int door_row, door_column;

static bool arrives(int row, int column, int left) {
    int distance = abs(row - door_row) + abs(column - door_column);
    if (distance == 0) return left == 0;
    if (distance > left) return false;
    for (int way = 0; way < 4; way++) {
        int r = row + DOWN[way], c = column + ACROSS[way];
        if (!is_free[r][c]) continue;
        is_free[r][c] = false;
        bool found = arrives(r, c, left - 1);
        is_free[r][c] = true;
        if (found) return true;
    }
    return false;
}

int main() {
    int rows, columns, steps;
    while (scanf("%d %d %d", &rows, &columns, &steps) == 3 && rows > 0) {
        memset(is_free, 0, sizeof is_free);
        int start_row = 0, start_column = 0, cells = 0;
        for (int r = 1; r <= rows; r++) {
            for (int c = 1; c <= columns; c++) {
                char mark;
                if (scanf(" %c", &mark) != 1) return 1;
                is_free[r][c] = mark != 'X';
                cells += mark != 'X';
                if (mark == 'S') start_row = r, start_column = c;
                if (mark == 'D') door_row = r, door_column = c;
            }
        }
        is_free[start_row][start_column] = false;
        int distance = abs(start_row - door_row) + abs(start_column - door_column);
        bool possible = steps < cells && distance <= steps && (steps - distance) % 2 == 0;
        puts(possible && arrives(start_row, start_column, steps) ? "YES" : "NO");
    }
}
