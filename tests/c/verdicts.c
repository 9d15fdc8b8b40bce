/* For each castle on standard input, prints the status and the answer from castle_solve, and then from the sweep. */

#include <assert.h>
#include <castle.h>
#include <stdio.h>

enum { SIDE = CASTLE_SWEEP_MAX_SIDE, WORDS = CASTLE_STEP_WORDS(SIDE, SIDE) };
static uint8_t cells[SIDE * SIDE];
static uint16_t work[WORDS];
static castle_sweep sweep;
static castle_answer a;

static void print(castle_status status) {
    printf("%d: %d %d %d ", status, a.rooms, a.largest, a.merged);
    a.row ? printf("%d %d %c\n", a.row, a.column, a.side ? a.side : '-') : puts("none");
}

int main(void) {
    for (size_t width, height; scanf("%zu %zu", &width, &height) == 2;) {
        for (size_t i = 0; i < width * height; i++) assert(scanf("%hhu", &cells[i]) == 1);
        print(castle_solve(cells, width, height, work, WORDS, &a));

        castle_sweep_start(&sweep, width, height);
        for (size_t row = 0; row < height; row++) castle_sweep_row(&sweep, cells + row * width);
        print(castle_sweep_finish(&sweep, &a));
    }
    return 0;
}
