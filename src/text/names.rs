//! Lists of strings packed into one buffer, so that a million names cost few allocations.

/// A list of strings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    text: String,
    ends: Vec<usize>,
}

impl Names {
    /// Appends a string.
    pub fn push(&mut self, name: &str) {
        self.text.push_str(name);
        self.ends.push(self.text.len());
        self.text.push('\n');
    }

    /// The string at `index`; empty past the end, so that a column of blanks need not be stored.
    pub fn get(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous] + 1);
        &self.text[start..end]
    }

    /// How many strings there are.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The strings in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Every string, each followed by a line feed.
    pub fn lines(&self) -> &str {
        &self.text
    }

    /// Stores `cell` at `index`, which is not before the end. Blanks take no room unless something follows them.
    pub(crate) fn put(&mut self, index: usize, cell: &str) {
        if !cell.is_empty() {
            while self.len() < index {
                self.push("");
            }
            self.push(cell);
        }
    }
}

impl<S: AsRef<str>> Extend<S> for Names {
    fn extend<I: IntoIterator<Item = S>>(&mut self, names: I) {
        names.into_iter().for_each(|name| self.push(name.as_ref()));
    }
}

impl<S: AsRef<str>> FromIterator<S> for Names {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let mut all = Self::default();
        all.extend(names);
        all
    }
}

/// The lines of `text`, which line feeds divide. For lines this short it is far quicker than [`str::lines`].
pub(crate) fn each_line(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let open_end = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
    memchr::memchr_iter(b'\n', text.as_bytes())
        .chain(open_end)
        .map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}
