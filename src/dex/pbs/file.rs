//! A PBS file as its lines, so that a few can change and all others stay byte for byte.

use crate::{Error, Result, error::Fault};

const MARK: char = '\u{feff}';
const DIVIDER: &str = "#-------------------------------";

#[derive(Clone, Debug, Default)]
pub struct PbsFile {
    /// Comments above the first section.
    top: String,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub id: String,
    /// From `[ID]` to just before the next, each with its line end.
    lines: Vec<String>,
}

/// A line without its comment, as the engine sees it.
fn content(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim_start_matches(MARK).trim()
}

fn property(line: &str) -> Option<(&str, &str)> {
    content(line).split_once('=').map(|(key, value)| (key.trim(), value.trim()))
}

fn line_end(line: &str) -> &'static str {
    if line.ends_with("\r\n") { "\r\n" } else { "\n" }
}

impl PbsFile {
    /// Refuses what the engine would: text that is not UTF-8, and a line that is neither a section nor a property.
    pub fn parse(bytes: &[u8], origin: &str) -> Result<Self> {
        let text = str::from_utf8(bytes).map_err(|_| Error::in_file(origin, Fault::NotPbs))?;
        let mut file = Self::default();
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            let id = content(line).strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).map(str::trim);
            match (id, file.sections.last_mut()) {
                // Before version 20, sections were numbered.
                (Some(id), _) if !id.starts_with(|letter: char| letter.is_ascii_digit()) => {
                    file.sections.push(Section { id: id.into(), lines: vec![line.into()] });
                }
                (None, Some(section)) if content(line).is_empty() || property(line).is_some() => {
                    section.lines.push(line.into())
                }
                (None, None) if content(line).is_empty() => file.top += line,
                _ => return Err(Error::at_line(origin, number, Fault::NotPbs)),
            }
        }
        Ok(file)
    }

    /// Adds an empty section at the end, and gives its index.
    pub fn add(&mut self, id: &str) -> usize {
        let end = line_end(self.sections.first().map_or(&self.top, |first| &first.lines[0]));
        let last = self.sections.last_mut().and_then(|section| section.lines.last_mut()).unwrap_or(&mut self.top);
        if !last.is_empty() && !last.ends_with('\n') {
            *last += end;
        }
        match self.sections.last_mut() {
            Some(section) => section.lines.push(format!("{DIVIDER}{end}")),
            None => self.top += &format!("{DIVIDER}{end}"),
        }
        self.sections.push(Section { id: id.into(), lines: vec![format!("[{id}]{end}")] });
        self.sections.len() - 1
    }

    pub fn text(&self) -> String {
        let lines = self.sections.iter().flat_map(|section| &section.lines);
        [&self.top].into_iter().chain(lines).map(String::as_str).collect()
    }
}

impl Section {
    /// Of two lines with one key, the engine takes the last.
    fn position(&self, key: &str) -> Option<usize> {
        self.lines.iter().rposition(|line| property(line).is_some_and(|(own, _)| own == key))
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        property(&self.lines[self.position(key)?]).map(|(_, value)| value)
    }

    /// Changes the line of `key` and keeps its comment, or adds one. An empty `value` removes it.
    pub fn set(&mut self, key: &str, value: &str) {
        match self.position(key) {
            _ if self.get(key).unwrap_or_default() == value => {}
            Some(index) if value.is_empty() => _ = self.lines.remove(index),
            Some(index) => {
                let old = &self.lines[index];
                let after_value = old.split('#').next().unwrap_or_default().trim_end().len();
                self.lines[index] = format!("{key} = {value}{}", &old[after_value..]);
            }
            None => self.append(&format!("{key} = {value}")),
        }
    }

    /// Adds a comment, unless it is there already.
    pub fn comment(&mut self, text: &str) {
        if !self.lines.iter().any(|line| line.contains(text)) {
            self.append(&format!("# {text}"));
        }
    }

    /// After the last property, since later comments lead into the next section.
    fn append(&mut self, line: &str) {
        let end = line_end(&self.lines[0]);
        let last = self.lines.iter().rposition(|line| !content(line).is_empty()).unwrap_or(0);
        if !self.lines[last].ends_with('\n') {
            self.lines[last] += end;
        }
        self.lines.insert(last + 1, format!("{line}{end}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_lines_that_are_set_change() {
        let mut file = PbsFile::parse(
            "\u{feff}# mine\r\n[A]\r\nName=Old  # why\r\nTypes=ICE\r\n#---\r\n[B]\r\nName = B".as_bytes(),
            "",
        )
        .unwrap();
        file.sections[0].set("Name", "New");
        file.sections[0].set("Types", "ICE");
        file.sections[0].set("Height", "1");
        file.add("C");
        let expected = format!(
            "\u{feff}# mine\r\n[A]\r\nName = New  # why\r\nTypes=ICE\r\nHeight = 1\r\n#---\r\n[B]\r\nName = B\r\n{DIVIDER}\r\n[C]\r\n"
        );
        assert_eq!(file.text(), expected);
    }

    #[test]
    fn what_the_engine_would_refuse_is_refused() {
        for text in [b"my notes".as_slice(), b"[1]\nName = A", b"[A]\nstray", b"[A]\nName = \xe9"] {
            assert!(PbsFile::parse(text, "").is_err());
        }
    }
}
