use castle::{PackError, PlanOf, Size, SolveError, Solver, UnpackError};
use embedded_storage_async::nor_flash::NorFlash;
use sequential_storage::cache::CacheImpl;
use sequential_storage::map::MapStorage;

/// Put your own width and height here. The constants follow from them.
pub type Maze = PlanOf<50, 50>;
const SIZE: Size = Maze::LIMIT.0;
const KEY: u8 = 0;
/// The key and the item, rounded up to whole words of any flash.
const BUFFER_LEN: usize = (size_of_val(&KEY) + SIZE.packed_len()).next_multiple_of(32);

#[repr(align(4))]
struct Buffer([u8; BUFFER_LEN]);

#[derive(Debug)]
pub enum Error<E> {
    Store(sequential_storage::Error<E>),
    Pack(PackError),
    Unpack(UnpackError),
    Reset(SolveError),
}

/// Replaces the saved map. After an error or a power cut, the store has the old map or the new one.
pub async fn save<F: NorFlash>(
    maze: &Maze,
    store: &mut MapStorage<u8, F, impl CacheImpl<u8>>,
) -> Result<(), Error<F::Error>> {
    let mut packed = [0; SIZE.packed_len()];
    let item: &[u8] = maze.pack(&mut packed).map_err(Error::Pack)?;
    let mut buffer = Buffer([0; BUFFER_LEN]);
    store.store_item(&mut buffer.0, &KEY, &item).await.map_err(Error::Store)
}

/// Call this at boot. After an error, `maze` is unchanged.
pub async fn restore<F: NorFlash>(
    maze: &mut Maze,
    store: &mut MapStorage<u8, F, impl CacheImpl<u8>>,
) -> Result<(), Error<F::Error>> {
    let mut buffer = Buffer([0; BUFFER_LEN]);
    match store.fetch_item::<&[u8]>(&mut buffer.0, &KEY).await.map_err(Error::Store)? {
        Some(item) => maze.unpack(item).map_err(Error::Unpack),
        // This is the first boot, on blank flash, so start with only the outer wall.
        None => maze.reset(SIZE).map_err(Error::Reset),
    }
}
