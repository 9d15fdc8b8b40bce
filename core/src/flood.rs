//! The flood solver: fills the rooms, then looks for the best wall.
//!
//! Water is poured into each cell that is still dry, in reading order. It spreads along a *run*,
//! the cells of one row between two walls, and falls south through every opening. It never climbs:
//! where it falls on the water of an earlier pour, the two rooms are joined. That is what keeps the
//! stack at one entry a row, where a flood in four directions needs one for most cells.

use heapless::Vec;

use crate::scale::Word;
use crate::slot::{Slot, head_of, size_of_room};
use crate::{Answer, Side, Wall};

/// The cells at which interrupted runs go on.
///
/// An entry is pushed only as the water falls from its row to the next, and the water is not back
/// in that row until the entry is popped. So the rows of the entries rise strictly, and none is the
/// last row: a castle of `h` rows needs `h - 1` entries at most.
pub(crate) type Stack<T, const DEPTH: usize> = Vec<T, DEPTH>;

/// Floods dry `slots` into a room map, and answers. `None` is an internal fault.
#[inline(never)] // Keeps the hot loops' registers apart from the caller's.
pub(crate) fn solve<T: Word, const DEPTH: usize>(
    slots: &mut [Slot<T>],
    width: usize,
    height: usize,
) -> Option<Answer> {
    fill::<T, DEPTH>(slots, width)?;
    let census = settle(slots)?;
    let best =
        if census.rooms > 1 { Some(best_wall(slots, width, height, &census)?) } else { None };
    Some(Answer::new(u32::new(census.rooms), u32::new(census.largest), best))
}

#[inline(never)]
fn fill<T: Word, const DEPTH: usize>(slots: &mut [Slot<T>], width: usize) -> Option<()> {
    let mut stack = Stack::<T, DEPTH>::new();
    for seed in 0..slots.len() {
        if !slots.get(seed)?.is_wet() {
            pour(slots, width, seed, &mut stack)?;
        }
    }
    Some(())
}

/// Wets all that water reaches from `seed`, which is the west end of a dry run.
fn pour<T: Word, const DEPTH: usize>(
    slots: &mut [Slot<T>],
    width: usize,
    seed: usize,
    stack: &mut Stack<T, DEPTH>,
) -> Option<()> {
    let (mut head, mut size, mut cell) = (seed, 0, seed);
    loop {
        slots.get_mut(cell)?.set_mark(head);
        size += 1;
        // After a row's last cell comes the next row's first, with its outer wall.
        let run_goes_on = slots.get(cell + 1).is_some_and(|east| !east.has(Side::West));

        if let Some(&south) = slots.get(cell + width)
            && !south.has(Side::North)
        {
            if !south.is_wet() {
                if run_goes_on {
                    stack.push(T::new(cell + 1)).ok()?;
                }
                cell += width;
                while !slots.get(cell)?.has(Side::West) {
                    cell = cell.wrapping_sub(1);
                }
                continue;
            }
            if south.mark() != head {
                let other = find_head(slots, cell + width)?;
                if other != head {
                    size += size_of_room(slots, other)?;
                    let first = head.min(other);
                    slots.get_mut(head)?.set_mark(first);
                    slots.get_mut(other)?.set_mark(first);
                    head = first;
                }
            }
        }

        if run_goes_on {
            cell += 1;
        } else if let Some(next) = stack.pop() {
            cell = next.get();
        } else {
            slots.get_mut(head)?.set_mark(head + size - 1);
            return Some(());
        }
    }
}

/// Follows marks to the head, and halves the path so that no chain of joins stays long.
fn find_head<T: Word>(slots: &mut [Slot<T>], mut cell: usize) -> Option<usize> {
    loop {
        let parent = head_of(slots, cell)?;
        let grandparent = head_of(slots, parent)?;
        if grandparent == parent {
            return Some(parent);
        }
        slots.get_mut(cell)?.set_mark(grandparent);
        cell = grandparent;
    }
}

struct Census {
    rooms: usize,
    largest: usize,
    second_largest: usize,
}

/// Points every cell straight at its head, and counts the rooms.
#[inline(never)]
fn settle<T: Word>(slots: &mut [Slot<T>]) -> Option<Census> {
    let (mut rooms, mut largest, mut second_largest) = (0, 0, 0);
    for cell in 0..slots.len() {
        let mark = slots.get(cell)?.mark();
        if mark < cell {
            // Earlier cells are settled, so one step is enough.
            let head = head_of(slots, mark)?;
            slots.get_mut(cell)?.set_mark(head);
        } else {
            rooms += 1;
            let size = mark - cell + 1;
            if size > second_largest {
                (largest, second_largest) = (largest.max(size), largest.min(size));
            }
        }
    }
    Some(Census { rooms, largest, second_largest })
}

/// Tries the walls in tie-break order, so that only a larger room displaces the best so far.
#[inline(never)]
fn best_wall<T: Word>(
    slots: &[Slot<T>],
    width: usize,
    height: usize,
    census: &Census,
) -> Option<(u32, Wall)> {
    let (mut merged, mut best) = (census.largest, None);
    'scan: for column in 0..width {
        for row in (0..height).rev() {
            let cell = row * width + column;
            let head = head_of(slots, cell)?;
            let size = size_of_room(slots, head)?;
            if size + census.largest <= merged {
                continue;
            }
            let north = (row > 0).then(|| cell - width);
            let east = (column + 1 < width).then(|| cell + 1);
            for (side, neighbour) in [(Side::North, north), (Side::East, east)] {
                let Some(neighbour) = neighbour else { continue };
                let other = head_of(slots, neighbour)?;
                if other != head && size + size_of_room(slots, other)? > merged {
                    merged = size + size_of_room(slots, other)?;
                    best = Some(Wall::new(u32::new(row + 1), u32::new(column + 1), side));
                    if merged == census.largest + census.second_largest {
                        break 'scan;
                    }
                }
            }
        }
    }
    Some((u32::new(merged), best?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Walls;

    fn hall() -> [Slot<u16>; 2500] {
        core::array::from_fn(|cell| Slot::new(Walls(u8::from(cell % 50 == 0))))
    }

    #[test]
    fn a_hall_fills_the_stack_to_its_bound() {
        assert_eq!(solve::<u16, 49>(&mut hall(), 50, 50), Some(Answer::new(1, 2500, None)));
        assert_eq!(solve::<u16, 48>(&mut hall(), 50, 50), None);
    }
}
