//! How long work tells of its progress.

/// Follows long work, and may stop it. Any closure that takes the steps done and their total is one.
pub trait Progress: Sync {
    /// Called after each step, with the steps done and their total.
    fn step(&self, _done: usize, _total: usize) {}

    /// Once this is true, training ends with the best model so far, and other work with [`crate::Error::Stopped`].
    fn should_stop(&self) -> bool {
        false
    }
}

/// Fails if `progress` asks for a stop.
pub(crate) fn go_on(progress: &dyn Progress) -> crate::Result<()> {
    if progress.should_stop() { Err(crate::Error::Stopped) } else { Ok(()) }
}

impl<F: Fn(usize, usize) + Sync> Progress for F {
    fn step(&self, done: usize, total: usize) {
        self(done, total);
    }
}

/// For work that nobody follows.
pub struct Unwatched;

impl Progress for Unwatched {}
