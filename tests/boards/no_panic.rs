//! The core has no reachable panic.

use std::process::Command;

use castle_tests::command::Outcome;
use castle_tests::root;

fn link(args: &[&str]) -> Outcome {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(root().join("tests/no-panic"))
        .args(["build", "--quiet", "--release"])
        .args(args);
    Outcome::of(cargo, "")
}

#[test]
#[ignore = "needs the Cortex-M0 target: tests/run runs it"]
fn the_core_links_without_a_panic_handler_and_a_panic_does_not() {
    link(&[]).says(0, &[]);
    link(&["--features=canary"]).says(101, &["undefined symbol: a_panic_is_reachable"]);
}
