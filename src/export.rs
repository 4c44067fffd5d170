//! A corpus as training tensors in NumPy's .npz format.

use std::{
    borrow::Borrow,
    io::{self, Seek, Write},
    iter,
};

use npyz::{AutoSerialize, DType, WriteOptions, WriterBuilder};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{
    Error, Names, Result,
    corpus::{Lengths, Split},
    model::Alphabet,
};

/// Past this many bytes for `X` and `Y` together, they are left out.
pub const ONE_HOT_BYTES: u64 = 512 << 20;
/// Past this many bytes for the integer arrays, the export is refused.
const INTEGER_BYTES: u64 = 8 << 30;
/// What one step of one name takes in `inputs`, `targets` and `mask`.
const INTEGER_BYTES_PER_CELL: u64 = (2 * size_of::<i64>() + size_of::<bool>()) as u64;
/// What one symbol of one step takes in `X` and `Y`.
const ONE_HOT_BYTES_PER_SYMBOL: u64 = 2 * size_of::<f32>() as u64;
/// The end is shown as the first of these that is not a letter.
const END_SYMBOLS: [char; 3] = ['.', '$', '␃'];
/// Values are gathered into blocks of this size for the compressor. A rule of thumb.
const BUFFER_BYTES: usize = 256 << 10;

/// How inputs line up with targets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Layout {
    /// X begins with a zero row, so that the first letter is a target too
    #[default]
    Start,
    /// X is the name and its end, and Y is the same moved by one, as in the tutorials
    Shift,
}

/// What a row holds before its padding, shown for `mew`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    /// `_mew`
    BlankThenName,
    /// `mew.`
    NameThenEnd,
    /// `ew.`
    TailThenEnd,
}

/// The arrays of a split, ready to write.
pub struct Tensors<'a> {
    split: &'a Split,
    layout: Layout,
    /// The letters; the end symbol follows them.
    alphabet: Alphabet,
    end: char,
    /// The length of a row: the longest name and its end.
    steps: usize,
}

impl<'a> Tensors<'a> {
    /// The tensors of `split`, whose held-out names, if any, become the validation arrays.
    pub fn new(split: &'a Split, layout: Layout) -> Result<Self> {
        let names = split.training.iter().chain(split.held_out.iter());
        let alphabet = Alphabet::for_export(names);
        // No name holds a line feed.
        let end = END_SYMBOLS.into_iter().find(|&end| alphabet.token(end).is_none()).unwrap_or('\n');
        let longest = |names| *Lengths::of(names).range.end();
        let steps = longest(&split.training).max(longest(&split.held_out)) + 1;
        let tensors = Self { split, layout, alphabet, end, steps };
        if tensors.cells() * INTEGER_BYTES_PER_CELL > INTEGER_BYTES {
            return Err(Error::ExportTooLarge { limit: INTEGER_BYTES });
        }
        Ok(tensors)
    }

    /// Names × steps, the held-out names included.
    fn cells(&self) -> u64 {
        let names = self.split.training.len() + self.split.held_out.len();
        names as u64 * self.steps as u64
    }

    /// The shape of `X` and `Y`: names, longest + 1, symbols.
    pub fn shape(&self) -> [usize; 3] {
        [self.split.training.len(), self.steps, self.alphabet.size()]
    }

    /// Whether `X` and `Y` are small enough to be written.
    pub fn has_one_hot(&self) -> bool {
        self.cells() * self.alphabet.size() as u64 * ONE_HOT_BYTES_PER_SYMBOL <= ONE_HOT_BYTES
    }

    /// The row of each name, one after another, padded with None.
    fn rows(&self, names: &Names, row: Row) -> impl Iterator<Item = Option<usize>> {
        let blanks = if row == Row::BlankThenName { 1 } else { 0 };
        let skipped = if row == Row::TailThenEnd { 1 } else { 0 };
        let end = if row == Row::BlankThenName { None } else { Some(self.alphabet.letters()) };
        names.iter().flat_map(move |name| {
            let tokens = name.chars().filter_map(|letter| self.alphabet.token(letter));
            // The alphabet numbers its letters from 1, and the arrays from 0.
            let letters = tokens.map(|token| token as usize - 1);
            let symbols = letters.chain(end).skip(skipped).map(Some);
            iter::repeat_n(None, blanks).chain(symbols).chain(iter::repeat(None)).take(self.steps)
        })
    }

    /// Writes the .npz.
    pub fn write(&self, out: impl Write + Seek) -> io::Result<()> {
        let mut archive = Archive { zip: ZipWriter::new(out) };
        for (names, suffix) in [(&self.split.training, ""), (&self.split.held_out, "_val")] {
            if !names.is_empty() {
                self.write_names(&mut archive, names, suffix)?;
            }
        }
        self.write_alphabet(&mut archive)?;
        archive.zip.finish()?.flush()
    }

    /// Writes the arrays of one side of the split, with `suffix` after the name of each.
    fn write_names(&self, archive: &mut Archive<impl Write + Seek>, names: &Names, suffix: &str) -> io::Result<()> {
        let (input_row, target_row) = match self.layout {
            Layout::Start => (Row::BlankThenName, Row::NameThenEnd),
            Layout::Shift => (Row::NameThenEnd, Row::TailThenEnd),
        };
        let inputs = || self.rows(names, input_row);
        let targets = || self.rows(names, target_row);
        let symbols = self.alphabet.size();

        if self.has_one_hot() {
            let shape = [names.len(), self.steps, symbols];
            let one_hot = |hot: Option<usize>| (0..symbols).map(move |symbol| f32::from(hot == Some(symbol)));
            archive.numbers(&format!("X{suffix}"), &shape, inputs().flat_map(one_hot))?;
            archive.numbers(&format!("Y{suffix}"), &shape, targets().flat_map(one_hot))?;
        }

        // An integer cannot be blank: the end symbol stands in at the start of a row, and 0 in the padding.
        let end = symbols - 1;
        let blank = |cell: usize| if cell.is_multiple_of(self.steps) { end } else { 0 };
        let input_numbers = inputs().enumerate().map(|(cell, symbol)| symbol.unwrap_or(blank(cell)) as i64);
        let target_numbers = targets().map(|symbol| symbol.unwrap_or(0) as i64);
        let mask = targets().map(|symbol| symbol.is_some());
        let shape = [names.len(), self.steps];
        archive.numbers(&format!("inputs{suffix}"), &shape, input_numbers)?;
        archive.numbers(&format!("targets{suffix}"), &shape, target_numbers)?;
        archive.numbers(&format!("mask{suffix}"), &shape, mask)
    }

    /// Writes the character that each number stands for.
    fn write_alphabet(&self, archive: &mut Archive<impl Write + Seek>) -> io::Result<()> {
        let letters = &self.alphabet.units()[1..];
        let end = self.end.to_string();
        let symbols = letters.iter().chain([&end]).map(String::as_str);
        let one_character = DType::Plain("<U1".parse().map_err(io::Error::other)?);
        archive.array::<str>("alphabet", one_character, &[self.alphabet.size()], symbols)
    }
}

/// An .npz: a zip file with one .npy for each array.
struct Archive<W: Write + Seek> {
    zip: ZipWriter<W>,
}

impl<W: Write + Seek> Archive<W> {
    fn numbers<T: AutoSerialize>(
        &mut self,
        name: &str,
        shape: &[usize],
        values: impl Iterator<Item = T>,
    ) -> io::Result<()> {
        self.array::<T>(name, T::default_dtype(), shape, values)
    }

    fn array<T: npyz::Serialize + ?Sized>(
        &mut self,
        name: &str,
        dtype: DType,
        shape: &[usize],
        mut values: impl Iterator<Item = impl Borrow<T>>,
    ) -> io::Result<()> {
        let options =
            SimpleFileOptions::default().compression_method(CompressionMethod::Deflated).compression_level(Some(1));
        self.zip.start_file(format!("{name}.npy"), options.large_file(true))?;
        let shape: Vec<_> = shape.iter().map(|&size| size as u64).collect();
        let mut out = io::BufWriter::with_capacity(BUFFER_BYTES, &mut self.zip);
        let mut array = WriteOptions::<T>::new().dtype(dtype).shape(&shape).writer(&mut out).begin_nd()?;
        values.try_for_each(|value| array.push(value.borrow()))?;
        array.finish()?;
        out.flush()
    }
}
