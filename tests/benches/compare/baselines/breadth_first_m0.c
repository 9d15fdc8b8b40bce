/* Counts the Cortex-M0 instructions in breadth_first.c, which is compiled separately. */

#include "bare_m0.h"

void solve(const unsigned char *cells, int width, int height);
unsigned instructions;

static void solve_castle(void) { solve(CASTLE, SIDE, SIDE); }
static void measure(void) { instructions = count_instructions(solve_castle); }
