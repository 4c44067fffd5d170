//! A dex as a spreadsheet, a table or JSON Lines.

use std::io::{self, Write};

use super::{
    Dex, Member, offers,
    sheet::{Column, FIELDS},
};
use crate::records::{Cell, Format, RecordWriter};

impl Dex {
    /// For a file that a spreadsheet will open: from now on, UTF-8 with a letter beyond ASCII is written with a byte-order
    /// mark, unless the sheet came with such letters and no mark.
    pub fn suit_spreadsheets(&mut self) {
        let mut rows = self.sheet.top.iter().chain(&self.sheet.rows);
        self.sheet.dialect.may_gain_mark = rows.all(|row| row.saved.text.is_ascii());
    }

    /// Writes the dex just as the file that it came from was saved: in its encoding, with its separator and its quotes.
    pub fn write_back(&self, out: &mut dyn Write) -> io::Result<()> {
        self.sheet.write(self.sheet.dialect.separator, out)
    }

    /// Writes the dex with any columns that the user added. As CSV or TSV it keeps the layout of the file that it came from.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Tsv => self.sheet.write(b'\t', out),
            Format::Csv if self.sheet.dialect.separator == b'\t' => self.sheet.write(b',', out),
            Format::Csv => self.write_back(out),
            Format::Txt | Format::Jsonl => self.write_records(format, out),
        }
    }

    fn write_records(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        // A table is for reading, so it has no column that is blank throughout.
        let is_shown = |&column: &Column| {
            format == Format::Jsonl || self.sheet.members().any(|(row, _)| !self.sheet.cell(row, column).is_empty())
        };
        let optional = [Column::Concept, Column::Parts, Column::Alternatives, Column::Method];
        let shown: Vec<_> = optional.into_iter().filter(is_shown).collect();
        let others = self.sheet.other_columns();
        let mut fields = FIELDS[..Column::Concept as usize].to_vec();
        fields.extend(shown.iter().map(|&column| FIELDS[column as usize]));
        // A maker's own `parts` must not hide ours.
        let titles = others
            .iter()
            .map(|&(_, title)| if fields.contains(&title) { format!("own_{title}") } else { title.into() });
        let titles: Vec<String> = titles.collect();
        fields.extend(titles.iter().map(String::as_str));

        let mut records = RecordWriter::new(format, &fields, out)?;
        for (member, (row, _)) in self.members().zip(self.sheet.members()) {
            let parts: Vec<_> = member.words().map(String::from).collect();
            let alternatives: Vec<_> = member.runners_up().collect();
            let [number, line] = [member.number, member.line]
                .map(|text| crate::text::whole_number(text).map_or(Cell::Text(text), Cell::count));
            let or_null = |text| if str::is_empty(text) { Cell::Null } else { Cell::Text(text) };
            let mut cells = vec![number, Cell::Text(member.name), line, Cell::Count(member.stage as u64)];
            cells.extend([Cell::Types(member.types), or_null(member.evolves_from)]);
            cells.extend(shown.iter().map(|&column| match column {
                Column::Parts => Cell::Words(&parts),
                Column::Alternatives => Cell::List(&alternatives),
                _ => or_null(self.sheet.cell(row, column)),
            }));
            cells.extend(others.iter().map(|&(column, _)| Cell::Text(self.sheet.rows[row].text(column))));
            records.write(&cells)?;
        }
        records.finish()
    }
}

impl<'a> Member<'a> {
    /// Its `parts`, one by one.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        offers::parts(self.parts).into_iter()
    }

    /// Its `alternatives`, one by one.
    pub fn runners_up(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        offers::items(self.alternatives)
    }
}
