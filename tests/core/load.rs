//! Numbers into a plan and out again, without text.

use castle::{Cause, Plan, PlanOf, Position, Size, SlicePlan, SolveError};
use castle_tests::grid::Grid;
use castle_tests::shapes::{self, any_grid, damaged_grid, seeded};
use castle_tests::{oracle, solve};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn cells_come_out_as_they_went_in(grid in any_grid(20), junk: u16) {
        let (size, cells) = (solve::rows(&grid).0, grid.0.concat());
        let (mut narrow, mut wide) = (vec![junk; cells.len()], vec![u32::MAX; cells.len() + 3]);
        let (mut narrow, mut wide) = (SlicePlan::new(&mut narrow), SlicePlan::new(&mut wide));
        narrow.load(size, &cells).unwrap();
        prop_assert_eq!(wide.load_lenient(size, &cells), Ok(0));

        let answer = narrow.flood().unwrap().answer();
        prop_assert_eq!(format!("{answer}\n"), oracle::answer(&grid));
        prop_assert_eq!(wide.flood().unwrap().answer(), answer);
        prop_assert_eq!(narrow.cells().map(u8::from).collect::<Vec<_>>(), cells);
        prop_assert!(narrow == wide);
    }

    #[test]
    fn load_refuses_as_the_reader_does(grid in damaged_grid(6)) {
        let size = solve::size(&grid);
        let (text, cells) = (grid.to_string(), grid.0.concat());
        let (mut read, mut loaded) = (Plan::new(), Plan::new());
        let strict = loaded.load(size, &cells).map_err(|error| error.cause);
        prop_assert_eq!(strict, read.parse(text.as_bytes()).map_err(|error| error.cause));
        prop_assert_eq!(&loaded, &read);
    }

    #[test]
    fn load_lenient_builds_a_wall_that_either_side_declares(grid in damaged_grid(6)) {
        let (size, cells, mut plan) = (solve::size(&grid), grid.0.concat(), Plan::new());
        let mended = plan.load_lenient(size, &cells);
        if cells.iter().any(|&cell| cell > 15) {
            prop_assert!(matches!(mended.unwrap_err().cause, Cause::CellTooLarge(_)));
            return Ok(());
        }
        let right = Grid::from_fn(grid.width(), grid.height(), |row, column, is_east| {
            let (near, far) = if is_east { (4, grid.0[row][column + 1] & 1) } else { (8, grid.0[row + 1][column] & 2) };
            grid.0[row][column] & near | far != 0
        });
        let added = right.0.concat().into_iter().zip(cells).map(|(right, given)| (right ^ given).count_ones());
        prop_assert_eq!(mended, Ok(added.sum()));
        prop_assert_eq!(plan.cells().map(u8::from).collect::<Vec<_>>(), right.0.concat());
    }
}

/// The manual says so, and leaves a power cut to the user's store.
#[test]
fn load_does_not_detect_a_save_that_was_cut_short_between_two_walls() {
    let (old, new) = ([11, 14, 11, 14], [15; 4]);
    let loads =
        |cut| Plan::new().load(Size::new(2, 2), &[&new[..cut], &old[cut..]].concat()).is_ok();
    assert_eq!([1, 2, 3].map(loads), [false, true, false]);
}

#[test]
fn a_failed_load_names_the_cell_and_leaves_no_castle() {
    let mut plan = Plan::new();
    for (cells, cell, message) in [
        (&[15, 16][..], Some((1, 2)), "cell (1, 2) is above 15"),
        (&[7, 15], Some((1, 1)), "cell (1, 1) is on the south border, but has no south wall"),
        (
            &[15, 14],
            Some((1, 2)),
            "cell (1, 1) has an east wall, but its neighbour (1, 2) has no west wall",
        ),
        (&[15], None, "the castle has 2 cells, but the slice has 1"),
        (&[15; 3], None, "the castle has 2 cells, but the slice has 3"),
    ] {
        plan.load(Size::new(1, 1), &[15]).unwrap();
        let error = plan.load(Size::new(2, 1), cells).unwrap_err();
        assert_eq!(error.cell, cell.map(|(row, column)| Position::new(row, column)));
        assert_eq!((error.to_string().as_str(), plan.size()), (message, None));
        assert!(plan.flood().is_err());
    }
    let error = plan.load_lenient(Size::new(51, 1), &[15; 51]).unwrap_err();
    assert!(matches!(error.cause, Cause::Refused(SolveError::OutOfRange(_))));
}

#[test]
fn the_longest_castles_that_16_bits_hold_are_right() {
    let (mut words, mut wide) = (vec![0_u16; 16_384], vec![0_u32; 16_384]);
    let (mut plan, mut wide) = (SlicePlan::new(&mut words), SlicePlan::new(&mut wide));
    for grid in [shapes::hard(16_384, 1, 1), shapes::hard(2, 8192, 1)].concat() {
        let (size, cells) = (solve::rows(&grid).0, grid.0.concat());
        plan.load(size, &cells).unwrap();
        wide.load(size, &cells).unwrap();
        assert_eq!(plan.flood().unwrap().answer(), wide.flood().unwrap().answer());
        assert_eq!(plan.flood().unwrap().answer().rooms as usize, oracle::rooms(&grid).1.len());
    }
    assert!(size_of::<PlanOf<128, 128>>() <= 2 * 16_384 + 32);
}
