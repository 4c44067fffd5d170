//! Why a command failed, in the command line's own words.

use std::io::ErrorKind;

use pokecorpus::{
    Error, Field,
    error::{Action, Vocabulary},
};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

const FAILED: u8 = 1;
const WRONG_USAGE: u8 = 2;

#[derive(Debug)]
pub enum Failure {
    Library(Error),
    /// Options that do not go together.
    Usage(String),
    /// There is nowhere to store a snapshot.
    #[cfg(feature = "fetch")]
    NoHome,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl Failure {
    pub fn usage(problem: impl Into<String>) -> Self {
        Self::Usage(problem.into())
    }

    /// Prints the message, and gives the exit status.
    pub fn report(self) -> u8 {
        let (message, is_usage) = match self {
            // Whoever was reading, such as `head`, has had enough.
            Self::Library(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => {
                return 0;
            }
            Self::Library(error) => (error.worded(&Flags), !error.fields().is_empty()),
            Self::Usage(problem) => (problem, true),
            #[cfg(feature = "fetch")]
            Self::NoHome => ("there is no home folder for the snapshot; set POKECORPUS_HOME".into(), false),
        };
        say!("error: {message}");
        if is_usage { WRONG_USAGE } else { FAILED }
    }
}

/// Fields as flags, and actions as commands.
pub struct Flags;

impl Vocabulary for Flags {
    fn field(&self, field: Field) -> Option<String> {
        match field {
            Field::Count => Some("-n".into()),
            Field::Names | Field::WeightDecay | Field::Weights => None,
            _ => Some(format!("--{}", field.id())),
        }
    }

    fn action(&self, action: Action) -> Option<String> {
        match action {
            Action::Fetch => Some("run `pokecorpus fetch`".into()),
            Action::SaveModel => Some("make one with `pokecorpus train`".into()),
        }
    }
}
