//! Runs the binary.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn command() -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_chutes"));
    command
        .env_remove("CLICOLOR_FORCE")
        .env_remove("CHUTES_PORTABLE")
        .timeout(Duration::from_secs(300));
    command
}

pub fn run_in(folder: &Path, args: &[String], input: &[u8]) -> Run {
    let output = command().current_dir(folder).args(args).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn words(line: &str) -> Vec<String> {
    shlex::split(line).unwrap()
}

pub fn fed(line: &str, input: &str) -> Run {
    run_in(Path::new(ROOT), &words(line), input.as_bytes())
}

pub fn run(line: &str) -> Run {
    fed(line, "")
}

pub fn stdout(line: &str) -> String {
    let run = run(line);
    assert_eq!(run.status, 0, "{line}: {}", run.stderr);
    run.stdout
}

pub fn json(line: &str) -> Value {
    serde_json::from_str(&stdout(&format!("{line} --format json"))).unwrap()
}
