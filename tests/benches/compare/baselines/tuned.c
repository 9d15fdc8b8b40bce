/* A contest program written for speed: one fread, its own number parser, a flat array, an explicit
 * stack, and no check of its input. */

#include <stdio.h>

enum { MAX_CELLS = 50 * 50, WEST = 1, NORTH = 2, EAST = 4, SOUTH = 8 };

static char text[1 << 26];
static const char *next = text;
static unsigned char walls[MAX_CELLS];
static short room[MAX_CELLS], stack[MAX_CELLS];
static int size[MAX_CELLS + 1];

/* Each number is followed by exactly one separator. At the end of the text it returns 0. */
static inline int number(void) {
    int value = 0;
    while (*next >= '0') value = 10 * value + *next++ - '0';
    next++;
    return value;
}

static int fill(int first, int id, int width) {
    int top = 0, cells = 0;
    room[first] = id, stack[top++] = first;
    while (top > 0) {
        int cell = stack[--top], sides = walls[cell];
        cells++;
        if (!(sides & WEST) && !room[cell - 1]) room[cell - 1] = id, stack[top++] = cell - 1;
        if (!(sides & NORTH) && !room[cell - width]) room[cell - width] = id, stack[top++] = cell - width;
        if (!(sides & EAST) && !room[cell + 1]) room[cell + 1] = id, stack[top++] = cell + 1;
        if (!(sides & SOUTH) && !room[cell + width]) room[cell + width] = id, stack[top++] = cell + width;
    }
    return cells;
}

static void solve(int width, int height) {
    int cells = width * height, rooms = 0, largest = 0;
    for (int cell = 0; cell < cells; cell++) walls[cell] = number(), room[cell] = 0;
    for (int cell = 0; cell < cells; cell++) {
        if (room[cell]) continue;
        rooms++;
        size[rooms] = fill(cell, rooms, width);
        if (size[rooms] > largest) largest = size[rooms];
    }

    int merged = largest, best = 0, side = 0;
    for (int column = 0; column < width; column++)
        for (int cell = cells - width + column; cell >= 0; cell -= width) {
            int near = room[cell];
            int north = cell >= width ? room[cell - width] : near;
            int east = column + 1 < width ? room[cell + 1] : near;
            if (size[near] + size[north] > merged && north != near) merged = size[near] + size[north], best = cell, side = 'N';
            if (size[near] + size[east] > merged && east != near) merged = size[near] + size[east], best = cell, side = 'E';
        }
    printf("%d\n%d\n%d\n", rooms, largest, merged);
    if (side) printf("%d %d %c\n", best / width + 1, best % width + 1, side);
    else puts("none");
}

int main(void) {
    if (fread(text, 1, sizeof text - 2, stdin) == 0) return 1;
    for (int width; (width = number()) > 0;) solve(width, number());
    return 0;
}
