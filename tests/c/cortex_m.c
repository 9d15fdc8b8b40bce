/* Solves the contest's example on a bare Cortex-M. With -DSTEPS it builds the walls one by one and floods in
 * steps, and -DSAVING saves and restores the map too. -DSWEEP uses the sweep. With -DBASELINE it is the same program
 * without Castle. It also compiles for an AVR. */

#include <castle.h>

enum { WIDTH = 7, HEIGHT = 4, WORDS = CASTLE_STEP_WORDS(WIDTH, HEIGHT) };
__attribute__((used)) const uint8_t cells[] = {11, 6,  11, 6, 3,  10, 6, 7,  9,  6,  13, 5,  15, 5,
                                               1,  10, 12, 7, 13, 7,  5, 13, 11, 10, 8,  10, 12, 13};
uint16_t work[WORDS];
castle_answer answer;
castle_room room;
volatile uint32_t done;

void start(void) {
#if defined STEPS || defined SAVING
    castle_reset(WIDTH, HEIGHT, work, WORDS);
    const uint8_t *cell = cells;
    for (int row = 1; row <= HEIGHT; row++)
        for (int column = 1; column <= WIDTH; column++, cell++)
            for (int side = 0; side < 2; side++) castle_set_wall(work, WORDS, row, column, "WN"[side], *cell >> side & 1);
#ifdef SAVING
    static uint8_t saved[sizeof cells];
    for (int row = 1, i = 0; row <= HEIGHT; row++)
        for (int column = 1; column <= WIDTH; column++) castle_cell_at(work, WORDS, row, column, &saved[i++]);
    castle_load(saved, WIDTH, HEIGHT, work, WORDS, &answer);
#endif
    while (castle_solve_step(work, WORDS, &answer) == CASTLE_NOT_SOLVED) continue;
    done = 1 + castle_room_at(work, WORDS, 1, 1, &room);
#elif defined SWEEP
    static castle_sweep sweep;
    castle_sweep_start(&sweep, WIDTH, HEIGHT);
    for (int row = 0; row < HEIGHT; row++) castle_sweep_row(&sweep, cells + row * WIDTH);
    done = 1 + castle_sweep_finish(&sweep, &answer);
#elif !defined BASELINE
    done = 1 + castle_solve(cells, WIDTH, HEIGHT, work, WORDS, &answer);
#endif
    for (;;) continue;
}

#ifdef __arm__
__attribute__((section(".vectors"))) const void *const vectors[] = {(void *)0x20004000, (void *)start};
#else
int main(void) { start(); }
#endif
