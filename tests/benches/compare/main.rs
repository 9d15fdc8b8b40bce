//! Prints every figure in docs/performance.md, each beside its baseline from the same run.
//!
//! `tests/bench` installs what this needs. The arguments `boards` and `host` choose one half.
//! `climb` searches for the slowest castles instead. The emulators need Unix.

#[cfg(unix)]
mod boards;
#[cfg(unix)]
mod climb;
#[cfg(unix)]
mod from_c;
mod host;
#[cfg(unix)]
mod typical;

use std::path::PathBuf;

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let is_chosen = |name| chosen.is_empty() || chosen.iter().any(|choice| choice == name);
    let folder = tempfile::TempDir::new().expect("there is a temporary folder");
    #[cfg(unix)]
    if chosen == ["climb"] {
        climb::run();
    } else if is_chosen("boards") {
        boards::run();
        from_c::run(folder.path());
    }
    if is_chosen("host") {
        host::run(folder.path());
    }
}

fn baseline(name: &str) -> PathBuf {
    castle_tests::root().join("tests/benches/compare/baselines").join(name)
}

/// Prints a title and the head of a Markdown table.
fn table(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

#[expect(clippy::cast_precision_loss, reason = "the counts are small")]
fn per_cell(count: usize, cells: usize) -> f64 {
    count as f64 / cells as f64
}
