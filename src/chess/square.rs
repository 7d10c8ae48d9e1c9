//! Squares, board sizes and sets of squares.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A square of a board up to 16x16. `a1` is file 0, rank 0, at White's left hand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    pub fn new(file: impl TryInto<u8>, rank: impl TryInto<u8>) -> Option<Self> {
        let (file, rank) = (file.try_into().ok()?, rank.try_into().ok()?);
        (file < Size::MAX && rank < Size::MAX).then(|| Self::at(file, rank))
    }

    /// For coordinates that are known to be below 16.
    pub(super) const fn at(file: u8, rank: u8) -> Self {
        Self((rank & 15) << 4 | file & 15)
    }

    /// `e4`, `p16`.
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_prefix(text).and_then(|(square, rest)| rest.is_empty().then_some(square))
    }

    /// The square at the start of the text, and what follows it.
    pub fn parse_prefix(text: &str) -> Option<(Self, &str)> {
        let (file, rank, length) = match *text.as_bytes() {
            [file @ b'a'..=b'p', b'1', units @ b'0'..=b'6', ..] => (file, 9 + (units - b'0'), 3),
            [file @ b'a'..=b'p', rank @ b'1'..=b'9', ..] => (file, rank - b'1', 2),
            _ => return None,
        };
        Some((Self::at(file - b'a', rank), &text[length..]))
    }

    pub const fn file(self) -> u8 {
        self.0 & 15
    }

    pub const fn rank(self) -> u8 {
        self.0 >> 4
    }

    pub fn file_letter(self) -> char {
        char::from(b'a' + self.file())
    }

    /// The square so many files to the right and ranks up, if the board has it.
    #[inline]
    pub fn offset(self, files: i8, ranks: i8, size: Size) -> Option<Self> {
        let (file, rank) = (self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks));
        (file < size.files && rank < size.ranks).then(|| Self::at(file, rank))
    }

    /// The files and ranks from here to `other`.
    #[inline]
    pub fn delta(self, other: Self) -> (i8, i8) {
        let between = |from: u8, to: u8| to.wrapping_sub(from).cast_signed();
        (between(self.file(), other.file()), between(self.rank(), other.rank()))
    }

    /// The number of king steps to `other`.
    pub fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// Below 256.
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank() + 1)
    }
}

as_text!(Square, "a square");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    pub files: u8,
    pub ranks: u8,
}

impl Size {
    /// The most files or ranks that a board can have.
    pub const MAX: u8 = 16;
    pub const ORTHODOX: Self = Self { files: 8, ranks: 8 };

    /// `None` unless both are from 1 to 16.
    pub fn new(files: impl TryInto<u8>, ranks: impl TryInto<u8>) -> Option<Self> {
        let size = Self { files: files.try_into().ok()?, ranks: ranks.try_into().ok()? };
        (size == size.clamped()).then_some(size)
    }

    pub(super) fn clamped(self) -> Self {
        Self { files: self.files.clamp(1, Self::MAX), ranks: self.ranks.clamp(1, Self::MAX) }
    }

    pub fn contains(self, square: Square) -> bool {
        square.file() < self.files && square.rank() < self.ranks
    }

    pub fn area(self) -> u16 {
        u16::from(self.files) * u16::from(self.ranks)
    }

    /// a1, b1 and so on, rank by rank.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let Self { files, ranks } = self.clamped();
        (0..ranks).flat_map(move |rank| (0..files).map(move |file| Square::at(file, rank)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.files, self.ranks)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SquareSet([u64; 4]);

impl SquareSet {
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.0[square.index() >> 6] >> (square.0 & 63) & 1 != 0
    }

    /// Whether the square is new to the set.
    #[inline]
    pub fn insert(&mut self, square: Square) -> bool {
        let new = !self.contains(square);
        self.0[square.index() >> 6] |= 1 << (square.0 & 63);
        new
    }

    #[inline]
    pub fn remove(&mut self, square: Square) {
        self.0[square.index() >> 6] &= !(1 << (square.0 & 63));
    }

    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; 4]
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Square> + '_ {
        let (mut word, mut bits) = (0_u8, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(usize::from(word))?;
            }
            let bit = bits.trailing_zeros().to_le_bytes()[0];
            bits &= bits - 1;
            Some(Square(word << 6 | bit))
        })
    }

    /// As `iter`, in the other order.
    #[inline]
    pub fn downwards(&self) -> impl Iterator<Item = Square> + '_ {
        let (mut word, mut bits) = (3_u8, self.0[3]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word = word.checked_sub(1)?;
                bits = self.0[usize::from(word)];
            }
            let bit = bits.ilog2().to_le_bytes()[0];
            bits ^= 1 << bit;
            Some(Square(word << 6 | bit))
        })
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::default();
        for square in squares {
            set.insert(square);
        }
        set
    }
}
