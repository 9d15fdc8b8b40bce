//! The manual's shell sessions run, and print what it says they do.

use castle_tests::command::{castle, shell};
use castle_tests::{SAMPLE, root};

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn every_console_block_is_true() {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([root().join("README.md")])
        .filter(|path| path.extension() == Some("md".as_ref()));
    let mut commands = 0;
    for page in pages {
        let folder = tempfile::TempDir::new().unwrap();
        std::fs::create_dir(folder.path().join("docs")).unwrap();
        std::fs::copy(root().join("docs/castle.in"), folder.path().join("docs/castle.in")).unwrap();

        let text = std::fs::read_to_string(&page).unwrap();
        for block in text.split("```console").skip(1).filter_map(|rest| rest.split("```").next()) {
            for step in block.split("\n$ ").skip(1) {
                let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
                let command = command.replace("cargo run -q", "castle");
                let printed = shell(&format!("exec 2>&1; {command}"), folder.path()).out;
                assert_eq!(
                    printed.trim_end(),
                    expected.trim_end(),
                    "{}: {command}",
                    page.display()
                );
                commands += 1;
            }
        }
    }
    assert!(commands >= 10, "only {commands} commands were found");
}

#[test]
fn the_picture_is_what_draw_makes() {
    let read = |name| std::fs::read_to_string(root().join("docs").join(name)).unwrap();
    assert_eq!(read("castle.in"), SAMPLE);
    assert_eq!(read("castle.svg"), castle("draw --svg", SAMPLE).quiet());
}
