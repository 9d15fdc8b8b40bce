//! `castle rooms`: each room's size, extent and neighbours.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use castle::{Answer, Position, Side, Size, SolveError};
use serde::Serialize;

use crate::console::Console;
use crate::diagnostic::Failure;
use crate::floor::Floor;
use crate::input::{Input, Options};
use crate::solve::write_json;

#[derive(clap::Args)]
pub struct Args {
    /// A file of one castle; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print the rooms, and each cell's room, as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, options: Options, console: &mut Console) -> Result<(), Failure> {
    let survey = Survey::of(&Input::open(&args.file, options, console)?.only_castle(console)?)?;
    if args.json {
        return Ok(write_json(&mut console.out, &survey)?);
    }
    writeln!(console.out, " room   size  top  left  bottom  right  neighbours")?;
    for Room { id, size, top, left, bottom, right, neighbours } in &survey.rooms {
        let neighbours: Vec<String> = neighbours.iter().map(usize::to_string).collect();
        let neighbours = if neighbours.is_empty() { "none".into() } else { neighbours.join(" ") };
        writeln!(
            console.out,
            "{id:5} {size:6} {top:4} {left:5} {bottom:7} {right:6}  {neighbours}"
        )?;
    }
    Ok(())
}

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
