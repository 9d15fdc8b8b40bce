//! Castle for C. `castle.h` is generated from this file, and takes the first line of each doc comment.
//!
//! The `unsafe` code here only initialises the caller's memory and turns pointers into references.
//! The safe modules [`work`] and [`sweep`] do the rest.

#![no_std]
#![expect(non_camel_case_types, reason = "these are C's names")]

mod convert;
mod sweep;
mod work;

use core::ffi::{c_char, c_int};
use core::mem::MaybeUninit;
use core::slice;

use castle::{Flood, Size};

use crate::convert::size;
use crate::sweep::SweepState;
use crate::work::Work;

/// The number of words at the start of `work`, before the cells.
pub const CASTLE_HEADER_WORDS: usize = 3;
/// The number of words after the cells, in which `castle_solve_step` keeps its progress.
///
/// A `Flood` leaves three of them unused, so that a stored `work` keeps its size.
pub const CASTLE_PROGRESS_WORDS: usize = 13;
/// The maximum number of cells in a castle.
pub const CASTLE_MAX_CELLS: usize = 16384;
/// The maximum width and height in a `castle_sweep`.
pub const CASTLE_SWEEP_MAX_SIDE: usize = 50;

/// `CASTLE_OK`, or why a call failed.
pub type castle_status = c_int;
/// Done.
pub const CASTLE_OK: castle_status = 0;
/// A pointer is null.
pub const CASTLE_NULL_POINTER: castle_status = 1;
/// The width or the height is 0.
pub const CASTLE_ZERO_SIZE: castle_status = 2;
/// There are more than `CASTLE_MAX_CELLS` cells, or a sweep's width or height exceeds `CASTLE_SWEEP_MAX_SIDE`.
pub const CASTLE_TOO_LARGE: castle_status = 3;
/// `words` is less than `CASTLE_WORDS(width, height)`, or for a step `CASTLE_STEP_WORDS(width, height)`.
pub const CASTLE_TOO_LITTLE_MEMORY: castle_status = 4;
/// The cell at `answer->row` and `answer->column` is greater than 15.
pub const CASTLE_CELL_TOO_LARGE: castle_status = 5;
/// The cell named in `answer` lacks the outer wall on `answer->side`.
pub const CASTLE_OPEN_BORDER: castle_status = 6;
/// The cell named in `answer` has a wall on `answer->side`, but its neighbour does not.
pub const CASTLE_ONE_SIDED_WALL: castle_status = 7;
/// `work` or the sweep holds no castle, or `work` has been found damaged.
pub const CASTLE_NO_CASTLE: castle_status = 8;
/// The cell is outside the castle, an outer wall cannot be removed, or `side` is not a valid letter.
pub const CASTLE_OUTSIDE: castle_status = 9;
/// The castle has not been solved since its walls last changed, or more steps are needed.
pub const CASTLE_NOT_SOLVED: castle_status = 10;
/// The sweep got too many rows, or was finished before its last row.
pub const CASTLE_WRONG_ROW_COUNT: castle_status = 11;

/// A castle's answer. After a failure, every field is 0 except the cell and the side at fault, if any.
#[repr(C)]
pub struct castle_answer {
    /// The number of rooms.
    pub rooms: u16,
    /// The number of cells in the largest room.
    pub largest: u16,
    /// The number of cells in the largest room after removing the wall at `row`, `column` and `side`.
    pub merged: u16,
    /// The wall's row.
    pub row: u16,
    /// The wall's column.
    pub column: u16,
    /// 'N' or 'E', or 0 if the castle is one room. After a failure it may also be 'W' or 'S'.
    pub side: c_char,
}

/// A set of connected cells.
#[repr(C)]
pub struct castle_room {
    /// Its first cell's index in reading order, from 0. Two cells are connected if their ids are equal.
    pub id: u16,
    /// The number of cells.
    pub size: u16,
}

/// Solves a castle row by row, without storing it. It needs no initial value, and its contents are private.
#[repr(C)]
pub struct castle_sweep {
    opaque: [u16; 516],
}

const _: () = assert!(size_of::<Flood>() <= size_of::<[u16; CASTLE_PROGRESS_WORDS]>());
const _: () = assert!(align_of::<Flood>() <= align_of::<u16>());
const _: () = assert!(size_of::<SweepState>() <= size_of::<castle_sweep>());
const _: () = assert!(align_of::<SweepState>() <= align_of::<castle_sweep>());

/// Checks and solves `width * height` cells in reading order, each the sum of 1 west, 2 north, 4 east and 8 south.
///
/// # Safety
///
/// Each pointer is null, or valid for its length and overlapping no other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn castle_solve(
    cells: *const u8,
    width: usize,
    height: usize,
    work: *mut u16,
    words: usize,
    answer: *mut castle_answer,
) -> castle_status {
    // SAFETY: the caller guarantees the pointers.
    unsafe {
        match castle_load(cells, width, height, work, words, answer) {
            CASTLE_OK => castle_solve_again(work, words, answer),
            error => error,
        }
    }
}

/// As `castle_solve`, but only checks and stores the cells. Use it to restore a map that you have saved with `castle_cell_at`.
///
/// # Safety
///
/// As for [`castle_solve`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn castle_load(
    cells: *const u8,
    width: usize,
    height: usize,
    work: *mut u16,
    words: usize,
    answer: *mut castle_answer,
) -> castle_status {
    let size = size(width, height);
    // SAFETY: the caller guarantees the pointers.
    let (work, answer) = unsafe { (new_work(work, words, size), new_answer(answer)) };
    status(answer.and_then(|answer| {
        work::create(work?, size, |plan| {
            // SAFETY: the caller guarantees the cells. The size has been accepted, so the product
            // cannot overflow.
            let cells = unsafe { input(cells, width * height) }?;
            plan.load(size, cells).map_err(|error| answer.blame(error))
        })
    }))
}

/// Starts a castle that has only its outer wall.
///
/// # Safety
///
/// As for [`castle_solve`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn castle_reset(
    width: usize,
    height: usize,
    work: *mut u16,
    words: usize,
) -> castle_status {
    let size = size(width, height);
    // SAFETY: the caller guarantees the pointer.
    status(unsafe { new_work(work, words, size) }.and_then(|work| {
        work::create(work, size, |plan| plan.reset(size).or(Err(CASTLE_TOO_LITTLE_MEMORY)))
    }))
}

/// Builds (if `stands`) or removes the wall on side 'W', 'N', 'E' or 'S' of a cell, and updates the neighbour. If nothing changes, a solved castle stays solved.
///
/// # Safety
///
/// As for [`castle_solve`], and `work` is initialised, or has been through [`castle_load`] or [`castle_reset`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn castle_set_wall(
    work: *mut u16,
    words: usize,
    row: usize,
    column: usize,
    side: c_char,
    stands: bool,
) -> castle_status {
    // SAFETY: the caller guarantees the pointer.
    status(
        unsafe { used_work(work, words) }
            .and_then(|mut work| work.set_wall(row, column, side, stands)),
    )
}

/// Solves the castle in `work` with its current walls.
///
/// # Safety
///
/// As for [`castle_set_wall`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn castle_solve_again(
    work: *mut u16,
    words: usize,
    answer: *mut castle_answer,
) -> castle_status {
    // SAFETY: the caller guarantees the pointers.
    let (work, answer) = unsafe { (used_work(work, words), new_answer(answer)) };
    status(answer.and_then(|answer| work?.solve(answer)))
}

/// Does a small part of `castle_solve_again`. It returns `CASTLE_NOT_SOLVED` until the last step, which fills `answer` and returns `CASTLE_OK`.
///
/// # Safety
///
/// As for [`castle_set_wall`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn castle_solve_step(
    work: *mut u16,
    words: usize,
    answer: *mut castle_answer,
) -> castle_status {
    // SAFETY: the caller guarantees the pointers.
    let (castle, answer) = unsafe { (used_work(work, words), new_answer(answer)) };
    status(answer.and_then(|answer| {
        let mut castle = castle?;
        // SAFETY: as above.
        let flood = unsafe { flood_after(&castle, work, words) }?;
        castle.step(flood, answer)
    }))
}

/// Looks up a cell's room in a solved castle, in constant time.
///
/// # Safety
///
/// As for [`castle_set_wall`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn castle_room_at(
    work: *mut u16,
    words: usize,
    row: usize,
    column: usize,
    room: *mut castle_room,
) -> castle_status {
    // SAFETY: the caller guarantees the pointers.
    let (work, room) = unsafe { (used_work(work, words), output(room)) };
    status(room.and_then(|room| work?.room_at(row, column).map(|found| _ = room.write(found))))
}

/// Looks up a cell's walls, as the number that `castle_solve` takes. The castle need not be solved.
///
/// # Safety
///
/// As for [`castle_set_wall`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn castle_cell_at(
    work: *mut u16,
    words: usize,
    row: usize,
    column: usize,
    cell: *mut u8,
) -> castle_status {
    // SAFETY: the caller guarantees the pointers.
    let (work, cell) = unsafe { (used_work(work, words), output(cell)) };
    status(cell.and_then(|cell| work?.cell_at(row, column).map(|found| _ = cell.write(found))))
}

/// Starts a castle in a sweep, and discards any other. If this fails, the sweep's other calls repeat the error.
///
/// # Safety
///
/// `sweep` is null, or valid for writing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn castle_sweep_start(
    sweep: *mut castle_sweep,
    width: usize,
    height: usize,
) -> castle_status {
    // SAFETY: the caller guarantees the pointer, and the sweep is zeroed before it is used.
    let sweep = unsafe {
        output(sweep).and_then(|memory| {
            memory.as_mut_ptr().write_bytes(0, 1);
            used_sweep(sweep)
        })
    };
    status(sweep.and_then(|sweep| sweep.start(width, height)))
}

/// Checks and adds the next row from the north, of `width` cells. If this fails, the sweep's later calls repeat the error.
///
/// # Safety
///
/// As for [`castle_solve`], and `sweep` is all zeros or has been through [`castle_sweep_start`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn castle_sweep_row(
    sweep: *mut castle_sweep,
    cells: *const u8,
) -> castle_status {
    // SAFETY: the caller guarantees the pointer.
    status(unsafe { used_sweep(sweep) }.and_then(|sweep| {
        // SAFETY: the caller guarantees a whole row.
        sweep.add_row(unsafe { input(cells, sweep.width()?) })
    }))
}

/// Gives the answer, or repeats the sweep's first error and names its cell. If rows are missing, you may still add them.
///
/// # Safety
///
/// As for [`castle_sweep_row`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn castle_sweep_finish(
    sweep: *mut castle_sweep,
    answer: *mut castle_answer,
) -> castle_status {
    // SAFETY: the caller guarantees the pointers.
    let (sweep, answer) = unsafe { (used_sweep(sweep), new_answer(answer)) };
    status(answer.and_then(|answer| sweep?.finish(answer)))
}

type Result<T> = core::result::Result<T, castle_status>;

fn status(result: Result<()>) -> castle_status {
    result.err().unwrap_or(CASTLE_OK)
}

/// # Safety
///
/// As for [`output`].
unsafe fn new_answer<'a>(answer: *mut castle_answer) -> Result<&'a mut castle_answer> {
    // SAFETY: by the contract above, and all zeros is a valid answer.
    unsafe {
        output(answer)?;
        zero(answer.cast::<u8>(), size_of::<castle_answer>());
        Ok(&mut *answer)
    }
}

/// # Safety
///
/// The pointer is null, or valid for writing.
unsafe fn output<'a, T>(pointer: *mut T) -> Result<&'a mut MaybeUninit<T>> {
    // SAFETY: by the contract above.
    unsafe { pointer.cast::<MaybeUninit<T>>().as_mut() }.ok_or(CASTLE_NULL_POINTER)
}

/// # Safety
///
/// `cells` is null, or valid for reading `len` bytes.
unsafe fn input<'a>(cells: *const u8, len: usize) -> Result<&'a [u8]> {
    // SAFETY: by the contract above.
    (!cells.is_null())
        .then(|| unsafe { slice::from_raw_parts(cells, len) })
        .ok_or(CASTLE_NULL_POINTER)
}

/// # Safety
///
/// `sweep` is null, or valid and all zeros, or has been through [`castle_sweep_start`].
unsafe fn used_sweep<'a>(sweep: *mut castle_sweep) -> Result<&'a mut SweepState> {
    // SAFETY: size and alignment are asserted above. A new `Sweep` is all zeros, and every other
    // field is made of integers.
    unsafe { sweep.cast::<SweepState>().as_mut() }.ok_or(CASTLE_NULL_POINTER)
}

/// # Safety
///
/// `start` is valid for writing `len` integers.
unsafe fn zero<T: Default>(start: *mut T, len: usize) {
    for index in 0..len {
        // SAFETY: by the contract above. A plain write would become a call to `memclr`, which takes
        // 192 bytes of flash on a Cortex-M0.
        unsafe { start.add(index).write_volatile(T::default()) };
    }
}

/// Zeroes the words that a castle of this size could use, since they may be uninitialised.
///
/// # Safety
///
/// `work` is null, or valid for writing `words` words.
unsafe fn new_work<'a>(work: *mut u16, words: usize, size: Size) -> Result<&'a mut [u16]> {
    let words = words.min(work::words_for(size).unwrap_or(CASTLE_HEADER_WORDS));
    // SAFETY: by the contract above.
    unsafe {
        output(work)?;
        zero(work, words);
        Ok(slice::from_raw_parts_mut(work, words))
    }
}

/// # Safety
///
/// `work` is null, or valid for `words` words that are initialised or have been through [`new_work`].
unsafe fn used_work<'a>(work: *mut u16, words: usize) -> Result<Work<'a>> {
    // SAFETY: by the contract above, the header is initialised, and so are the cells that it counts.
    unsafe {
        output(work)?;
        let size = work::size_in(slice::from_raw_parts(work, words.min(CASTLE_HEADER_WORDS)))?;
        let used = work::words_for(size).or(Err(CASTLE_NO_CASTLE))?;
        Work::new(slice::from_raw_parts_mut(work, words.min(used)), size)
    }
}

/// # Safety
///
/// `castle` is what [`used_work`] has made of `work` and `words`.
unsafe fn flood_after<'a>(
    castle: &Work<'_>,
    work: *mut u16,
    words: usize,
) -> Result<&'a mut Flood> {
    if words - castle.words < CASTLE_PROGRESS_WORDS {
        return Err(CASTLE_TOO_LITTLE_MEMORY);
    }
    // SAFETY: these words are in the caller's array, and `castle` does not borrow them. Any words are
    // a valid `Flood`, and they are initialised here unless an earlier step has done so.
    unsafe {
        let flood = work.add(castle.words);
        if !castle.has_flood() {
            zero(flood, CASTLE_PROGRESS_WORDS);
        }
        Ok(&mut *flood.cast())
    }
}

/// Nothing can panic, but a `no_std` library must name a handler.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
