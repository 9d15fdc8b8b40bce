//! Text that is no castle, and that is shaped to cost memory or time.

use castle_tests::command::shell;
use tempfile::TempDir;

const DRAWING: &str = "+---+---+\n|   |   |\n+---+---+\n";

/// Runs the command with 100 MB for its data. Work that grows quadratically would exceed the
/// harness's time limit many times over.
#[track_caller]
fn ends_cheaply(args: &str, text: String, status: i32, phrase: &str) -> String {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("text"), text).unwrap();
    let script = format!("ulimit -d 100000; castle {args} text");
    shell(&script, folder.path()).says(status, &[phrase]).err
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's limit on data")]
fn long_titles() {
    ends_cheaply("--no-header", "a 1 ".repeat(1_000_000), 1, "no castle");
    ends_cheaply(
        "--no-header",
        format!("[{}]", r#"{"id": 1 , "x": 2 },"#.repeat(200_000)),
        1,
        "no castle",
    );
    // Each of these titles is the first that could be a row of its width.
    let titles =
        (1..=250).map(|cells| format!("{}{}\n", "a 1 ".repeat(cells), "z".repeat(390_000)));
    ends_cheaply("--no-header", titles.collect(), 1, "no castle");
    let picture = format!("{}\n", "#".repeat(390_000)).repeat(100);
    ends_cheaply("", format!("1 1 15\n{picture}"), 0, "");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's limit on data")]
fn many_lines_under_a_drawing() {
    for (line, count) in [("x\n", 2_000_000), ("ab\n", 2_000_000), ("+-+\n", 1_000_000)] {
        let said = ends_cheaply("", DRAWING.to_owned() + &line.repeat(count), 1, "");
        assert!(line.contains('+') || said.contains("4 MB") && !said.contains("250x250"), "{said}");
    }
    ends_cheaply(
        "",
        DRAWING.to_owned() + &"A line of about forty characters in all\n".repeat(99_000),
        0,
        "skipped",
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's limit on data")]
fn many_rulers_under_a_wide_drawing() {
    for (width, rulers) in [(120_000, 40_000), (1_200_000, 99_000)] {
        let border = format!("+{}+\n", "-".repeat(width + 1));
        let drawing = format!("{border}|{}|\n{border}", " ".repeat(width + 1));
        ends_cheaply("", drawing + &"1\x0C\n".repeat(rulers), 0, "");
    }
}
