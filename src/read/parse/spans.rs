//! The cells of an OpenDocument workbook that are merged over several rows, which calamine does not report.

use std::io::BufRead;

use calamine::Dimensions;
use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

/// For each sheet of a `content.xml`, in order.
pub fn merged_cells(content: impl BufRead) -> quick_xml::Result<Vec<Vec<Dimensions>>> {
    let mut reader = Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    let mut sheets = Vec::<Vec<Dimensions>>::new();
    let (mut row, mut next_row, mut column) = (0_u32, 0_u32, 0_u32);
    loop {
        buffer.clear();
        let tag = match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => tag,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match tag.name().as_ref() {
            "table:table" => {
                sheets.push(Vec::new());
                next_row = 0;
            }
            "table:table-row" => {
                row = next_row;
                next_row = row.saturating_add(count(&tag, "table:number-rows-repeated"));
                column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let last_row = row.saturating_add(count(&tag, "table:number-rows-spanned") - 1);
                if let Some(sheet) = sheets.last_mut().filter(|_| last_row > row) {
                    sheet.push(Dimensions { start: (row, column), end: (last_row, column) });
                }
                column = column.saturating_add(count(&tag, "table:number-columns-repeated"));
            }
            _ => {}
        }
    }
}

/// The number in an attribute, which is 1 if it is absent.
fn count(tag: &BytesStart, attribute: &str) -> u32 {
    let value = tag.try_get_attribute(attribute).ok().flatten();
    value.and_then(|attribute| attribute.value.parse().ok()).unwrap_or(1).max(1)
}
