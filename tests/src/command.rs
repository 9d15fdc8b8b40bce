//! Builds and runs the real programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::root;
use crate::wait::TIMEOUT;

/// Runs `cargo build` with these arguments in a folder, and returns the executable.
pub fn cargo_build(folder: &Path, args: &[&str], env: &[(&str, &str)]) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder).args([
        "build",
        "--quiet",
        "--message-format=json-render-diagnostics",
    ]);
    // Flags meant for the host would replace a board's own.
    cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    let output = cargo
        .args(args)
        .envs(env.iter().copied())
        .stdin(Stdio::null())
        .output()
        .expect("cargo starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let executables =
        messages.filter_map(|message| Some(message.ok()?["executable"].as_str()?.into()));
    executables.last().expect("cargo names the executable")
}

/// The `castle` binary, in the profile of its caller.
pub fn binary() -> &'static Path {
    static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
        let profile = if cfg!(debug_assertions) { "--profile=test" } else { "--profile=release" };
        cargo_build(root(), &["--bin=castle", profile], &[])
    });
    &BINARY
}

/// How a run of a program ended.
#[derive(Debug)]
pub struct Outcome {
    /// The exit status.
    pub status: i32,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

impl Outcome {
    /// Runs a command to its end, within a time limit.
    pub fn of(mut command: Command, input: impl AsRef<[u8]>) -> Self {
        for colour in ["NO_COLOR", "CLICOLOR_FORCE"] {
            if command.get_envs().all(|(name, _)| name != colour) {
                command.env_remove(colour);
            }
        }
        let mut command = assert_cmd::Command::from_std(command);
        let output =
            command.timeout(TIMEOUT).write_stdin(input.as_ref()).output().expect("it starts");
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).expect("UTF-8"));
        Self { status: output.status.code().expect("it ends in time, and by itself"), out, err }
    }

    /// The output of a run that must succeed with nothing on standard error.
    #[track_caller]
    pub fn quiet(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (0, ""), "{}", self.out);
        self.out
    }

    /// Checks the status, and that standard error says each of these things.
    #[track_caller]
    #[expect(clippy::return_self_not_must_use, reason = "the checks are its purpose")]
    pub fn says(self, status: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        for phrase in phrases {
            assert!(self.err.contains(phrase), "no {phrase:?} in:\n{}", self.err);
        }
        self
    }
}

/// Runs `castle` with arguments that are separated by spaces.
pub fn castle(args: &str, input: impl AsRef<[u8]>) -> Outcome {
    let mut command = Command::new(binary());
    command.args(args.split_whitespace());
    Outcome::of(command, input)
}

/// Runs a `bash` script in a folder, with `castle` on the path.
pub fn shell(script: &str, folder: &Path) -> Outcome {
    let mut path = binary().parent().expect("it is in a folder").as_os_str().to_owned();
    path.extend([":".into(), std::env::var_os("PATH").unwrap_or_default()]);
    let mut command = Command::new("bash");
    command.args(["-c", script]).current_dir(folder).env("PATH", path);
    Outcome::of(command, "")
}

/// The most memory that a running process has held, in bytes, less the pages of its code. Those
/// depend on the build's profile and on the page cache. Linux only.
pub fn peak_data(process: u32) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).expect("it is running");
    let bytes = |field| {
        let line = status.lines().find_map(|line| line.strip_prefix(field)).expect("Linux has it");
        1024 * line.trim_end_matches("kB").trim().parse::<usize>().expect("it is a number")
    };
    bytes("VmHWM:") - bytes("RssFile:")
}
