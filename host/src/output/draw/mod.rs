//! The rooms, their sizes and the wall to remove, as a picture.

mod layout;
pub mod picture;
pub mod terminal;

pub use self::layout::Layout;
