//! A castle's rooms, with their extents and neighbours.

use std::collections::BTreeSet;

use castle::{Answer, Position, Side, Size, SolveError};
use serde::Serialize;

use super::floor::Floor;

/// A castle's rooms, numbered from 1 in the reading order of their first cells.
#[derive(Serialize)]
pub struct Survey {
    pub rooms: Vec<Room>,
    /// Each cell's room number, by row.
    map: Vec<Vec<usize>>,
    #[serde(skip)]
    pub size: Size,
    #[serde(skip)]
    pub answer: Answer,
}

#[derive(Serialize)]
pub struct Room {
    pub id: usize,
    pub size: u32,
    pub top: u32,
    pub left: u32,
    pub bottom: u32,
    pub right: u32,
    pub neighbours: BTreeSet<usize>,
}

impl Survey {
    pub fn of(floor: &Floor) -> Result<Self, SolveError> {
        let size = floor.size();
        let (found, ids, answer) = floor.flood(|map| {
            let found: Vec<_> = map.rooms().collect();
            let id = |cell| Some(found.binary_search(&map.room_at(cell)?).ok()? + 1);
            let ids: Option<Vec<usize>> = size.positions().map(id).collect();
            (found, ids, map.answer())
        })?;
        let map =
            ids.ok_or(SolveError::Internal)?.chunks(size.width as usize).map(Vec::from).collect();
        let rooms = (1..).zip(found).map(|(id, castle::Room { first_cell, size })| {
            let Position { row: top, column: left } = first_cell;
            Room { id, size, top, left, bottom: top, right: left, neighbours: BTreeSet::new() }
        });
        let mut survey = Self { rooms: rooms.collect(), map, size, answer };

        for cell in size.positions() {
            let beside =
                Side::ALL.map(|side| survey.room_at(cell.beyond(side)).map(|room| room.id));
            let id = survey.map[cell.row as usize - 1][cell.column as usize - 1];
            let room = &mut survey.rooms[id - 1];
            room.bottom = cell.row;
            (room.left, room.right) = (room.left.min(cell.column), room.right.max(cell.column));
            room.neighbours.extend(beside.into_iter().flatten().filter(|&other| other != id));
        }
        Ok(survey)
    }

    pub fn room_at(&self, cell: Position) -> Option<&Room> {
        let row = self.map.get((cell.row as usize).checked_sub(1)?)?;
        self.rooms.get(row.get((cell.column as usize).checked_sub(1)?)? - 1)
    }
}
