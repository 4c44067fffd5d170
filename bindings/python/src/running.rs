//! Long work runs on a thread of its own, so that the caller's can let go of the GIL and still notice Ctrl-C.

use std::{
    process,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError, SyncSender},
    },
    thread,
    time::Duration,
};

use pokecorpus::{
    api::EpochReport,
    model::{Epoch, Watcher},
    progress::Progress,
};
use pyo3::prelude::*;

use crate::errors::raised;

/// How often signals are looked at.
const POLL: Duration = Duration::from_millis(50);

/// The working thread's line to the caller's.
pub struct Job<'a> {
    is_stopped: &'a AtomicBool,
    /// Each report comes with a way to say that it has been dealt with. Closing this line says that the work is over.
    reports: SyncSender<(EpochReport, SyncSender<()>)>,
    wants_reports: bool,
}

impl Progress for Job<'_> {
    fn should_stop(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}

impl Watcher for Job<'_> {
    fn epoch(&self, epoch: &Epoch) {
        if self.wants_reports {
            let (done, until_done) = mpsc::sync_channel(0);
            // Either fails only when the caller no longer listens.
            _ = self.reports.send((EpochReport::of(epoch, true), done));
            _ = until_done.recv();
        }
    }

    fn wants_epoch_zero(&self) -> bool {
        self.wants_reports
    }
}

/// Runs `work` with threads to share it. A forked process, as `multiprocessing` makes, inherits its parent's pool without
/// the threads, so there each call gets a pool of its own.
pub fn with_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static FIRST_PROCESS: OnceLock<u32> = OnceLock::new();
    let is_forked = *FIRST_PROCESS.get_or_init(process::id) != process::id();
    match is_forked.then(|| rayon::ThreadPoolBuilder::new().build()) {
        Some(Ok(pool)) => pool.install(work),
        _ => work(),
    }
}

pub fn run<T: Send>(py: Python, work: impl FnOnce(&Job) -> pokecorpus::Result<T> + Send) -> PyResult<T> {
    run_reporting(py, None, work)
}

/// Calls `on_epoch` with each report, on the caller's thread. If that returns true, training ends early.
pub fn run_reporting<T: Send>(
    py: Python,
    on_epoch: Option<&Py<PyAny>>,
    work: impl FnOnce(&Job) -> pokecorpus::Result<T> + Send,
) -> PyResult<T> {
    let is_stopped = &AtomicBool::new(false);
    let attend = |report: Option<&EpochReport>| {
        Python::attach(|py| {
            py.check_signals()?;
            let Some((report, on_epoch)) = report.zip(on_epoch) else { return Ok(()) };
            is_stopped.fetch_or(on_epoch.call1(py, (pythonize::pythonize(py, report)?,))?.is_truthy(py)?, Relaxed);
            PyResult::Ok(())
        })
    };
    py.detach(|| {
        thread::scope(|scope| {
            let (reports, inbox) = mpsc::sync_channel(0);
            let job = Job { is_stopped, reports, wants_reports: on_epoch.is_some() };
            let worker = scope.spawn(move || with_threads(|| work(&job)));
            loop {
                let message = match inbox.recv_timeout(POLL) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    message => message.ok(),
                };
                attend(message.as_ref().map(|(report, _)| report)).inspect_err(|_| is_stopped.store(true, Relaxed))?;
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(raised)
        })
    })
}
