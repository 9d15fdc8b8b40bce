//! Castles to test and measure with.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::grid::Grid;
use crate::oracle;

/// A kind of castle, as `castle gen` has them. They are written again here, so that the core's tests
/// need no command, and the command's can check `gen`.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// For tables.
    pub name: &'static str,
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    /// With this percentage of the inner walls.
    Random(u8),
    Maze,
    Hall,
    Cells,
    Snake,
    Rings,
    Comb,
}

/// The shapes that every budget must hold for.
pub const BENCHMARK: [Shape; 9] = [
    Shape::random("random 20", 20),
    Shape::random("random 50", 50),
    Shape::random("random 80", 80),
    Shape::fixed("maze", Kind::Maze),
    Shape::fixed("hall", Kind::Hall),
    Shape::fixed("cells", Kind::Cells),
    Shape::fixed("snake", Kind::Snake),
    Shape::fixed("rings", Kind::Rings),
    Shape::fixed("comb", Kind::Comb),
];

impl Shape {
    const fn random(name: &'static str, percent: u8) -> Self {
        Self { name, kind: Kind::Random(percent) }
    }

    const fn fixed(name: &'static str, kind: Kind) -> Self {
        Self { name, kind }
    }

    /// A castle of this shape. The same arguments give the same one.
    pub fn grid(self, width: usize, height: usize, mut seed: u64) -> Grid {
        // A linear congruential generator, of which only the high bits are used.
        let mut below = |bound: usize| {
            seed = seed.wrapping_add(1).wrapping_mul(0xD134_2543_DE82_EF95);
            (seed >> 40) as usize % bound
        };
        let ring = |row: usize, column: usize| {
            row.min(column).min(height - 1 - row).min(width - 1 - column)
        };
        if let Kind::Maze = self.kind {
            return maze(width, height, below);
        }
        Grid::from_fn(width, height, |row, column, is_east| match self.kind {
            Kind::Random(percent) => below(100) < percent.into(),
            Kind::Hall => false,
            Kind::Cells | Kind::Maze => true,
            Kind::Snake => !is_east && column != [width - 1, 0][row % 2],
            Kind::Rings => {
                ring(row, column)
                    != ring(row + usize::from(!is_east), column + usize::from(is_east))
            }
            Kind::Comb => (row > 0) == is_east,
        })
    }
}

/// A random depth-first walk, which removes each wall that it passes.
fn maze(width: usize, height: usize, mut below: impl FnMut(usize) -> usize) -> Grid {
    let (mut cells, mut path) = (vec![vec![15; width]; height], vec![(0_usize, 0_usize)]);
    while let Some(&(row, column)) = path.last() {
        let sides = [
            (row, column.wrapping_sub(1)),
            (row.wrapping_sub(1), column),
            (row, column + 1),
            (row + 1, column),
        ];
        let is_closed = |&(_, (row, column)): &(usize, (usize, usize))| {
            row < height && column < width && cells[row][column] == 15
        };
        let ways: Vec<_> = sides.into_iter().enumerate().filter(is_closed).collect();
        if ways.is_empty() {
            path.pop();
        } else {
            let (side, far) = ways[below(ways.len())];
            cells[row][column] -= 1 << side;
            cells[far.0][far.1] -= 1 << (side ^ 2);
            path.push(far);
        }
    }
    Grid(cells)
}

/// The 50×50 castles that `tests/bench climb` has found slowest on a Cortex-M0: for `flood`, for
/// all of its steps together, and for one step.
pub fn slowest() -> [Grid; 3] {
    [
        include_str!("../slowest/flood.in"),
        include_str!("../slowest/steps.in"),
        include_str!("../slowest/one_step.in"),
    ]
    .map(Grid::parse)
}

/// A 50×50 castle that a board is measured on.
pub struct Case {
    /// For tables.
    pub name: &'static str,
    /// The castle.
    pub grid: Grid,
    /// What is sent.
    pub text: String,
}

impl Case {
    /// Checks a board's reply against the oracle.
    #[track_caller]
    pub fn check(&self, reply: &str) {
        assert!(
            reply.replace('\r', "").starts_with(&oracle::answer(&self.grid)),
            "{}: {reply}",
            self.name
        );
    }
}

/// The benchmark's shapes, and the slowest case for the flood, for the sweep and for the reader.
pub fn for_boards() -> Vec<Case> {
    let case = |name, grid: Grid| Case { name, text: grid.to_string(), grid };
    let mut cases = Vec::from(BENCHMARK.map(|shape| case(shape.name, shape.grid(50, 50, 0))));
    let [flood, steps, one_step] = slowest();
    cases.extend([
        case("slowest flood", flood),
        case("slowest steps", steps),
        case("longest step", one_step),
        case("most pairs", most_pairs(50, 50)),
    ]);
    for (name, line_end) in [("a cell a line", "\n"), ("a cell a line, CRLF", "\r\n")] {
        let grid = Grid::from_fn(50, 50, |_, _, _| true);
        let text = grid.to_string().split_whitespace().collect::<Vec<_>>().join(line_end) + "\n";
        cases.push(Case { name, grid, text });
    }
    cases
}

/// A hall that stays open down one side while it touches every closet: `2w - 3` pairs.
fn most_pairs(width: usize, height: usize) -> Grid {
    Grid::from_fn(
        width,
        height,
        |row, column, is_east| if is_east { row > 0 } else { row == 0 && column > 0 },
    )
}

/// The benchmark's shapes and the ones that fill the sweep's tables, each four ways round.
pub fn hard(width: usize, height: usize, seed: u64) -> Vec<Grid> {
    let upright = |width: usize, height: usize| {
        let ring = |row: usize, column: usize| row.min(column).min(width - 1 - column);
        let mut grids: Vec<Grid> = BENCHMARK.map(|shape| shape.grid(width, height, seed)).into();
        grids.extend([
            // Corridors that meet only in the last row.
            Grid::from_fn(width, height, |row, _, is_east| is_east && row + 1 < height),
            most_pairs(width, height),
            // Nested rooms shaped like an n, which all join in the last row.
            Grid::from_fn(width, height, |row, column, is_east| {
                let far = if is_east { ring(row, column + 1) } else { ring(row + 1, column) };
                ring(row, column) != far && !(is_east && row + 1 == height)
            }),
            // A staircase, where each run joins the one before.
            Grid::from_fn(width, height, |row, column, is_east| is_east && row + column < width),
        ]);
        grids
    };
    let turned = upright(height, width).into_iter().map(|grid| grid.transposed());
    upright(width, height)
        .into_iter()
        .chain(turned)
        .flat_map(|grid| [grid.upside_down(), grid])
        .collect()
}

/// Any castle up to `most`×`most`: random at any density, or a hard shape with a few walls changed.
pub fn any_grid(most: usize) -> impl Strategy<Value = Grid> {
    let size = (1..=most, 1..=most, any::<u64>());
    let random = (size.clone(), 0..=100_u8).prop_map(|((width, height, seed), percent)| {
        Shape::random("", percent).grid(width, height, seed)
    });
    let altered = (size, any::<prop::sample::Index>(), 0..4_u8).prop_map(
        |((width, height, seed), which, percent)| {
            let shapes = hard(width, height, seed);
            let (shape, noise) =
                (which.get(&shapes), Shape::random("", percent).grid(width, height, seed));
            Grid::from_fn(width, height, |row, column, is_east| {
                shape.has(row, column, is_east) != noise.has(row, column, is_east)
            })
        },
    );
    prop_oneof![random, altered]
}

/// Any castle in which up to three cells have been replaced by any number up to 16.
pub fn damaged_grid(most: usize) -> impl Strategy<Value = Grid> {
    let edits = prop::collection::vec((any::<[prop::sample::Index; 2]>(), 0..=16_u8), 0..4);
    (any_grid(most), edits).prop_map(|(mut grid, edits)| {
        for ([row, column], number) in edits {
            *column.get_mut(row.get_mut(&mut grid.0).as_mut_slice()) = number;
        }
        grid
    })
}

/// Settings for a property test that runs the same cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1994),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
