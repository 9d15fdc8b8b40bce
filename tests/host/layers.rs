//! The host's modules use only the layers below them.

use std::path::{Path, PathBuf};

use castle_tests::root;

fn files(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
fn imports_point_one_way() {
    for (layer, may_use) in [
        ("commands", &["input", "output", "client", "generate", "program", "report", "model"][..]),
        ("input", &["input", "report", "model"]),
        ("output", &["report", "model"]),
        ("client", &["report", "model"]),
        ("generate", &["generate", "model"]),
        ("program", &["report"]),
        ("report", &["model"]),
        ("model", &["model"]),
    ] {
        for file in files(&root().join("host/src").join(layer)) {
            let code = std::fs::read_to_string(&file).unwrap();
            let is_allowed = |path: &str| may_use.iter().any(|lower| path.starts_with(lower));
            assert!(code.split("crate::").skip(1).all(is_allowed), "{}", file.display());
        }
    }
}

#[test]
fn no_command_uses_another() {
    let commands = files(&root().join("host/src/commands"));
    for file in &commands {
        let code = std::fs::read_to_string(file).unwrap();
        let imports = code.lines().filter(|line| line.contains("super::"));
        let mut words = imports.flat_map(|line| line.split([':', '{', '}', ',', ' ', ';']));
        let is_command = |word| commands.iter().any(|other| other.file_stem().unwrap() == word);
        assert!(!words.any(is_command), "{}", file.display());
    }
}
