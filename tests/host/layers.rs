//! The host's modules use only the layers below them, and no command uses another.

use std::path::{Path, PathBuf};

use castle_tests::root;

/// Each layer, and the other layers that it may use.
const LAYERS: [(&str, &[&str]); 8] = [
    ("commands", &["input", "output", "client", "generate", "program", "report", "model"]),
    ("input", &["report", "model"]),
    ("output", &["report", "model"]),
    ("client", &["report", "model"]),
    ("generate", &["model"]),
    ("program", &["report"]),
    ("report", &["model"]),
    ("model", &[]),
];

fn source() -> PathBuf {
    root().join("host/src")
}

fn files(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// The module in a file, such as `["commands", "draw"]`.
fn module_of(file: &Path) -> Vec<&str> {
    let parts = file.strip_prefix(source()).unwrap().iter().map(|part| part.to_str().unwrap());
    parts.map(|part| part.trim_end_matches(".rs")).filter(|&part| part != "mod").collect()
}

/// Reads a path or a `use` tree from the front of `code`, and returns each path in it from the
/// crate's root.
fn resolve<'a>(mut path: Vec<&'a str>, code: &mut &'a str) -> Vec<Vec<&'a str>> {
    *code = code.trim_start();
    if code.starts_with('{') {
        let mut paths = Vec::new();
        while !code.starts_with('}') {
            *code = &code[1..];
            paths.extend(resolve(path.clone(), code));
            *code = &code[code.find([',', '}']).unwrap()..];
        }
        *code = &code[1..];
        return paths;
    }
    let is_in_name = |character: char| character.is_alphanumeric() || "_*".contains(character);
    let name;
    (name, *code) = code.split_at(code.find(|character| !is_in_name(character)).unwrap());
    match name {
        "" => return Vec::new(),
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        "self" => {}
        _ => path.push(name),
    }
    let Some(rest) = code.strip_prefix("::") else { return vec![path] };
    *code = rest;
    resolve(path, code)
}

fn is_command(name: &str) -> bool {
    let path = source().join("commands").join(name);
    path.is_dir() || path.with_extension("rs").is_file()
}

fn may_use(module: &[&str], path: &[&str]) -> bool {
    let (_, lower) = LAYERS.into_iter().find(|&(layer, _)| layer == module[0]).unwrap();
    match *path {
        // Either of these would bring every command into scope.
        [] | ["commands"] | ["commands", "*"] => false,
        ["commands", name, ..] if is_command(name) => module.starts_with(&path[..2]),
        [layer, ..] => layer == module[0] || lower.contains(&layer),
    }
}

/// The paths in a module's code that it may not use.
fn forbidden_paths(module: &[&str], code: &str) -> Vec<String> {
    let starts =
        ["crate::", "super::", "self::"].into_iter().flat_map(|word| code.match_indices(word));
    starts
        .filter(|&(start, _)| !code[..start].ends_with("::"))
        .flat_map(|(start, _)| resolve(module.into(), &mut &code[start..]))
        .filter(|path| !may_use(module, path))
        .map(|path| path.join("::"))
        .collect()
}

#[test]
fn imports_point_one_way() {
    for file in LAYERS.iter().flat_map(|(layer, _)| files(&source().join(layer))) {
        let code = std::fs::read_to_string(&file).unwrap();
        let forbidden = forbidden_paths(&module_of(&file), &code);
        assert!(forbidden.is_empty(), "{} uses {forbidden:?}", file.display());
    }
}

#[test]
fn a_forbidden_import_is_found_however_it_is_written() {
    let draw = source().join("commands/draw.rs");
    let code = std::fs::read_to_string(&draw).unwrap();
    for (line, path) in [
        ("use super::stress;", "commands::stress"),
        ("use super::super::cli;", "cli"),
        ("use super::{\n    only_castle,\n    check::{self as judge},\n};", "commands::check"),
        ("use crate::{model::floor, cli::main};", "cli::main"),
        ("use super::*;", "commands::*"),
        ("let _ = crate::commands::suite::run;", "commands::suite::run"),
    ] {
        assert_eq!(forbidden_paths(&module_of(&draw), &format!("{line}\n{code}")), [path]);
    }
    assert_eq!(forbidden_paths(&["model", "floor"], "use super::super::report;"), ["report"]);
}
