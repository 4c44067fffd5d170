//! A corpus as training tensors in NumPy's .npz format.

use std::io::{self, Seek, Write};

use npyz::{AutoSerialize, DType, WriteOptions, WriterBuilder};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{
    Error, Names, Result,
    corpus::{Lengths, Split},
    model::{Alphabet, Tokens},
};

/// Past this many bytes for `X` and `Y` together, they are left out.
pub const ONE_HOT_BYTES: usize = 512 << 20;
/// Past this many bytes for the integer arrays, the export is refused.
const INTEGER_BYTES: usize = 8 << 30;
const USUAL_LETTERS: &str = " abcdefghijklmnopqrstuvwxyz";

/// How inputs line up with targets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Layout {
    /// X begins with a zero row, so that the first letter is a target too
    #[default]
    Start,
    /// X is the name and its end, and Y is the same moved by one, as in the tutorials
    Shift,
}

/// The arrays of a split, ready to write.
pub struct Tensors<'a> {
    split: &'a Split,
    layout: Layout,
    /// The letters; the end symbol follows them.
    alphabet: Alphabet,
    end: char,
    steps: usize,
}

impl<'a> Tensors<'a> {
    /// The tensors of `split`, whose held-out names, if any, become the validation arrays.
    pub fn new(split: &'a Split, layout: Layout) -> Result<Self> {
        let names = split.training.iter().chain(split.held_out.iter());
        let is_usual = names.clone().all(|name| name.bytes().all(|byte| byte == b' ' || byte.is_ascii_lowercase()));
        let alphabet = Alphabet::of(names.chain(is_usual.then_some(USUAL_LETTERS)), Tokens::Letters);
        // No name holds a line feed.
        let end = ['.', '$', '␃'].into_iter().find(|&end| alphabet.token(end).is_none()).unwrap_or('\n');
        let steps = Lengths::of(&split.training).range.end().max(Lengths::of(&split.held_out).range.end()) + 1;
        let tensors = Self { split, layout, alphabet, end, steps };
        if tensors.cells() * 17 > INTEGER_BYTES {
            return Err(Error::Unworkable(format!(
                "the arrays would pass the limit of {} GiB; export fewer or shorter names",
                INTEGER_BYTES >> 30
            )));
        }
        Ok(tensors)
    }

    fn cells(&self) -> usize {
        (self.split.training.len() + self.split.held_out.len()) * self.steps
    }

    /// The shape of `X` and `Y`: names, longest + 1, symbols.
    pub fn shape(&self) -> [usize; 3] {
        [self.split.training.len(), self.steps, self.alphabet.size()]
    }

    /// Whether `X` and `Y` are small enough to be written.
    pub fn has_one_hot(&self) -> bool {
        self.cells() * self.alphabet.size() * 2 * size_of::<f32>() <= ONE_HOT_BYTES
    }

    /// The symbols of each name and its end, moved `offset` steps to the left and padded with None.
    fn rows(&self, names: &Names, offset: isize) -> impl Iterator<Item = Option<usize>> {
        names.iter().flat_map(move |name| {
            let letters = name.chars().filter_map(|letter| self.alphabet.token(letter)).map(|token| token as usize - 1);
            let end = (offset >= 0).then_some(self.alphabet.letters());
            let start = (offset < 0).then_some(None);
            let symbols = start.into_iter().chain(letters.chain(end).map(Some)).skip(offset.max(0) as usize);
            symbols.chain(std::iter::repeat(None)).take(self.steps)
        })
    }

    /// Writes the .npz.
    pub fn write(&self, out: impl Write + Seek) -> io::Result<()> {
        let mut archive = Archive(ZipWriter::new(out));
        let (symbols, input_offset) = (self.alphabet.size(), if self.layout == Layout::Start { -1 } else { 0 });
        for (names, suffix) in
            [(&self.split.training, ""), (&self.split.held_out, "_val")].into_iter().filter(|side| !side.0.is_empty())
        {
            let (inputs, targets) = (|| self.rows(names, input_offset), || self.rows(names, input_offset + 1));
            let shape = [names.len(), self.steps, symbols];
            if self.has_one_hot() {
                let one_hot = |hot: Option<usize>| (0..symbols).map(move |symbol| f32::from(hot == Some(symbol)));
                archive.numbers(&format!("X{suffix}"), &shape, inputs().flat_map(one_hot))?;
                archive.numbers(&format!("Y{suffix}"), &shape, targets().flat_map(one_hot))?;
            }
            let blank = |cell: usize| if cell.is_multiple_of(self.steps) { symbols - 1 } else { 0 };
            archive.numbers(
                &format!("inputs{suffix}"),
                &shape[..2],
                inputs().enumerate().map(|(cell, symbol)| symbol.unwrap_or(blank(cell)) as i64),
            )?;
            archive.numbers(
                &format!("targets{suffix}"),
                &shape[..2],
                targets().map(|symbol| symbol.unwrap_or(0) as i64),
            )?;
            archive.numbers(&format!("mask{suffix}"), &shape[..2], targets().map(|symbol| symbol.is_some()))?;
        }
        let end = self.end.to_string();
        let letters = self.alphabet.units()[1..].iter().chain([&end]).map(String::as_str);
        archive.array::<str>(
            "alphabet",
            DType::Plain("<U1".parse().map_err(io::Error::other)?),
            &[symbols],
            letters,
        )?;
        archive.0.finish()?.flush()
    }
}

struct Archive<W: Write + Seek>(ZipWriter<W>);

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
        mut values: impl Iterator<Item = impl std::borrow::Borrow<T>>,
    ) -> io::Result<()> {
        let options =
            SimpleFileOptions::default().compression_method(CompressionMethod::Deflated).compression_level(Some(1));
        self.0.start_file(format!("{name}.npy"), options.large_file(true))?;
        let shape: Vec<_> = shape.iter().map(|&size| size as u64).collect();
        let mut out = io::BufWriter::with_capacity(1 << 18, &mut self.0);
        let mut array = WriteOptions::<T>::new().dtype(dtype).shape(&shape).writer(&mut out).begin_nd()?;
        values.try_for_each(|value| array.push(value.borrow()))?;
        array.finish()?;
        out.flush()
    }
}
