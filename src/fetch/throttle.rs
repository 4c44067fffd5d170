//! How many requests may be under way at once: fewer when the service is overloaded, and slowly more again.

use std::cell::Cell;

use tokio::sync::{Semaphore, SemaphorePermit};

/// A rule of thumb.
pub const MOST_IN_FLIGHT: usize = 16;
/// One more is tried after this many answers. Each try at a server's hard limit costs it two refusals.
const ANSWERS_PER_RAISE: usize = 128;

pub struct Throttle {
    turns: Semaphore,
    width: Cell<usize>,
    answers: Cell<usize>,
    was_refused: Cell<bool>,
}

impl Throttle {
    pub fn new() -> Self {
        Self {
            turns: Semaphore::new(MOST_IN_FLIGHT),
            width: Cell::new(MOST_IN_FLIGHT),
            answers: Cell::new(0),
            was_refused: Cell::new(false),
        }
    }

    pub async fn turn(&self) -> SemaphorePermit<'_> {
        self.turns.acquire().await.expect("the semaphore is never closed")
    }

    pub fn answered(&self) {
        self.was_refused.set(false);
        self.answers.set(self.answers.get() + 1);
        if self.answers.get().is_multiple_of(ANSWERS_PER_RAISE) && self.width.get() < MOST_IN_FLIGHT {
            self.width.set(self.width.get() + 1);
            self.turns.add_permits(1);
        }
    }

    /// One refusal may be bad luck, but a limit refuses several in a row.
    pub fn refused(&self, turn: SemaphorePermit) {
        if self.was_refused.replace(true) && self.width.get() > 1 {
            self.width.set(self.width.get() - 1);
            turn.forget();
        }
    }
}
