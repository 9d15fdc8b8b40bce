//! Results as lines of JSON.

use std::io::{self, Write};

use castle::{Answer, Size};
use serde::Serialize;

/// A castle's size and answer.
#[derive(Serialize)]
pub struct Record {
    width: u32,
    height: u32,
    rooms: u32,
    largest: u32,
    merged: u32,
    wall: Option<WallRecord>,
}

#[derive(Serialize)]
struct WallRecord {
    row: u32,
    column: u32,
    side: char,
}

impl Record {
    pub fn new(
        Size { width, height }: Size,
        &Answer { rooms, largest, merged, wall }: &Answer,
    ) -> Self {
        let wall = wall.map(|wall| WallRecord {
            row: wall.cell.row,
            column: wall.cell.column,
            side: wall.side.letter(),
        });
        Self { width, height, rooms, largest, merged, wall }
    }
}

/// Writes one line of JSON.
pub fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
