#include <cstdio>

int main() {
    const int WIDTH = 8, WAYS[] = {-WIDTH, 1, WIDTH, -1};
    int rows, columns, steps;
    while (scanf("%d %d %d", &rows, &columns, &steps) == 3 && rows > 0) {
        bool is_new[WIDTH * WIDTH] = {};
        int distance[WIDTH * WIDTH] = {}, queue[WIDTH * WIDTH], queued = 0, door = 0, shortest = -1;
        for (int r = 1; r <= rows; r++) {
            for (int c = 1; c <= columns; c++) {
                char mark;
                if (scanf(" %c", &mark) != 1) return 1;
                is_new[r * WIDTH + c] = mark == '.' || mark == 'D';
                if (mark == 'S') queue[queued++] = r * WIDTH + c;
                if (mark == 'D') door = r * WIDTH + c;
            }
        }
        for (int done = 0; done < queued; done++) {
            int here = queue[done];
            if (here == door) shortest = distance[here];
            for (int way : WAYS) {
                if (!is_new[here + way]) continue;
                is_new[here + way] = false;
                distance[here + way] = distance[here] + 1;
                queue[queued++] = here + way;
            }
        }
        puts(shortest == steps ? "YES" : "NO");
    }
}
