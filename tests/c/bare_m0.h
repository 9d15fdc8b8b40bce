/* A program for QEMU's micro:bit that counts instructions with TIMER0, as the instruction meter does.
 * QEMU loads a 50x50 castle's cells at CASTLE, and gives the chip enough RAM for deep recursion. */

#define SIDE 50
#define CASTLE ((const unsigned char *)0x8000)
#define RAM_END 0x20040000
#define TIMER(offset) (*(volatile unsigned *)(0x40008000 + (offset)))

enum { TASKS_START = 0x000, TASKS_CLEAR = 0x00C, TASKS_CAPTURE = 0x040, BITMODE = 0x508, PRESCALER = 0x510 };
enum { CAPTURED = 0x540, BITS_32 = 3 };

volatile unsigned done;

/* The pointer is volatile so that no part of the call moves past the timer's accesses. */
static unsigned count_instructions(void (*volatile call)(void)) {
    TIMER(TASKS_CLEAR) = 1;
    call();
    TIMER(TASKS_CAPTURE) = 1;
    return TIMER(CAPTURED) * 125 / 256; /* A tick is 62.5 ns, and an instruction 128. */
}

static void measure(void);

void start(void) {
    TIMER(BITMODE) = BITS_32;
    TIMER(PRESCALER) = 0;
    TIMER(TASKS_START) = 1;
    measure();
    __asm__ volatile("" ::: "memory");
    done = 1;
    for (;;) __asm__ volatile("wfi");
}

__attribute__((section(".vectors"))) const void *const vectors[] = {(void *)RAM_END, (void *)start};
