//! Progress bars, which appear only on a terminal.

use std::{sync::OnceLock, time::Duration};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pokecorpus::{model::Watcher, progress::Progress};

pub struct Bar {
    label: &'static str,
    bar: OnceLock<ProgressBar>,
}

impl Bar {
    pub fn new(label: &'static str) -> Self {
        Self { label, bar: OnceLock::new() }
    }

    /// One that shows at once, for work that may be slow to take its first step.
    pub fn started(label: &'static str) -> Self {
        let bar = Self::new(label);
        bar.step(0, 1);
        bar
    }

    pub fn get(&self) -> &ProgressBar {
        self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("{prefix} {bar:30} {percent:>3}%, {eta} left  {wide_msg}");
            ProgressBar::new(0)
                .with_style(style.expect("the template is valid"))
                .with_prefix(self.label)
                .with_finish(ProgressFinish::AndClear)
        })
    }
}

/// Shows a spinner during work that cannot tell how far along it is.
pub fn spinning<T>(label: &'static str, work: impl FnOnce() -> T) -> T {
    let _spinner = spinner(label);
    work()
}

/// The same until the result is dropped.
pub fn spinner(label: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(label).with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    spinner
}

impl Watcher for Bar {}

impl Progress for Bar {
    fn step(&self, done: usize, total: usize) {
        self.get().set_length(total as u64);
        self.get().set_position(done as u64);
    }
}
