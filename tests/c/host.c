/* Checks every status, and then answers each castle on standard input in three ways.
 * Every buffer is on the heap and of exact size, so that Valgrind sees any access beyond it. */

#include <assert.h>
#include <castle.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stored_work.h"

static const uint8_t sample[] = {11, 6,  11, 6, 3,  10, 6, 7,  9,  6,  13, 5,  15, 5,
                                 1,  10, 12, 7, 13, 7,  5, 13, 11, 10, 8,  10, 12, 13};

static void expect_fault(uint8_t west, uint8_t east, castle_status status, int column, char side) {
    const uint8_t cells[] = {west, east};
    uint16_t *work = malloc(2 * CASTLE_WORDS(2, 1));
    castle_answer a;
    assert(castle_reset(2, 1, work, CASTLE_WORDS(2, 1)) == CASTLE_OK);
    assert(castle_solve(cells, 2, 1, work, CASTLE_WORDS(2, 1), &a) == status);
    assert(a.rooms == 0 && a.row == 1 && a.column == column && a.side == side);
    assert(castle_solve_again(work, CASTLE_WORDS(2, 1), &a) == CASTLE_NO_CASTLE);
    free(work);
}

static void check_statuses(void) {
    const uint8_t cells[] = {15, 15};
    const size_t words = CASTLE_WORDS(2, 1), most = CASTLE_WORDS(128, 128);
    uint16_t *work = malloc(2 * words), *large = malloc(2 * most);
    castle_answer a;
    castle_room room;
    uint8_t cell;
    assert(2 * CASTLE_WORDS(16, 16) <= 544);
    assert(castle_solve(NULL, 2, 1, work, words, &a) == CASTLE_NULL_POINTER);
    assert(castle_solve(cells, 2, 1, NULL, words, &a) == CASTLE_NULL_POINTER);
    assert(castle_solve(cells, 2, 1, work, words, NULL) == CASTLE_NULL_POINTER);
    assert(castle_solve(cells, 0, 1, work, words, &a) == CASTLE_ZERO_SIZE);
    assert(castle_solve(cells, SIZE_MAX, 0, work, words, &a) == CASTLE_ZERO_SIZE);
    assert(castle_solve(cells, 16385, 1, work, words, &a) == CASTLE_TOO_LARGE);
    assert(castle_solve(cells, 65538, 1, work, words, &a) == CASTLE_TOO_LARGE);
    assert(castle_solve(cells, SIZE_MAX, SIZE_MAX, work, words, &a) == CASTLE_TOO_LARGE);
    for (size_t few = 0; few < words; few++)
        assert(castle_solve(cells, 2, 1, work + words - few, few, &a) == CASTLE_TOO_LITTLE_MEMORY);
    expect_fault(15, 16, CASTLE_CELL_TOO_LARGE, 2, 0);
    expect_fault(15, 7, CASTLE_OPEN_BORDER, 2, 'S');
    expect_fault(15, 14, CASTLE_ONE_SIDED_WALL, 1, 'E');

    assert(castle_solve(cells, 2, 1, work, words, &a) == CASTLE_OK);
    assert(castle_solve_again(work, words - 1, &a) == CASTLE_TOO_LITTLE_MEMORY);
    assert(castle_set_wall(NULL, words, 1, 1, 'E', true) == CASTLE_NULL_POINTER);
    assert(castle_set_wall(work, words, 1, 1, 'W', false) == CASTLE_OUTSIDE);
    assert(castle_set_wall(work, words, 1, 1, 'W', true) == CASTLE_OK);
    assert(castle_set_wall(work, words, 0, 1, 'S', true) == CASTLE_OUTSIDE);
    assert(castle_set_wall(work, words, 1, 1, 'x', false) == CASTLE_OUTSIDE);
    assert(castle_room_at(work, words, 65537, 1, &room) == CASTLE_OUTSIDE);
    assert(castle_room_at(work, words, 1, 1, NULL) == CASTLE_NULL_POINTER);
    assert(castle_room_at(work, words, 1, 2, &room) == CASTLE_OK && room.id == 1 && room.size == 1);
    assert(castle_set_wall(work, words, 1, 2, 'W', false) == CASTLE_OK);
    assert(castle_cell_at(work, words, 1, 2, &cell) == CASTLE_OK && cell == 14);
    assert(castle_cell_at(work, words, 1, 3, &cell) == CASTLE_OUTSIDE);
    assert(castle_cell_at(work, words, 1, 1, NULL) == CASTLE_NULL_POINTER);
    assert(castle_room_at(work, words, 1, 2, &room) == CASTLE_NOT_SOLVED);
    assert(castle_solve_again(work, words, &a) == CASTLE_OK && a.rooms == 1 && a.side == 0);

    assert(castle_reset(128, 128, large, most) == CASTLE_OK);
    assert(castle_solve_again(large, most, &a) == CASTLE_OK && a.merged == CASTLE_MAX_CELLS);
    free(work), free(large);
}

/* Setting a wall, under either name, discards the solution if and only if the wall changes. */
static void check_set_wall(void) {
    const size_t words = CASTLE_WORDS(4, 3);
    uint16_t *work = malloc(2 * words);
    castle_answer a;
    castle_room room;
    assert(castle_reset(4, 3, work, words) == CASTLE_OK);
    for (const char *side = "WNES"; *side; side++)
        for (int step = 0; step < 4; step++) {
            assert(castle_solve_again(work, words, &a) == CASTLE_OK);
            assert(castle_set_wall(work, words, 2, 3, *side, step < 2) == CASTLE_OK);
            assert(castle_room_at(work, words, 1, 1, &room) == (step % 2 ? CASTLE_OK : CASTLE_NOT_SOLVED));
        }
    free(work);
}

static void check_step_statuses(void) {
    const size_t words = CASTLE_STEP_WORDS(2, 1);
    uint16_t *work = calloc(words, 2), *before = malloc(2 * words);
    castle_answer a;
    assert(castle_solve_step(work, words, &a) == CASTLE_NO_CASTLE);
    assert(castle_reset(2, 1, work, words) == CASTLE_OK);
    assert(castle_solve_step(NULL, words, &a) == CASTLE_NULL_POINTER);
    assert(castle_solve_step(work, words, NULL) == CASTLE_NULL_POINTER);
    do {
        memcpy(before, work, 2 * words);
        for (size_t few = CASTLE_HEADER_WORDS; few < words; few++)
            assert(castle_solve_step(work, few, &a) == CASTLE_TOO_LITTLE_MEMORY);
        assert(memcmp(before, work, 2 * words) == 0);
    } while (castle_solve_step(work, words, &a) == CASTLE_NOT_SOLVED);
    assert(a.rooms == 1 && a.largest == 2);

    /* A call that is not told about the progress still restarts it. */
    assert(castle_set_wall(work, CASTLE_WORDS(2, 1), 1, 1, 'E', true) == CASTLE_OK);
    while (castle_solve_step(work, words, &a) == CASTLE_NOT_SOLVED) continue;
    assert(a.rooms == 2);
    free(work), free(before);
}

static void expect_sample_in(uint16_t *work, size_t words) {
    castle_answer a;
    uint8_t cell;
    for (size_t i = 0; i < sizeof sample; i++)
        assert(castle_cell_at(work, words, i / 7 + 1, i % 7 + 1, &cell) == CASTLE_OK && cell == sample[i]);
    while (castle_solve_step(work, words, &a) == CASTLE_NOT_SOLVED) continue;
    assert(a.rooms == 5 && a.largest == 9 && a.merged == 16 && a.row == 4 && a.column == 1 && a.side == 'E');
}

static void check_stored_work(void) {
    const size_t words = CASTLE_STEP_WORDS(7, 4), count = sizeof stored_work / sizeof *stored_work;
    assert(2 * words == sizeof *stored_work);
    for (size_t i = 0; i < count; i++) {
        uint16_t *work = memcpy(malloc(2 * words), stored_work[i], 2 * words);
        castle_room room = {0, 0};
        bool is_solved = i == 0 || i == count - 1;
        assert(castle_room_at(work, words, 2, 5, &room) == (is_solved ? CASTLE_OK : CASTLE_NOT_SOLVED));
        assert(!is_solved || (room.id == 4 && room.size == 8));
        expect_sample_in(work, words);
        free(work);
    }
}

/* A map that is saved as its cells comes back, unless any one cell has changed in any way. */
static void check_load(void) {
    const size_t words = CASTLE_STEP_WORDS(7, 4);
    uint16_t *work = malloc(2 * words);
    uint8_t saved[sizeof sample];
    castle_answer a;
    castle_room room;
    for (size_t i = 0; i < sizeof sample; i++)
        for (int bits = 1; bits < 256; bits++) {
            memcpy(saved, sample, sizeof sample);
            assert(castle_load(saved, 7, 4, work, words, &a) == CASTLE_OK && a.rooms == 0);
            saved[i] ^= bits;
            assert(castle_load(saved, 7, 4, work, words, &a) != CASTLE_OK && a.row > 0);
            assert(castle_solve_step(work, words, &a) == CASTLE_NO_CASTLE);
        }
    assert(castle_load(sample, 7, 4, work, words, &a) == CASTLE_OK);
    assert(castle_room_at(work, words, 1, 1, &room) == CASTLE_NOT_SOLVED);
    expect_sample_in(work, words);
    free(work);
}

static void check_sweep_statuses(void) {
    const uint8_t closed[] = {15, 15}, faulty[] = {15, 14};
    castle_sweep *sweep = calloc(1, sizeof *sweep);
    castle_answer a;
    assert(sizeof *sweep <= 1100);
    assert(castle_sweep_row(sweep, closed) == CASTLE_NO_CASTLE && castle_sweep_finish(sweep, &a) == CASTLE_NO_CASTLE);
    assert(castle_sweep_start(NULL, 1, 1) == CASTLE_NULL_POINTER && castle_sweep_row(NULL, closed) == CASTLE_NULL_POINTER);
    assert(castle_sweep_finish(NULL, &a) == CASTLE_NULL_POINTER && castle_sweep_finish(sweep, NULL) == CASTLE_NULL_POINTER);
    assert(castle_sweep_start(sweep, 0, 99) == CASTLE_ZERO_SIZE && castle_sweep_row(sweep, closed) == CASTLE_ZERO_SIZE);
    assert(castle_sweep_start(sweep, 51, 1) == CASTLE_TOO_LARGE && castle_sweep_finish(sweep, &a) == CASTLE_TOO_LARGE);
    assert(castle_sweep_start(sweep, 1, 65537) == CASTLE_TOO_LARGE);

    assert(castle_sweep_start(sweep, 2, 1) == CASTLE_OK && castle_sweep_finish(sweep, &a) == CASTLE_WRONG_ROW_COUNT);
    assert(castle_sweep_row(sweep, closed) == CASTLE_OK);
    for (int again = 0; again < 2; again++) assert(castle_sweep_finish(sweep, &a) == CASTLE_OK && a.rooms == 2);
    assert(castle_sweep_row(sweep, closed) == CASTLE_WRONG_ROW_COUNT);
    assert(castle_sweep_finish(sweep, &a) == CASTLE_WRONG_ROW_COUNT && a.rooms == 0);

    assert(castle_sweep_start(sweep, 2, 1) == CASTLE_OK && castle_sweep_row(sweep, NULL) == CASTLE_NULL_POINTER);
    assert(castle_sweep_row(sweep, closed) == CASTLE_NULL_POINTER);
    assert(castle_sweep_start(sweep, 2, 2) == CASTLE_OK && castle_sweep_row(sweep, faulty) == CASTLE_ONE_SIDED_WALL);
    assert(castle_sweep_row(sweep, closed) == CASTLE_ONE_SIDED_WALL);
    free(sweep);
}

/* Checks that the sweep's status and answer are those of castle_solve, even if each row's status is ignored. */
static void expect_sweep_to_agree(const uint8_t *cells, size_t width, size_t height) {
    uint16_t *work = malloc(2 * CASTLE_WORDS(width, height));
    castle_sweep *sweep = malloc(sizeof *sweep);
    castle_answer a, b;
    castle_status status = castle_solve(cells, width, height, work, CASTLE_WORDS(width, height), &a);
    assert(castle_sweep_start(sweep, width, height) == CASTLE_OK);
    for (size_t row = 0; row < height; row++) castle_sweep_row(sweep, cells + row * width);
    assert(castle_sweep_finish(sweep, &b) == status);
    assert(a.rooms == b.rooms && a.largest == b.largest && a.merged == b.merged);
    assert(a.row == b.row && a.column == b.column && a.side == b.side);
    free(work), free(sweep);
}

/* Gives each pair of cells of a castle every pair of values from 0 to 16. */
static void check_sweep_faults(void) {
    for (int pair = 0; pair < 9 * 9; pair++)
        for (int values = 0; values < 17 * 17 && pair / 9 <= pair % 9; values++) {
            uint8_t cells[] = {3, 14, 7, 5, 3, 12, 13, 9, 14};
            cells[pair / 9] = values / 17, cells[pair % 9] = values % 17;
            expect_sweep_to_agree(cells, 3, 3);
        }
}

static void print(castle_answer a) {
    printf("%d\n%d\n%d\n", a.rooms, a.largest, a.merged);
    a.side ? printf("%d %d %c\n", a.row, a.column, a.side) : puts("none");
}

int main(void) {
    check_statuses();
    check_set_wall();
    check_step_statuses();
    check_stored_work();
    check_load();
    check_sweep_statuses();
    check_sweep_faults();
    for (size_t width, height; scanf("%zu %zu", &width, &height) == 2;) {
        size_t count = width * height, words = CASTLE_WORDS(width, height);
        uint8_t *cells = malloc(count);
        uint16_t *work = malloc(2 * words);
        castle_answer a;
        for (size_t i = 0; i < count; i++) assert(scanf("%hhu", &cells[i]) == 1);
        assert(castle_solve(cells, width, height, work, words, &a) == CASTLE_OK);
        print(a);
        if (width <= CASTLE_SWEEP_MAX_SIDE) expect_sweep_to_agree(cells, width, height);

        assert(castle_reset(width, height, work, words) == CASTLE_OK);
        for (size_t i = 0; i < count; i++) {
            castle_set_wall(work, words, i / width + 1, i % width + 1, 'E', cells[i] & 4);
            castle_set_wall(work, words, i / width + 1, i % width + 1, 'S', cells[i] & 8);
        }
        assert(castle_solve_again(work, words, &a) == CASTLE_OK);
        print(a);
        for (size_t i = 0; i < count; i++) {
            castle_room room;
            uint8_t cell;
            assert(castle_cell_at(work, words, i / width + 1, i % width + 1, &cell) == CASTLE_OK && cell == cells[i]);
            assert(castle_room_at(work, words, i / width + 1, i % width + 1, &room) == CASTLE_OK);
            if (room.id == i) printf("%d ", room.size);
        }
        puts("");
        free(cells), free(work);
    }
    return 0;
}
