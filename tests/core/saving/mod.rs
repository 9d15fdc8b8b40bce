//! The manual's recipe for saving a map, with the real `sequential-storage` on its mock flash.
#![expect(dead_code, reason = "the recipe's errors are for its user to read")]

mod recipe;

use castle::Plan;
use castle_tests::shapes::BENCHMARK;
use embedded_storage_async::nor_flash::NorFlash;
use sequential_storage::Error::{FullStorage, ItemTooBig, Storage};
use sequential_storage::cache::{Cache, CacheImpl};
use sequential_storage::map::{MapConfig, MapStorage};
use sequential_storage::mock_flash::{MockFlashBase, MockFlashError};

use crate::packed::{released_item, sample};
use crate::stream::run;

const SAVES: u32 = 300;

/// By default the mock checks that buffers are aligned, and that no word is written twice.
type Flash<const PAGES: usize, const WORD: usize, const PAGE_WORDS: usize> =
    MockFlashBase<PAGES, WORD, PAGE_WORDS>;

/// The store as it is after a reset.
fn boot<F: NorFlash>(flash: &mut F) -> MapStorage<u8, &mut F, impl CacheImpl<u8>> {
    let range = 0..flash.capacity().try_into().unwrap();
    MapStorage::new(flash, MapConfig::new(range), Cache::new_uncached())
}

/// Makes a module with the recipe's own text, for a map of this size, and with a `save_many` for it.
macro_rules! recipe_for {
    ($module:ident, $width:literal, $height:literal) => {
        mod $module {
            /// This stands in for the user's edit of the recipe's `PlanOf<50, 50>`.
            mod castle {
                pub use ::castle::*;
                pub type PlanOf<const W: usize, const H: usize> = ::castle::PlanOf<$width, $height>;
            }
            use super::*;
            include!("recipe.rs");

            /// Boots on blank flash, and then saves many maps and boots again after each. The power is
            /// cut in two saves of three, each time at another byte. Returns the number and the error of
            /// a save that fails for any other reason.
            pub fn save_many<const PAGES: usize, const WORD: usize, const PAGE_WORDS: usize>()
            -> Result<(), (u32, Error<MockFlashError>)> {
                let mut flash = Flash::<PAGES, WORD, PAGE_WORDS>::default();
                let mut old = Maze::new();
                run(restore(&mut old, &mut boot(&mut flash))).0.unwrap();
                assert_eq!(old.finish().unwrap().largest, $width * $height);

                let mut cuts = 0;
                for number in 1..=SAVES {
                    let grid = BENCHMARK[1].grid($width, $height, number.into());
                    let mut new = Maze::new();
                    new.load(SIZE, &grid.0.concat()).unwrap();
                    // A save writes its item, and may first copy the old one and erase a page.
                    let longest = u32::try_from(2 * BUFFER_LEN + WORD * PAGE_WORDS).unwrap();
                    let may_be_cut = number > 2 && number % 3 != 0;
                    flash.bytes_until_shutoff = may_be_cut.then(|| number * 7919 % longest);
                    let was_cut = match run(save(&new, &mut boot(&mut flash))).0 {
                        Ok(()) => false,
                        Err(Error::Store(Storage {
                            value: MockFlashError::EarlyShutoff(..),
                            ..
                        })) => true,
                        Err(error) => return Err((number, error)),
                    };
                    cuts += u32::from(was_cut);
                    flash.bytes_until_shutoff = None;

                    let mut restored = Maze::new();
                    run(restore(&mut restored, &mut boot(&mut flash))).0.unwrap();
                    assert!(restored == new || was_cut && restored == old, "save {number}");
                    old = restored;
                }
                assert!(cuts > SAVES / 20, "only {cuts} saves were cut short");
                Ok(())
            }
        }
    };
}

recipe_for!(at_50x50, 50, 50);
recipe_for!(at_33x33, 33, 33);
recipe_for!(at_15x15, 15, 15);
recipe_for!(at_9x9, 9, 9);

#[test]
fn a_50x50_map_survives_many_saves_and_power_cuts_with_words_of_4_and_32_bytes() {
    at_50x50::save_many::<2, 4, { 4096 / 4 }>().unwrap();
    at_50x50::save_many::<2, 4, { 2048 / 4 }>().unwrap();
    at_50x50::save_many::<3, 4, { 1024 / 4 }>().unwrap();
    at_50x50::save_many::<2, 32, { 2048 / 32 }>().unwrap();
    at_50x50::save_many::<3, 32, { 1024 / 32 }>().unwrap();
}

#[test]
fn the_recipe_is_right_at_odd_sizes() {
    at_33x33::save_many::<2, 4, { 1024 / 4 }>().unwrap();
    at_33x33::save_many::<2, 32, { 1024 / 32 }>().unwrap();
    at_15x15::save_many::<2, 4, { 256 / 4 }>().unwrap();
    at_9x9::save_many::<2, 32, { 256 / 32 }>().unwrap();
}

#[test]
fn pages_that_are_too_small_fail_as_the_manual_says() {
    use at_50x50::Error::Store;
    let (two_pages, small_pages) =
        (at_50x50::save_many::<2, 4, { 1024 / 4 }>(), at_50x50::save_many::<8, 4, { 512 / 4 }>());
    assert!(matches!(two_pages, Err((2, Store(FullStorage)))));
    assert!(matches!(small_pages, Err((1, Store(ItemTooBig)))));
}

/// The manual's rule for a page: two words, and for each item 8 bytes and then its key and its data,
/// both rounded up to whole words.
#[test]
fn a_page_has_the_overhead_that_the_manual_gives() {
    fn longest_that_saves_twice<F: NorFlash + Default>() -> Option<usize> {
        (0..1024).rfind(|&len| {
            let (mut flash, item) = (F::default(), vec![0; len]);
            (0..2).all(|_| store(&mut flash, &item))
        })
    }
    assert_eq!(longest_that_saves_twice::<Flash<3, 4, 256>>(), Some(1024 - 2 * 4 - 8 - 1));
    assert_eq!(longest_that_saves_twice::<Flash<2, 4, 256>>(), Some((1024 - 2 * 4) / 2 - 8 - 1));
    assert_eq!(longest_that_saves_twice::<Flash<2, 32, 32>>(), Some((1024 - 2 * 32) / 2 - 32 - 1));
}

#[repr(align(4))]
struct Buffer([u8; 1056]);

/// Saves any bytes under the recipe's key, and returns whether that has worked.
fn store(flash: &mut impl NorFlash, item: &[u8]) -> bool {
    run(boot(flash).store_item(&mut Buffer([0; 1056]).0, &0, &item)).0.is_ok()
}

#[test]
fn a_released_item_is_restored_and_a_step_that_fails_loses_nothing() {
    let (mut flash, mut maze) = (Flash::<2, 4, 512>::default(), Plan::new());
    assert!(store(&mut flash, &released_item()));

    let saved = run(recipe::save(&maze, &mut boot(&mut flash))).0;
    assert!(matches!(saved, Err(recipe::Error::Pack(_))));
    run(recipe::restore(&mut maze, &mut boot(&mut flash))).0.unwrap();
    assert_eq!(maze, sample());

    assert!(store(&mut flash, b"no map"));
    let restored = run(recipe::restore(&mut maze, &mut boot(&mut flash))).0;
    assert!(matches!(restored, Err(recipe::Error::Unpack(_))));
    assert_eq!(maze, sample());
}

#[test]
fn a_released_item_that_was_stored_as_an_option_opens_as_the_changelog_says() {
    let (mut flash, mut buffer) = (Flash::<2, 4, 512>::default(), Buffer([0; 1056]));
    let option: Option<[u8; 627]> = released_item().try_into().ok();
    run(boot(&mut flash).store_item(&mut buffer.0, &0, &option)).0.unwrap();
    let item: &[u8] = run(boot(&mut flash).fetch_item(&mut buffer.0, &0)).0.unwrap().unwrap();

    let mut plan = Plan::new();
    assert!(item.len() == 628 && plan.unpack(item).is_err());
    plan.unpack(&item[1..]).unwrap();
    assert_eq!(plan, sample());
}

#[test]
fn the_manual_shows_the_recipe_that_is_tested() {
    assert!(include_str!("../../../docs/library.md").contains(include_str!("recipe.rs")));
}
