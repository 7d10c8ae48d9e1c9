//! Circe: a captured man is reborn where it began the game, if that square is empty.

use super::Position;
use crate::chess::{Piece, Square};

impl Position {
    pub(super) fn give_rebirth(&mut self, taken: Piece, taken_on: Square) {
        let home = self.rebirth_square(taken, taken_on).filter(|&home| self.setup.cell(home).is_none());
        if let Some((home, cell)) = home.zip(self.rules.cell(taken.role, taken.color)) {
            self.setup.place(home, cell);
            // It counts as unmoved, so a rook may castle.
            if self.rules.is_on_back_rank(home, taken.color) {
                self.unmoved[taken.color.index()] |= 1 << home.file();
            }
        }
    }

    /// A pawn's is in the file where it was taken, and that of one of a pair is of that square's colour.
    /// A man that the array lacks must have been promoted, so it is reborn at the end of the file.
    fn rebirth_square(&self, taken: Piece, taken_on: Square) -> Option<Square> {
        let (start, shape) = (&self.rules.start, self.setup.shape());
        let homes = start.pieces().filter(|&(_, piece)| piece == taken).map(|(square, _)| square);
        let is_pawn = self.rules.man_of(taken.role)?.is_pawn;
        let unlikeness = |home: &Square| {
            (!is_pawn && shape.shade(*home) != shape.shade(taken_on), home.file().abs_diff(taken_on.file()))
        };
        let end_of_file = || shape.ahead(taken_on, taken.color).last().unwrap_or(taken_on);
        Some(homes.min_by_key(unlikeness).unwrap_or_else(end_of_file))
    }
}
