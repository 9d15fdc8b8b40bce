/* Counts the Cortex-M0 instructions in castle_solve, and in the longest castle_solve_step. */

#include <castle.h>

#include "bare_m0.h"

enum { WORDS = CASTLE_STEP_WORDS(SIDE, SIDE) };
static uint16_t work[WORDS];
static castle_answer answer;
static castle_status status;
unsigned instructions, longest_step, rooms, largest, merged;

static void solve(void) { status = castle_solve(CASTLE, SIDE, SIDE, work, WORDS, &answer); }
static void step(void) { status = castle_solve_step(work, WORDS, &answer); }

static void measure(void) {
    instructions = count_instructions(solve);
    do {
        unsigned count = count_instructions(step);
        if (count > longest_step) longest_step = count;
    } while (status == CASTLE_NOT_SOLVED);
    rooms = answer.rooms, largest = answer.largest, merged = answer.merged;
}
