//! The arithmetic of the network. Loops are plain and free of branches, so that they vectorise under [`vectorized`].

use aligned_vec::{AVec, ConstAlign};

/// Floats that begin on a cache line.
pub type Floats = AVec<f32, ConstAlign<64>>;

pub fn zeros(count: usize) -> Floats {
    Floats::from_iter(64, std::iter::repeat_n(0.0, count))
}

/// The first `count` floats of `buffer`, whatever they hold. It only ever grows, so a loop soon stops allocating.
#[inline(always)]
pub fn room(buffer: &mut Floats, count: usize) -> &mut [f32] {
    if buffer.len() < count {
        buffer.resize(count, 0.0);
    }
    &mut buffer[..count]
}

/// Runs `work` with the widest vector instructions of this processor. All that it calls must be `#[inline(always)]`.
#[inline(always)]
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// A matrix in a slice.
#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    data: &'a [f32],
    rows: usize,
    columns: usize,
    /// The distance in `data` from one row to the next.
    row_stride: isize,
    column_stride: isize,
}

impl<'a> Matrix<'a> {
    /// `data` as rows of `columns` floats.
    pub fn new(data: &'a [f32], columns: usize) -> Self {
        Self { data, rows: data.len() / columns, columns, row_stride: columns as isize, column_stride: 1 }
    }

    pub fn transposed(self) -> Self {
        Self {
            rows: self.columns,
            columns: self.rows,
            row_stride: self.column_stride,
            column_stride: self.row_stride,
            ..self
        }
    }
}

/// Writes `left × right` to `out`, row by row.
pub fn multiply(out: &mut [f32], left: Matrix, right: Matrix) {
    assert!(left.columns == right.rows && out.len() == left.rows * right.columns);
    // SAFETY: each `Matrix` lies within its slice by construction, the shapes agree, and `out` is borrowed uniquely.
    #[allow(unsafe_code)]
    unsafe {
        gemm::gemm(
            left.rows,
            right.columns,
            left.columns,
            out.as_mut_ptr(),
            1,                      // the column stride of `out`
            right.columns as isize, // its row stride
            false,                  // whether to read what it holds
            left.data.as_ptr(),
            left.column_stride,
            left.row_stride,
            right.data.as_ptr(),
            right.column_stride,
            right.row_stride,
            0.0,   // the factor of what `out` holds
            1.0,   // the factor of the product
            false, // no complex conjugate of `out`,
            false, // of `left`
            false, // or of `right`
            gemm::Parallelism::None,
        );
    }
}

/// Writes the transpose of `data`, which has rows of `columns` floats, to `out`.
pub fn transpose(out: &mut [f32], data: &[f32], columns: usize) {
    transpose::transpose(data, out, columns, data.len() / columns);
}

#[inline(always)]
pub fn add(sum: &mut [f32], term: &[f32]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term);
}

/// eˣ to a relative error of 1e-6: a power of two made in the exponent bits, times a series for the remainder.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    // 1.5 × 2²³. Adding this leaves the nearest integer in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    // The layout of an f32 (IEEE 754).
    const EXPONENT_BIAS: u32 = 127;
    const MANTISSA_BITS: u32 = 23;
    // Well within what the exponent can hold.
    let x = x.clamp(-60.0, 60.0);
    let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
    let r = x - (rounded - ROUNDER) * std::f32::consts::LN_2;
    let series =
        1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0))))));
    let power_of_two = f32::from_bits(rounded.to_bits().wrapping_add(EXPONENT_BIAS) << MANTISSA_BITS);
    series * power_of_two
}

#[inline(always)]
fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

#[inline(always)]
fn tanh(x: f32) -> f32 {
    2.0 * sigmoid(2.0 * x) - 1.0
}

/// Turns each row of `logits`, plus `bias`, into probabilities.
#[inline(always)]
pub fn softmax(logits: &mut [f32], bias: &[f32]) {
    for row in logits.chunks_exact_mut(bias.len()) {
        add(row, bias);
        let top = fold_lanes(row, f32::MIN, |a, b| if a > b { a } else { b });
        row.iter_mut().for_each(|logit| *logit -= top);
    }
    logits.iter_mut().for_each(|logit| *logit = exp(*logit));
    for row in logits.chunks_exact_mut(bias.len()) {
        let scale = fold_lanes(row, 0.0, |a, b| a + b).recip();
        row.iter_mut().for_each(|weight| *weight *= scale);
    }
}

/// A fold in several lanes at once, which the compiler may not do by itself for floats.
#[inline(always)]
fn fold_lanes(values: &[f32], start: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<8>();
    let lanes =
        chunks.iter().fold([start; 8], |lanes, chunk| std::array::from_fn(|lane| join(lanes[lane], chunk[lane])));
    lanes.into_iter().chain(rest.iter().copied()).fold(start, join)
}

/// The input, forget, cell and output quarters of a row, in PyTorch's order.
#[inline(always)]
fn quarters(gates: &mut [f32], size: usize) -> [&mut [f32]; 4] {
    let (input, rest) = gates.split_at_mut(size);
    let (forget, rest) = rest.split_at_mut(size);
    let (candidate, output) = rest.split_at_mut(size);
    [input, forget, candidate, &mut output[..size]]
}

/// One step of the cell. The gates are the sum of `terms`, and are left activated in `gates`.
#[inline(always)]
pub fn cell_forward(terms: [&[f32]; 3], previous: &[f32], gates: &mut [f32], cell: &mut [f32], hidden: &mut [f32]) {
    let size = previous.len();
    let [recurrent, embedding, bias] = terms.map(|term| &term[..gates.len()]);
    for (index, gate) in gates.iter_mut().enumerate() {
        *gate = recurrent[index] + embedding[index] + bias[index];
    }
    let [input, forget, candidate, output] = quarters(gates, size);
    for gate in [&mut *input, &mut *forget, &mut *output] {
        gate.iter_mut().for_each(|gate| *gate = sigmoid(*gate));
    }
    candidate.iter_mut().for_each(|gate| *gate = tanh(*gate));
    // Slices of a known length need no bounds checks in the loops.
    let cell = &mut cell[..size];
    let hidden = &mut hidden[..size];
    for unit in 0..size {
        cell[unit] = forget[unit] * previous[unit] + input[unit] * candidate[unit];
    }
    for unit in 0..size {
        hidden[unit] = output[unit] * tanh(cell[unit]);
    }
}

/// Undoes [`cell_forward`]: `gates` become their gradients, and `d_cell` the gradient of the previous cell.
#[inline(always)]
pub fn cell_backward(previous: &[f32], cell: &[f32], d_hidden: &[f32], gates: &mut [f32], d_cell: &mut [f32]) {
    let size = previous.len();
    let [input, forget, candidate, output] = quarters(gates, size);
    let cell = &cell[..size];
    let d_hidden = &d_hidden[..size];
    let d_cell = &mut d_cell[..size];
    // Back through hidden = o × tanh(cell).
    for unit in 0..size {
        let squashed = tanh(cell[unit]);
        let o = output[unit];
        d_cell[unit] += d_hidden[unit] * o * (1.0 - squashed * squashed);
        output[unit] = d_hidden[unit] * squashed * o * (1.0 - o);
    }
    // Back through cell = f × previous + i × g.
    for unit in 0..size {
        let i = input[unit];
        let f = forget[unit];
        let g = candidate[unit];
        let d = d_cell[unit];
        input[unit] = d * g * i * (1.0 - i);
        forget[unit] = d * previous[unit] * f * (1.0 - f);
        candidate[unit] = d * i * (1.0 - g * g);
        d_cell[unit] = d * f;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_agrees_with_the_standard_library() {
        for x in (-3000..3000).map(|step| step as f32 / 100.0) {
            assert!((f64::from(super::exp(x)) / f64::from(x).exp() - 1.0).abs() < 3e-6, "{x}");
        }
    }
}
