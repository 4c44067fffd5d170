//! Hands names to the caller: each only once, in the letter case asked for, and no more than were wanted.

use std::ops::ControlFlow;

use super::{answer::Batch, request::Request};
use crate::text::{Capitals, NameSet, PREFETCHED, each_line};

/// Takes names, and may ask for no more.
pub type Sink<'a> = &'a mut dyn FnMut(Batch) -> ControlFlow<()>;

/// Room for more names than this is made only as they come.
const RESERVED_NAMES: u64 = 1 << 20;

pub struct Delivery<'a> {
    request: &'a Request,
    capitals: &'a Capitals,
    sink: Sink<'a>,
    /// Empty for raw draws, which may repeat.
    seen: NameSet,
    delivered: u64,
    is_complete: bool,
}

impl<'a> Delivery<'a> {
    pub fn new(request: &'a Request, capitals: &'a Capitals, sink: Sink<'a>) -> Self {
        let capacity = if request.raw { 0 } else { request.count.min(RESERVED_NAMES) as usize };
        Self {
            request,
            capitals,
            sink,
            seen: NameSet::with_capacity(capacity),
            delivered: 0,
            is_complete: request.count == 0,
        }
    }

    pub fn delivered(&self) -> u64 {
        self.delivered
    }

    pub fn missing(&self) -> usize {
        usize::try_from(self.request.count - self.delivered).unwrap_or(usize::MAX)
    }

    /// Whether the caller has all its names, or wants no more.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub fn has_delivered(&self, name: &str) -> bool {
        self.seen.contains(name)
    }

    /// Hands on the new names among `lines`, which are in training spelling. The delivery must not be complete.
    pub fn offer(&mut self, lines: &str) {
        self.offer_batch(lines, &[]);
    }

    /// The same for one name that is made of `parts`.
    #[cfg(feature = "puns")]
    pub fn offer_pun(&mut self, name: &str, parts: &[String]) {
        self.offer_batch(&format!("{name}\n"), parts);
    }

    fn offer_batch(&mut self, lines: &str, parts: &[String]) {
        let missing = self.missing();
        let (fresh, count) = if self.request.raw {
            first_lines(lines, missing)
        } else {
            let start = self.seen.names().lines().len();
            let count = insert_lines(&mut self.seen, lines, missing);
            (&self.seen.names().lines()[start..], count)
        };
        if count == 0 {
            return;
        }
        self.delivered += count as u64;
        let reply = (self.sink)(Batch { lines: &self.capitals.apply(self.request.case, fresh), parts });
        self.is_complete = reply.is_break() || count == missing;
    }
}

/// Adds `lines` to `seen` until `most` were new, and gives how many were.
fn insert_lines(seen: &mut NameSet, lines: &str, most: usize) -> usize {
    let names: Vec<_> = each_line(lines).collect();
    let mut count = 0;
    for group in names.chunks(PREFETCHED) {
        seen.prefetch(group.iter().copied());
        count += group.iter().filter(|name| seen.insert(name)).take(most - count).count();
    }
    count
}

/// Up to `most` lines from the start of `lines`, and how many they are. `most` is at least 1.
fn first_lines(lines: &str, most: usize) -> (&str, usize) {
    let line_ends = || memchr::memchr_iter(b'\n', lines.as_bytes());
    // Counting is far quicker than finding each end, and mostly all lines are wanted.
    let count = line_ends().count();
    if count > most
        && let Some(end) = line_ends().nth(most - 1)
    {
        return (&lines[..=end], most);
    }
    (lines, count)
}
