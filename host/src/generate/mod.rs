//! Makes castles: the kinds of `gen`, and the contest castles of `stress` and `suite`.

pub mod contest;
pub mod kind;
