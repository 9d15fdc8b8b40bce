//! The flood in steps, and the map that a flood leaves in its plan.

use castle::{
    Flood, Plan, PlanIn, PlanOf, RawPlan, Side, Sink, Size, SlicePlan, SolveError, Storage, Wall,
    Walls, Wide,
};
use castle_tests::grid::Grid;
use castle_tests::shapes::{self, any_grid, seeded};
use castle_tests::{oracle, solve};
use proptest::prelude::*;

/// Steps to the end, and returns how many steps that took.
fn step_through(plan: &mut PlanIn<impl Storage>) -> u32 {
    let Size { width, height } = plan.size().unwrap();
    // The bound in the manual.
    let most = 3 * height + width + 2;
    (1..=most).find(|_| plan.flood_step().unwrap().is_some()).expect("the steps end")
}

/// Checks the answer and every cell's room against the plan's own walls.
#[track_caller]
fn expect_true_map(plan: &PlanIn<impl Storage>) {
    let map = plan.room_map().unwrap();
    let cells: Vec<u8> = plan.cells().map(u8::from).collect();
    let grid = Grid(cells.chunks(map.size().width as usize).map(Vec::from).collect());
    assert_eq!(format!("{}\n", map.answer()), oracle::answer(&grid), "{grid:?}");

    let ((numbers, sizes), rooms) = (oracle::rooms(&grid), map.rooms().collect::<Vec<_>>());
    assert!(rooms.iter().map(|room| room.size as usize).eq(sizes), "{grid:?}");
    for (cell, number) in map.size().positions().zip(numbers.concat()) {
        assert_eq!(map.room_at(cell), Some(rooms[number - 1]), "{grid:?}");
    }
}

fn steps_find_the_true_map(plan: &mut PlanIn<impl Storage>, grid: &Grid) {
    plan.load(solve::rows(grid).0, &grid.0.concat()).unwrap();
    step_through(plan);
    expect_true_map(plan);
}

#[test]
fn steps_find_the_true_map_of_every_small_castle_and_of_the_hard_ones() {
    let (mut plan, mut wide) = (Plan::new(), PlanOf::<50, 50, Wide>::new());
    let small = [(1, 1), (1, 4), (4, 1), (3, 3), (2, 4)].map(|(w, h)| Grid::all(w, h).collect());
    let hard = [(50, 50), (50, 1), (1, 50)].map(|(width, height)| shapes::hard(width, height, 2));
    for grid in [small.as_slice(), &hard].concat().concat() {
        steps_find_the_true_map(&mut plan, &grid);
        steps_find_the_true_map(&mut wide, &grid);
    }
}

#[test]
fn the_narrow_counts_hold_the_largest_compact_castles() {
    let mut words = vec![u16::MAX; 16_384];
    let mut plan = SlicePlan::new(&mut words);
    for (width, height) in [(128, 128), (16_384, 1), (1, 16_384)] {
        for stands in [false, true] {
            let grid = Grid::from_fn(width, height, |_, _, _| stands);
            plan.load(solve::rows(&grid).0, &grid.0.concat()).unwrap();
            step_through(&mut plan);
            let answer = plan.room_map().unwrap().answer();
            assert_eq!(answer.rooms * answer.largest, 16_384);
            assert_eq!(answer, plan.flood().unwrap().answer());
        }
    }
}

#[test]
fn an_empty_plan_has_no_map_and_says_that_it_has_no_castle() {
    let mut plan = Plan::new();
    assert!(plan.room_map().is_none());
    assert_eq!(plan.flood_step().unwrap_err(), SolveError::WrongShape);
    assert!(plan.flood().unwrap_err().to_string().starts_with("no castle is loaded"));
}

/// Something that a program can do to a plan.
#[derive(Clone, Debug)]
enum Action {
    SetWall(Wall, bool),
    Steps(u32),
    Flood,
    Load(Grid),
    Parse(Grid),
    Reset(Size),
    Start(Size),
    PushRow,
    FailToLoad,
    FailToParse(&'static str),
    Clone,
}

fn any_action() -> impl Strategy<Value = Action> {
    let wall = (1..=4_u32, 1..=4_u32, prop::sample::select(&Side::ALL))
        .prop_map(|(row, column, side)| Wall::new(row, column, side));
    let size = || (0..=5_u32, 1..=3_u32).prop_map(|(width, height)| Size::new(width, height));
    prop_oneof![
        12 => (wall, any::<bool>()).prop_map(|(wall, stands)| Action::SetWall(wall, stands)),
        12 => (1..12_u32).prop_map(Action::Steps),
        3 => Just(Action::Flood),
        2 => any_grid(5).prop_map(Action::Load),
        2 => any_grid(5).prop_map(Action::Parse),
        1 => size().prop_map(Action::Reset),
        1 => size().prop_map(Action::Start),
        3 => Just(Action::PushRow),
        1 => Just(Action::FailToLoad),
        1 => prop::sample::select(&["", "1 1 15\n1", "2 1 11 15"]).prop_map(Action::FailToParse),
        1 => Just(Action::Clone),
    ]
}

/// A plan, and how many steps its map should still take.
#[derive(Default)]
struct Tracked {
    plan: PlanOf<5, 5>,
    width: usize,
    /// `None` without a whole castle.
    steps_left: Option<u32>,
}

impl Tracked {
    /// Returns whether the action must drop the map and restart the steps.
    fn apply(&mut self, action: Action) -> bool {
        let plan = &mut self.plan;
        match action {
            Action::SetWall(wall, stands) => {
                let before = plan.clone();
                _ = if stands { plan.add_wall(wall) } else { plan.remove_wall(wall) };
                return *plan != before;
            }
            Action::Steps(count) => {
                for _ in 0..count {
                    self.steps_left = self.steps_left.map(|left| left.saturating_sub(1));
                    let is_whole = plan.flood_step().ok().map(|map| map.is_some());
                    assert_eq!(is_whole, self.steps_left.map(|left| left == 0));
                }
                return false;
            }
            Action::Flood => {
                self.steps_left = plan.flood().ok().map(|_| 0);
                return false;
            }
            Action::Clone => {
                *plan = plan.clone();
                return false;
            }
            Action::PushRow => _ = plan.push_row(&vec![Walls::ALL; self.width]),
            Action::Load(grid) => plan.load(solve::rows(&grid).0, &grid.0.concat()).unwrap(),
            Action::Parse(grid) => plan.parse(grid.to_string().as_bytes()).unwrap(),
            Action::Reset(size) => _ = plan.reset(size),
            Action::Start(size) => (self.width, _) = (size.width as usize, plan.start(size)),
            Action::FailToLoad => assert!(plan.load(Size::new(2, 1), &[11, 15]).is_err()),
            Action::FailToParse(text) => assert!(plan.parse(text.as_bytes()).is_err()),
        }
        true
    }

    /// The steps that a new plan with the same walls takes.
    fn steps_from_the_start(&self) -> Option<u32> {
        let (mut new, cells) = (Plan::new(), self.plan.cells().map(u8::from).collect::<Vec<_>>());
        new.load(self.plan.size()?, &cells).unwrap();
        Some(step_through(&mut new))
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn steps_find_the_true_map_of_any_castle(grid in any_grid(50)) {
        steps_find_the_true_map(&mut Plan::new(), &grid);
    }

    #[test]
    fn a_raw_plans_steps_end_whatever_its_words_hold(
        (width, height, steps_before) in (1..7_u32, 1..7_u32, 0..20),
        mut words in prop::collection::vec(0..160_u16, 36),
        mut other_words in prop::collection::vec(0..160_u16, 36),
    ) {
        let mut flood = Flood::NEW;
        let mut other = RawPlan::new(&mut other_words, Size::new(height, 6)).unwrap();
        (0..steps_before).for_each(|_| _ = other.flood_step(&mut flood));
        let mut plan = RawPlan::new(&mut words, Size::new(width, height)).unwrap();
        prop_assert!((0..1000).any(|_| plan.flood_step(&mut flood).is_err() || flood.answer().is_some()));
    }

    #[test]
    fn the_map_is_never_stale_and_never_dropped_without_cause(
        actions in prop::collection::vec(any_action(), 100),
    ) {
        let mut tracked = Tracked::default();
        for action in actions {
            if tracked.apply(action) {
                tracked.steps_left = tracked.steps_from_the_start();
            }
            if tracked.steps_left == Some(0) {
                expect_true_map(&tracked.plan);
            } else {
                prop_assert!(tracked.plan.room_map().is_none());
            }
        }
    }
}
