//! Finds the best wall in a room map, and looks at few walls to do it.
//!
//! A wall that makes a room of `needed` cells has a room of at least half that on one side. It also
//! has, on a side that is not the largest room, one of at least `needed - largest`. Either rule
//! picks out *contenders*, and the walls of all other cells can be passed over.

use core::hint::select_unpredictable;

use super::{Census, avoid_branches};
use crate::scale::Word;
use crate::slot::{Slot, room_of};
use crate::{Side, Wall};

/// The best wall of two or more rooms, and the size of the room that it makes.
#[inline(never)]
pub(super) fn find<T: Word>(
    slots: &[Slot<T>],
    width: usize,
    census: &Census,
) -> Option<(u32, Wall)> {
    let mut search = Search { slots, width, merged: census.largest, best: None };
    let is_vast = census.largest > slots.len() / 4;
    for column in 0..width {
        let mut cell = column;
        loop {
            // A cell's walls are named from its own column or the one before.
            let tie_may_win = search.best.is_some_and(|best| best.cell.column.get() >= column);
            let needed = search.merged + usize::from(!tie_may_win);
            if needed > census.largest + census.second_largest {
                break;
            }
            let (least, except) = if is_vast {
                (needed - census.largest, census.largest_head)
            } else {
                (needed.div_ceil(2), usize::MAX)
            };
            let Some(next) = next_contender(slots, cell, width, least, except) else { break };
            search.weigh_walls(next, column)?;
            cell = next + width;
        }
    }

    let Wall { cell, side } = search.best?;
    let row = (1..=slots.len()).find(|row| row * width > cell.row.get())?;
    Some((u32::new(search.merged), Wall::new(u32::new(row), cell.column, side)))
}

/// Goes south from `cell` to the first cell whose room has `least` cells, but not the head `except`.
#[inline(never)]
fn next_contender<T: Word>(
    slots: &[Slot<T>],
    mut cell: usize,
    width: usize,
    least: usize,
    except: usize,
) -> Option<usize> {
    // Always a head before `cell`. A later one could be mistaken for the size in a head's mark.
    let mut passed = usize::MAX;
    loop {
        let mark = slots.get(cell)?.mark();
        if avoid_branches::<T>() || mark != passed {
            let (head, size) = if avoid_branches::<T>() || mark < cell {
                room_of(slots, cell)?
            } else {
                (cell, mark - cell + 1)
            };
            if select_unpredictable(avoid_branches::<T>() && head == except, 0, size) >= least
                && head != except
            {
                return Some(cell);
            }
            passed = head;
        }
        cell += width;
    }
}

struct Search<'a, T> {
    slots: &'a [Slot<T>],
    width: usize,
    merged: usize,
    /// Has its cell's number in place of its row, which sorts the same and needs no division.
    best: Option<Wall>,
}

impl<T: Word> Search<'_, T> {
    /// `column` counts from 0.
    #[inline(never)]
    fn weigh_walls(&mut self, cell: usize, column: usize) -> Option<()> {
        let own = room_of(self.slots, cell)?;
        let wall = |cell, column, side| Wall::new(u32::new(cell), u32::new(column), side);
        let (north, south) = (cell.wrapping_sub(self.width), cell + self.width);
        self.weigh(own, north, wall(cell, column + 1, Side::North));
        self.weigh(own, south, wall(south, column + 1, Side::North));
        if column > 0 {
            self.weigh(own, cell - 1, wall(cell - 1, column, Side::East));
        }
        if column + 1 < self.width {
            self.weigh(own, cell + 1, wall(cell, column + 1, Side::East));
        }
        Some(())
    }

    /// Weighs the wall between a room and the cell `far`, unless that lies past the north or south.
    #[inline]
    fn weigh(&mut self, (head, size): (usize, usize), far: usize, wall: Wall) {
        let Some((far_head, far_size)) = room_of(self.slots, far) else { return };
        let merged = select_unpredictable(far_head == head, 0, size + far_size);
        if merged > self.merged
            || merged == self.merged && self.best.is_some_and(|best| wall < best)
        {
            (self.merged, self.best) = (merged, Some(wall));
        }
    }
}
