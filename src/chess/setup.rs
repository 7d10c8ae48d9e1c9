//! A position with no rules: what a FEN or a diagram says.

use std::borrow::Cow;
use std::num::NonZeroU8;

use arrayvec::ArrayVec;

use super::square::SquareSet;
use super::{Color, Geometry, Piece, Role, Shape, Size, Square};

/// A man in one byte: its colour, and its role's place in the setup's list of roles. Ids can be
/// long, and this keeps a position quick to copy and lets rules be looked up by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Occupant(NonZeroU8);

impl Occupant {
    pub const MAX_KINDS: usize = 127;

    pub fn new(kind: usize, color: Color) -> Option<Self> {
        let code = u8::try_from((kind + 1) << 1 | color.index()).ok()?;
        NonZeroU8::new(code).map(Self)
    }

    #[inline]
    pub fn kind(self) -> usize {
        usize::from(self.0.get() >> 1) - 1
    }

    /// One of 64, which it shares with another only where there are over thirty kinds.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << (self.0.get() % 64)
    }

    #[inline]
    pub fn color(self) -> Color {
        if self.0.get() & 1 == 0 { Color::White } else { Color::Black }
    }
}

/// One side's part of a FEN's castling field, as written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rights {
    /// `K`: with the outermost rook towards the last file.
    pub kingside: bool,
    /// `Q`: with the outermost rook towards the a-file.
    pub queenside: bool,
    /// File letters, a bit each: a Chess960 rook, or a square where a piece may be gated.
    pub files: u16,
}

impl Rights {
    pub const BOTH: Self = Self { kingside: true, queenside: true, files: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("{0} is not on the board")]
    OffBoard(Square),
    #[error("there is no piece on {0}")]
    Empty(Square),
    #[error("there are too many different pieces")]
    TooManyKinds,
    #[error("there are more than 255 pieces in hand")]
    HandsFull,
}

/// Displays, serialises and parses as a FEN. Two setups are equal if their FENs are.
#[derive(Clone)]
pub struct Setup {
    pub(super) shape: Shape,
    roles: Cow<'static, [Role]>,
    cells: [Option<Occupant>; 256],
    occupied: [SquareSet; 2],
    /// `~` in a FEN: men that were pawns, and are pawns again once captured.
    pub(super) former_pawns: SquareSet,
    hands: ArrayVec<(Occupant, u8), 24>,
    /// Whether the FEN shows hands even when they are empty.
    pub has_hands: bool,
    pub turn: Color,
    /// By `Color::index`.
    pub rights: [Rights; 2],
    /// The squares that pawns have just passed over and, after a slanting step, the pawn's own.
    pub(super) en_passant: SquareSet,
    /// By `Color::index`, the checks that a side must still give to win, where they are counted.
    pub(super) checks_left: Option<[u8; 2]>,
    pub halfmoves: u16,
    pub fullmoves: u16,
    /// The moves already made in this turn, where a turn has several.
    pub moves_made: u8,
    /// Where a lion has just been taken by another kind of piece, which in chu shogi bars a reply in kind.
    pub(super) lion_taken: Option<Square>,
}

impl Setup {
    /// An empty board with White to move.
    pub fn new(size: Size) -> Self {
        Self::on(size.into())
    }

    /// An empty board of any shape, with White to move.
    pub fn on(shape: Shape) -> Self {
        Self {
            shape,
            roles: Cow::Borrowed(&[]),
            cells: [None; 256],
            occupied: Default::default(),
            former_pawns: SquareSet::default(),
            hands: ArrayVec::new(),
            has_hands: false,
            turn: Color::White,
            rights: Default::default(),
            en_passant: SquareSet::default(),
            checks_left: None,
            halfmoves: 0,
            fullmoves: 1,
            moves_made: 0,
            lion_taken: None,
        }
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.shape.size()
    }

    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The same men on the same squares of another board, less those whose squares it lacks.
    pub fn reshaped(&self, shape: Shape) -> Self {
        let mut copy = Self { shape, ..self.clone() };
        for (square, _) in self.pieces().filter(|&(square, _)| !shape.contains(square)) {
            copy.lift(square);
        }
        copy
    }

    /// A plain board does not say how its cells adjoin, so it may be a cylinder, or the first of twin boards.
    pub(super) fn adapted_to(&self, shape: &Shape) -> Cow<'_, Self> {
        let one_board = Size { files: shape.board_files(), ..shape.size() };
        let is_adaptable = self.shape.is_plain()
            && matches!(shape.geometry(), Geometry::Cylinder | Geometry::Twin)
            && [one_board, shape.size()].contains(&self.size());
        if is_adaptable { Cow::Owned(self.reshaped(*shape)) } else { Cow::Borrowed(self) }
    }

    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.cell(square).map(|cell| self.piece(cell))
    }

    /// White's men and then Black's, each from a1 up.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        Color::BOTH
            .into_iter()
            .flat_map(|color| self.men(color))
            .map(|(square, cell)| (square, self.piece(cell)))
    }

    /// The number of men that a side has on the board.
    pub fn count(&self, color: Color) -> u32 {
        self.occupied[color.index()].len()
    }

    /// Puts a piece on a square, in place of any that stood there.
    pub fn put(&mut self, square: Square, piece: Piece) -> Result<(), SetupError> {
        if !self.shape.contains(square) {
            return Err(SetupError::OffBoard(square));
        }
        let cell = self.intern(piece)?;
        self.lift(square);
        self.place(square, cell);
        Ok(())
    }

    pub fn take(&mut self, square: Square) -> Option<Piece> {
        self.lift(square).map(|cell| self.piece(cell))
    }

    /// Each role that a side holds, and how many.
    pub fn hand(&self, color: Color) -> impl Iterator<Item = (Role, u8)> + '_ {
        self.held(color).map(|(cell, count)| (self.role(cell), count))
    }

    pub fn add_to_hand(&mut self, piece: Piece, count: u8) -> Result<(), SetupError> {
        if self.hands.iter().try_fold(count, |total, &(_, held)| total.checked_add(held)).is_none() {
            return Err(SetupError::HandsFull);
        }
        let cell = self.intern(piece)?;
        self.has_hands = true;
        if count == 0 || self.hold(cell, count) { Ok(()) } else { Err(SetupError::TooManyKinds) }
    }

    /// Moves a man with no regard for rules, gives the turn to the other side, and returns what
    /// stood on the target.
    pub fn move_unchecked(
        &mut self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Option<Piece>, SetupError> {
        let Piece { color, role } = self.piece_at(from).ok_or(SetupError::Empty(from))?;
        let captured = self.piece_at(to).filter(|_| from != to);
        self.put(to, promotion.unwrap_or(role).of(color))?;
        if from != to {
            self.lift(from);
        }
        (self.rights, self.en_passant, self.halfmoves) = Default::default();
        self.fullmoves = self.fullmoves.saturating_add(color.pick(0, 1));
        self.turn = !color;
        Ok(captured)
    }

    /// The same men at the start of this side's turn, with no memory of the last move.
    pub fn with_turn(&self, turn: Color) -> Self {
        Self { turn, en_passant: SquareSet::default(), moves_made: 0, lion_taken: None, ..self.clone() }
    }

    /// The same setup with each piece, on the board or in hand, replaced.
    pub fn map_pieces(&self, mut replace: impl FnMut(Piece) -> Piece) -> Self {
        self.rebuilt(Cow::default(), |square| square, &mut replace)
    }

    /// A copy whose list of roles starts with `roles`, with the men moved and replaced.
    pub(super) fn rebuilt(
        &self,
        roles: Cow<'static, [Role]>,
        shift: impl Fn(Square) -> Square,
        mut replace: impl FnMut(Piece) -> Piece,
    ) -> Self {
        let mut copy = Self {
            roles,
            cells: [None; 256],
            occupied: Default::default(),
            former_pawns: self.former_pawns.iter().map(&shift).collect(),
            hands: ArrayVec::new(),
            ..*self
        };
        for (square, piece) in self.pieces() {
            if let Ok(cell) = copy.intern(replace(piece)) {
                copy.place(shift(square), cell);
            }
        }
        for &(cell, count) in &self.hands {
            if let Ok(cell) = copy.intern(replace(self.piece(cell))) {
                copy.hold(cell, count);
            }
        }
        copy
    }

    /// Each role on the board or in hand, once.
    pub fn roles(&self) -> Vec<Role> {
        let mut present = [false; Occupant::MAX_KINDS];
        for color in Color::BOTH {
            self.men(color).for_each(|(_, cell)| present[cell.kind()] = true);
            self.held(color).for_each(|(cell, _)| present[cell.kind()] = true);
        }
        self.roles.iter().zip(present).filter_map(|(&role, present)| present.then_some(role)).collect()
    }

    pub fn hands_are_empty(&self) -> bool {
        self.hands.is_empty()
    }

    fn intern(&mut self, piece: Piece) -> Result<Occupant, SetupError> {
        let kind = self.roles.iter().position(|&role| role == piece.role).unwrap_or(self.roles.len());
        let cell = Occupant::new(kind, piece.color).ok_or(SetupError::TooManyKinds)?;
        if kind == self.roles.len() {
            self.roles.to_mut().push(piece.role);
        }
        Ok(cell)
    }

    #[inline]
    pub(super) fn cell(&self, square: Square) -> Option<Occupant> {
        self.cells[square.index()]
    }

    #[inline]
    pub(super) fn role(&self, cell: Occupant) -> Role {
        self.roles[cell.kind()]
    }

    #[inline]
    pub(super) fn piece(&self, cell: Occupant) -> Piece {
        self.role(cell).of(cell.color())
    }

    #[inline]
    pub(super) fn men(&self, color: Color) -> impl Iterator<Item = (Square, Occupant)> + '_ {
        self.occupied[color.index()].iter().filter_map(|square| Some((square, self.cell(square)?)))
    }

    /// The first such man of a side, from its own end of the board, where a king is soonest found.
    #[inline]
    pub(super) fn find_from_home(
        &self,
        color: Color,
        is_wanted: impl Fn(Occupant) -> bool,
    ) -> Option<Square> {
        let (men, is_there) =
            (&self.occupied[color.index()], |&square: &Square| self.cell(square).is_some_and(&is_wanted));
        match color {
            Color::White => men.iter().find(is_there),
            Color::Black => men.downwards().find(is_there),
        }
    }

    /// Onto an empty square.
    #[inline]
    pub(super) fn place(&mut self, square: Square, cell: Occupant) {
        self.cells[square.index()] = Some(cell);
        self.occupied[cell.color().index()].insert(square);
    }

    #[inline]
    pub(super) fn lift(&mut self, square: Square) -> Option<Occupant> {
        let cell = self.cells[square.index()].take()?;
        self.occupied[cell.color().index()].remove(square);
        self.former_pawns.remove(square);
        Some(cell)
    }

    pub(super) fn held(&self, color: Color) -> impl Iterator<Item = (Occupant, u8)> + '_ {
        self.hands.iter().copied().filter(move |(cell, _)| cell.color() == color)
    }

    /// False if the hands have no room for another kind.
    pub(super) fn hold(&mut self, cell: Occupant, count: u8) -> bool {
        match self.hands.iter_mut().find(|(held, _)| *held == cell) {
            Some((_, held)) => *held = held.saturating_add(count),
            None => return self.hands.try_push((cell, count)).is_ok(),
        }
        true
    }

    pub(super) fn release(&mut self, cell: Occupant) {
        self.hands.retain(|(held, count)| {
            *count -= u8::from(*held == cell);
            *count > 0
        });
    }
}

impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        self.fen() == other.fen()
    }
}

impl Eq for Setup {}
