/* Uses Castle beside routines that Rust has versions of too. It returns 0 if all are right. */

#include <castle.h>
#include <math.h>
#include <string.h>

volatile double dividend = 7;
volatile float angle = 0, square = 4;
volatile size_t length = 2;

int main(void) {
    const uint8_t original[] = {15, 15};
    uint8_t cells[2];
    uint16_t work[CASTLE_WORDS(2, 1)];
    castle_answer answer;
    memcpy(cells, original, length);
    if (castle_solve(cells, 2, 1, work, CASTLE_WORDS(2, 1), &answer) != CASTLE_OK) return 1;
    return fmod(dividend, 5) + sinf(angle) + sqrtf(square) != 2 * answer.rooms;
}
