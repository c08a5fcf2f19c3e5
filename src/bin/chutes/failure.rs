//! The ways a command can fail, and their exit statuses.

use std::process::ExitCode;

use chutes::ErrorKind;

use crate::output;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// A bad board, rules or file, or a job past a limit.
    Input(String),
    Usage(String),
    /// `design` has already said by how much.
    MissedTarget,
    /// Whoever was reading has seen enough.
    ClosedPipe,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::ClosedPipe => (0, None),
            Self::Input(message) => (1, Some(message)),
            Self::Usage(message) => (2, Some(message)),
            Self::MissedTarget => (3, None),
        };
        message.iter().for_each(|message| output::error(message));
        ExitCode::from(status)
    }
}

impl From<chutes::Error> for Failure {
    fn from(error: chutes::Error) -> Self {
        match error.kind() {
            ErrorKind::Request => Self::Usage(error.to_string()),
            _ => Self::Input(error.to_string()),
        }
    }
}
