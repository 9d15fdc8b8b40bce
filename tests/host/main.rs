//! The `castle` binary as users run it, and its client against a line in memory.

mod advice;
mod client;
mod commands;
mod damage;
mod drawings;
mod floats;
mod input;
mod large;
mod manual;
mod odd_text;
mod remedies;
mod rows;
mod skipped;
mod solving;
mod stress;
mod stress_advice;
mod stress_portable;
