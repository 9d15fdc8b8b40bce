/* Runs the manual's recipe for saving a map, which the test puts in recipe.h. */

#include <assert.h>
#include <castle.h>
#include <string.h>

static uint8_t stored[CASTLE_MAX_CELLS];
static size_t stored_count;

static void store_replace(const uint8_t *cells, size_t count) { memcpy(stored, cells, stored_count = count); }
static bool store_read(uint8_t *cells, size_t count) { return count == stored_count && memcpy(cells, stored, count); }

#include "recipe.h"

enum { WORDS = CASTLE_WORDS(SIDE, SIDE) };
static uint16_t work[WORDS];

static void cut_the_power(void) {
    memset(work, 0, sizeof work);
    memset(cells, 0, sizeof cells);
}

static int rooms_after_a_boot(void) {
    castle_answer answer;
    cut_the_power();
    assert(restore_map(work, WORDS) == CASTLE_OK);
    assert(castle_solve_again(work, WORDS, &answer) == CASTLE_OK);
    return answer.rooms;
}

int main(void) {
    assert(rooms_after_a_boot() == 1);
    assert(castle_set_wall(work, WORDS, SIDE, 1, 'N', true) == CASTLE_OK);
    assert(castle_set_wall(work, WORDS, SIDE, 1, 'E', true) == CASTLE_OK);
    assert(save_map(work, WORDS) == CASTLE_OK);
    assert(rooms_after_a_boot() == 2);

    /* A `work` with no castle in it must not replace the saved map. */
    cut_the_power();
    castle_status status = save_map(work, WORDS);
    assert(rooms_after_a_boot() == 2);
    assert(status == CASTLE_NO_CASTLE);

    stored[0] = 16;
    assert(rooms_after_a_boot() == 1);
}
