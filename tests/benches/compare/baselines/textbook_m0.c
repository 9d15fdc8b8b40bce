/* Counts the Cortex-M0 instructions in textbook.c. */

#include "bare_m0.h"
#include "textbook.c"

unsigned instructions;

static void measure(void) {
    width = height = SIDE;
    for (int cell = 0; cell < SIDE * SIDE; cell++) walls[cell / SIDE][cell % SIDE] = CASTLE[cell];
    instructions = count_instructions(solve);
}
