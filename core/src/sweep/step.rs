//! The steps that take the sweep from one row to the next. [`super::SweepOf`] has an example.

use core::hint::select_unpredictable;

use super::labels::{Entry, New, NewRow, Old, PreviousRow, Runs};
use super::pairs::Pairs;
use super::rooms::{OpenRoom, Rank, Tally};
use crate::scale::Word;
use crate::{Answer, Scale, Side, Walls};

/// All that the sweep keeps between two rows. A method returns `None` on an internal error.
#[derive(Clone)]
pub(super) struct Tables<const W: usize, S: Scale> {
    previous: PreviousRow<W, S::Index>,
    /// Indexed by label. Old records are replaced by new ones from west to east.
    rooms: [OpenRoom<S>; W],
    pairs: Pairs<W, S>,
    tally: Tally<S>,
}

/// The run of cells that is being added.
struct Run<S: Scale> {
    /// Its cells and its walls so far.
    record: OpenRoom<S>,
    /// An old room that leads into it, and into a later run too.
    shared: Old,
}

impl<const W: usize, S: Scale> Tables<W, S> {
    pub const ZEROS: Self = Self {
        previous: PreviousRow::ZEROS,
        rooms: [OpenRoom::EMPTY; W],
        pairs: Pairs::new(),
        tally: Tally::EMPTY,
    };

    /// Adds the row at `index`. The contents of `scratch` do not matter.
    pub fn add_row(
        &mut self,
        row: &[impl Copy + Into<u8>],
        index: S::Index,
        scratch: &mut [S::Index; W],
    ) -> Option<()> {
        let mut runs = Runs(scratch);
        if index == Word::ZERO {
            self.clear(row.len(), &mut runs)?;
        } else {
            self.join_rooms(row, &mut runs)?;
        }
        let new = runs.label(row, &mut self.previous)?;
        self.carry_pairs(row.len(), new)?;
        self.add_cells(row, index, new)
    }

    /// Finishes every open room, as a row without doors would.
    pub fn close(&mut self, width: usize) -> Option<Answer> {
        self.carry_pairs(width, NewRow::NONE)?;
        let mut tally = self.tally;
        for (column, &room) in self.rooms.iter().enumerate().take(width) {
            if self.previous.room_at(column)? == Old(column) {
                tally.add(room);
            }
        }
        tally.answer()
    }

    /// Puts an empty room with no door above each column, so that the first row is like any other.
    fn clear(&mut self, width: usize, runs: &mut Runs<'_, S::Index>) -> Option<()> {
        for column in 0..width {
            self.previous.advance(column, New(column))?;
            *self.rooms.get_mut(column)? = OpenRoom::EMPTY;
            runs.set(column, Entry::NONE)?;
        }
        self.pairs.clear();
        self.tally = Tally::EMPTY;
        Some(())
    }

    /// Joins the old rooms that have doors into the same run.
    fn join_rooms(
        &mut self,
        row: &[impl Copy + Into<u8>],
        runs: &mut Runs<'_, S::Index>,
    ) -> Option<()> {
        let mut entry = Entry::NONE;
        for (column, walls) in row.iter().map(|&number| Walls(number.into())).enumerate() {
            if walls.has(Side::West) {
                entry = Entry::NONE;
            }
            let is_door = !walls.has(Side::North);
            let mut room = self.previous.find(column)?;
            // With a branch on `is_door`, random castles take 6% longer on x86-64.
            if select_unpredictable(is_door, entry, Entry::NONE).is_other_than(room) {
                let west = room.min(entry.room());
                room = room.max(entry.room());
                let record = *self.rooms.get(west.0)?;
                self.rooms.get_mut(room.0)?.absorb(record);
                self.previous.link(west.0, room)?;
            }
            self.previous.add_door_if(is_door, room, column)?;
            if is_door {
                entry = Entry::through(room);
            }
            runs.set(column, entry)?;
        }
        Some(())
    }

    /// Keeps, under their new labels, the pairs whose rooms both stay open. Any other pair becomes
    /// one room's wall to a finished room.
    fn carry_pairs(&mut self, width: usize, new: NewRow<'_, S::Index>) -> Option<()> {
        for index in 0..self.pairs.restart(width)? {
            let (west, east, wall) = self.pairs.get(index)?;
            let (west, east) = (self.previous.room_at(west)?, self.previous.room_at(east)?);
            if west == east {
                continue;
            }
            let west_door = self.previous.last_door(west)?.column();
            let east_door = self.previous.last_door(east)?.column();
            if let (Some(west_door), Some(east_door)) = (west_door, east_door) {
                self.pairs.add(new.room_at(west_door)?, new.room_at(east_door)?, wall)?;
            } else {
                let (finished, other) =
                    if west_door.is_none() { (west, east) } else { (east, west) };
                let size = self.rooms.get(finished.0)?.size;
                self.rooms.get_mut(other.0)?.touch_finished(size, wall);
            }
        }
        Some(())
    }

    /// Adds the new row's cells and walls to its rooms, and makes it the previous row.
    ///
    /// Old and new records share one array. That is safe because an old record is not needed after
    /// its own column, and only then is a new record written there.
    fn add_cells(
        &mut self,
        row: &[impl Copy + Into<u8>],
        index: S::Index,
        new: NewRow<'_, S::Index>,
    ) -> Option<()> {
        let mut run = Run { record: OpenRoom::EMPTY, shared: Old(0) };
        for column in 0..row.len() {
            let room = new.room_at(column)?;
            run.record.size = run.record.size + Word::truncated(1);
            self.add_north_side(
                column,
                room,
                Rank::new(index, column, Side::North),
                new,
                &mut run,
            )?;
            self.previous.advance(column, room)?;
            // The record is written at every column, but only the one at the room's label is read
            // later. That one includes all of the room's cells in this row.
            *self.rooms.get_mut(column)? = run.record;

            let Some(&east) = row.get(column + 1) else { break };
            if Walls(east.into()).has(Side::West) {
                if room != New(column) {
                    // The room has a door farther east, where a later run absorbs the old record.
                    self.rooms.get_mut(run.shared.0)?.absorb(run.record);
                }
                run.record = OpenRoom::EMPTY;
            }
            let east_room = new.room_at(column + 1)?;
            if east_room != room {
                self.pairs.add(room, east_room, Rank::new(index, column, Side::East))?;
            }
        }
        Some(())
    }

    /// Handles the old room above a cell of `room`, and the `wall` between them if there is one.
    #[expect(clippy::inline_always, reason = "with two types of row, a hint is ignored")]
    #[inline(always)] // A large castle takes 7% fewer instructions on x86-64.
    fn add_north_side(
        &mut self,
        column: usize,
        room: New,
        wall: Rank<S>,
        new: NewRow<'_, S::Index>,
        run: &mut Run<S>,
    ) -> Option<()> {
        let above = self.previous.room_at(column)?;
        let Some(last_door) = self.previous.last_door(above)?.column() else {
            let finished = *self.rooms.get(above.0)?;
            run.record.touch_finished(finished.size, wall);
            if above == Old(column) {
                self.tally.add(finished);
            }
            return Some(());
        };
        let relabelled = new.room_at(last_door)?;
        if relabelled != room {
            self.pairs.add(relabelled, room, wall)?;
        } else if last_door == column {
            run.record.absorb(*self.rooms.get(above.0)?);
        } else {
            run.shared = above;
        }
        Some(())
    }
}
