/* Checks every status, and then answers each castle on standard input in two ways.
 * Every buffer is on the heap and of exact size, so that Valgrind sees any access beyond it. */

#include <assert.h>
#include <castle.h>
#include <stdio.h>
#include <stdlib.h>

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
    assert(castle_set_wall(work, words, 1, 1, 'x', false) == CASTLE_OUTSIDE);
    assert(castle_room_at(work, words, 65537, 1, &room) == CASTLE_OUTSIDE);
    assert(castle_room_at(work, words, 1, 1, NULL) == CASTLE_NULL_POINTER);
    assert(castle_room_at(work, words, 1, 2, &room) == CASTLE_OK && room.id == 1 && room.size == 1);
    assert(castle_set_wall(work, words, 1, 2, 'W', false) == CASTLE_OK);
    assert(castle_room_at(work, words, 1, 2, &room) == CASTLE_NOT_SOLVED);
    assert(castle_solve_again(work, words, &a) == CASTLE_OK && a.rooms == 1 && a.side == 0);

    assert(castle_reset(128, 128, large, most) == CASTLE_OK);
    assert(castle_solve_again(large, most, &a) == CASTLE_OK && a.merged == CASTLE_MAX_CELLS);
    free(work), free(large);
}

static void print(castle_answer a) {
    printf("%d\n%d\n%d\n", a.rooms, a.largest, a.merged);
    a.side ? printf("%d %d %c\n", a.row, a.column, a.side) : puts("none");
}

int main(void) {
    check_statuses();
    for (size_t width, height; scanf("%zu %zu", &width, &height) == 2;) {
        size_t count = width * height, words = CASTLE_WORDS(width, height);
        uint8_t *cells = malloc(count);
        uint16_t *work = malloc(2 * words);
        castle_answer a;
        for (size_t i = 0; i < count; i++) assert(scanf("%hhu", &cells[i]) == 1);
        assert(castle_solve(cells, width, height, work, words, &a) == CASTLE_OK);
        print(a);

        assert(castle_reset(width, height, work, words) == CASTLE_OK);
        for (size_t i = 0; i < count; i++) {
            castle_set_wall(work, words, i / width + 1, i % width + 1, 'E', cells[i] & 4);
            castle_set_wall(work, words, i / width + 1, i % width + 1, 'S', cells[i] & 8);
        }
        assert(castle_solve_again(work, words, &a) == CASTLE_OK);
        print(a);
        for (size_t i = 0; i < count; i++) {
            castle_room room;
            assert(castle_room_at(work, words, i / width + 1, i % width + 1, &room) == CASTLE_OK);
            if (room.id == i) printf("%d ", room.size);
        }
        puts("");
        free(cells), free(work);
    }
    return 0;
}
