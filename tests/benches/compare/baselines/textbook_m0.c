/* Runs textbook.c on a bare Cortex-M0, on a castle that QEMU has loaded at CASTLE. */

#include "textbook.c"

#define CASTLE ((const unsigned char *)0x8000)
#define RAM_END 0x20040000

__attribute__((noinline)) void halt(void) {
    /* The trace knows that a block ran only once another follows it. */
    for (;;) __asm__ volatile("b 1f; 1: wfi");
}

void start(void) {
    width = height = MAX;
    for (int cell = 0; cell < MAX * MAX; cell++) walls[cell / MAX][cell % MAX] = CASTLE[cell];
    void (*volatile apart)(void) = solve; /* So that its instructions keep its name. */
    apart();
    halt();
}

__attribute__((section(".vectors"), used)) static const void *const vectors[] = {(void *)RAM_END, start};
