//! Castling on any board, and the FEN field that records who may.

use super::{MoveFilter, Position};
use crate::chess::rules::{Castling, Rule};
use crate::chess::{Color, Move, Rights, Role, Special, Square};

impl Position {
    pub(super) fn is_unmoved(&self, square: Square, color: Color) -> bool {
        self.rules.is_on_back_rank(square, color) && self.unmoved[color.index()] >> square.file() & 1 == 1
    }

    fn castling_king(&self, color: Color) -> Option<Square> {
        let is_shuffled = self.rules.has(Rule::Shuffled);
        let back_rank = (0..self.setup.size().files).map(|file| self.rules.back_cell(file, color));
        let king = back_rank.filter_map(|square| Some((square, self.setup.cell(square)?))).find(
            |&(square, cell)| {
                self.rules.man(cell).castles
                    && cell.color() == color
                    && (is_shuffled || self.rules.start.piece_at(square) == Some(self.setup.piece(cell)))
            },
        );
        king.map(|(square, _)| square)
    }

    /// The men on one side of the king that may castle with it, from the outside in: any rook where the
    /// array is shuffled, and otherwise the man that began on the partner's square.
    fn rooks(&self, king: Square, color: Color, short: bool) -> impl Iterator<Item = Square> {
        let (rules, files) = (&*self.rules, self.setup.size().files);
        let inward = move |count: u8| rules.back_cell(if short { files - 1 - count } else { count }, color);
        let partner = move |count: u8| match &rules.castling.as_ref()?.partners {
            _ if rules.has(Rule::Shuffled) => Some(Role::ROOK.of(color)),
            Some(partners) => {
                rules.start.piece_at(inward(count)).filter(|_| partners.contains(inward(count), color))
            }
            None => rules.start.piece_at(inward(count)).filter(|_| count == 0),
        };
        let counts = (0..files).take_while(move |&count| inward(count) != king);
        let is_there = move |&count: &u8| {
            partner(count).is_some_and(|man| self.setup.piece_at(inward(count)) == Some(man))
        };
        counts.filter(is_there).map(inward)
    }

    fn castling_rook(&self, king: Square, color: Color, short: bool) -> Option<Square> {
        self.rooks(king, color, short)
            .find(|&rook| self.is_unmoved(king, color) && self.is_unmoved(rook, color))
    }

    /// Takes from the setup's rights as much as the placement allows.
    pub(super) fn read_rights(&mut self) {
        for color in Color::BOTH {
            let rights = self.setup.rights[color.index()];
            let gating = self.rules.has(Rule::Gating);
            let named = |square: &Square| {
                self.rules.is_on_back_rank(*square, color) && rights.files >> square.file() & 1 == 1
            };
            let mut unmoved: Vec<Square> = self
                .setup
                .men(color)
                .map(|(square, _)| square)
                .filter(|square| gating && named(square))
                .collect();
            if let Some(king) = self.castling_king(color) {
                for (short, outermost) in [(true, rights.kingside), (false, rights.queenside)] {
                    let rook =
                        self.rooks(king, color, short).find(|rook| outermost || (!gating && named(rook)));
                    unmoved.extend(rook.into_iter().flat_map(|rook| [king, rook]));
                }
            }
            self.unmoved[color.index()] = unmoved.iter().fold(0, |files, square| files | 1 << square.file());
        }
        self.write_rights();
    }

    /// As X-FEN: a file letter only for an inner rook, or for a gate that `K` and `Q` do not imply.
    pub(super) fn write_rights(&mut self) {
        for color in Color::BOTH {
            let has_gates = self.rules.has(Rule::Gating)
                && (self.rules.has(Rule::CapturesToHand) || self.setup.held(color).next().is_some());
            let mut rights = Rights {
                files: if has_gates { self.unmoved[color.index()] } else { 0 },
                ..Rights::default()
            };
            let king = self.castling_king(color).filter(|&king| self.is_unmoved(king, color));
            for short in [true, false] {
                let Some((king, rook)) =
                    king.and_then(|king| Some((king, self.castling_rook(king, color, short)?)))
                else {
                    continue;
                };
                if self.rooks(king, color, short).next() == Some(rook) {
                    *if short { &mut rights.kingside } else { &mut rights.queenside } = true;
                    rights.files &= !(1 << king.file() | 1 << rook.file());
                } else {
                    rights.files |= 1 << rook.file();
                }
            }
            if rights == Rights::default() {
                let awaiting_rebirth = king.filter(|_| self.rules.has(Rule::Circe));
                self.unmoved[color.index()] = awaiting_rebirth.map_or(0, |king| 1 << king.file());
            }
            self.setup.rights[color.index()] = rights;
        }
    }

    pub(super) fn each_castling(&self, wanted: MoveFilter, offer: &mut dyn FnMut(Move)) {
        let color = self.turn();
        let Some(castling) = self.rules.castling.as_ref().filter(|_| self.unmoved[color.index()] != 0) else {
            return;
        };
        let Some(king) = self.castling_king(color) else { return };
        let Some(man) = self.setup.cell(king).map(|cell| self.rules.man(cell)) else { return };
        for short in [true, false].into_iter().filter(|_| wanted.admits(man.role, Some(king))) {
            let Some(rook) = self.castling_rook(king, color, short) else { continue };
            let is_clear = |square: Square| {
                square == king
                    || square == rook
                    || self.setup.cell(square).is_none() && self.setup.shape().contains(square)
            };
            for &file in &castling.landings[usize::from(short)] {
                let Some((to, rook_to)) = self.landings(castling, rook, file, short) else { continue };
                if self.span(king, to).chain(self.span(rook, rook_to)).all(is_clear)
                    && !((man.royal || self.is_guarded(king)) && self.is_way_attacked(king, to))
                {
                    let special = Special::Castle { rook, rook_to, short };
                    offer(Move { special, ..Move::new(man.role, Some(king), to) });
                }
            }
        }
    }

    /// Where the king and the rook end. A colourbound corner piece keeps its colour, and the king goes one further.
    fn landings(&self, castling: &Castling, rook: Square, file: u8, short: bool) -> Option<(Square, Square)> {
        let outward = if short { 1 } else { -1 };
        let cell = |shift: i8| {
            let file = file.checked_add_signed(shift).filter(|&file| file < self.setup.size().files)?;
            Some(self.rules.back_cell(file, self.turn()))
        };
        let routes = self.rules.man(self.setup.cell(rook)?).betza.routes();
        let colorbound = routes
            .iter()
            .flat_map(|route| &route.steps)
            .all(|step| !step.stop || (step.files + step.ranks) % 2 == 0);
        match colorbound && castling.partners.is_none() && file % 2 == rook.file() % 2 {
            true => cell(outward).zip(cell(0)),
            false => cell(0).zip(cell(-outward)),
        }
    }

    /// Where the king starts and passes. Where it lands is tested like any move.
    fn is_way_attacked(&self, king: Square, to: Square) -> bool {
        let mut without_king = self.clone();
        without_king.setup.lift(king);
        let is_attacked = |square| match self.is_guarded(king) {
            true => without_king.threatens_guarded(square, self.turn(), &self.guarded_men(!self.turn())),
            false => without_king.is_threatened(square, self.turn()),
        };
        self.span(king, to).any(|square| (square == king || square != to) && is_attacked(square))
    }

    /// Along the back rank, with both ends.
    fn span(&self, from: Square, to: Square) -> impl Iterator<Item = Square> {
        (from.file().min(to.file())..=from.file().max(to.file()))
            .map(|file| self.rules.back_cell(file, self.turn()))
    }

    /// Whether the king has several squares to castle to on one side, so that `O-O` does not say enough.
    pub(super) fn castles_freely(&self) -> bool {
        self.rules.castling.iter().flat_map(|castling| &castling.landings).any(|files| files.len() > 1)
    }
}
