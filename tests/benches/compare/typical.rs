//! A typical figure is a median over many castles, because one seed may be cheap for one solver.

use std::array;

use castle_tests::command::castle;
use castle_tests::grid::Grid;
use castle_tests::shapes::Case;

/// An odd number, so that a median is the figure of one castle.
const SEEDS: usize = 101;

/// What `castle gen` writes for each seed, from 0.
pub fn castles(side: usize) -> Vec<Case> {
    let case = |seed| {
        let text = castle(&format!("gen {side} {side} --seed {seed}"), "").quiet();
        Case { name: "typical", grid: Grid::parse(&text), text }
    };
    (0..SEEDS).map(case).collect()
}

/// The least, the median and the most of each of the figures, which come as one array for each castle.
pub fn spread<const N: usize>(
    castles: impl Iterator<Item = [usize; N]>,
) -> [(&'static str, [usize; N]); 3] {
    let castles: Vec<_> = castles.collect();
    let nth = |rank| {
        array::from_fn(|figure| {
            let mut values: Vec<_> = castles.iter().map(|figures| figures[figure]).collect();
            *values.select_nth_unstable(rank).1
        })
    };
    [("gen, least", nth(0)), ("gen, median", nth(SEEDS / 2)), ("gen, most", nth(SEEDS - 1))]
}
