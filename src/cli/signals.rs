//! Ctrl-C and SIGTERM end the program as usual, but not before its temporary files are gone.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use pokecorpus::files;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag, low_level,
};

/// A handler may do no more than set a flag. It is looked at this often, which is the one way that works everywhere.
const POLL: Duration = Duration::from_millis(20);

static IS_FIRST_INTERRUPT_GENTLE: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Watches for signals from now on. If that cannot be arranged, they keep their usual effect.
pub fn watch() {
    let caught = Arc::new(AtomicUsize::new(0));
    let watched = caught.clone();
    let watcher = thread::Builder::new().spawn(move || {
        loop {
            thread::sleep(POLL);
            match watched.swap(0, SeqCst) as i32 {
                0 => {}
                SIGINT if IS_FIRST_INTERRUPT_GENTLE.swap(false, SeqCst) => IS_INTERRUPTED.store(true, SeqCst),
                signal => files::discard_drafts(|| _ = low_level::emulate_default_handler(signal)),
            }
        }
    });
    if watcher.is_ok() {
        for signal in [SIGINT, SIGTERM] {
            _ = flag::register_usize(signal, caught.clone(), signal as usize);
        }
    }
}

/// From now on the first Ctrl-C only shows in [`is_interrupted`], so that the work can stop at a good place.
pub fn soften_first_interrupt() {
    IS_FIRST_INTERRUPT_GENTLE.store(true, SeqCst);
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(SeqCst)
}
