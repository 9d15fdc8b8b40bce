/* Makes every call, on a valid castle and on a faulty one, so that the test can see how deep the stack
 * has been. It runs on a bare Cortex-M0 and on an AVR. Its data is static, to keep its own frame small. */

#include <castle.h>

enum { WIDTH = 3, HEIGHT = 3, WORDS = CASTLE_STEP_WORDS(WIDTH, HEIGHT) };
static const uint8_t castles[][WIDTH * HEIGHT] = {{3, 14, 7, 5, 3, 12, 13, 9, 14}, {3, 14, 7, 5, 3, 12, 13, 9, 15}};
static uint16_t work[WORDS];
static castle_sweep sweep;
static castle_answer answer;
static castle_room room;
static uint8_t cell;
/* 1 if every status was as expected, or else 2. */
volatile uint32_t done;

int main(void) {
    bool is_right = castle_solve(castles[1], WIDTH, HEIGHT, work, WORDS, &answer) == CASTLE_ONE_SIDED_WALL;
    is_right &= castle_reset(WIDTH, HEIGHT, work, WORDS) == CASTLE_OK;
    is_right &= castle_load(castles[0], WIDTH, HEIGHT, work, WORDS, &answer) == CASTLE_OK;
    is_right &= castle_solve(castles[0], WIDTH, HEIGHT, work, WORDS, &answer) == CASTLE_OK;
    is_right &= castle_set_wall(work, WORDS, 1, 1, 'E', true) == CASTLE_OK;
    is_right &= castle_solve_again(work, WORDS, &answer) == CASTLE_OK;
    while (castle_solve_step(work, WORDS, &answer) == CASTLE_NOT_SOLVED) continue;
    is_right &= castle_room_at(work, WORDS, 3, 3, &room) == CASTLE_OK;
    is_right &= castle_cell_at(work, WORDS, 3, 3, &cell) == CASTLE_OK;
    for (int which = 0; which < 2; which++) {
        castle_sweep_start(&sweep, WIDTH, HEIGHT);
        for (int row = 0; row < HEIGHT; row++) castle_sweep_row(&sweep, castles[which] + row * WIDTH);
        is_right &= castle_sweep_finish(&sweep, &answer) == (which ? CASTLE_ONE_SIDED_WALL : CASTLE_OK);
    }
    done = is_right ? 1 : 2;
    for (;;) continue;
}

#ifdef __arm__
__attribute__((section(".vectors"))) const void *const vectors[] = {(void *)0x20004000, (void *)main};
#endif
