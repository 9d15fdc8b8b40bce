//! Small castles that expose the usual mistakes of logic, whatever the seed.

use castle::Size;

use crate::model::floor::Floor;

/// Each castle's width and cells.
///
/// The first eight are the smallest set that a search found to cover every cell's number, a fill in each
/// direction, every wrong tie-break order, cells that only seem to be neighbours, and each way to skip a
/// wall that `tests/host/mistakes.c` lists.
const CASTLES: [(u32, &[u8]); 12] = [
    (1, &[15, 15]),
    (2, &[11, 6, 15, 13]),
    (5, &[7, 15, 11, 2, 6, 9, 10, 14, 13, 13]),
    (10, &[11, 14, 11, 10, 14, 15, 11, 10, 10, 14]),
    (3, &[15, 7, 7, 15, 1, 12, 3, 0, 14, 9, 8, 14]),
    (2, &[15, 15, 15, 7, 15, 13, 7, 15, 5, 15, 1, 14, 9, 14]),
    (3, &[3, 14, 15, 13, 15, 7, 7, 11, 4, 13, 15, 5, 15, 11, 12]),
    (2, &[7, 7, 9, 12, 15, 15, 7, 15, 13, 7, 7, 5, 5, 13, 13, 15]),
    // The best wall is an east wall, whose cell's north wall has just been an improvement.
    (2, &[15, 15, 15, 7, 15, 13]),
    // Closets touch the best wall's cells before the two best rooms do. A program that records each
    // cell behind a wall only once misses that wall, in whichever order it searches.
    (2, &[15, 7, 7, 13, 13, 15]),
    (4, &[15, 15, 15, 15, 11, 14, 11, 14, 15, 15, 15, 15]),
    (3, &[15, 7, 15, 15, 13, 15, 15, 7, 15, 15, 13, 15]),
];

pub fn castles() -> Vec<Floor> {
    let load = |(width, cells): (u32, &[u8])| {
        let height = u32::try_from(cells.len()).expect("it is small") / width;
        Floor::load(Size::new(width, height), cells).expect("it is valid")
    };
    CASTLES.map(load).into()
}
