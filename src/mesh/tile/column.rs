//! Bit-packed columns: lists of numbers that each take only as many bits as the largest needs. Memory and the file hold
//! the same bytes.

/// This many bytes must follow the last column of a buffer, since each number is read with one 8-byte load.
pub(crate) const PADDING: usize = 8;
/// The bits that one 8-byte load is sure to hold, wherever in a byte the number starts.
const MAX_BITS: u8 = 57;

/// Appends a column: a byte for the bits of each number, the count as a LEB128 varint, and the numbers, low bits first.
pub(crate) fn append_column(out: &mut Vec<u8>, numbers: impl Iterator<Item = u64> + Clone) -> Layout {
    let (mut count, all) = numbers.clone().fold((0_u32, 1), |(count, all), number| (count + 1, all | number));
    let bits = all.ilog2() + 1;
    out.push(bits as u8);
    while count >= 0x80 {
        out.push(count as u8 | 0x80);
        count >>= 7;
    }
    out.push(count as u8);
    let layout = Layout { start: out.len() as u32, bits: bits as u8 };
    let (mut pending, mut filled) = (0_u64, 0);
    for number in numbers {
        (pending, filled) = (pending | number << filled, filled + bits);
        out.extend_from_slice(&pending.to_le_bytes()[..filled as usize / 8]);
        (pending, filled) = (pending.unbounded_shr(filled & !7), filled % 8);
    }
    out.extend((filled > 0).then_some(pending as u8));
    layout
}

/// A column in a padded buffer of its own.
pub(crate) fn standalone_column(numbers: impl Iterator<Item = u64> + Clone) -> (Layout, Box<[u8]>) {
    let mut buffer = Vec::new();
    let layout = append_column(&mut buffer, numbers);
    buffer.extend([0; PADDING]);
    (layout, buffer.into())
}

/// Where a column's numbers start in its buffer, and how many bits each takes.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed)]
pub(crate) struct Layout {
    start: u32,
    bits: u8,
}

impl Layout {
    #[inline(always)]
    pub fn get(self, buffer: &[u8], index: usize) -> u64 {
        let [number] = self.consecutive(buffer, index);
        number
    }

    /// `N` consecutive numbers, read with one load. Together they must have no more than [`MAX_BITS`].
    #[inline(always)]
    pub fn consecutive<const N: usize>(self, buffer: &[u8], first: usize) -> [u64; N] {
        let (bits, bit) = (usize::from(self.bits), first * usize::from(self.bits));
        let (mut word, start) = ([0; 8], self.start as usize + bit / 8);
        word.copy_from_slice(&buffer[start..start + 8]);
        std::array::from_fn(|index| u64::from_le_bytes(word) >> (bit % 8) >> (index * bits) & ((1 << bits) - 1))
    }
}

/// A view of one column in a padded buffer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Column<'a> {
    buffer: &'a [u8],
    pub layout: Layout,
    pub count: usize,
}

impl Column<'_> {
    #[inline(always)]
    pub fn get(self, index: usize) -> Option<u64> {
        (index < self.count).then(|| self.layout.get(self.buffer, index))
    }

    #[inline(always)]
    pub fn consecutive<const N: usize>(self, first: usize) -> [u64; N] {
        self.layout.consecutive(self.buffer, first)
    }

    #[inline(always)]
    pub fn iter(self) -> impl ExactSizeIterator<Item = u64> + Clone {
        (0..self.count).map(move |index| self.layout.get(self.buffer, index))
    }
}

/// Reads one column after another from a buffer that ends with its padding.
pub(crate) struct Columns<'a> {
    pub buffer: &'a [u8],
    pub position: usize,
}

impl<'a> Columns<'a> {
    /// Reads the next column. Fails if it is cut short, or if its numbers have more than `max_bits`.
    pub fn take(&mut self, max_bits: u8) -> Result<Column<'a>, &'static str> {
        const SHORT: &str = "it is shorter than its counts say";
        debug_assert!(max_bits <= MAX_BITS);
        let rest = self.buffer.get(self.position..self.buffer.len().saturating_sub(PADDING)).ok_or(SHORT)?;
        let (&bits, rest) = rest.split_first().ok_or(SHORT)?;
        if !(1..=max_bits).contains(&bits) {
            return Err("a column's numbers are too wide or have no bits");
        }
        let groups = 1 + rest.iter().take(4).position(|&group| group < 0x80).ok_or(SHORT)?;
        let count = rest[..groups].iter().rfold(0, |count, group| count << 7 | usize::from(group & 0x7F));
        let size =
            count.checked_mul(bits.into()).map(|bits| bits.div_ceil(8)).filter(|size| groups + size <= rest.len());
        let start = self.position + 1 + groups;
        self.position = start + size.ok_or(SHORT)?;
        Ok(Column { buffer: self.buffer, layout: Layout { start: start as u32, bits }, count })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_width_come_back_and_a_column_cut_short_is_refused() {
        for (bits, count) in (1..=MAX_BITS).zip([0, 1, 7, 127, 128, 300].into_iter().cycle()) {
            let numbers = (1..=count).map(|index: u64| index.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - bits));
            let mut buffer = Vec::new();
            append_column(&mut buffer, numbers.clone());
            buffer.extend([0xFF; PADDING]);
            let mut columns = Columns { buffer: &buffer, position: 0 };
            assert!(columns.take(bits).unwrap().iter().eq(numbers), "{bits} bits");
            assert_eq!(columns.position + PADDING, buffer.len());
            assert!(Columns { buffer: &buffer[..buffer.len() - 1], position: 0 }.take(bits).is_err());
        }
    }
}
