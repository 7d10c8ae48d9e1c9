//! What a typed move says about the move that was played. Every notation is read into this one form.

use crate::chess::{Color, Role, Shape, Size, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Algebraic,
    Numerals,
    Descriptive,
    Shogi,
    Xiangqi,
    /// Castling and passing, which look the same everywhere.
    Shared,
}

/// Some files crossed with some ranks, a bit for each, as the notation counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone {
    pub files: u16,
    pub ranks: u16,
}

impl Zone {
    pub const ANYWHERE: Self = Self { files: u16::MAX, ranks: u16::MAX };

    pub fn file(file: u8) -> Self {
        Self { files: 1 << (file % Size::MAX), ..Self::ANYWHERE }
    }

    pub fn rank(rank: u8) -> Self {
        Self { ranks: 1 << (rank % Size::MAX), ..Self::ANYWHERE }
    }

    pub fn square(file: u8, rank: u8) -> Self {
        Self::file(file).and(Self::rank(rank))
    }

    /// A rank as algebraic notation numbers it. Rank 0 is kept as rank 16, until `counted_from_zero`.
    pub fn numbered_rank(number: u8) -> Self {
        Self::rank(number + Size::MAX - 1)
    }

    pub fn counted_from_zero(self) -> Self {
        Self { ranks: self.ranks.rotate_left(1), ..self }
    }

    pub fn and(self, other: Self) -> Self {
        Self { files: self.files & other.files, ranks: self.ranks & other.ranks }
    }

    pub fn is_square(self) -> bool {
        self.files.is_power_of_two() && self.ranks.is_power_of_two()
    }

    pub fn area(self) -> u32 {
        self.files.count_ones() * self.ranks.count_ones()
    }
}

/// Omega Chess's corners, `w1` to `w4`, are kept as the last file.
pub const CORNER_FILE: u8 = Size::MAX - 1;

/// A notation as one side reads it on one board.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub notation: Notation,
    pub shape: &'a Shape,
    pub mover: Color,
}

impl View<'_> {
    /// Turns a file and rank of the board into this notation's own, counted from 0, and back again.
    fn orient(self, file: u8, rank: u8) -> Option<(u8, u8)> {
        let size = self.shape.size();
        let (from_right, from_top) = (size.files.checked_sub(file + 1), size.ranks.checked_sub(rank + 1));
        Some(match (self.notation, self.mover) {
            (Notation::Algebraic | Notation::Numerals | Notation::Shared, _) => (file, rank),
            (Notation::Descriptive, Color::White) => (file, rank),
            (Notation::Descriptive | Notation::Xiangqi, Color::Black) => (file, from_top?),
            (Notation::Xiangqi, Color::White) => (from_right?, rank),
            (Notation::Shogi, _) => (from_right?, from_top?),
        })
    }

    /// The file and rank that players name a cell by.
    fn named(self, square: Square) -> (u8, u8) {
        if self.shape.is_plain() {
            return (square.file(), square.rank());
        }
        let name = self.shape.cell_name(square);
        let file = (0..).zip('a'..='p').find(|(_, letter)| *letter == name.file);
        (file.map_or(CORNER_FILE, |(file, _)| file), (name.rank + Size::MAX - 1) % Size::MAX)
    }

    pub fn contains(self, zone: Zone, square: Square) -> bool {
        let (file, rank) = self.named(square);
        self.orient(file, rank).is_some_and(|(file, rank)| zone.files >> file & zone.ranks >> rank & 1 == 1)
    }

    pub fn squares(self, zone: Zone) -> impl Iterator<Item = Square> {
        let is_plain = self.shape.is_plain();
        let in_grid = bits(if is_plain { zone.files } else { 0 }).flat_map(move |file| {
            let squares = bits(zone.ranks).filter_map(move |rank| self.orient(file, rank));
            squares
                .filter_map(|(file, rank)| Square::new(file, rank))
                .filter(move |&square| self.shape.contains(square))
        });
        let by_name = (!is_plain).then(|| self.shape.cells().filter(move |&cell| self.contains(zone, cell)));
        in_grid.chain(by_name.into_iter().flatten())
    }

    pub fn only_square(self, zone: Zone) -> Option<Square> {
        zone.is_square().then(|| self.squares(zone).next())?
    }
}

fn bits(mut set: u16) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = u8::try_from(set.trailing_zeros()).ok().filter(|_| set != 0)?;
        set &= set - 1;
        Some(lowest)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A move on the board, which may take something whether or not it says so.
    Move,
    /// A move on the board that takes nothing.
    Quiet,
    Capture,
    Drop,
    /// `N*e5` is a capture to some authors and a drop to others.
    CaptureOrDrop,
    /// `Castles` need not say which way.
    Castle {
        short: Option<bool>,
    },
    Pass,
}

/// Which of two like men is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    Kings,
    Queens,
    Front,
    Rear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promotion {
    Unsaid,
    /// Shogi's `+`.
    Promotes,
    /// These letters, which in Seirawan chess may name the piece that is gated.
    To(Role),
}

/// All that "B checks", "Q mates" and "Kt interposes" say of where the man goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Check,
    Mate,
    Parry,
    /// A fairy condition leaves a man of this colour there: `[+bQd8]`, `=w`.
    Leaves(Zone, Color),
}

/// A xiangqi move's progress up the board, as the mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advance {
    Forward,
    Back,
    By(i8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub notation: Notation,
    pub action: Action,
    /// The letters as typed. With none, it is a pawn, or whatever stands on a named square.
    pub piece: Option<Role>,
    pub which: Option<Which>,
    pub from: Zone,
    pub to: Zone,
    /// Where a lion captures on its way, or where a piece is gated.
    pub via: Option<Zone>,
    pub victim: Option<Role>,
    pub which_victim: Option<Which>,
    pub promotion: Promotion,
    pub advance: Option<Advance>,
    pub effect: Option<Effect>,
    /// Whether the text could as well be a word or a number (`de`, `5254`), so that it is a move only
    /// among other moves.
    pub faint: bool,
}

impl Pattern {
    pub fn new(notation: Notation) -> Self {
        Self {
            notation,
            action: Action::Move,
            piece: None,
            which: None,
            from: Zone::ANYWHERE,
            to: Zone::ANYWHERE,
            via: None,
            victim: None,
            which_victim: None,
            promotion: Promotion::Unsaid,
            advance: None,
            effect: None,
            faint: false,
        }
    }

    /// Whether it may be a pawn's move to the far end of an orthodox board, or beyond.
    pub fn could_promote(&self) -> bool {
        const INNER_RANKS: u16 = 0x7e;
        self.piece.is_none_or(|role| role == Role::PAWN) && self.to.ranks & !INNER_RANKS != 0
    }

    pub fn names_both_squares(&self) -> bool {
        self.from.is_square() && self.to.is_square()
    }
}
