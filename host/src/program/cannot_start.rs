//! Why a program does not start, in a beginner's terms.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use crate::report::diagnostic::Diagnostic;
use crate::report::failure::Failure;

pub fn explain(program: &OsStr, error: &io::Error) -> Failure {
    let path = Path::new(program);
    let message = Diagnostic::new(format_args!("cannot run {}: {error}", path.display()));
    Failure::Unreachable(message.help_if(remedy(path, error.kind())))
}

fn remedy(path: &Path, error: ErrorKind) -> Option<String> {
    let file = File::open(path).ok().filter(|_| path.is_file())?;
    let mut first_line = Vec::new();
    BufReader::new(file.take(256)).read_until(b'\n', &mut first_line).ok()?;
    let interpreter = first_line.strip_prefix(b"#!").map(String::from_utf8_lossy);
    let (name, is_bare) = (path.display(), path.parent() == Some(Path::new("")));

    Some(match (path.extension().and_then(OsStr::to_str), interpreter) {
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
