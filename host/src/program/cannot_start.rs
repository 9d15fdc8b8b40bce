//! Why a program does not start, in a beginner's terms.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;
use std::process::ExitStatus;

use crate::report::diagnostic::Diagnostic;
use crate::report::failure::Failure;

pub fn explain(program: &OsStr, error: &io::Error) -> Failure {
    let path = Path::new(program);
    let message = Diagnostic::new(format_args!("cannot run {}: {error}", path.display()));
    Failure::Unreachable(message.help_if(remedy(path, error.kind())))
}

/// With `#!/usr/bin/env` and CRLF, `env` does start, and then finds no interpreter.
pub fn check_status(program: &OsStr, status: ExitStatus) -> Result<(), Failure> {
    const NOT_FOUND: i32 = 127;
    let has_crlf = || interpreter(Path::new(program)).is_some_and(|line| line.ends_with("\r\n"));
    if status.code() == Some(NOT_FOUND) && has_crlf() {
        return Err(explain(program, &ErrorKind::NotFound.into()));
    }
    Ok(())
}

/// What follows `#!` on a script's first line, with its line end.
fn interpreter(path: &Path) -> Option<String> {
    let mut line = Vec::new();
    BufReader::new(File::open(path).ok()?.take(256)).read_until(b'\n', &mut line).ok()?;
    Some(String::from_utf8_lossy(line.strip_prefix(b"#!")?).into())
}

fn remedy(path: &Path, error: ErrorKind) -> Option<String> {
    if !path.is_file() {
        return None;
    }
    let (name, is_bare) = (path.display(), path.parent() == Some(Path::new("")));

    Some(match (path.extension().and_then(OsStr::to_str), interpreter(path)) {
        (_, Some(line)) if line.ends_with("\r\n") => {
            "its first line ends in CRLF, which spoils the interpreter's name: save it with LF"
                .into()
        }
        (Some("py"), _) => format!("name its interpreter: castle stress -- python3 {name}"),
        (Some("c" | "cc" | "cpp" | "cxx" | "go" | "java" | "pas" | "rs"), _) => {
            "this is source code: compile it, and name the program that this makes".into()
        }
        _ if error == ErrorKind::PermissionDenied => {
            format!("make it executable with `chmod +x {name}`, or name its interpreter before it")
        }
        _ if is_bare => format!("for the file here, write ./{name}"),
        (_, Some(line)) => format!("check the interpreter on its first line, `{}`", line.trim()),
        (_, None) => "compile it for this machine, or name its interpreter before it".into(),
    })
}
