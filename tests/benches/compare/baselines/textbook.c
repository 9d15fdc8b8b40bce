/* The usual contest program: scanf, int arrays, recursive flood fill, four walls tried per cell. */

#define MAX 50

static const int row_step[4] = {0, -1, 0, 1};
static const int column_step[4] = {-1, 0, 1, 0};

int width, height, walls[MAX][MAX];
int rooms, largest, merged, best_row, best_column, best_side;
static int room[MAX][MAX], size[MAX * MAX + 1];

static void flood(int row, int column) {
    room[row][column] = rooms;
    size[rooms]++;
    for (int side = 0; side < 4; side++) {
        int r = row + row_step[side], c = column + column_step[side];
        if (!(walls[row][column] >> side & 1) && !room[r][c]) flood(r, c);
    }
}

static void try_wall(int row, int column, int r, int c, char side) {
    int near = room[row][column], far = room[r][c];
    if (near != far && size[near] + size[far] > merged) {
        merged = size[near] + size[far];
        best_row = row + 1, best_column = column + 1, best_side = side;
    }
}

void solve(void) {
    rooms = largest = merged = best_side = 0;
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++) room[row][column] = 0;

    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            if (!room[row][column]) {
                size[++rooms] = 0;
                flood(row, column);
                if (size[rooms] > largest) largest = size[rooms];
            }

    for (int column = 0; column < width; column++)
        for (int row = height - 1; row >= 0; row--) {
            if (row > 0) try_wall(row, column, row - 1, column, 'N');
            if (column + 1 < width) try_wall(row, column, row, column + 1, 'E');
        }
    if (!best_side) merged = largest;
}

#if __STDC_HOSTED__
#include <stdio.h>

int main(void) {
    while (scanf("%d %d", &width, &height) == 2) {
        for (int row = 0; row < height; row++)
            for (int column = 0; column < width; column++)
                if (scanf("%d", &walls[row][column]) != 1) return 1;
        solve();
        printf("%d\n%d\n%d\n", rooms, largest, merged);
        if (best_side) printf("%d %d %c\n", best_row, best_column, best_side);
        else puts("none");
    }
    return 0;
}
#endif
