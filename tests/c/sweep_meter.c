/* Counts the Cortex-M0 instructions that the sweep takes for a whole castle. */

#include <castle.h>

#include "bare_m0.h"

static castle_sweep sweep;
static castle_answer answer;
unsigned instructions, rooms, largest, merged;

static void solve(void) {
    castle_sweep_start(&sweep, SIDE, SIDE);
    for (int row = 0; row < SIDE; row++) castle_sweep_row(&sweep, CASTLE + row * SIDE);
    castle_sweep_finish(&sweep, &answer);
}

static void measure(void) {
    instructions = count_instructions(solve);
    rooms = answer.rooms, largest = answer.largest, merged = answer.merged;
}
