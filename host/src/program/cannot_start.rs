//! Why a program does not start, in a beginner's terms.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::ExitStatus;

use crate::report::diagnostic::Diagnostic;
use crate::report::failure::Failure;

const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };

pub fn explain(program: &OsStr, error: &io::Error) -> Failure {
    let path = Path::new(program);
    let message = Diagnostic::new(format_args!("cannot run {}: {error}", path.display()));
    Failure::Unreachable(message.help_if(remedy(path, error.kind())))
}

/// Two programs seem to start, but are not there: a script with `#!/usr/bin/env` and CRLF, and the
/// stand-in for Python on a stock Windows, which only points to the Store.
pub fn check_status(program: &OsStr, status: ExitStatus) -> Result<(), Failure> {
    let path = Path::new(program);
    let is_missing = match status.code() {
        Some(127) => interpreter(path).is_some_and(|line| line.ends_with("\r\n")),
        Some(9009) => is_python(path),
        _ => false,
    };
    if is_missing {
        return Err(explain(program, &ErrorKind::NotFound.into()));
    }
    Ok(())
}

fn is_python(path: &Path) -> bool {
    path.file_stem().is_some_and(|name| name == "python" || name == "python3")
}

/// What follows `#!` on a script's first line, with its line end. Windows ignores that line.
fn interpreter(path: &Path) -> Option<String> {
    if cfg!(windows) {
        return None;
    }
    let mut line = Vec::new();
    BufReader::new(File::open(path).ok()?.take(256)).read_until(b'\n', &mut line).ok()?;
    Some(String::from_utf8_lossy(line.strip_prefix(b"#!")?).into())
}

fn remedy(path: &Path, error: ErrorKind) -> Option<String> {
    let name = path.display();
    if cfg!(windows) && is_python(path) {
        return Some(format!("on Windows, Python's launcher is `{PYTHON}`"));
    } else if !path.is_file() {
        // On Windows, `mine` stands for `mine.exe`.
        let executable = PathBuf::from(format!("{name}{EXE_SUFFIX}"));
        return executable.is_file().then(|| remedy(&executable, error))?;
    }
    let has_no_folder = path.parent() == Some(Path::new(""));
    let extension = path.extension().and_then(OsStr::to_str);

    Some(match (extension, interpreter(path)) {
        (_, Some(line)) if line.ends_with("\r\n") => {
            "its first line ends in CRLF, so the interpreter's name is wrong: save it with LF"
                .into()
        }
        (Some("py"), _) => format!("name its interpreter: castle stress -- {PYTHON} {name}"),
        (Some("c" | "cc" | "cpp" | "cxx" | "go" | "java" | "pas" | "rs"), _) => {
            "this is source code: compile it, and name the compiled program".into()
        }
        _ if cfg!(unix) && error == ErrorKind::PermissionDenied => {
            format!("make it executable with `chmod +x {name}`, or name its interpreter before it")
        }
        _ if has_no_folder && (cfg!(unix) || extension == Some("exe")) => {
            format!(
                "for the program in this folder, type: castle stress -- .{MAIN_SEPARATOR}{name}"
            )
        }
        (_, Some(line)) => format!("check the interpreter on its first line, `{}`", line.trim()),
        (_, None) => "compile it for this machine, or name its interpreter before it".into(),
    })
}
