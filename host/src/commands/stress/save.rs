//! Saves the castle that a program has failed on.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::report::diagnostic::Diagnostic;
use crate::report::failure::Failure;

/// Writes to `wanted`. If that file exists, adds `-2`, `-3` and so on to the name until it is free.
pub fn save(wanted: &Path, text: &[u8]) -> Result<PathBuf, Failure> {
    let (mut path, mut count) = (wanted.to_owned(), 1);
    loop {
        match open(&path).and_then(|mut file| file.write_all(text)) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                count += 1;
                path = numbered(wanted, count);
            }
            Err(error) => {
                let message = format!("cannot save the castle as {}: {error}", path.display());
                let help = "choose another file with --save";
                return Err(Failure::Unreachable(Diagnostic::new(message).help(help)));
            }
        }
    }
}

/// Never opens an existing regular file. A device such as `/dev/null` has no contents to lose.
fn open(path: &Path) -> io::Result<File> {
    let is_special = path.metadata().is_ok_and(|found| !found.is_file());
    File::options().write(true).create_new(!is_special).open(path)
}

fn numbered(path: &Path, count: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{count}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}
