/* What a firmware author would write by hand: a breadth-first fill with one array of labels and one
 * queue, for up to 2,500 cells. It checks nothing, and cannot pause. */

#include <stdint.h>

unsigned rooms, largest, merged, best_cell, best_side;
/* Each room's search starts one entry further along the queue, and leaves its size in that entry. */
static uint16_t label[2500], queue[2500];

static void try_wall(int cell, int beyond, char side) {
    unsigned size = queue[label[cell] - 1] + queue[label[beyond] - 1];
    if (label[cell] != label[beyond] && size > merged) merged = size, best_cell = cell, best_side = side;
}

void solve(const uint8_t *cells, int width, int height) {
    const int count = width * height, step[4] = {-1, -width, 1, width};
    rooms = largest = merged = best_side = 0;
    for (int cell = 0; cell < count; cell++) label[cell] = 0;

    for (int first = 0; first < count; first++) {
        if (label[first]) continue;
        unsigned start = rooms++, end = start;
        label[first] = rooms, queue[end++] = first;
        for (unsigned next = start; next < end; next++)
            for (int cell = queue[next], side = 0; side < 4; side++) {
                int beyond = cell + step[side];
                if (!(cells[cell] >> side & 1) && !label[beyond]) label[beyond] = rooms, queue[end++] = beyond;
            }
        queue[start] = end - start;
        if (end - start > largest) largest = end - start;
    }

    for (int column = 0; column < width; column++)
        for (int cell = count - width + column; cell >= 0; cell -= width) {
            if (cell >= width) try_wall(cell, cell - width, 'N');
            if (column + 1 < width) try_wall(cell, cell + 1, 'E');
        }
    if (!best_side) merged = largest;
}
