//! A plan at two bits per cell: `packed_len`, `pack` and `unpack`.

use castle::{
    PackError, Plan, PlanOf, Side, Sink, Size, SlicePlan, SolveError, Solver, UnpackError, Wall,
    Wide,
};
use castle_tests::grid::Grid;
use castle_tests::shapes::{BENCHMARK, any_grid, seeded};
use castle_tests::{SAMPLE, SAMPLE_ANSWER, oracle, solve};
use proptest::prelude::*;

const PACKED_SAMPLE: [u8; 9] = [7, 4, 0xBB, 0xEB, 0x59, 0x97, 0xDC, 0xB5, 0x48];

/// What the recipe in the manual of release 16c68ab has made of the sample.
pub fn released_item() -> Vec<u8> {
    [&PACKED_SAMPLE[..], &[0; 618]].concat()
}

pub fn sample() -> Plan {
    let mut plan = Plan::new();
    plan.parse(SAMPLE.as_bytes()).unwrap();
    plan
}

/// The format, written without the code under test.
fn item_of(grid: &Grid) -> Vec<u8> {
    let mut item = vec![grid.width().try_into().unwrap(), grid.height().try_into().unwrap()];
    for four in grid.0.concat().chunks(4) {
        item.push(four.iter().zip([1, 4, 16, 64]).map(|(cell, weight)| cell % 4 * weight).sum());
    }
    item
}

#[test]
fn the_length_is_two_bytes_and_one_for_each_four_cells() {
    for (width, height, len) in [(0, 0, 2), (1, 1, 3), (2, 2, 3), (9, 9, 23), (50, 50, 627)] {
        assert_eq!(Size::new(width, height).packed_len(), len);
    }
    assert!(Size::new(u32::MAX, u32::MAX).packed_len() >= usize::MAX / 8, "it does not wrap");
}

#[test]
fn a_released_item_of_627_bytes_opens() {
    let item = released_item();
    assert_eq!((item.len(), sample().pack(&mut [0xFF; 627])), (627, Ok(&PACKED_SAMPLE[..])));
    let mut plan = PlanOf::<7, 4>::new();
    plan.unpack(&item).unwrap();
    assert_eq!(plan, sample());
    assert_eq!(format!("{}\n", plan.finish().unwrap()), SAMPLE_ANSWER);
}

#[test]
fn a_side_may_be_255_but_not_256() {
    let (mut words, mut buffer) = (vec![0_u32; 256 * 255], vec![0; 20_000]);
    let mut plan = SlicePlan::new(&mut words);
    for size in [Size::new(256, 1), Size::new(1, 256)] {
        plan.reset(size).unwrap();
        assert_eq!(plan.pack(&mut buffer), Err(PackError::SideTooLong(size)));
    }
    let grid = BENCHMARK[1].grid(255, 255, 0);
    plan.unpack(&item_of(&grid)).unwrap();
    assert!(plan.cells().map(u8::from).eq(grid.0.concat()));
    assert_eq!(plan.pack(&mut buffer).unwrap(), item_of(&grid));
}

#[test]
fn pack_names_each_cause_and_then_writes_nothing() {
    let (mut plan, mut buffer) = (sample(), [0xAA; 8]);
    let error = plan.pack(&mut buffer).unwrap_err();
    assert_eq!(error, PackError::BufferTooShort { needed: 9, found: 8 });
    assert_eq!(error.to_string(), "the buffer is too short: it has 8 of 9 bytes");

    plan.start(Size::new(1, 2)).unwrap();
    plan.push_numbers(&[7]).unwrap();
    assert_eq!(plan.pack(&mut buffer), Err(PackError::NoCastle));
    assert_eq!(buffer, [0xAA; 8]);
    assert!(PackError::NoCastle.to_string().contains("no castle"));
    assert!(PackError::SideTooLong(Size::new(256, 1)).to_string().contains("at most 255"));
}

#[test]
fn unpack_names_each_cause_and_then_keeps_the_plan_and_its_rooms() {
    let too_short = |needed, found| UnpackError::ItemTooShort { needed, found };
    let error = SolveError::OutOfRange(Plan::LIMIT);
    let refused = |width, height| UnpackError::Refused { size: Size::new(width, height), error };
    let gap = |row, column, side| UnpackError::OpenBorder(Wall::new(row, column, side));
    let cases: [(&[u8], _, _); 9] = [
        (&[], too_short(2, 0), "has 0 of 2 bytes"),
        (&[7], too_short(2, 1), "has 1 of 2 bytes"),
        (&PACKED_SAMPLE[..8], too_short(9, 8), "has 8 of 9 bytes"),
        (&[0; 627], refused(0, 0), "size is 0x0, but"),
        (&[0xFF; 627], refused(255, 255), "size is 255x255, but"),
        (&[51, 1], refused(51, 1), "up to 50x50"),
        (&[2, 2, 0b11_11_01_11], gap(1, 2, Side::North), "north border"),
        (&[2, 2, 0b11_10_11_11], gap(2, 1, Side::West), "west border"),
        (&[1, 1, 0b10], gap(1, 1, Side::West), "west border"),
    ];
    let mut plan = sample();
    let answer = plan.finish().unwrap();
    for (item, error, phrase) in cases {
        assert_eq!(plan.unpack(item), Err(error));
        assert!(error.to_string().contains(phrase), "{error}");
        assert_eq!((&plan, plan.room_map().map(|map| map.answer())), (&sample(), Some(answer)));
    }
    let error = SolveError::DoesNotFit { capacity: 27 };
    assert_eq!(
        SlicePlan::new(&mut [0_u16; 27]).unpack(&PACKED_SAMPLE),
        Err(UnpackError::Refused { size: Size::new(7, 4), error })
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    /// A flood keeps its marks beside the walls, and a plan may hold an earlier castle.
    #[test]
    fn any_castle_is_packed_and_restored_at_any_stage_of_a_flood(grid in any_grid(50), steps in 0..200) {
        let mut plan = Plan::new();
        plan.load(solve::size(&grid), &grid.0.concat()).unwrap();
        (0..steps).for_each(|_| _ = plan.flood_step().unwrap());
        let mut buffer = [0xFF; 640];
        let item = plan.pack(&mut buffer).unwrap();
        prop_assert_eq!(item, item_of(&grid));

        let mut restored = PlanOf::<50, 50, Wide>::new();
        restored.parse(SAMPLE.as_bytes()).unwrap();
        restored.finish().unwrap();
        restored.unpack(&buffer).unwrap();
        prop_assert!(restored.room_map().is_none());
        prop_assert_eq!(&restored, &plan);
        prop_assert_eq!(format!("{}\n", restored.finish().unwrap()), oracle::answer(&grid));
    }

    #[test]
    fn a_damaged_item_gives_a_valid_castle_or_changes_nothing(
        grid in any_grid(6),
        (byte, bit) in (any::<prop::sample::Index>(), 0..8),
    ) {
        let (mut plan, mut item) = (sample(), item_of(&grid));
        *byte.get_mut(&mut item) ^= 1_u8 << bit;
        if plan.unpack(&item).is_ok() {
            let cells: Vec<_> = plan.cells().map(u8::from).collect();
            prop_assert_eq!(Plan::new().load(plan.size().unwrap(), &cells), Ok(()));
        } else {
            prop_assert_eq!(plan, sample());
        }
    }
}
