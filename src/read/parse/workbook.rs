//! Excel and OpenDocument workbooks.

use std::{
    collections::BTreeMap,
    error::Error as StdError,
    io::{BufReader, Cursor},
};

use calamine::{Data, Dimensions, Ods, Reader, SheetType, SheetVisible, Xlsx};
use csv::StringRecord;
use zip::ZipArchive;

use super::{NextRow, spans};
use crate::{Error, Result, error::Fault, limits};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;
type Parsed = Result<Vec<Sheet>, Box<dyn StdError>>;

pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// By row, the column and text of each filled cell, so that one far-off cell does not make a sheet large.
    cells: BTreeMap<u32, Vec<(u32, String)>>,
}

impl Sheet {
    fn new(about: &calamine::Sheet) -> Self {
        Self { name: about.name.clone(), is_hidden: about.visible != SheetVisible::Visible, cells: BTreeMap::new() }
    }

    fn put(&mut self, (row, column): (u32, u32), value: &Data) {
        let text = if matches!(value, Data::Error(_)) { String::new() } else { value.to_string() };
        if !text.trim().is_empty() && (column as usize) < limits::COLUMNS {
            self.cells.entry(row).or_default().push((column, text));
        }
    }

    /// A merged cell holds for each row that it spans.
    fn spread(&mut self, merged: &[Dimensions]) {
        for &Dimensions { start: (first_row, column), end: (last_row, _) } in
            merged.iter().filter(|span| span.start.0 < span.end.0)
        {
            let top = self.cells.get(&first_row).and_then(|cells| cells.iter().find(|&&(own, _)| own == column));
            let Some(top) = top.cloned() else { continue };
            for (_, cells) in self.cells.range_mut(first_row + 1..=last_row) {
                if let Err(place) = cells.binary_search_by_key(&column, |&(own, _)| own) {
                    cells.insert(place, top.clone());
                }
            }
        }
    }

    /// The rows that have anything in them, with their gaps as empty cells.
    pub fn rows(&self) -> NextRow<'_> {
        let mut rows = self.cells.iter();
        Box::new(move |record: &mut StringRecord| {
            let Some((&row, cells)) = rows.next() else { return Ok(None) };
            record.clear();
            for (column, text) in cells {
                (record.len()..*column as usize).for_each(|_| record.push_field(""));
                record.push_field(text);
            }
            Ok(Some(row as usize + 1))
        })
    }
}

/// The worksheets that have anything in them.
pub fn open(bytes: &[u8], origin: &str) -> Result<Vec<Sheet>> {
    let unreadable =
        |error: &dyn StdError| Error::in_file(origin, Fault::InvalidWorkbook { detail: error.to_string() });
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(&error))?;
    // The directory at the end states each size, even where an entry's own header does not.
    let sizes = (0..archive.len()).filter_map(|index| archive.by_index_raw(index).ok().map(|entry| entry.size()));
    if sizes.fold(0, u64::saturating_add) > limits::FILE_BYTES {
        return Err(Error::in_file(origin, Fault::UnpacksTooLarge { limit: limits::FILE_BYTES }));
    }
    let is_open_document = archive.index_for_name("content.xml").is_some();
    let sheets = if is_open_document { ods_sheets(bytes, &mut archive) } else { xlsx_sheets(bytes) };
    Ok(sheets.map_err(|error| unreadable(&*error))?.into_iter().filter(|sheet| !sheet.cells.is_empty()).collect())
}

fn xlsx_sheets(bytes: &[u8]) -> Parsed {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let worksheets = workbook.sheets_metadata().iter().filter(|about| about.typ == SheetType::WorkSheet);
    let mut sheets: Vec<_> = worksheets.map(Sheet::new).collect();
    for sheet in &mut sheets {
        let merged = workbook.merge_cells_by_sheet_name(&sheet.name)?;
        let mut cells = workbook.worksheet_cells_reader(&sheet.name)?;
        while let Some(cell) = cells.next_cell()? {
            sheet.put(cell.get_position(), &cell.get_value().clone().into());
        }
        sheet.spread(&merged);
    }
    Ok(sheets)
}

fn ods_sheets(bytes: &[u8], archive: &mut Archive) -> Parsed {
    let mut workbook = Ods::new(Cursor::new(bytes))?;
    let mut sheets: Vec<_> = workbook.sheets_metadata().iter().map(Sheet::new).collect();
    let merged = spans::merged_cells(BufReader::new(archive.by_name("content.xml")?))?;
    for (sheet, merged) in sheets.iter_mut().zip(merged) {
        let range = workbook.worksheet_range(&sheet.name)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheet.put((top + row as u32, left + column as u32), value);
        }
        sheet.spread(&merged);
    }
    Ok(sheets)
}
