/* The solver that the Lianliankan article recommends: a breadth-first link test inside a
   depth-first search over moves. It reads boards that are separated by blank lines, gives each
   the seconds in its argument, and prints one verdict a line. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SIDE = 64, WALL = -1 };
static int grid[SIDE * SIDE], cells[SIDE * SIDE], count;
static clock_t deadline;
static unsigned nodes, late;

/* Each round of the search adds one straight segment. */
static int linked(int start, int end) {
    static const int steps[] = {1, -1, SIDE, -SIDE};
    static unsigned seen[SIDE * SIDE], visit;
    int queue[SIDE * SIDE], head = 0, tail = 0;
    queue[tail++] = start;
    seen[start] = ++visit;
    for (int segment = 0; segment < 3; segment++)
        for (int round_end = tail; head < round_end; head++)
            for (int way = 0; way < 4; way++)
                for (int cell = queue[head] + steps[way];; cell += steps[way]) {
                    if (cell == end) return 1;
                    if (grid[cell]) break;
                    if (seen[cell] != visit) queue[tail++] = cell;
                    seen[cell] = visit;
                }
    return 0;
}

static int clears(int left) {
    if (!left) return 1;
    if (++nodes % 1024 == 0) late = clock() > deadline;
    for (int i = 0; i < count && !late; i++) {
        int one = cells[i], kind = grid[one];
        for (int j = i + 1; kind && j < count; j++) {
            int other = cells[j];
            if (grid[other] != kind || !linked(one, other)) continue;
            grid[one] = grid[other] = 0;
            if (clears(left - 2)) return 1;
            grid[one] = grid[other] = kind;
        }
    }
    return 0;
}

/* The board gets a free margin, and a wall around that. */
static int read_board(void) {
    char line[4096];
    int rows = 0, cols = 0;
    memset(grid, 0, sizeof grid);
    count = 0;
    for (; fgets(line, sizeof line, stdin) && line[0] != '\n'; rows++) {
        cols = 0;
        for (char *word = strtok(line, " \n"); word; word = strtok(NULL, " \n")) {
            int cell = (rows + 2) * SIDE + 2 + cols++;
            if ((grid[cell] = atoi(word))) cells[count++] = cell;
        }
    }
    for (int at = 0; at < SIDE; at++)
        grid[at] = grid[(rows + 3) * SIDE + at] = grid[at * SIDE] = grid[at * SIDE + cols + 3] = WALL;
    return rows;
}

int main(int argc, char **argv) {
    double seconds = argc > 1 ? atof(argv[1]) : 10;
    while (read_board()) {
        deadline = clock() + (clock_t)(seconds * CLOCKS_PER_SEC);
        late = 0;
        puts(clears(count) ? "solvable" : late ? "unknown" : "unsolvable");
    }
}
