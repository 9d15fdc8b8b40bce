//! Results as numbers, as JSON, as drawings that are valid input, and as pictures.

pub mod draw;
pub mod form;
pub mod json;
pub mod numbers;
