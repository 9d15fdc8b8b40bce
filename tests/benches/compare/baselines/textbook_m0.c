/* Runs textbook.c on a bare Cortex-M0, on a castle that QEMU has loaded at CASTLE.
 * It counts instructions with the nRF51's TIMER0, as the instruction meter does. */

#include "textbook.c"

#define CASTLE ((const unsigned char *)0x8000)
#define RAM_END 0x20040000
#define TIMER(offset) (*(volatile unsigned *)(0x40008000 + (offset)))

enum { TASKS_START = 0x000, TASKS_CAPTURE = 0x040, BITMODE = 0x508, PRESCALER = 0x510, CAPTURED = 0x540 };
enum { BITS_32 = 3 };

volatile unsigned instructions;

void start(void) {
    width = height = MAX;
    for (int cell = 0; cell < MAX * MAX; cell++) walls[cell / MAX][cell % MAX] = CASTLE[cell];
    void (*volatile apart)(void) = solve; /* So that none of it moves past the timer's accesses. */
    TIMER(BITMODE) = BITS_32;
    TIMER(PRESCALER) = 0;
    TIMER(TASKS_START) = 1;
    apart();
    TIMER(TASKS_CAPTURE) = 1;
    instructions = TIMER(CAPTURED) * 125 / 256; /* A tick is 62.5 ns, and an instruction 128. */
    for (;;) __asm__ volatile("wfi");
}

__attribute__((section(".vectors"), used)) static const void *const vectors[] = {(void *)RAM_END, start};
