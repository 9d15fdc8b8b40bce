//! A whole castle in the host's memory.

use castle::{
    Limit, Position, RoomMap, Side, Sink, Size, SlicePlan, SolveError, Wall, Walls, Wide,
};

/// The greatest width and height of a castle that is stored.
pub const MAX_SIDE: usize = Floor::LIMIT.0.width as usize;

/// A valid castle within [`Floor::LIMIT`].
#[derive(Clone, Debug)]
pub struct Floor {
    size: Size,
    /// In reading order. As in any sink, only the west and north walls count.
    cells: Vec<Walls>,
}

impl Floor {
    pub const LIMIT: Limit = Limit(Size::new(250, 250));

    /// Storage for a reader to fill.
    pub const fn empty() -> Self {
        Self { size: Size::new(0, 0), cells: Vec::new() }
    }

    /// Asks about every inner wall once, by its east or south name, in reading order.
    pub fn from_fn(size: Size, stands: impl FnMut(Wall) -> bool) -> Result<Self, SolveError> {
        let mut floor = Self::empty();
        floor.start(size)?;
        for_each_row(size, stands, |row| floor.push_row(row))?;
        Ok(floor)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a wall stands. All do that are not between two cells.
    pub fn has(&self, wall: Wall) -> bool {
        let far = wall.flipped();
        let stored = if wall.cell > far.cell { wall } else { far };
        !(self.size.contains(wall.cell) && self.size.contains(far.cell))
            || self.cells[index_of(self.size, stored.cell)].has(stored.side)
    }

    /// The four walls of each cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Walls> {
        let walls =
            move |cell| Side::ALL.into_iter().filter(move |&side| self.has(Wall { cell, side }));
        self.size.positions().map(move |cell| walls(cell).collect())
    }

    pub fn send_to(&self, sink: &mut impl Sink) -> Result<(), SolveError> {
        sink.start(self.size)?;
        self.cells.chunks(self.size.width as usize).try_for_each(|row| sink.push_row(row))
    }

    /// Floods the castle, and lends its room map to `look`.
    pub fn flood<T>(&self, look: impl FnOnce(RoomMap<'_, Wide>) -> T) -> Result<T, SolveError> {
        let mut words = vec![0_u32; self.cells.len()];
        let mut plan = SlicePlan::new(&mut words);
        self.send_to(&mut plan)?;
        plan.flood().map(look)
    }
}

impl Sink for Floor {
    fn start(&mut self, size: Size) -> Result<(), SolveError> {
        Self::LIMIT.check(size)?;
        *self = Self { size, cells: Vec::with_capacity((size.width * size.height) as usize) };
        Ok(())
    }

    fn push_row(&mut self, row: &[Walls]) -> Result<(), SolveError> {
        self.cells.extend_from_slice(row);
        Ok(())
    }
}

/// A cell's number in reading order, from 0.
pub fn index_of(size: Size, cell: Position) -> usize {
    (cell.row as usize - 1) * size.width as usize + cell.column as usize - 1
}

/// Builds a castle row by row, in memory for one row. It asks `stands` as [`Floor::from_fn`] does.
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
