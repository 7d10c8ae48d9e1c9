//! Check, and whether a move leaves its own king safe.

use super::Position;
use crate::chess::betza::Hop;
use crate::chess::rules::{Rule, bits};
use crate::chess::setup::Occupant;
use crate::chess::square::SquareSet;
use crate::chess::{Color, Move, Role, Special, Square};

/// What one look at the king's surroundings shows, so that most moves need not be tried out.
pub struct Safety {
    /// In check, or under rules by which any move might be illegal.
    trust_nothing: bool,
    /// The king, and the men that alone shield it.
    pinned: SquareSet,
    /// Its drop may be barred for giving mate.
    pawn: Role,
}

impl Safety {
    #[inline]
    pub fn is_plainly_safe(&self, candidate: &Move) -> bool {
        !self.trust_nothing
            && matches!(candidate.special, Special::None | Special::DoubleStep(_))
            && candidate.from.map_or(candidate.role != self.pawn, |from| !self.pinned.contains(from))
    }
}

impl Position {
    pub fn is_check(&self) -> bool {
        self.checked_king().is_some()
    }

    /// The square of the side to move's king, if it is in check.
    pub fn checked_king(&self) -> Option<Square> {
        let king = self.king(self.turn()).filter(|&king| self.is_threatened(king, self.turn()));
        king.or_else(|| self.checked_guarded_man())
    }

    pub(super) fn in_check(&self, color: Color) -> bool {
        self.king(color).is_some_and(|king| self.is_threatened(king, color))
    }

    #[inline]
    pub(super) fn king(&self, color: Color) -> Option<Square> {
        let men = &self.rules.men;
        self.setup.find_from_home(color, |cell| men[cell.kind()].royal)
    }

    /// Whether a king of this colour is in check on this square.
    pub(super) fn is_threatened(&self, king: Square, color: Color) -> bool {
        let rules = &*self.rules;
        // Taking a king beside one's own would blow up both.
        if rules.has(Rule::Explosions) && self.king(!color).is_none_or(|other| other.distance(king) == 1) {
            return false;
        }
        if rules.has(Rule::KingCapture) {
            let has_heir =
                self.setup.men(color).any(|(square, cell)| square != king && rules.man(cell).royal);
            return !has_heir
                && (self.is_attacked(king, !color)
                    || self.can_be_struck(king, !color)
                    || self.can_be_burnt(king, !color));
        }
        self.is_attacked(king, !color) || (rules.has(Rule::FacingKings) && self.faces_king(king, color))
    }

    pub(super) fn kings_face(&self, color: Color) -> bool {
        self.king(color).is_some_and(|king| self.faces_king(king, color))
    }

    fn faces_king(&self, king: Square, color: Color) -> bool {
        const LINES: [(i8, i8); 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];
        let count = if self.rules.has(Rule::FacingKingsOnRanks) { 4 } else { 2 };
        LINES[..count].iter().any(|&(files, ranks)| {
            let onward =
                |square: &Square| self.setup.shape().step(*square, files, ranks).filter(|&to| to != king);
            let first =
                std::iter::successors(onward(&king), onward).find_map(|square| self.setup.cell(square));
            first.is_some_and(|cell| cell.color() != color && self.rules.man(cell).royal)
        })
    }

    pub(super) fn is_attacked(&self, target: Square, by: Color) -> bool {
        self.men_aimed_at(target, by)
            .any(|(from, cell)| self.attacks(from, cell, target) && !self.is_paralysed(from, cell))
    }

    /// A side's men, less those that could not get to the target whatever stood between.
    #[inline]
    pub(super) fn men_aimed_at(
        &self,
        target: Square,
        color: Color,
    ) -> impl Iterator<Item = (Square, Occupant)> {
        let reaches = self.rules.reaches();
        self.setup.men(color).filter(move |&(from, cell)| reaches.allows(cell, from, target))
    }

    #[inline]
    pub(super) fn attacks(&self, from: Square, attacker: Occupant, target: Square) -> bool {
        let (man, color) = (self.rules.man(attacker), attacker.color());
        man.table().between(from, target, color).any(|(route, last)| {
            let mut arrives = false;
            if route.captures && man.may_use(route, from, color) && man.may_end(route, target, color) {
                let passes = |other| self.may_hop(man, other);
                route.walk(from, color, &self.setup, passes, |index, _, _| arrives |= index == last);
            }
            arrives
        }) || self.attacks_on_the_way(man, from, color, target)
    }

    pub(super) fn safety(&self) -> Safety {
        const INTRICATE: u64 = bits(&[
            Rule::Explosions,
            Rule::FacingKings,
            Rule::Bikjang,
            Rule::LionTrading,
            Rule::CheckOnlyLast,
            Rule::CheckOnlyToMate,
            Rule::NoChecks,
            Rule::NoDropChecks,
            Rule::Rifle,
            Rule::Alice,
            Rule::Circe,
            Rule::Madrasi,
            Rule::Andernach,
        ]);
        let trust_nothing = self.rules.has_any(INTRICATE) || self.guarded().is_some();
        let mut safety = Safety { trust_nothing, pinned: SquareSet::default(), pawn: self.rules.pawn };
        let Some(king) = self.king(self.turn()).filter(|_| !self.rules.has(Rule::KingCapture)) else {
            return safety;
        };
        safety.pinned.insert(king);
        let enemy = !self.turn();
        for (from, cell) in self.men_aimed_at(king, enemy) {
            let table = self.rules.man(cell).table();
            safety.trust_nothing |= !table.capturing_on_the_way.is_empty();
            for (route, last) in table.between(from, king, enemy).filter(|(route, _)| route.captures) {
                let way = route.steps[..last].iter().filter_map(|step| step.taken(from, enemy, &self.setup));
                let mut shields = way.filter(|&square| self.setup.cell(square).is_some());
                match (route.hop, shields.next(), shields.next()) {
                    (Hop::Never, Some(_), Some(_)) => {}
                    (Hop::Never, Some(only), None) => _ = safety.pinned.insert(only),
                    _ => safety.trust_nothing = true,
                }
            }
        }
        safety
    }

    /// Tries the move out.
    pub(super) fn is_safe(&self, candidate: &Move) -> bool {
        if self.rules.has(Rule::KingCapture) {
            return !self.rules.has(Rule::LionTrading) || self.may_trade_lions(candidate);
        }
        let mut next = self.clone();
        next.move_men(candidate);
        self.keeps_king_safe(candidate, &next) && self.may_give_check(candidate, &next)
    }

    /// `next` has the men where the move leaves them.
    pub(super) fn keeps_king_safe(&self, candidate: &Move, next: &Self) -> bool {
        let (rules, color) = (&*self.rules, self.turn());
        if rules.has(Rule::Bikjang) && self.kings_face(color) {
            return candidate.is_pass() || !next.kings_face(color) && !next.in_check(color);
        }
        let is_king_safe = match next.king(color) {
            Some(king) => !next.is_threatened(king, color),
            None => !rules.has(Rule::Explosions) || !rules.men.iter().any(|man| man.royal),
        };
        is_king_safe
            && self.keeps_guarded_men(candidate, next)
            && (!rules.has(Rule::Alice) || self.is_legal_before_mirror(candidate))
            && (!rules.has(Rule::KingStandsInCheck) || self.may_leave_check(candidate))
    }

    /// Makpong's king moves out of check only to take the one man that gives it.
    fn may_leave_check(&self, candidate: &Move) -> bool {
        let Some(king) = self.checked_king().filter(|&king| candidate.from == Some(king)) else {
            return true;
        };
        let mut enemies = self.setup.men(!self.turn());
        enemies.all(|(from, cell)| from == candidate.to || !self.attacks(from, cell, king))
    }
}
