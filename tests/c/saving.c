/* Runs the manual's recipe for saving a map, which the test puts in recipe.h. The power is cut after the save. */

#include <castle.h>
#include <string.h>

enum { words = CASTLE_WORDS(16, 16) };
static uint16_t work[words];
static uint8_t stored[16 * 16];

static void store_replace(uint8_t *cells, size_t count) {
    memcpy(stored, cells, count);
    memset(cells, 0, count);
    memset(work, 0, sizeof work);
}

static int store_read(uint8_t *cells, size_t count) { return memcpy(cells, stored, count) != NULL; }

int main(void) {
    castle_answer a;
    castle_reset(16, 16, work, words);
    castle_set_wall(work, words, 16, 1, 'N', 1);
    castle_set_wall(work, words, 16, 1, 'E', 1);
#include "recipe.h"
    return castle_solve_again(work, words, &a) != CASTLE_OK || a.rooms != 2;
}
