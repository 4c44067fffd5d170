//! A sorted text file as a map, searched where it lies so that nothing is parsed at start-up.

use std::cmp::Ordering;

/// Lines of a key, a tab and a value, in the byte order of their keys.
pub struct Table(pub &'static str);

impl Table {
    pub fn get(&self, key: &[u8]) -> Option<&'static str> {
        let bytes = self.0.as_bytes();
        // Both are the starts of lines.
        let mut low = 0;
        let mut high = bytes.len();
        while low < high {
            let middle = low.midpoint(high);
            let start = bytes[low..middle].iter().rposition(|&byte| byte == b'\n').map_or(low, |end| low + end + 1);
            let tab = start + bytes[start..].iter().position(|&byte| byte == b'\t')?;
            let end = tab + bytes[tab..].iter().position(|&byte| byte == b'\n')?;
            match bytes[start..tab].cmp(key) {
                Ordering::Less => low = end + 1,
                Ordering::Equal => return Some(&self.0[tab + 1..end]),
                Ordering::Greater => high = start,
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_found_and_no_other() {
        let table = Table(include_str!("../../data/words/related.tsv"));
        for (key, value) in table.0.lines().filter_map(|row| row.split_once('\t')) {
            assert_eq!(table.get(key.as_bytes()), Some(value));
            assert_eq!(table.get(format!("{key}!").as_bytes()), None);
        }
        assert_eq!(table.get(b""), None);
    }
}
