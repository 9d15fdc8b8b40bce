//! The manual's two ways to save a map, with the real `sequential-storage` on its mock flash.

mod recipe;

use castle::{Plan, Size};
use castle_tests::grid::Grid;
use castle_tests::shapes::{BENCHMARK, any_grid, seeded};
use castle_tests::solve;
use proptest::prelude::*;
use sequential_storage::Error;
use sequential_storage::cache::Cache;
use sequential_storage::map::{MapConfig, MapStorage};
use sequential_storage::mock_flash::{MockFlashBase, MockFlashError, WriteCountCheck};

use crate::stream::run;

const WORD: usize = 4;
/// Page sizes, in words.
const ONE_KB: usize = 1024 / WORD;
const TWO_KB: usize = 2 * ONE_KB;
const FOUR_KB: usize = 4 * ONE_KB;
const KEY: u8 = 0;
const SAVES: u32 = 300;

struct Recipe {
    pack: fn(&Plan) -> Option<Vec<u8>>,
    unpack: fn(&[u8], &mut Plan) -> Option<()>,
    /// The size of the store's buffer that the manual gives.
    buffer_len: usize,
}

const A_BYTE_A_CELL: Recipe = Recipe {
    pack: |plan| Some(plan.cells().map(u8::from).collect()),
    unpack: |item, plan| plan.load(Size::new(50, 50), item).ok(),
    buffer_len: 2504,
};
const TWO_BITS_A_CELL: Recipe = Recipe {
    pack: |plan| recipe::pack(plan).map(Vec::from),
    unpack: recipe::unpack,
    buffer_len: 628,
};

fn plan_of(grid: &Grid) -> Plan {
    let mut plan = Plan::new();
    plan.load(solve::size(grid), &grid.0.concat()).unwrap();
    plan
}

/// Saves many 50×50 maps, and restores the map after each save as after a reset. The power is cut in
/// two saves of three, each time at another byte. Returns the number and the error of a save that
/// fails for any other reason.
fn save_many<const PAGES: usize, const PAGE_WORDS: usize>(
    recipe: &Recipe,
) -> Result<(), (u32, Error<MockFlashError>)> {
    let mut flash =
        MockFlashBase::<PAGES, WORD, PAGE_WORDS>::new(WriteCountCheck::OnceOnly, None, false);
    let range = MockFlashBase::<PAGES, WORD, PAGE_WORDS>::FULL_FLASH_RANGE;
    let mut buffer = vec![0; recipe.buffer_len];
    let mut old = Plan::new();
    let mut cuts = 0;
    for save in 1..=SAVES {
        let new = plan_of(&BENCHMARK[1].grid(50, 50, save.into()));
        let item = (recipe.pack)(&new).unwrap();
        // A save writes its item, and may first copy the old one and erase a page.
        let longest_save = u32::try_from(2 * item.len() + WORD * PAGE_WORDS).unwrap();
        flash.bytes_until_shutoff = (save > 2 && save % 3 != 0).then(|| save * 7919 % longest_save);

        let mut store =
            MapStorage::new(&mut flash, MapConfig::new(range.clone()), Cache::new_uncached());
        let was_cut = match run(store.store_item(&mut buffer, &KEY, &&item[..])).0 {
            Ok(()) => false,
            Err(Error::Storage { value: MockFlashError::EarlyShutoff(..), .. }) => true,
            Err(error) => return Err((save, error)),
        };
        cuts += u32::from(was_cut);
        flash.bytes_until_shutoff = None;

        let mut store =
            MapStorage::new(&mut flash, MapConfig::new(range.clone()), Cache::new_uncached());
        let fetched = run(store.fetch_item::<&[u8]>(&mut buffer, &KEY)).0.unwrap().unwrap();
        let mut restored = Plan::new();
        (recipe.unpack)(fetched, &mut restored).unwrap();
        assert!(restored == new || was_cut && restored == old, "save {save} gives another map");
        old = restored;
    }
    assert!(cuts > SAVES / 10, "only {cuts} saves were cut short");
    Ok(())
}

#[test]
fn two_bits_a_cell_survive_many_saves_and_power_cuts_on_small_pages() {
    save_many::<2, FOUR_KB>(&TWO_BITS_A_CELL).unwrap();
    save_many::<2, TWO_KB>(&TWO_BITS_A_CELL).unwrap();
    save_many::<3, ONE_KB>(&TWO_BITS_A_CELL).unwrap();
    assert!(matches!(save_many::<2, ONE_KB>(&TWO_BITS_A_CELL), Err((2, Error::FullStorage))));
}

#[test]
fn a_byte_a_cell_needs_three_pages_of_4_kb() {
    save_many::<3, FOUR_KB>(&A_BYTE_A_CELL).unwrap();
    assert!(matches!(save_many::<2, FOUR_KB>(&A_BYTE_A_CELL), Err((2, Error::FullStorage))));
    assert!(matches!(save_many::<8, TWO_KB>(&A_BYTE_A_CELL), Err((1, Error::ItemTooBig))));
}

#[test]
fn the_manual_shows_the_recipe_that_is_tested() {
    assert!(include_str!("../../../docs/library.md").contains(include_str!("recipe.rs")));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_map_of_any_size_is_packed_whole_and_an_item_of_another_length_is_refused(grid in any_grid(50)) {
        let (plan, mut restored) = (plan_of(&grid), Plan::new());
        let item = recipe::pack(&plan).unwrap();
        prop_assert_eq!(recipe::unpack(&item[1..], &mut restored), None);
        prop_assert_eq!(recipe::unpack(&item, &mut restored), Some(()));
        prop_assert_eq!(restored, plan);
    }
}
