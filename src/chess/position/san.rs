//! Standard algebraic notation, in each variant's own letters.
//!
//! Beyond orthodox SAN: `P@e4` is a drop, `Nf3/H` and `O-O/Eh1` gate a piece, and `LNxe5-e6` is a lion's
//! double move. `O-Oi1` says where the king lands if it has a choice. Cells go by their players' names.
//! Shogi and xiangqi name their pawns. In shogi, `+` promotes and check is not marked.
//!
//! Liberties taken in reading: long forms (`Ng1-f3`, `e7e8q`), zeros in castling, `*` for a drop,
//! a promotion with or without `=`, and an `x`, `+`, `#`, `!` or `?` that is missing or idle.

use std::fmt::Write;

use super::{MoveFilter, Position};
use crate::chess::cell_name::CellName;
use crate::chess::rules::Rule;
use crate::chess::{Family, Move, Role, Shape, Special, Square};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SanError {
    #[error("that is not a move in algebraic notation")]
    Malformed,
    #[error("that move is not legal here")]
    Illegal,
    #[error("that could be more than one move")]
    Ambiguous,
}

/// What a written move says, before it meets a position.
#[derive(Clone, Copy, Default)]
struct Written {
    role: Option<Role>,
    /// Whether it is short.
    castling: Option<bool>,
    drop: bool,
    file: Option<char>,
    rank: Option<u8>,
    via: Option<CellName>,
    to: Option<CellName>,
    promotion: Option<Role>,
    /// Shogi's `+`.
    turns_over: bool,
    gate: Option<(Role, Option<CellName>)>,
}

impl Written {
    fn parse(text: &str, family: Family) -> Option<Self> {
        let mut written = Self::default();
        let mut text = text.trim_end_matches(['!', '?', '#']);
        written.turns_over = family == Family::Shogi && text.ends_with('+');
        text = text.trim_end_matches(['+', '=']);
        if let Some((before, gate)) = text.split_once('/') {
            let (role, square) = split_role(gate);
            written.gate =
                Some((role?, if square.is_empty() { None } else { Some(CellName::parse(square)?) }));
            text = before;
        }
        let (word, to) = split_last_square(text).map_or((text, None), |(word, to)| (word, Some(to)));
        if let "O-O" | "0-0" | "O-O-O" | "0-0-0" = word {
            return Some(Self { castling: Some(word.len() == 3), to, ..written });
        }
        (written.role, text) = split_role(text);
        let (squares, promotion) = text.split_at(text.rfind(|last: char| last.is_ascii_digit())? + 1);
        if !promotion.is_empty() {
            written.promotion = Some(Role::parse(promotion.strip_prefix('=').unwrap_or(promotion))?);
        }
        let (before, to) = split_last_square(squares)?;
        written.to = Some(to);
        if let "@" | "*" = before {
            return Some(Self { drop: true, ..written });
        }
        let mut origin = before.strip_suffix(['x', '-', ':']).unwrap_or(before);
        if let Some((before, via)) = split_last_square(origin)
            && let Some(before) = before.strip_suffix('x')
        {
            (origin, written.via) = (before, Some(via));
        }
        if let [file @ b'a'..=b'w', ..] = origin.as_bytes() {
            (origin, written.file) = (&origin[1..], Some(char::from(*file)));
        }
        if !origin.is_empty() {
            written.rank = Some(origin.parse().ok()?);
        }
        Some(written)
    }

    fn describes(&self, legal: &Move, shape: &Shape) -> bool {
        let name = |square| Some(shape.cell_name(square));
        let same_gate = match (self.gate, legal.gate) {
            (Some((role, square)), Some(gate)) => {
                role == gate.0 && square.or(legal.from.and_then(name)) == name(gate.1)
            }
            (written, gate) => written.is_none() && gate.is_none(),
        };
        let same_origin = legal.from.and_then(name).is_some_and(|from| {
            self.file.is_none_or(|file| file == from.file) && self.rank.is_none_or(|rank| rank == from.rank)
        });
        let same_target = self.to == name(legal.to);
        let same_way = match (legal.special, self.castling) {
            (Special::Castle { short, .. }, Some(said)) => {
                said == short && (same_target || self.to.is_none())
            }
            (Special::Castle { rook, .. }, None) => same_origin && (same_target || self.to == name(rook)),
            _ if legal.from.is_none() => self.drop && same_target,
            _ => !self.drop && same_origin && same_target && self.via == via(legal).and_then(name),
        };
        same_gate
            && same_way
            && legal.promotion == if self.turns_over { Some(legal.role.promoted()) } else { self.promotion }
    }
}

fn split_role(text: &str) -> (Option<Role>, &str) {
    let sign = usize::from(text.starts_with('+'));
    let length = sign + text.bytes().skip(sign).take_while(u8::is_ascii_uppercase).count();
    Role::parse(&text[..length]).map_or((None, text), |role| (Some(role), &text[length..]))
}

fn split_last_square(text: &str) -> Option<(&str, CellName)> {
    let digits = text.bytes().rev().take_while(u8::is_ascii_digit).count();
    let (before, square) = text.split_at_checked(text.len().checked_sub(digits + 1)?)?;
    Some((before, CellName::parse(square)?))
}

fn via(played: &Move) -> Option<Square> {
    if let Special::Via(square) = played.special { Some(square) } else { None }
}

impl Position {
    pub fn parse_san(&self, san: &str) -> Result<Move, SanError> {
        let written = Written::parse(san, self.variant.family).ok_or(SanError::Malformed)?;
        let has_origin = written.file.is_some() && written.rank.is_some();
        let castling = MoveFilter { ordinary: false, ..MoveFilter::ALL };
        if written.castling.is_some() {
            return self.only_move(castling, &written);
        }
        let role = written.role.or((!has_origin).then_some(Role::PAWN));
        let to = written.to.and_then(|name| self.sole_cell_named(name));
        let ordinary = MoveFilter { role, from: None, to, ordinary: true, castling: false };
        // `d5` never means `exd5`, though `Nd5` may mean `Nxd5`.
        let bare = written.role.is_none() && written.file.is_none() && !san.contains(['x', ':']);
        match self.only_move(ordinary, &written) {
            Ok(found) if bare && found.capture.is_some() => Err(SanError::Illegal),
            Err(SanError::Illegal) if has_origin => self.only_move(MoveFilter { role, ..castling }, &written),
            result => result,
        }
    }

    /// Twin boards have two of each name.
    fn sole_cell_named(&self, name: CellName) -> Option<Square> {
        let shape = self.setup.shape();
        shape.square_of(name).filter(|&square| shape.twin(square) == square)
    }

    fn only_move(&self, wanted: MoveFilter, written: &Written) -> Result<Move, SanError> {
        let mut result = Err(SanError::Illegal);
        self.each_legal(wanted, &mut |legal| {
            if written.describes(&legal, self.setup.shape()) {
                result = if result == Err(SanError::Illegal) { Ok(legal) } else { Err(SanError::Ambiguous) };
            }
        });
        result
    }

    /// With `+` or `#`.
    pub fn san(&self, played: &Move) -> String {
        self.clone().play_san(played)
    }

    /// Plays the move and returns its SAN, which is quicker than doing each.
    pub fn play_san(&mut self, played: &Move) -> String {
        let mut san = String::with_capacity(8);
        // Writing to a string cannot fail.
        let _ = self.write_san(played, &mut san);
        self.play(played);
        if self.rules.has(Rule::KingCapture) {
            // Mate does not end these games, and proving it means trying hundreds of moves.
            return san;
        } else if self.is_check() {
            if self.is_checkmate() {
                san.push('#');
            } else if self.variant.family != Family::Shogi {
                san.push('+');
            }
        } else if self.rules.has(Rule::Explosions)
            && self.early_end().is_some()
            && self.king(self.turn()).is_none()
        {
            san.push('#');
        }
        san
    }

    fn write_san(&self, played: &Move, san: &mut String) -> std::fmt::Result {
        let name = |square| self.setup.shape().cell_name(square);
        match (played.special, played.from) {
            (Special::Castle { short, .. }, _) => {
                san.push_str(if short { "O-O" } else { "O-O-O" });
                if self.castles_freely() {
                    write!(san, "{}", name(played.to))?;
                }
            }
            (_, None) => write!(san, "{}@{}", played.role, name(played.to))?,
            (_, Some(from)) => {
                let unnamed = played.role == Role::PAWN && self.variant.family == Family::Chess;
                if !unnamed {
                    san.push_str(played.role.as_str());
                }
                let (file, rank) = self.disambiguation(played, from, unnamed && played.capture.is_some());
                if file {
                    san.push(name(from).file);
                }
                if rank {
                    write!(san, "{}", name(from).rank)?;
                }
                let lands_on_enemy = played.to != from && self.setup.cell(played.to).is_some();
                match via(played) {
                    Some(via) => write!(san, "x{}{}", name(via), if lands_on_enemy { 'x' } else { '-' })?,
                    None if played.capture.is_some() => san.push('x'),
                    None => {}
                }
                name(played.to).append_to(san);
            }
        }
        match played.promotion {
            Some(role) if role.is_promoted() && self.variant.family == Family::Shogi => san.push('+'),
            Some(role) => write!(san, "={role}")?,
            None => {}
        }
        match played.gate {
            Some((role, square)) if played.is_castle() => write!(san, "/{role}{}", name(square)),
            Some((role, _)) => write!(san, "/{role}"),
            None => Ok(()),
        }
    }

    /// Whether the origin's file and rank must be written.
    fn disambiguation(&self, played: &Move, from: Square, needs_file: bool) -> (bool, bool) {
        let (mut rivals, mut same_file, mut same_rank) = (false, false, false);
        let shape = self.setup.shape();
        let (name, to) = (|square| shape.cell_name(square), self.sole_cell_named(shape.cell_name(played.to)));
        let reaches = self.rules.reaches();
        let could_rival = |(other, cell)| {
            to.is_none_or(|to| reaches.allows(cell, other, to))
                && other != from
                && self.setup.role(cell) == played.role
        };
        if self.setup.men(self.turn()).any(could_rival) {
            let wanted = MoveFilter { role: Some(played.role), to, castling: false, ..MoveFilter::ALL };
            self.each_legal(wanted, &mut |legal| {
                if let Some(other) = legal.from.filter(|&other| {
                    other != from && via(&legal) == via(played) && name(legal.to) == name(played.to)
                }) {
                    rivals = true;
                    same_file |= name(other).file == name(from).file;
                    same_rank |= name(other).rank == name(from).rank;
                }
            });
        }
        (needs_file || (rivals && (!same_file || same_rank)), same_file)
    }
}
