//! The plan and its room map, for users who never touch text.

use castle::{
    Cause, NotAnInnerWall, Plan, PlanOf, Position, Side, Sink, Size, SlicePlan, SolveError, Solver,
    Wall, Walls,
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
            let room = rooms[at(&numbers, cell) - 1];
            prop_assert_eq!(map.room_at(cell), Some(room));
            prop_assert_eq!(map.walls(cell).map(u8::from), Some(at(&grid.0, cell)));
            prop_assert_eq!(map.connected(cell, rooms[0].first_cell), room == rooms[0]);
            for side in Side::ALL {
                let far = cell.beyond(side);
                let other = size.contains(far).then(|| rooms[at(&numbers, far) - 1]);
                let merged = other.filter(|&other| other != room).map(|other| room.size + other.size);
                prop_assert_eq!(map.merged_by(Wall { cell, side }), merged);
            }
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
        let (map, inside) = (plan.flood().unwrap(), Position::new(1, 1));
        assert_eq!((map.room_at(cell), map.walls(cell)), (None, None));
        assert!(
            ![(cell, cell), (cell, inside), (inside, cell)]
                .iter()
                .any(|&(a, b)| map.connected(a, b))
        );
        assert!(Side::ALL.iter().all(|&side| map.merged_by(Wall { cell, side }).is_none()));
        for wall in Side::ALL.map(|side| Wall { cell, side }) {
            assert_eq!(plan.add_wall(wall), Err(NotAnInnerWall(wall)));
            assert_eq!(plan.remove_wall(wall.flipped()), Err(NotAnInnerWall(wall.flipped())));
        }
    }
    let message = plan.remove_wall(Wall::new(1, 1, Side::West)).unwrap_err().to_string();
    assert_eq!(message, "the wall 1 1 W is not between two cells of the castle");
}

#[test]
fn adding_an_outer_wall_changes_nothing() {
    let (mut plan, size) = (Plan::new(), Size::new(3, 2));
    let corner = Wall::new(1, 1, Side::West);
    assert_eq!(plan.add_wall(corner), Err(NotAnInnerWall(corner)), "there is no castle yet");
    plan.reset(size).unwrap();
    plan.flood().unwrap();
    let walls = size.positions().flat_map(|cell| Side::ALL.map(|side| Wall { cell, side }));
    for wall in walls.filter(|wall| !size.contains(wall.flipped().cell)) {
        assert_eq!(
            (plan.add_wall(wall), plan.remove_wall(wall)),
            (Ok(()), Err(NotAnInnerWall(wall)))
        );
        assert_eq!(plan.room_map().map(|map| map.answer().rooms), Some(1));
    }
}

#[test]
fn a_plan_without_a_whole_castle_has_no_answer() {
    let mut plan = Plan::new();
    plan.start(Size::new(1, 2)).unwrap();
    plan.push_row(&[Walls::ALL]).unwrap();
    assert_eq!((plan.size(), plan.walls(Position::new(1, 1))), (None, None));
    assert_eq!(plan.cells().len(), 0);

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
fn plans_are_equal_if_their_sizes_and_walls_are() {
    let (mut plan, wall) = (Plan::new(), Wall::new(1, 1, Side::East));
    plan.reset(Size::new(9, 9)).unwrap();
    plan.reset(Size::new(2, 3)).unwrap();
    let mut copy = plan.clone();
    copy.flood().unwrap();
    assert_eq!(plan, copy, "a flood changes no wall");
    copy.add_wall(wall).unwrap();
    assert_ne!(plan, copy);

    let mut small = PlanOf::<3, 3>::new();
    assert_eq!(small, Plan::new());
    small.reset(Size::new(2, 3)).unwrap();
    assert_eq!(plan, small, "neither the capacity nor an earlier castle counts");
    plan.load(Size::new(1, 2), &[15, 15]).unwrap();
    small.load(Size::new(2, 1), &[15, 15]).unwrap();
    assert_ne!(plan, small);
}

#[test]
fn a_slice_holds_any_shape_with_no_more_cells_than_it_has_words() {
    let mut words = vec![u16::MAX; 20_000];
    for (len, capacity) in [(0, 0), (12, 12), (20_000, 16_384)] {
        let mut plan = SlicePlan::new(&mut words[..len]);
        for size in [Size::new(capacity, 1), Size::new(1, capacity), Size::new(4, capacity / 4)] {
            let largest = plan.reset(size).and_then(|()| Ok(plan.flood()?.answer().largest));
            assert_eq!(largest.ok(), (capacity > 0).then_some(capacity));
        }
        for (width, height) in [(0, 1), (1, 0), (capacity + 1, 1), (65_536, 65_536), (65_537, 1)] {
            let refusal = plan.reset(Size::new(width, height));
            assert_eq!((refusal, plan.size()), (Err(SolveError::DoesNotFit { capacity }), None));
        }
    }
}

#[test]
fn walls_convert_to_and_from_numbers() {
    for number in 0..=255 {
        assert_eq!(Walls::try_from(number).map(u8::from).ok(), (number < 16).then_some(number));
    }
    let [a, b] = [3, 6].map(|number| Walls::try_from(number).unwrap());
    assert_eq!(u8::from(a | b), 7);
}

#[test]
fn both_names_of_a_wall_have_the_one_that_an_answer_uses_as_canonical() {
    for wall in [Wall::new(2, 3, Side::North), Wall::new(2, 3, Side::East)] {
        assert_eq!([wall.canonical(), wall.flipped().canonical()], [wall; 2]);
    }
}

#[test]
fn walls_sort_in_tie_break_order() {
    let walls = [(2, 1, Side::North), (2, 1, Side::East), (1, 1, Side::East), (9, 2, Side::North)];
    let walls = walls.map(|(row, column, side)| Wall::new(row, column, side));
    assert!(walls.is_sorted_by(|earlier, later| earlier < later));
}

#[test]
fn debug_output_stays_short_however_large_the_capacity() {
    let mut plan = Plan::new();
    plan.reset(Size::new(50, 50)).unwrap();
    let (sweep, reader) = (castle::Sweep::new(), castle::Reader::new());
    let text = format!("{sweep:?} {reader:?} {:?} {:?}", plan.clone(), plan.flood().unwrap());
    assert!(text.len() < 400, "{text}");
}
