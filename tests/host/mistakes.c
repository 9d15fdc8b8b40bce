/* A contest solution that makes the one mistake named by its argument. With "none" it is right. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *mistake;
static int makes(const char *name) { return strcmp(mistake, name) == 0; }

static const int row_step[4] = {0, -1, 0, 1}, column_step[4] = {-1, 0, 1, 0};
static int width, height, walls[50][50], room[50][50], size[2501], rooms, skipped_side = -1;
static int noted_by[50][51], noted[2500], noted_count;
static int merged, best_row, best_column, best_side, deepest = 2500, last_tie_wins, same_room_counts;

static void fill(int row, int column, int depth) {
    if (depth > deepest) abort();
    room[row][column] = rooms;
    size[rooms]++;
    for (int side = 0; side < 4; side++) {
        int r = row + row_step[side], c = column + column_step[side];
        if (side != skipped_side && !(walls[row][column] >> side & 1) && !room[r][c]) fill(r, c, depth + 1);
        /* For fill_noted_rooms: notes a cell behind a wall if it has no room yet, and only once. */
        if (noted_count && r >= 0 && c >= 0 && r < height && c < width && !room[r][c] && !noted_by[r][c])
            noted_by[r][c] = rooms, noted[noted_count++] = r * width + c;
    }
}

/* What the search has seen in the current cell, in its column, and in each room. */
static int has_wall, has_candidate, has_improved, column_has_candidate, column_has_improved, tried[2501], largest;

/* The ways in which a search can skip a wall between the rooms `near` and `far`. */
static int skips(int row, int column, char side, int near, int far) {
    int is_noted = noted_by[row - (side == 'N')][column + (side == 'E')] == near || noted_by[row][column] == far;
    const struct { const char *name; int applies; } ways[] = {
        /* By its place. */
        {"skips-first-row", row == 0}, {"skips-last-row", row == height - 1},
        {"skips-first-column", column == 0}, {"skips-last-column", column == width - 1},
        {"skips-north-in-second-row", side == 'N' && row == 1}, {"skips-north-in-last-row", side == 'N' && row == height - 1},
        {"skips-north-in-first-column", side == 'N' && column == 0}, {"skips-east-in-last-row", side == 'E' && row == height - 1},
        {"skips-east-in-first-column", side == 'E' && column == 0}, {"skips-last-east", side == 'E' && column == width - 2},
        /* By what came before it, as with `else if`, `break` or a flag for rooms. */
        {"east-only-without-north-wall", has_wall}, {"east-only-without-north-candidate", has_candidate},
        {"east-only-if-north-is-no-better", has_improved}, {"column-ends-at-candidate", column_has_candidate},
        {"column-ends-at-improvement", column_has_improved}, {"tries-each-near-room-once", tried[near] & 1},
        {"tries-each-far-room-once", tried[far] & 2}, {"stops-above-half", 2 * merged > width * height},
        {"stops-above-largest", merged > largest},
        /* By its rooms. */
        {"rooms-compared-by-size", size[near] == size[far]}, {"needs-largest-room", size[near] < largest && size[far] < largest},
        {"skips-smaller-near-room", size[near] < size[far]}, {"skips-smaller-far-room", size[near] > size[far]},
        {"skips-earlier-near-room", near < far}, {"skips-earlier-far-room", near > far},
        {"skips-near-closet", size[near] == 1}, {"skips-far-closet", size[far] == 1},
        {"skips-first-room", near == 1 || far == 1}, {"skips-last-room", near == rooms || far == rooms},
        {"needs-consecutive-rooms", abs(near - far) > 1},
        {"notes-cells-once", !is_noted}, {"notes-unfilled-cells-once", !is_noted},
    };
    for (size_t way = 0; way < sizeof ways / sizeof *ways; way++)
        if (ways[way].applies && makes(ways[way].name)) return 1;
    return 0;
}

static void try_wall(int row, int column, char side) {
    int r = row - (side == 'N'), c = column + (side == 'E'), stands = walls[row][column] & (side == 'N' ? 2 : 4);
    if (c == width && (makes("wraps-round") || (c == 50 && makes("wraps-at-50")))) r++, c = 0;
    /* In an array of columns, the cell before a column's first is the last of the column before. */
    if (r < 0 && c > 0 && height == 50 && makes("wraps-north-at-50")) r = 49, c--;
    if (r < 0 || r == height || c == width) return;
    int near = room[row][column], far = room[r][c], sum = size[near] + size[far];
    if ((near != far || (same_room_counts && stands)) && !skips(row, column, side, near, far)) {
        if (sum > 2047 && makes("sum-overflows")) sum -= 2048;
        if (sum > merged - last_tie_wins) {
            merged = sum, best_row = row, best_column = column, best_side = side;
            has_improved = column_has_improved = 1;
        }
        has_candidate = column_has_candidate = 1, tried[near] |= 1, tried[far] |= 2;
    }
    has_wall |= stands;
}

/* Lets each room in turn note the cells behind its walls, but each cell only once. */
static void note_cells_once(void) {
    for (int id = 1; id <= rooms; id++)
        for (int step = 0; step < 4 * width * height; step++) {
            int row = step / 4 / width, column = step / 4 % width;
            int r = row + row_step[step % 4], c = column + column_step[step % 4];
            if (room[row][column] != id || r < 0 || c < 0 || r == height || c == width) continue;
            if (room[r][c] != id && !noted_by[r][c]) noted_by[r][c] = id;
        }
}

/* Finds the rooms again from the north-west corner outwards, by filling from each noted cell in turn. */
static void fill_noted_rooms(void) {
    memset(room, 0, sizeof room), memset(size, 0, sizeof size);
    rooms = 0, noted_count = 1;
    for (int next = 0; next < noted_count; next++)
        if (!room[noted[next] / width][noted[next] % width]) rooms++, fill(noted[next] / width, noted[next] % width, 1);
}

static void try_walls(void) {
    const char *sides = makes("east-before-north") ? "EN" : "NE";
    int by_rows = makes("row-before-column"), by_sides = makes("side-before-cell"), cells = width * height;
    for (int step = 0; step < 2 * cells; step++) {
        int cell = by_sides ? step % cells : step / 2, side = by_sides ? step / cells : step % 2;
        int column = by_rows ? cell % width : cell / height, row = by_rows ? cell / width : cell % height;
        if (!makes("northmost-on-tie")) row = height - 1 - row;
        if (makes("eastmost-on-tie")) column = width - 1 - column;
        if (side == 0) has_wall = has_candidate = has_improved = 0;
        if (step % (2 * height) == 0) column_has_candidate = column_has_improved = 0;
        try_wall(row, column, sides[side]);
    }
}

int main(int count, char **arguments) {
    mistake = count > 1 ? arguments[1] : "none";
    if (makes("files") && !(freopen("castle.in", "r", stdin) && freopen("castle.out", "w", stdout))) return 1;
    if (makes("fill-skips-west")) skipped_side = 0;
    if (makes("fill-skips-north")) skipped_side = 1;
    if (makes("shallow-stack")) deepest = 2400;
    last_tie_wins = makes("last-tie-wins");
    same_room_counts = makes("wall-inside-room");

    int is_swapped = makes("swapped-dimensions");
    if (scanf("%d %d", is_swapped ? &height : &width, is_swapped ? &width : &height) != 2) return 1;
    for (int cell = 0; cell < width * height; cell++)
        if (scanf("%d", &walls[cell / width][cell % width]) != 1) return 1;
    while (height == 50 && width == 1 && makes("hangs")) continue;

    for (int cell = 0; cell < width * height; cell++) {
        if (room[cell / width][cell % width]) continue;
        if (++rooms == 2500 && makes("small-table")) abort();
        fill(cell / width, cell % width, 1);
        if (size[rooms] > largest && !(rooms == 1 && makes("forgets-first-room"))) largest = size[rooms];
    }
    if (makes("notes-cells-once")) note_cells_once();
    if (makes("notes-unfilled-cells-once")) fill_noted_rooms();
    try_walls();
    printf("%d\n%d\n%d\n%d %d %c\n", rooms, largest, merged, best_row + 1, best_column + 1, best_side);
    return 0;
}
