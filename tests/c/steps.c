/* Runs the commands on standard input against one `work`, and prints each call's status and result.
 * The test compares them with the oracle. `work` has its exact size, and starts uninitialised.
 *
 *   new WIDTH HEIGHT    solve CELLS...    load CELLS...    reset    wall ROW COLUMN SIDE STANDS
 *   again    step    room ROW COLUMN    damage INDEX BITS    finish MOST
 *
 * `damage` flips bits in a word. `finish` takes steps until they end, which must be within MOST steps. */

#include <assert.h>
#include <castle.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t width, height, words;
static uint16_t *work;

static size_t number(void) {
    size_t value;
    assert(scanf("%zu", &value) == 1);
    return value;
}

static void print_answer(castle_status status, const castle_answer *a) {
    printf("%d %d %d %d ", status, a->rooms, a->largest, a->merged);
    a->side ? printf("%d %d %c\n", a->row, a->column, a->side) : puts("none");
}

static void load(bool is_solving) {
    uint8_t *cells = malloc(width * height);
    castle_answer answer;
    for (size_t i = 0; i < width * height; i++) cells[i] = number();
    print_answer((is_solving ? castle_solve : castle_load)(cells, width, height, work, words, &answer), &answer);
    free(cells);
}

static void set_wall(void) {
    size_t row = number(), column = number();
    char side;
    assert(scanf(" %c", &side) == 1);
    assert(castle_set_wall(work, words, row, column, side, number()) == CASTLE_OK);
}

static void print_room(void) {
    size_t row = number(), column = number();
    castle_room room = {0, 0};
    castle_status status = castle_room_at(work, words, row, column, &room);
    printf("%d %d\n", status, room.size);
}

static void damage(void) {
    size_t index = number();
    work[index] ^= number();
}

static void finish(void) {
    castle_answer answer;
    castle_status status;
    size_t left = number();
    while ((status = castle_solve_step(work, words, &answer)) == CASTLE_NOT_SOLVED) assert(--left > 0);
    printf("ended with %d\n", status);
}

int main(void) {
    for (char command[8]; scanf("%7s", command) == 1;) {
        castle_answer answer;
        if (!strcmp(command, "new")) {
            width = number(), height = number(), words = CASTLE_STEP_WORDS(width, height);
            free(work);
            work = malloc(2 * words);
        }
        if (!strcmp(command, "solve")) load(true);
        if (!strcmp(command, "load")) load(false);
        if (!strcmp(command, "reset")) assert(castle_reset(width, height, work, words) == CASTLE_OK);
        if (!strcmp(command, "wall")) set_wall();
        if (!strcmp(command, "again")) print_answer(castle_solve_again(work, words, &answer), &answer);
        if (!strcmp(command, "step")) print_answer(castle_solve_step(work, words, &answer), &answer);
        if (!strcmp(command, "room")) print_room();
        if (!strcmp(command, "damage")) damage();
        if (!strcmp(command, "finish")) finish();
    }
    free(work);
    return 0;
}
