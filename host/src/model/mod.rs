//! What every other layer shares: castles, their rooms, the judges, and messages.

pub mod console;
pub mod contest;
pub mod diagnostic;
pub mod floor;
pub mod judge;
pub mod kind;
pub mod limits;
pub mod numbers;
pub mod survey;
pub mod verdict;
