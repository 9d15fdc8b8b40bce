/* Runs an Uno's image in simavr, with its UART on standard input and output at the true line rate.
 * It ends once the input has ended and the chip sleeps.
 *
 * Given the address of DEFMT_RING in hex, it copies the log's bytes to descriptor 3.
 * If CASTLE_CONTROL names a socket, it takes the requests that tests/src/emulator.rs describes. */

#include <poll.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    CLOCK_HZ = 16000000,
    LINE_CYCLES = 1389, /* Ten bits at 115,200 baud. */
    UART_CYCLES = 1360, /* Ten bits at the chip's 117,647 baud. simavr would count eleven. */
    PORTB = 0x25,
    RAM_START = 0x100,
    PAINT = 0xA5,
    RING_BYTES = 64,
    LOG_FILENO = 3,
};

static avr_t *avr;
static avr_uart_t *uart;
static struct pollfd sources[] = {{STDIN_FILENO, POLLIN, 0}, {-1, POLLIN, 0}};
static unsigned char input[1 << 16];
static ssize_t next, end;
static unsigned long waiting, backlog, awake;

static void log_errors(avr_t *, int level, const char *format, va_list values) {
    if (level == LOG_ERROR) vfprintf(stderr, format, values);
}

static void send_byte(avr_irq_t *, uint32_t byte, void *) { putchar(byte); }

static avr_cycle_count_t feed_byte(avr_t *, avr_cycle_count_t now, void *) {
    if (next == end) return 0;
    avr_raise_irq(uart->io.irq + UART_IRQ_INPUT, input[next++]);
    if (++waiting > backlog) backlog = waiting;
    return now + LINE_CYCLES;
}

/* The firmware sets its LED once after each byte. */
static void count_byte(avr_t *, avr_io_addr_t, uint8_t, void *) { waiting -= waiting > 0; }

static void serve_request(int control) {
    char request[64] = "", verb[16] = "";
    unsigned long address = 0, size = 0;
    if (read(control, request, sizeof request - 1) <= 0) exit(0);
    sscanf(request, "%15s %lu %lu", verb, &address, &size);
    if (!strcmp(verb, "reset")) avr_reset(avr);
    if (!strcmp(verb, "jump")) avr->pc = address, avr->state = cpu_Running;
    if (!strcmp(verb, "watch")) waiting = backlog = awake = 0;
    if (!strcmp(verb, "load")) dprintf(control, "%lu %lu", backlog, awake);
    for (unsigned long i = 0; i < size; i++) dprintf(control, "%d ", avr->data[(uint16_t)(address + i) % (avr->ramend + 1)]);
    dprintf(control, "\n");
}

/* Waits up to this long for input or a request. */
static void exchange(int milliseconds) {
    fflush(stdout);
    sources[0].events = next == end && avr_regbit_get(avr, uart->rxen) ? POLLIN : 0;
    poll(sources, 2, milliseconds);
    if (sources[1].revents) serve_request(sources[1].fd);
    if (sources[0].events && sources[0].revents) {
        ssize_t count = read(STDIN_FILENO, input, sizeof input);
        if (count > 0) next = 0, end = count;
        else sources[0].fd = -1;
    }
}

/* After this call, simavr skips to its next event. If the chip is idle, first wait that long in real time. */
static void fall_asleep(avr_t *, avr_cycle_count_t cycles) {
    if (next < end || uart->input.read != uart->input.write || cycles <= 2 * LINE_CYCLES) return;
    if (sources[0].fd < 0) exit(0);
    exchange(cycles * 1000 / CLOCK_HZ);
}

/* The ring is an index and then the bytes. The firmware writes each frame with interrupts off. */
static void drain_log(const uint8_t *ring) {
    static uint8_t drained;
    if (avr->pc == 0) drained = 0;
    for (; avr->sreg[S_I] && drained != ring[0] % RING_BYTES; drained = (drained + 1) % RING_BYTES)
        if (write(LOG_FILENO, &ring[1 + drained], 1) != 1) exit(1);
}

static void connect_control(const char *path) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    sources[1].fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connect(sources[1].fd, (struct sockaddr *)&address, sizeof address)) perror(path), exit(1);
}

int main(int count, char **arguments) {
    static elf_firmware_t firmware;
    avr_global_logger_set(log_errors);
    if (count < 2 || elf_read_firmware(arguments[1], &firmware)) return fputs("cannot read the image\n", stderr), 2;
    uint16_t ring = count > 2 ? strtoul(arguments[2], NULL, 16) : 0;
    avr = avr_make_mcu_by_name("atmega328p");
    firmware.frequency = CLOCK_HZ;
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    memset(avr->data + RAM_START, PAINT, avr->ramend + 1 - RAM_START);
    avr->sleep = fall_asleep;
    for (avr_io_t *io = avr->io_port; io; io = io->next)
        if (!strcmp(io->kind, "uart")) uart = (avr_uart_t *)io;
    avr_irq_register_notify(uart->io.irq + UART_IRQ_OUTPUT, send_byte, NULL);
    avr_register_io_write(avr, PORTB, count_byte, NULL);
    if (getenv("CASTLE_CONTROL")) connect_control(getenv("CASTLE_CONTROL"));

    for (avr_cycle_count_t paced = 0; avr->state == cpu_Running || avr->state == cpu_Sleeping;) {
        avr_cycle_count_t before = avr->cycle;
        int was_awake = avr->state == cpu_Running;
        uart->flags = 0; /* No echo to the console, and no pause when the UART is polled. */
        uart->cycles_per_byte = UART_CYCLES;
        if (ring) drain_log(avr->data + ring);
        avr_run(avr);
        if (was_awake && avr->state == cpu_Running) awake += avr->cycle - before;
        if (avr->cycle - paced < CLOCK_HZ / 1000) continue;
        paced = avr->cycle;
        exchange(0);
        if (next < end && !avr_cycle_timer_status(avr, feed_byte, NULL))
            avr_cycle_timer_register(avr, LINE_CYCLES, feed_byte, NULL);
    }
    return fputs("the chip has crashed or stopped\n", stderr), 1;
}
