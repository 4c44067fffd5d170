//! Which sheets of a workbook hold the names.

use csv::StringRecord;

use super::{
    Choice, columns,
    table::{self, Source},
};
use crate::{
    Result,
    listing::{Entry, Listing},
    read::{Hints, Purpose, looks, parse::workbook::Sheet},
};

/// To learn from: the first visible sheet with the name column, or else the first, and every other with the same header.
/// To stay away from: all sheets.
pub fn read(sheets: &[Sheet], hints: Hints, listing: &mut Listing) -> Result<Choice> {
    let is_learned = hints.purpose == Purpose::Learn;
    let (sheets, hidden): (Vec<_>, Vec<_>) = sheets.iter().partition(|sheet| !(is_learned && sheet.is_hidden));
    listing.notes.extend(hidden.iter().map(|sheet| format!("left out sheet {:?}, which is hidden", sheet.name)));
    let headers = sheets.iter().map(|sheet| header(sheet, hints, listing)).collect::<Result<Vec<_>>>()?;
    let chosen = headers.iter().position(Option::is_some).unwrap_or(0);

    let mut choice = Choice::default();
    let mut places = Vec::new();
    for (index, sheet) in sheets.iter().enumerate() {
        let is_like_chosen = index == chosen || (headers[index].is_some() && headers[index] == headers[chosen]);
        if is_learned && !is_like_chosen {
            listing.notes.push(format!("left out sheet {:?}, which has other columns", sheet.name));
            continue;
        }
        choice = if is_learned || headers[index].is_some() {
            table::read(sheet.rows(), Source::Sheet, hints, listing)?
        } else {
            take_every_name(sheet, listing)?
        };
        places.push(format!("{} of sheet {:?}", choice.place, sheet.name));
    }
    Ok(Choice { place: places.join(" and "), ..choice })
}

fn header(sheet: &Sheet, hints: Hints, listing: &Listing) -> Result<Option<StringRecord>> {
    let top = table::first_rows(&mut sheet.rows(), listing)?;
    let index = match hints.column.filter(|asked| columns::is_title(asked)) {
        Some(asked) => {
            top.iter().position(|row| row.cells.iter().any(|title| asked.eq_ignore_ascii_case(title.trim())))
        }
        None => columns::named_header(&top, hints.language),
    };
    Ok(index.map(|index| top[index].cells.clone()))
}

/// Takes every cell that could be a name, from a sheet that does not say where its names are.
fn take_every_name(sheet: &Sheet, listing: &mut Listing) -> Result<Choice> {
    let mut next = sheet.rows();
    let mut cells = StringRecord::new();
    while let Some(line) = next(&mut cells)? {
        for name in cells.iter().map(str::trim).filter(|cell| looks::is_name(cell)) {
            listing.push(line, &Entry { name, ..Entry::default() })?;
        }
    }
    Ok("every cell".into())
}
