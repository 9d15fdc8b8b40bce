//! A whole castle in the host's memory.

use std::convert::Infallible;

use castle::{
    Answer, LoadError, PlanOf, Position, RoomMap, Side, Sink, Size, SlicePlan, SolveError, Solver,
    Wall, Walls, Wide,
};

use super::limits::CONTEST;
use super::sweep::sweep;

/// Evaluates `$work` with an empty `$plan`: the fixed 50×50 array for a contest castle, and a slice
/// of `$cells` words for a larger one. A closure could not take both types.
macro_rules! with_plan {
    ($size:expr, $cells:expr, |$plan:ident| $work:expr) => {
        if CONTEST.check($size).is_ok() {
            let $plan = &mut PlanOf::<50, 50, Wide>::new();
            $work
        } else {
            let words = &mut vec![0_u32; $cells];
            let $plan = &mut SlicePlan::new(words);
            $work
        }
    };
}

/// A valid castle within [`STORED`](super::limits::STORED).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Floor {
    size: Size,
    /// In reading order.
    cells: Vec<Walls>,
}

impl Floor {
    /// Checks the contest's numbers.
    pub fn load(size: Size, numbers: &[u8]) -> Result<Self, LoadError> {
        with_plan!(size, numbers.len(), |plan| plan.load(size, numbers))?;
        let cells = numbers.iter().map(|&number| Walls::from_bits(number & 15).unwrap_or_default());
        Ok(Self { size, cells: cells.collect() })
    }

    /// Mends the contest's numbers, and counts the walls that needed it.
    pub fn mend(size: Size, numbers: &[u8]) -> Result<(Self, u32), LoadError> {
        with_plan!(size, numbers.len(), |plan| {
            let walls = plan.load_lenient(size, numbers)?;
            Ok((Self { size, cells: plan.cells().collect() }, walls))
        })
    }

    /// Builds a castle in which a wall is present if `stands` says so. It is called once for each
    /// inner wall, in reading order, with the wall named as a cell's east or south side.
    pub fn from_fn(size: Size, stands: impl FnMut(Wall) -> bool) -> Self {
        let mut cells = Vec::new();
        let Ok(()) = for_each_row::<Infallible>(size, stands, |row| {
            cells.extend_from_slice(row);
            Ok(())
        });
        Self { size, cells }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// In reading order.
    pub fn cells(&self) -> &[Walls] {
        &self.cells
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Walls]> {
        self.cells.chunks(self.size.width as usize)
    }

    /// Whether a wall is present. Always true on the border and outside the castle.
    pub fn has(&self, Wall { cell, side }: Wall) -> bool {
        !self.size.contains(cell) || self.cells[index_of(self.size, cell)].has(side)
    }

    /// Solves the castle with the sweep.
    pub fn sweep(&self) -> Result<Answer, SolveError> {
        let sweep = &mut *sweep();
        self.send_to(sweep)?;
        sweep.finish()
    }

    fn send_to(&self, sink: &mut impl Sink) -> Result<(), SolveError> {
        sink.start(self.size)?;
        self.rows().try_for_each(|row| sink.push_row(row))
    }

    /// Floods the castle, and passes its room map to `look`.
    pub fn flood<T>(&self, look: impl FnOnce(RoomMap<'_, Wide>) -> T) -> Result<T, SolveError> {
        with_plan!(self.size, self.cells.len(), |plan| {
            self.send_to(plan)?;
            plan.flood().map(look)
        })
    }
}

/// A cell's index in reading order, from 0.
pub fn index_of(size: Size, cell: Position) -> usize {
    (cell.row as usize - 1) * size.width as usize + cell.column as usize - 1
}

/// Builds a castle row by row, and stores only one row. It calls `stands` as [`Floor::from_fn`] does.
pub fn for_each_row<E>(
    size: Size,
    mut stands: impl FnMut(Wall) -> bool,
    mut take: impl FnMut(&[Walls]) -> Result<(), E>,
) -> Result<(), E> {
    let mut cells = vec![Walls::NONE.with(Side::South); size.width as usize];
    for row in 1..=size.height {
        let mut west = true;
        for (column, cell) in (1..).zip(&mut cells) {
            let north = cell.has(Side::South);
            let east = column == size.width || stands(Wall::new(row, column, Side::East));
            let south = row == size.height || stands(Wall::new(row, column, Side::South));
            let sides = Side::ALL.into_iter().zip([west, north, east, south]);
            let bits = sides.map(|(side, stands)| side as u8 * u8::from(stands)).sum();
            *cell = Walls::from_bits(bits).expect("four sides add up to 15");
            west = east;
        }
        take(&cells)?;
    }
    Ok(())
}
