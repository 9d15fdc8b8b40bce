//! The plan and its room map, for users who never touch text.

use castle::{
    Cause, NotAnInnerWall, Plan, Position, Side, Sink, Size, SolveError, Solver, Wall, Walls,
};
use castle_tests::shapes::{any_grid, seeded};
use castle_tests::{SAMPLE, oracle, solve};
use proptest::prelude::*;

fn at<T: Copy>(rows: &[Vec<T>], cell: Position) -> T {
    rows[cell.row as usize - 1][cell.column as usize - 1]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_room_map_is_the_oracles(grid in any_grid(50)) {
        let mut plan = Plan::new();
        plan.parse(grid.to_string().as_bytes()).unwrap();
        let (size, (numbers, sizes)) = (plan.size().unwrap(), oracle::rooms(&grid));
        let map = plan.flood().unwrap();
        let rooms: Vec<_> = map.rooms().collect();
        prop_assert_eq!(rooms.iter().map(|room| room.size as usize).collect::<Vec<_>>(), sizes);
        for cell in size.positions() {
            prop_assert_eq!(map.room_at(cell), Some(rooms[at(&numbers, cell) - 1]));
        }
    }

    #[test]
    fn walls_set_one_by_one_make_the_same_castle(grid in any_grid(12), from_far_side: bool) {
        let (mut plan, (size, rows)) = (Plan::new(), solve::rows(&grid));
        plan.reset(size).unwrap();
        prop_assert_eq!(plan.finish().unwrap().rooms, 1);
        for cell in size.positions() {
            for side in [Side::East, Side::South].into_iter().filter(|&side| size.contains(cell.beyond(side))) {
                let wall = if from_far_side { Wall { cell, side }.flipped() } else { Wall { cell, side } };
                plan.add_wall(wall).unwrap();
                plan.add_wall(wall).unwrap();
                if !at(&rows, cell).has(side) {
                    plan.remove_wall(wall.flipped()).unwrap();
                }
            }
        }
        let answer = plan.finish().unwrap();
        prop_assert_eq!(format!("{answer}\n"), oracle::answer(&grid));
        prop_assert!(size.positions().all(|cell| plan.walls(cell) == Some(at(&rows, cell))));

        if let Some(wall) = answer.wall {
            plan.remove_wall(wall).unwrap();
            let after = plan.finish().unwrap();
            prop_assert_eq!((after.rooms, after.largest), (answer.rooms - 1, answer.merged));
        }
    }
}

#[test]
fn nothing_outside_the_castle_can_be_read_or_changed() {
    let mut plan = Plan::new();
    plan.reset(Size::new(3, 2)).unwrap();
    for (row, column) in [(0, 1), (1, 0), (3, 1), (1, 4), (u32::MAX, u32::MAX)] {
        let cell = Position::new(row, column);
        assert_eq!(plan.walls(cell), None);
        assert_eq!(plan.flood().unwrap().room_at(cell), None);
        for wall in Side::ALL.map(|side| Wall { cell, side }) {
            assert_eq!(plan.add_wall(wall), Err(NotAnInnerWall(wall)));
            assert_eq!(plan.remove_wall(wall.flipped()), Err(NotAnInnerWall(wall.flipped())));
        }
    }
    let message = plan.add_wall(Wall::new(1, 1, Side::West)).unwrap_err().to_string();
    assert_eq!(message, "the wall 1 1 W is not between two cells of the castle");
}

#[test]
fn a_plan_without_a_whole_castle_has_no_answer() {
    let mut plan = Plan::new();
    plan.start(Size::new(1, 2)).unwrap();
    plan.push_row(&[Walls::NONE]).unwrap();
    assert_eq!((plan.size(), plan.walls(Position::new(1, 1))), (None, None));

    for (text, cause) in [
        ("1 1 15 15", Cause::ExtraNumber),
        ("1 1 15\n1", Cause::SecondCastle),
        ("", Cause::NoCastle),
    ] {
        plan.parse(format!("Title\n{SAMPLE}# the end\nCaption").as_bytes()).unwrap();
        assert_eq!(plan.parse(text.as_bytes()).unwrap_err().cause, cause);
        assert_eq!(plan.finish(), Err(SolveError::WrongShape));
    }
}

#[test]
fn a_wall_named_twice_stands_once() {
    assert_eq!([Side::East, Side::North, Side::East].into_iter().collect::<Walls>().bits(), 6);
}

#[test]
fn walls_sort_in_tie_break_order() {
    let walls = [(2, 1, Side::North), (2, 1, Side::East), (1, 1, Side::East), (9, 2, Side::North)];
    let walls = walls.map(|(row, column, side)| Wall::new(row, column, side));
    assert!(walls.is_sorted_by(|earlier, later| earlier < later));
}

#[test]
fn debug_output_is_a_summary() {
    let mut plan = Plan::new();
    plan.reset(Size::new(1, 1)).unwrap();
    assert_eq!(format!("{plan:?}"), "Plan { size: Some(Size { width: 1, height: 1 }), .. }");
    let room = "[Room { first_cell: Position { row: 1, column: 1 }, size: 1 }]";
    assert_eq!(format!("{:?}", plan.flood().unwrap()), room);
    assert_eq!(format!("{:?}", castle::Sweep::new()), "Sweep { rows: 0, .. }");
    assert_eq!(
        format!("{:?}", castle::Reader::new()),
        "Reader { place: Place { line: 1, column: 1 }, .. }"
    );
}
