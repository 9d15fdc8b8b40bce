//! Solves "The Castle" (IOI 1994, USACO, Luogu P1457): in a grid of cells and walls, count the
//! rooms, find the size of the largest, and find the wall whose removal makes the largest room.
//!
//! The crate has no heap, no recursion, no `unsafe`, no I/O and no reachable panic.
//!
//! ```
//! let mut plan = castle::Plan::new();
//! plan.parse(b"7 4
//!     11  6 11  6  3 10  6
//!      7  9  6 13  5 15  5
//!      1 10 12  7 13  7  5
//!     13 11 10  8 10 12 13")?;
//!
//! let answer = plan.flood()?.answer();
//! assert_eq!((answer.rooms, answer.largest, answer.merged), (5, 9, 16));
//! assert_eq!(answer.to_string(), "5\n9\n16\n4 1 E");
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! # Layers
//!
//! ```text
//! bytes → Reader → rows of checked cells → Plan or Sweep → Answer
//! ```
//!
//! You can use each layer without the ones before it. The walls are checked on every way in, except
//! for [`RawPlan`] and [`Sink::push_checked`], whose docs say what they trust.
//!
//! - A [`Plan`] stores a castle from text, numbers or single walls. Its depth-first flood fill, with
//!   an explicit stack, returns a [`RoomMap`], in one call or [in steps](PlanIn::flood_step).
//!   To be saved, it [packs](PlanIn::pack) itself into two bits per cell.
//! - A [`Sweep`] finds the same [`Answer`] without storing the rows, in a fifth of the memory.
//! - A [`Reader`] turns text, in chunks of any size, into rows for either [`Solver`]. Its
//!   [`Tokenizer`] also works alone.
//! - A [`protocol::Server`] wraps a reader and a solver for a serial line.
//!
//! # Capacity
//!
//! [`Plan`], [`Sweep`] and [`Reader`] take castles up to 50×50. They are aliases of [`PlanOf`],
//! [`SweepOf`] and [`ReaderOf`], which take the capacity as arguments. Every `new` is `const` and
//! returns a value that is all zeros, so a `static` needs no initial data in flash. Every value can
//! be reused for the next castle.
//!
//! ```
//! use castle::{PlanOf, SweepOf, Wide};
//!
//! type Maze = PlanOf<16, 16>;
//! type Scan = SweepOf<4_000, 1_000_000, Wide>;
//! assert!(size_of::<Maze>() <= 544);
//! ```
//!
//! For a size that is known only at run time, a [`SlicePlan`] works in a slice that you provide.
//! A [`RawPlan`] continues with that slice after the plan is gone.
//!
//! # Features
//!
//! - `defmt` implements `defmt::Format` for answers, errors, replies and the types in them.
//! - `embedded-io` adds `serve` and `serve_next` to [`protocol::Server`].
//! - `embedded-io-async` adds `serve_async`, `serve_next_async` and `queue_banner`.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(
    not(test),
    warn(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic)
)]

mod answer;
mod cause;
mod check;
mod flood;
mod grid;
mod plan;
pub mod protocol;
mod reader;
mod room_map;
mod scale;
mod slot;
mod solver;
mod sweep;

pub use answer::Answer;
pub use cause::{Cause, LoadError};
pub use flood::Flood;
pub use grid::{NotACell, Position, Side, Size, Wall, Walls};
pub use plan::{
    NotAnInnerWall, PackError, Plan, PlanIn, PlanOf, RawPlan, SlicePlan, Storage, UnpackError,
};
pub use reader::{Event, HeaderOrder, Place, ReadError, Reader, ReaderOf, Token, Tokenizer};
pub use room_map::{Room, RoomMap};
pub use scale::{Compact, Scale, Wide};
pub use slot::RawRoom;
pub use solver::{CheckedRow, Limit, Sink, SolveError, Solver};
pub use sweep::{Sweep, SweepOf};
