//! What both pictures share: a colour for each room, a spot for its size, and the caption.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use castle::{Answer, Position, Side, SolveError, Wall};

use crate::model::floor::Floor;
use crate::model::survey::Survey;

/// Enough for any map when rooms are coloured in the order of [`colour_rooms`].
pub const COLOURS: usize = 6;

pub struct Layout {
    pub floor: Floor,
    pub survey: Survey,
    /// Each room's colour. The first room is at index 0.
    pub colours: Vec<usize>,
    /// For each room, the run in which its size is written.
    pub labels: Vec<Run>,
    /// The answer to show, if any.
    answer: Option<Answer>,
}

/// The cells of one row between two walls.
#[derive(Clone, Copy)]
pub struct Run {
    pub first: Position,
    pub cells: u32,
    /// Counted from 0.
    pub room: usize,
}

impl Layout {
    pub fn of(floor: Floor) -> Result<Self, SolveError> {
        let survey = Survey::of(&floor)?;
        let answer = Some(survey.answer);
        let mut layout =
            Self { colours: colour_rooms(&survey), labels: Vec::new(), answer, floor, survey };
        let mut runs: Vec<Run> = layout.runs().collect();
        runs.sort_by_cached_key(|run| (run.room, Reverse(layout.fitness_for_label(*run))));
        runs.dedup_by_key(|run| run.room);
        layout.labels = runs;
        Ok(layout)
    }

    /// Leaves out the rooms' sizes, the wall to remove and the caption.
    pub fn hide_answer(&mut self) {
        self.labels.clear();
        self.answer = None;
    }

    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let starts_run = |&cell: &Position| self.floor.has(Wall { cell, side: Side::West });
        self.survey.size.positions().filter(starts_run).filter_map(|first| {
            let room = self.survey.room_at(first)?.id - 1;
            Some(Run { first, cells: self.free_cells(first, Side::East) + 1, room })
        })
    }

    /// The wall to remove, if there is one to show.
    pub fn best(&self) -> Option<Wall> {
        self.answer?.wall
    }

    /// Whether this is the wall to remove, under either name.
    pub fn is_best(&self, wall: Wall) -> bool {
        self.best().is_some_and(|best| best == wall || best == wall.flipped())
    }

    /// Two short sentences: one about the rooms, and one about the wall.
    pub fn caption(&self) -> Option<[String; 2]> {
        let Answer { rooms, largest, merged, wall } = self.answer?;
        Some(match wall {
            Some(wall) => [
                format!("{rooms} rooms, the largest of size {largest}."),
                format!("Remove wall {wall} for a room of size {merged}."),
            ],
            None => [format!("1 room, of size {largest}."), "No wall to remove.".into()],
        })
    }

    /// Prefers a run with space for the digits, then open floor, then the room's middle.
    fn fitness_for_label(&self, run: Run) -> impl Ord + use<> {
        let room = &self.survey.rooms[run.room];
        let middle = Position::new(run.first.row, run.first.column + run.cells / 2);
        let [north, south] = [Side::North, Side::South].map(|side| self.free_cells(middle, side));
        let off_centre = (2 * middle.row).abs_diff(room.top + room.bottom)
            + (2 * run.first.column + run.cells - 1).abs_diff(room.left + room.right);
        (run.cells > 1 || room.size < 100, north.min(south).min(run.cells / 2), Reverse(off_centre))
    }

    /// How many steps can be taken from `cell` toward `side` before a wall is in the way.
    fn free_cells(&self, mut cell: Position, side: Side) -> u32 {
        let mut steps = 0;
        while !self.floor.has(Wall { cell, side }) {
            (cell, steps) = (cell.beyond(side), steps + 1);
        }
        steps
    }
}

/// Some room on any map has five neighbours or fewer. Such rooms are set aside one by one, and
/// coloured in reverse, so each finds one of six colours free.
fn colour_rooms(survey: &Survey) -> Vec<usize> {
    let neighbours = |room: usize| survey.rooms[room].neighbours.iter().map(|id| id - 1);
    let mut degrees: Vec<usize> = survey.rooms.iter().map(|room| room.neighbours.len()).collect();
    let mut waiting: BTreeSet<(usize, usize)> = degrees.iter().copied().zip(0..).collect();
    let mut set_aside = Vec::new();
    while let Some((_, room)) = waiting.pop_first() {
        set_aside.push(room);
        for other in neighbours(room) {
            if waiting.remove(&(degrees[other], other)) {
                degrees[other] -= 1;
                waiting.insert((degrees[other], other));
            }
        }
    }

    let (mut colours, mut area) = (vec![COLOURS; degrees.len()], [0; COLOURS]);
    for &room in set_aside.iter().rev() {
        let is_free = |&colour: &usize| neighbours(room).all(|other| colours[other] != colour);
        let colour = (0..COLOURS).filter(is_free).min_by_key(|&colour| area[colour]);
        colours[room] = colour.expect("at most five neighbours have a colour yet");
        area[colours[room]] += survey.rooms[room].size;
    }
    colours
}
