"""Solves the castle on standard input with cc3d and NumPy.

Prints the four lines, and on standard error the nanoseconds spent after loading.
"""

import sys
import time

import cc3d
import numpy as np

# cc3d's bits say where a cell is open: 1 and 2 along the first axis, 4 and 8 along the second.
OPEN = np.array(
    [(w & 4 == 0) | (w & 1 == 0) << 1 | (w & 8 == 0) << 2 | (w & 2 == 0) << 3 for w in range(16)],
    dtype=np.uint8,
)


def solve(cells):
    labels, rooms = cc3d.color_connectivity_graph(OPEN[cells].T, connectivity=4, return_N=True)
    labels = labels.T
    sizes = np.bincount(labels.ravel()).astype(np.uint32)
    largest = sizes.max()
    if rooms == 1:
        return rooms, largest, largest, "none"

    size = sizes[labels]
    north = (size[1:] + size[:-1]) * (labels[1:] != labels[:-1])
    east = (size[:, 1:] + size[:, :-1]) * (labels[:, 1:] != labels[:, :-1])
    merged = max(north.max(), east.max())
    candidates = []
    for rank, (side, sums, first_row) in enumerate([("N", north, 2), ("E", east, 1)]):
        is_best = sums == merged
        if is_best.any():
            column = is_best.any(axis=0).argmax()
            row = np.flatnonzero(is_best[:, column])[-1]
            candidates.append((column + 1, -(row + first_row), rank, side))
    column, row, _, side = min(candidates)
    return rooms, largest, merged, f"{-row} {column} {side}"


castle = np.loadtxt(sys.stdin, dtype=np.uint8, skiprows=1)
started = time.perf_counter_ns()
answer = solve(castle)
print(time.perf_counter_ns() - started, file=sys.stderr)
print(*answer, sep="\n")
