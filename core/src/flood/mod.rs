//! The flood solver: fills the rooms of a plan, counts them, and finds the best wall.
//!
//! Water runs east and south through the open sides, one row at a time. A cell that no water
//! reaches is a spring, and the head of a new room. Where the waters of two rooms meet, the younger
//! head is marked with the older one.
//!
//! Following such marks to the true head is what usually takes recursion. Here each join goes on an
//! explicit stack, which is unwound at the end of the row. After that, every mark in the row is one
//! step from its head, so no cell ever costs more than a few look-ups.
//!
//! Each loop is a function of its own that is never inlined, because a Cortex-M0 has only seven
//! registers for it.

mod best_wall;

use core::cell::Cell;
use core::hint::select_unpredictable;

use heapless::Vec;

use crate::scale::Word;
use crate::slot::Slot;
use crate::{Answer, Side};

/// The heads that were joined to older ones in this row.
///
/// A join needs water from the west, so there is at most one in each cell of a row but the first:
/// a castle `w` cells wide needs `w - 1` entries at most.
pub(crate) type Stack<T, const DEPTH: usize> = Vec<T, DEPTH>;

/// Slots that are read in order and written at random in the same loop.
type Cells<T> = [Cell<Slot<T>>];

/// Wide slots are for hosts, where a wrongly guessed branch costs more than work that was not
/// needed. Compact ones are for microcontrollers, which pay for the work. The results are the same.
const fn avoid_branches<T: Word>() -> bool {
    T::BITS > 16
}

/// Floods `slots`, whose outer walls stand, into a room map and answers. `None` is an internal fault.
#[inline(never)]
pub(crate) fn solve<T: Word, const DEPTH: usize>(
    slots: &mut [Slot<T>],
    width: usize,
    height: usize,
) -> Option<Answer> {
    let cells = Cell::from_mut(&mut *slots).as_slice_of_cells();
    let mut stack = Stack::<T, DEPTH>::new();
    for row in 0..height {
        flood_row(cells, row * width, width, &mut stack)?;
        // Latest first, so the head that each was joined to already has its own true head.
        while let Some(joined) = stack.pop() {
            step_toward_head(cells, cells.get(joined.get())?)?;
        }
    }
    settle(cells)?;

    let census = count(cells)?;
    let best = if census.rooms > 1 { Some(best_wall::find(slots, width, &census)?) } else { None };
    Some(Answer::new(u32::new(census.rooms), u32::new(census.largest), best))
}

/// Marks the row that starts at cell `first`. Until [`count`], a head is marked with itself.
#[inline(never)]
fn flood_row<T: Word, const DEPTH: usize>(
    cells: &Cells<T>,
    first: usize,
    width: usize,
    stack: &mut Stack<T, DEPTH>,
) -> Option<()> {
    let row = cells.get(first..)?.get(..width)?;
    // The first row has no opening to the north, so any row will do.
    let above = cells.get(first.saturating_sub(width)..)?;
    let mut head = first;
    for (cell, (here, north)) in (first..).zip(row.iter().zip(above)) {
        let slot = here.get();
        let north = || mark_at(cells, north.get().mark());
        let meets = if avoid_branches::<T>() {
            let water = select_unpredictable(slot.has(Side::North), cell, north()?);
            let meets = select_unpredictable(slot.is_open(), water ^ head, 0) != 0;
            head = select_unpredictable(slot.has(Side::West), water, head);
            meets
        } else if slot.has(Side::West) {
            head = if slot.has(Side::North) { cell } else { north()? };
            false
        } else {
            !slot.has(Side::North) && north()? != head
        };
        if meets {
            head = join(cells, head, north()?, stack)?;
        }
        here.set(slot.with_mark(head));
    }
    Some(())
}

/// Joins two rooms if they differ, and gives the head.
///
/// Either may have been joined earlier in this row, but only once: until a room's last cell in the
/// row above, every other room that is met lies under its arch, and so is younger.
#[inline(never)]
fn join<T: Word, const DEPTH: usize>(
    cells: &Cells<T>,
    west: usize,
    north: usize,
    stack: &mut Stack<T, DEPTH>,
) -> Option<usize> {
    let (west, north) = (mark_at(cells, west)?, mark_at(cells, north)?);
    let (older, younger) = (west.min(north), west.max(north));
    if older != younger {
        cells.get(younger)?.update(|slot| slot.with_mark(older));
        stack.push(T::new(younger)).ok()?;
    }
    Some(older)
}

/// Marks every cell with its head. A mark is an earlier cell, which is settled, so one step does it.
#[inline(never)]
fn settle<T: Word>(cells: &Cells<T>) -> Option<()> {
    cells.iter().try_for_each(|cell| step_toward_head(cells, cell))
}

fn step_toward_head<T: Word>(cells: &Cells<T>, cell: &Cell<Slot<T>>) -> Option<()> {
    cell.set(cell.get().with_mark(mark_at(cells, cell.get().mark())?));
    Some(())
}

fn mark_at<T: Word>(cells: &Cells<T>, cell: usize) -> Option<usize> {
    Some(cells.get(cell)?.get().mark())
}

struct Census {
    rooms: usize,
    largest: usize,
    largest_head: usize,
    second_largest: usize,
}

/// Adds each cell to its head's size. Going backwards, a room is whole when its head is reached.
#[inline(never)]
fn count<T: Word>(cells: &Cells<T>) -> Option<Census> {
    let mut census = Census { rooms: 0, largest: 0, largest_head: 0, second_largest: 0 };
    for (cell, here) in cells.iter().enumerate().rev() {
        let mark = here.get().mark();
        let is_head = mark >= cell;
        if avoid_branches::<T>() || !is_head {
            let head = cells.get(select_unpredictable(is_head, cell, mark))?;
            head.update(|slot| slot.grown(usize::from(!is_head)));
        }
        if avoid_branches::<T>() || is_head {
            census.rooms += usize::from(is_head);
            if mark >= cell + census.second_largest {
                let size = mark - cell + 1;
                census.second_largest = size.min(census.largest);
                if size > census.largest {
                    (census.largest, census.largest_head) = (size, cell);
                }
            }
        }
    }
    Some(census)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Walls;

    /// Fifty closets that all open into the row below.
    fn closets() -> [Slot<u16>; 100] {
        core::array::from_fn(|cell| {
            Slot::new(Walls(if cell < 50 { 3 } else { u8::from(cell == 50) }))
        })
    }

    #[test]
    fn closets_that_meet_fill_the_stack_to_its_bound() {
        assert_eq!(solve::<u16, 49>(&mut closets(), 50, 2), Some(Answer::new(1, 100, None)));
        assert_eq!(solve::<u16, 48>(&mut closets(), 50, 2), None);
    }
}
