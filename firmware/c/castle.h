/* Castle: the rooms in a grid of walls. Generated from src/lib.rs by cbindgen.
 *
 * Rows count from 1 in the north, and columns from 1 in the west. No two arguments may overlap.
 *
 * There is no global state. You provide either a `castle_sweep`, or `work`: an array of uint16_t, whose
 * elements are called words. `words` is the number of those elements, and not a size in bytes.
 *
 * Call castle_solve, castle_load or castle_reset first: the other calls need an initialised `work`. These
 * three discard the castle that `work` held, even if they fail. For a sweep, call castle_sweep_start first. */

#ifndef CASTLE_H
#define CASTLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The number of words of `work` that a castle needs.
#define CASTLE_WORDS(width, height) ((size_t)(width) * (height) + CASTLE_HEADER_WORDS)

// The number of words of `work` that `castle_solve_step` needs. All the other calls accept this size too.
#define CASTLE_STEP_WORDS(width, height) (CASTLE_WORDS(width, height) + CASTLE_PROGRESS_WORDS)

// The number of words at the start of `work`, before the cells.
#define CASTLE_HEADER_WORDS 3

// The number of words after the cells, in which `castle_solve_step` keeps its progress.
#define CASTLE_PROGRESS_WORDS 13

// The maximum number of cells in a castle.
#define CASTLE_MAX_CELLS 16384

// The maximum width and height in a `castle_sweep`.
#define CASTLE_SWEEP_MAX_SIDE 50

// `CASTLE_OK`, or why a call failed.
typedef int castle_status;

// A castle's answer. After a failure, every field is 0 except the cell and the side at fault, if any.
typedef struct {
  // The number of rooms.
  uint16_t rooms;
  // The number of cells in the largest room.
  uint16_t largest;
  // The number of cells in the largest room after removing the wall at `row`, `column` and `side`.
  uint16_t merged;
  // The wall's row.
  uint16_t row;
  // The wall's column.
  uint16_t column;
  // 'N' or 'E', or 0 if the castle is one room. After a failure it may also be 'W' or 'S'.
  char side;
} castle_answer;

// A set of connected cells.
typedef struct {
  // Its first cell's index in reading order, from 0. Two cells are connected if their ids are equal.
  uint16_t id;
  // The number of cells.
  uint16_t size;
} castle_room;

// Solves a castle row by row, without storing it. It needs no initial value, and its contents are private.
typedef struct {
  uint16_t opaque[516];
} castle_sweep;

// Done.
#define CASTLE_OK 0

// A pointer is null.
#define CASTLE_NULL_POINTER 1

// The width or the height is 0.
#define CASTLE_ZERO_SIZE 2

// There are more than `CASTLE_MAX_CELLS` cells, or a sweep's width or height exceeds `CASTLE_SWEEP_MAX_SIDE`.
#define CASTLE_TOO_LARGE 3

// `words` is less than `CASTLE_WORDS(width, height)`, or for a step `CASTLE_STEP_WORDS(width, height)`.
#define CASTLE_TOO_LITTLE_MEMORY 4

// The cell at `answer->row` and `answer->column` is greater than 15.
#define CASTLE_CELL_TOO_LARGE 5

// The cell named in `answer` lacks the outer wall on `answer->side`.
#define CASTLE_OPEN_BORDER 6

// The cell named in `answer` has a wall on `answer->side`, but its neighbour does not.
#define CASTLE_ONE_SIDED_WALL 7

// `work` or the sweep holds no castle, or `work` has been found damaged.
#define CASTLE_NO_CASTLE 8

// The cell is outside the castle, an outer wall cannot be removed, or `side` is not a valid letter.
#define CASTLE_OUTSIDE 9

// The castle has not been solved since its walls last changed, or more steps are needed.
#define CASTLE_NOT_SOLVED 10

// The sweep got too many rows, or was finished before its last row.
#define CASTLE_WRONG_ROW_COUNT 11

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Checks and solves `width * height` cells in reading order, each the sum of 1 west, 2 north, 4 east and 8 south.
castle_status castle_solve(const uint8_t *cells, size_t width, size_t height, uint16_t *work, size_t words, castle_answer *answer);

// As `castle_solve`, but only checks and stores the cells. Use it to restore a map that you have saved with `castle_cell_at`.
castle_status castle_load(const uint8_t *cells, size_t width, size_t height, uint16_t *work, size_t words, castle_answer *answer);

// Starts a castle that has only its outer wall.
castle_status castle_reset(size_t width, size_t height, uint16_t *work, size_t words);

// Builds (if `stands`) or removes the wall on side 'W', 'N', 'E' or 'S' of a cell, and updates the neighbour. If nothing changes, a solved castle stays solved.
castle_status castle_set_wall(uint16_t *work, size_t words, size_t row, size_t column, char side, bool stands);

// Solves the castle in `work` with its current walls.
castle_status castle_solve_again(uint16_t *work, size_t words, castle_answer *answer);

// Does a small part of `castle_solve_again`. It returns `CASTLE_NOT_SOLVED` until the last step, which fills `answer` and returns `CASTLE_OK`.
castle_status castle_solve_step(uint16_t *work, size_t words, castle_answer *answer);

// Looks up a cell's room in a solved castle, in constant time.
castle_status castle_room_at(uint16_t *work, size_t words, size_t row, size_t column, castle_room *room);

// Looks up a cell's walls, as the number that `castle_solve` takes. The castle need not be solved.
castle_status castle_cell_at(uint16_t *work, size_t words, size_t row, size_t column, uint8_t *cell);

// Starts a castle in a sweep, and discards any other. If this fails, the sweep's other calls repeat the error.
castle_status castle_sweep_start(castle_sweep *sweep, size_t width, size_t height);

// Checks and adds the next row from the north, of `width` cells. If this fails, the sweep's later calls repeat the error.
castle_status castle_sweep_row(castle_sweep *sweep, const uint8_t *cells);

// Gives the answer, or repeats the sweep's first error and names its cell. If rows are missing, you may still add them.
castle_status castle_sweep_finish(castle_sweep *sweep, castle_answer *answer);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CASTLE_H */
