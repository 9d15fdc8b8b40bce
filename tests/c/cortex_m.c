/* Solves the contest's example on a bare Cortex-M. With -DBASELINE it is the same program without Castle. */

#include <castle.h>

__attribute__((used)) const uint8_t cells[] = {11, 6,  11, 6, 3,  10, 6, 7,  9,  6,  13, 5,  15, 5,
                                               1,  10, 12, 7, 13, 7,  5, 13, 11, 10, 8,  10, 12, 13};
uint16_t work[CASTLE_WORDS(7, 4)];
castle_answer answer;
volatile uint32_t done;

void start(void) {
#ifndef BASELINE
    done = 1 + castle_solve(cells, 7, 4, work, CASTLE_WORDS(7, 4), &answer);
#endif
    for (;;) __asm__ volatile("wfi");
}

__attribute__((section(".vectors"))) const void *const vectors[] = {(void *)0x20004000, (void *)start};
