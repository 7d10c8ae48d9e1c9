//! A board under a variant's rules or under none, and the moves on it that fit a pattern.

use super::borrowed;
use super::cost::move_cost;
use super::letters::{Letters, Spelling};
use super::pattern::{Action, Effect, Notation, Pattern, Promotion, View, Zone};
use super::unchecked;
use super::weights::Points;
use crate::chess::{Geometry, Move, Piece, Position, Role, Setup, Variant, VariantRef};

pub const PASS: &str = "--";
pub const BUGHOUSE: &str = "bughouse";

#[derive(Clone, Debug)]
pub enum Board {
    Ruled(Position),
    /// Men go wherever the text sends them.
    Free(Setup),
    /// The same, and a short move is made by the man who could make it in orthodox chess.
    Borrowed(Setup),
}

impl Board {
    pub fn setup(&self) -> &Setup {
        match self {
            Self::Ruled(position) => position.setup(),
            Self::Free(setup) | Self::Borrowed(setup) => setup,
        }
    }

    pub fn variant(&self) -> Option<&Variant> {
        self.variant_ref().map(|variant| &**variant)
    }

    pub fn variant_ref(&self) -> Option<&VariantRef> {
        match self {
            Self::Ruled(position) => Some(position.variant()),
            Self::Free(_) | Self::Borrowed(_) => None,
        }
    }

    pub fn is_check(&self) -> bool {
        matches!(self, Self::Ruled(position) if position.is_check())
    }

    pub fn is_over(&self) -> bool {
        matches!(self, Self::Ruled(position) if position.is_checkmate())
    }

    pub fn pass(&mut self) {
        match self {
            Self::Ruled(position) => position.pass(),
            Self::Free(setup) | Self::Borrowed(setup) => setup.turn = !setup.turn,
        }
    }

    pub fn receive(&mut self, piece: Piece) {
        if let Self::Ruled(position) = self {
            position.give(piece);
        }
    }

    /// Sets the number of the move to be played.
    pub fn renumber(&mut self, number: u16) {
        let mut setup = self.setup().clone();
        setup.fullmoves = number;
        match self {
            Self::Ruled(position) => {
                *position = Position::new(position.variant(), &setup).unwrap_or(position.clone())
            }
            Self::Free(free) | Self::Borrowed(free) => *free = setup,
        }
    }

    /// Plays a move that `fits` gave, or passes.
    pub fn play(&mut self, played: Option<&Move>) {
        let Some(played) = played else { return self.pass() };
        self.borrow_for(played);
        match self {
            Self::Ruled(position) => position.play(played),
            Self::Free(setup) | Self::Borrowed(setup) => unchecked::play(setup, played),
        }
    }

    /// Plays as `play` does, and names the move. With no rules, the name gives both squares.
    pub fn play_san(&mut self, played: Option<&Move>) -> String {
        match (played, &mut *self) {
            (Some(played), Self::Ruled(position)) => {
                if played.from.is_none() {
                    lend(position, played.role);
                }
                position.play_san(played)
            }
            (played, _) => {
                self.play(played);
                played.map_or_else(|| PASS.to_owned(), unchecked::name)
            }
        }
    }

    /// The move that `play_san` gave this name.
    pub fn parse_san(&self, san: &str) -> Option<Move> {
        match self {
            Self::Ruled(position) => position.parse_san(san).ok().or_else(|| {
                let mut position = position.clone();
                lend(&mut position, Role::parse(san.split_once('@')?.0).unwrap_or(Role::PAWN));
                position.parse_san(san).ok()
            }),
            Self::Free(setup) | Self::Borrowed(setup) => unchecked::parse_name(setup, san),
        }
    }

    fn borrow_for(&mut self, played: &Move) {
        if let (Self::Ruled(position), None) = (self, played.from) {
            lend(position, played.role);
        }
    }

    /// The moves that the pattern could mean.
    pub fn fits(&self, pattern: &Pattern, spelling: Spelling) -> Vec<(Move, Points)> {
        let Some(pattern) = self.translate(pattern, spelling) else { return Vec::new() };
        let fits = self.fits_exactly(&pattern);
        if !fits.is_empty() {
            return fits;
        }
        let namesakes = self.namesakes(pattern.piece).map(|role| Pattern { piece: Some(role), ..pattern });
        namesakes.flat_map(|pattern| self.fits_exactly(&pattern)).collect()
    }

    /// In the large shogis, a promoted man may go by the name of the piece that it has become.
    fn namesakes(&self, role: Option<Role>) -> impl Iterator<Item = Role> {
        let variant = self.variant().filter(|_| self.setup().size().files > 9);
        let named = variant.zip(role).and_then(|(variant, role)| variant.man(role));
        let men = variant.into_iter().flat_map(Variant::men);
        men.filter(move |man| man.role.is_promoted() && named.is_some_and(|named| named.piece == man.piece))
            .map(|man| man.role)
    }

    fn fits_exactly(&self, pattern: &Pattern) -> Vec<(Move, Points)> {
        let setup = self.setup();
        let view = View { notation: pattern.notation, shape: setup.shape(), mover: setup.turn };
        let moves = match self {
            Self::Ruled(position) => candidates(position, pattern, view),
            Self::Free(setup) => unchecked::sole_move(setup, pattern, view).into_iter().collect(),
            Self::Borrowed(setup) => borrowed::moves(setup, pattern, view),
        };
        let after = |played: &Move| {
            let mut board = self.clone();
            board.play(Some(played));
            board
        };
        let has_effect = |played: &Move| match pattern.effect {
            None => true,
            Some(Effect::Check) => after(played).is_check(),
            Some(Effect::Mate) => after(played).is_over(),
            Some(Effect::Parry) => self.is_check(),
            Some(Effect::Leaves(zone, color)) => {
                let man = view.only_square(zone).and_then(|square| after(played).setup().piece_at(square));
                man.is_some_and(|man| man.color == color)
            }
        };
        moves
            .into_iter()
            .filter(has_effect)
            .filter_map(|played| Some((played, move_cost(&played, pattern, view)?)))
            .collect()
    }

    /// In Alice chess, `e4/B` and `Nf3(A)` say on which board the man lands.
    fn names_a_board(&self, letter: Role, pattern: &Pattern) -> bool {
        self.setup().shape().geometry() == Geometry::Twin
            && (letter == Role::letter(b'A') || letter == Role::BISHOP && !pattern.could_promote())
    }

    /// The pattern with the typed letters replaced by roles.
    fn translate(&self, pattern: &Pattern, spelling: Spelling) -> Option<Pattern> {
        let spelling = if pattern.notation == Notation::Algebraic { spelling } else { Letters::Own.into() };
        let zone = |zone: Zone| if spelling.ranks_from_zero { zone.counted_from_zero() } else { zone };
        let role = |typed| spelling.letters.role(typed, self.variant());
        let piece = match pattern.piece {
            Some(typed) => Some(role(typed)?),
            None if pattern.from.is_square() || pattern.notation == Notation::Shared => None,
            None => Some(Role::PAWN),
        };
        let promotion = match pattern.promotion {
            Promotion::To(typed) if self.names_a_board(typed, pattern) => Promotion::Unsaid,
            Promotion::To(typed) => Promotion::To(role(typed).unwrap_or(typed)),
            other => other,
        };
        Some(Pattern { piece, promotion, from: zone(pattern.from), to: zone(pattern.to), ..*pattern })
    }
}

/// A bughouse score may show one board alone, so a man dropped from an empty hand came from the partner.
fn lend(position: &mut Position, role: Role) {
    let color = position.turn();
    if position.variant().name == BUGHOUSE && position.setup().hand(color).all(|(held, _)| held != role) {
        position.give(Piece { color, role });
    }
}

/// Few legal moves, among which are all that fit.
fn candidates(position: &Position, pattern: &Pattern, view: View) -> Vec<Move> {
    match (pattern.action, pattern.piece) {
        (Action::Castle { .. }, ..) => position.castling_moves(),
        (Action::Drop, Some(role)) => {
            let mut position = position.clone();
            lend(&mut position, role);
            view.only_square(pattern.to).map(|to| position.moves_to(to, Some(role))).unwrap_or_default()
        }
        _ if pattern.from.is_square() => {
            view.squares(pattern.from).flat_map(|from| position.moves_from(from)).collect()
        }
        _ if view.shape.is_plain()
            && let Some(to) = view.only_square(pattern.to) =>
        {
            position.moves_to(to, pattern.piece)
        }
        _ if pattern.to.area() <= 2 => {
            view.squares(pattern.to).flat_map(|to| position.moves_to(to, pattern.piece)).collect()
        }
        (_, Some(role)) => position.moves_of(role),
        _ => Vec::new(),
    }
}
