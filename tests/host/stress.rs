//! `stress` and `suite`, against programs that are wrong or that misbehave.

use std::collections::BTreeSet;
use std::path::Path;

use castle::{Position, Side, Wall};
use castle_cli::generate::contest;
use castle_cli::model::floor::Floor;
use castle_cli::model::judge::Judge;
use castle_cli::output::numbers;
use castle_tests::command::{Outcome, castle, shell};
use castle_tests::grid::Grid;
use castle_tests::{oracle, root};
use tempfile::TempDir;

const OF_SCALE: [&str; 6] =
    ["wraps-at-50", "wraps-north-at-50", "shallow-stack", "small-table", "sum-overflows", "hangs"];

/// The name of every other mistake in `mistakes.c`, each of which shows on a small castle.
fn of_logic() -> BTreeSet<&'static str> {
    let source = include_str!("mistakes.c");
    let names = ["makes(\"", "{\""].into_iter().flat_map(|before| source.split(before).skip(1));
    let names = names.filter_map(|rest| rest.split('"').next());
    let names: BTreeSet<_> =
        names.filter(|&name| name != "files" && !OF_SCALE.contains(&name)).collect();
    assert_eq!(names.len(), 44);
    names
}

/// A folder with the program `mine` from `mistakes.c`, and `scratch` for temporary files.
pub fn workshop() -> TempDir {
    let (folder, source) = (TempDir::new().unwrap(), root().join("tests/host/mistakes.c"));
    shell(&format!("mkdir scratch; cc -O1 -w '{}' -o mine", source.display()), folder.path())
        .quiet();
    folder
}

/// Runs `castle stress`, and checks that it leaves no temporary file.
pub fn stress(args: &str, folder: &Path) -> Outcome {
    let run = shell(&format!("TMPDIR=\"$PWD/scratch\" castle stress {args}"), folder);
    assert_eq!(folder.join("scratch").read_dir().unwrap().count(), 0);
    run
}

#[track_caller]
pub fn shows(run: Outcome, phrases: &[&str]) {
    let run = run.says(1, &[]);
    assert!(phrases.iter().all(|phrase| run.out.contains(phrase)), "{}", run.out);
    assert!(run.out.len() < 8000 && !run.out.contains('\x1B'));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn stress_passes_a_right_program_and_catches_each_mistake() {
    let folder = workshop();
    assert_eq!(stress("-- ./mine", folder.path()).quiet(), "passed: 1000 of 1000 castles\n");
    for mistake in of_logic().into_iter().chain(OF_SCALE) {
        shows(
            stress(&format!("--save {mistake}.in -- ./mine {mistake}"), folder.path()),
            &["wrong: "],
        );
        let saved = std::fs::read_to_string(folder.path().join(format!("{mistake}.in"))).unwrap();
        let cells = Grid::parse(&saved).0.concat().len();
        assert_eq!(cells <= 20, !OF_SCALE.contains(&mistake), "{mistake} shows on {cells} cells");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn the_suite_is_right_and_catches_each_mistake() {
    let folder = workshop();
    for seed in 0..2 {
        shell(&format!("castle suite tests/{seed} --seed {seed}"), folder.path()).quiet();
        let tests = folder.path().join(format!("tests/{seed}"));
        assert_eq!(tests.read_dir().unwrap().count(), 60);
        for number in 1..=30 {
            let read =
                |end| std::fs::read_to_string(tests.join(format!("{number:02}.{end}"))).unwrap();
            assert_eq!(oracle::answer(&Grid::parse(&read("in"))), read("out"));
        }
        for mistake in of_logic().into_iter().chain(OF_SCALE).chain(["none"]) {
            let script = format!(
                "ulimit -t 1; for t in *.in; do ../../mine {mistake} <$t | cmp -s - ${{t%in}}out || exit 1; done"
            );
            assert_eq!(
                shell(&script, &tests).status == 0,
                mistake == "none",
                "{mistake}, seed {seed}"
            );
        }
    }
    shell("castle suite tests/0", folder.path()).says(3, &["not empty"]);
    shell(
        "castle suite poj --judge poj && castle --judge poj poj/*.in | cmp - <(cat poj/*.out)",
        folder.path(),
    )
    .quiet();
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn with_any_seed_the_suite_catches_each_mistake_of_logic() {
    let folder = workshop();
    let answer = |mistake: &str, castle: &str| {
        shell(&format!("echo '{castle}' | ./mine {mistake}"), folder.path()).out
    };
    let else_if = "2 3\n15 15\n15 7\n15 13\n";
    assert!(answer("east-only-if-north-is-no-better", else_if).ends_with("2 1 E\n"));
    assert!(answer("none", else_if).ends_with("3 1 E\n"));

    let castles = in_every_suite(20)
        .into_iter()
        .map(|floor| String::from_utf8(numbers::as_test(&floor, Judge::Usaco)).unwrap());
    let castles: Vec<_> = castles.map(|text| (oracle::answer(&Grid::parse(&text)), text)).collect();
    for mistake in of_logic() {
        // Baekjoon asks only for the first three lines, which a wrong tie-break does not change.
        let is_in_ties = mistake.contains("tie") || mistake.contains("-before-");
        let lines = |text: &str| {
            text.lines().take(3 + usize::from(is_in_ties)).collect::<Vec<_>>().join(" ")
        };
        assert!(
            castles.iter().any(|(right, text)| lines(&answer(mistake, text)) != lines(right)),
            "{mistake}"
        );
    }
}

/// The castles of up to `cells` cells that do not depend on the seed.
fn in_every_suite(cells: u64) -> Vec<Floor> {
    let mut castles = contest::for_suite(u64::MAX);
    for suite in (0..10).map(contest::for_suite) {
        castles.retain(|floor| floor.size().cells() <= cells && suite.contains(floor));
    }
    castles
}

/// Every wall that makes the largest room, in reading order.
fn ties(floor: &Floor) -> Vec<Wall> {
    let walls = floor
        .size()
        .positions()
        .flat_map(|cell| [Side::North, Side::East].map(|side| Wall { cell, side }));
    let ties = floor.flood(|map| {
        walls.filter(|&wall| map.merged_by(wall) == Some(map.answer().merged)).collect()
    });
    ties.unwrap()
}

/// A wall's key in one of the 192 orders in which a program might try walls: by row, column and side
/// in any priority and direction, with each side named from either of its cells.
fn rank(wall: Wall, order: usize) -> [i64; 3] {
    let has = |choice: usize| order >> choice & 1 == 1;
    let is_north = wall.side == Side::North;
    let cell = if has(is_north.into()) { wall.flipped().cell } else { wall.cell };
    let directed = |value: u32, choice| if has(choice) { -i64::from(value) } else { value.into() };
    let mut key = [directed(cell.column, 2), directed(cell.row, 3), directed(is_north.into(), 4)];
    key.rotate_left(order / 32 % 3);
    key.swap(0, order / 32 / 3);
    key
}

#[test]
fn with_any_seed_the_suite_catches_every_wrong_tie_break_order() {
    let ties: Vec<_> = in_every_suite(20).iter().map(ties).collect();
    let is_right = |&order: &usize| {
        ties.iter()
            .all(|walls| walls.iter().min_by_key(|&&wall| rank(wall, order)) == walls.iter().min())
    };
    // The statement's own order: by column from the west, by row from the south, and north first.
    assert_eq!((0..192).filter(is_right).collect::<Vec<_>>(), [0b1_1000]);
}

#[test]
fn with_any_seed_the_suite_catches_each_weight_of_a_column_that_is_too_small() {
    let castles = in_every_suite(2500);
    let passes = |weight: &dyn Fn(&Floor) -> u32| {
        castles.iter().all(|floor| {
            let key =
                |wall: &&Wall| (wall.cell.column * weight(floor) + 50 - wall.cell.row, wall.side);
            let walls = ties(floor);
            walls.iter().min_by_key(key) == walls.iter().min()
        })
    };
    assert!(!passes(&|floor| floor.size().width));
    assert!(passes(&|floor| floor.size().height));
    assert_eq!(
        (0..60).filter(|&weight| passes(&|_| weight)).collect::<Vec<_>>(),
        (50..60).collect::<Vec<_>>()
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_look_north_of_the_first_row_joins_rooms_that_do_not_touch() {
    let folder = workshop();
    let grid = Grid::from_fn(2, 50, |row, _, is_east| !is_east && [24, 25].contains(&(row + 1)));
    let answer =
        |mistake| shell(&format!("echo '{grid}' | ./mine {mistake}"), folder.path()).quiet();
    assert_eq!(answer("none"), "3\n50\n52\n26 1 N\n");
    assert!(answer("wraps-north-at-50").starts_with("3\n50\n98\n"));
}

/// At 50×50 a packed array is also one of exactly 50×50, so this covers both.
#[test]
fn with_any_seed_the_suite_catches_a_look_across_any_border() {
    let castles = in_every_suite(2500);
    let full_size = || castles.iter().filter(|floor| floor.size().cells() == 2500);
    // Each pair is what an array takes for neighbours, in either direction. An array of rows or of columns
    // goes on in the next one, and an index of -1 in Python returns to the end of the same one.
    let seams: [fn(u32) -> [Position; 2]; 4] = [
        |row| [Position::new(row, 50), Position::new(row + 1, 1)],
        |column| [Position::new(50, column), Position::new(1, column + 1)],
        |row| [Position::new(row, 50), Position::new(row, 1)],
        |column| [Position::new(50, column), Position::new(1, column)],
    ];
    for (index, seam) in seams.into_iter().enumerate() {
        let is_caught_by = |floor: &Floor| {
            let is_caught = floor.flood(|map| {
                (1..50).map(seam).any(|[near, far]| {
                    let [one, other] = [near, far].map(|cell| map.room_at(cell).unwrap().size);
                    !map.connected(near, far) && one + other > map.answer().merged
                })
            });
            is_caught.unwrap()
        };
        assert!(full_size().any(is_caught_by), "seam {index}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_program_that_fills_castle_out_is_stopped_in_the_further_runs_too() {
    let folder = workshop();
    let script = format!(
        "for step in $(seq 40); do head -c 100000 /dev/zero >>castle.out; sleep 0.1; done; touch '{}/unstopped'",
        folder.path().display()
    );
    std::fs::write(folder.path().join("fill.sh"), script).unwrap();
    shows(stress("--files --time 60 -- sh fill.sh", folder.path()), &["more than 64 KiB"]);
    assert!(!folder.path().join("unstopped").exists());
}

#[test]
fn castles_are_contest_castles_in_the_number_asked_for_and_never_change() {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut checksum = crc.digest();
    for runs in [1, 2, 3, 40, 1000] {
        let castles: Vec<_> = contest::for_stress(runs, 7).collect();
        assert_eq!((castles.len(), castles[runs - 1].size().cells()), (runs, 2500));
        for floor in castles {
            let text = numbers::as_test(&floor, Judge::Usaco);
            let mut plan = castle::Plan::new();
            plan.parse(&text).unwrap();
            assert!(plan.flood().unwrap().answer().rooms >= 2);
            checksum.update(&text);
        }
    }
    assert_eq!(checksum.finalize(), 1_129_851_300);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn every_judge_is_served_by_streams_or_by_files() {
    let folder = workshop();
    for judge in ["usaco", "baekjoon", "ioi", "poj", "acwing"] {
        stress(&format!("--runs 60 --judge {judge} -- castle --judge {judge}"), folder.path())
            .quiet();
    }
    shows(stress("--judge poj -- ./mine", folder.path()), &["wrong: "]);
    std::fs::write(folder.path().join("mine.sh"), "echo noise; castle castle.in >castle.out")
        .unwrap();
    stress("--runs 40 --files -- sh mine.sh", folder.path()).quiet();
    shows(stress("--files -- true", folder.path()), &["no castle.out"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_failure_is_saved_under_a_free_name() {
    let folder = workshop();
    std::fs::write(folder.path().join("failure.in"), "mine").unwrap();
    for name in ["failure-2.in", "failure-3.in"] {
        shows(stress("-- ./mine last-tie-wins", folder.path()), &["┌", "the tie goes to", name]);
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("failure.in")).unwrap(), "mine");
    let run = stress("--save no/such.in -- false", folder.path()).says(3, &["cannot save"]);
    assert!(run.out.contains("exit status: 1"));
    shows(stress("--save /dev/null -- false", folder.path()), &["saved as /dev/null."]);
    stress("--save scratch -- false", folder.path()).says(3, &["cannot save"]);
    for args in ["stress", "stress --time 0 -- x", "stress --runs 0 -- x", "suite"] {
        castle(args, "").says(2, &["error"]);
    }
}

/// Whether the process whose id is in this file has ended. A zombie has.
fn has_ended(file: &Path) -> bool {
    let id = std::fs::read_to_string(file).unwrap();
    let is_over = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", id.trim()));
        stat.map_or(Some(()), |stat| stat.contains(") Z ").then_some(()))
    };
    castle_tests::wait::poll(is_over).is_some()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads /proc")]
fn a_program_that_misbehaves_is_ended_with_its_children() {
    let folder = workshop();
    for (script, phrases) in [
        ("yes", &["more than 64 KiB", "..."][..]),
        ("yes debug >&2", &["more than 300ms", "standard error", "debug"]),
        ("exec <&- >&- 2>&-; sleep 600", &["more than 300ms"]),
        ("true", &["answer: nothing", "ends before"]),
        (r#"printf "\033[2J"; seq 500000 >&2; kill -SEGV $$"#, &["␛[2J", "SIGSEGV", "500000"]),
    ] {
        let time = if script.contains("seq") { 60.0 } else { 0.3 };
        shows(stress(&format!("--time {time} -- sh -c '{script}'"), folder.path()), phrases);
    }

    for signal in ["INT", "QUIT", "TERM", "HUP"] {
        // The tests themselves may be running under `nohup`.
        let script = format!(
            "env --default-signal castle stress --time 600 -- \
             sh -c 'sleep 600 & echo $! >child; kill -{signal} $PPID; wait'"
        );
        assert_eq!(shell(&script, folder.path()).says(130, &[]).out, "");
        assert!(has_ended(&folder.path().join("child")));
    }
    let script = "nohup castle stress --runs 3 -- sh -c 'kill -HUP $PPID; ./mine'";
    assert_eq!(shell(script, folder.path()).quiet(), "passed: 3 of 3 castles\n");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs setsid")]
fn the_last_words_on_standard_error_are_shown() {
    let folder = workshop();
    let run = |script: &str| {
        let args = format!("--time 60 -- sh -c '{script}; echo last words >&2; exit 1'");
        shows(stress(&args, folder.path()), &["    last words"]);
    };
    for megabytes in 1..=30 {
        run(&format!("yes | head -c {megabytes}000000 >&2"));
    }
    run("echo reopened >/dev/stderr");
    // This child leaves the group, and holds standard error open until the folder is removed.
    run(
        r#"setsid -f sh -c "touch on; while [ -e on ]; do sleep 0.1; done"; until [ -e on ]; do :; done"#,
    );
}
