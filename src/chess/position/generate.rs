//! Finding moves: along each man's routes, then sifted by the king's safety and the named rules.

use super::Position;
use crate::chess::betza::{Hop, Route};
use crate::chess::rules::{Rule, bits};
use crate::chess::setup::Occupant;
use crate::chess::square::SquareSet;
use crate::chess::ways::Stop;
use crate::chess::{Man, Move, Role, Special, Square};

/// Which moves to look for, so that resolving one written move does not cost them all.
#[derive(Clone, Copy)]
pub struct MoveFilter {
    pub role: Option<Role>,
    pub from: Option<Square>,
    pub to: Option<Square>,
    /// Everything but castling.
    pub ordinary: bool,
    pub castling: bool,
}

impl MoveFilter {
    pub const ALL: Self = Self { role: None, from: None, to: None, ordinary: true, castling: true };

    #[inline]
    pub fn admits(&self, role: Role, from: Option<Square>) -> bool {
        self.role.is_none_or(|wanted| wanted == role) && (self.from.is_none() || self.from == from)
    }

    #[inline]
    pub fn ends_on(&self, to: Square) -> bool {
        self.to.is_none_or(|wanted| wanted == to)
    }
}

impl Position {
    pub(super) fn each_legal(&self, wanted: MoveFilter, found: &mut dyn FnMut(Move)) {
        const SIFTING: u64 = bits(&[Rule::ForcedCapture, Rule::Gating, Rule::PassingWhenStuck]);
        if self.early_end().is_some() {
            return;
        } else if !self.rules.has_any(SIFTING) {
            return self.each_safe(wanted, found);
        }
        let (mut can_move, mut can_capture) = (false, false);
        if self.rules.has(Rule::ForcedCapture) || self.rules.has(Rule::PassingWhenStuck) {
            self.each_safe(MoveFilter::ALL, &mut |safe| {
                can_move = true;
                can_capture |= safe.capture.is_some();
            });
        }
        if self.rules.has(Rule::PassingWhenStuck) && !can_move && !self.is_check() {
            return self.each_pass(wanted, found);
        }
        let must_capture = can_capture && self.rules.has(Rule::ForcedCapture);
        self.each_safe(wanted, &mut |safe| {
            if !must_capture || safe.capture.is_some() {
                found(safe);
                if self.rules.has(Rule::Gating) {
                    self.each_gating(safe, found);
                }
            }
        });
    }

    fn each_safe(&self, wanted: MoveFilter, found: &mut dyn FnMut(Move)) {
        let safety = self.safety();
        self.each_candidate(wanted, |candidate| {
            if safety.is_plainly_safe(&candidate) || self.is_safe(&candidate) {
                found(candidate);
            }
        });
    }

    /// The moves that the men have, whatever becomes of the king.
    #[inline]
    pub(super) fn each_candidate(&self, wanted: MoveFilter, mut offer: impl FnMut(Move)) {
        let color = self.turn();
        if wanted.ordinary {
            let reaches = self.rules.reaches();
            let is_aimed = |&(from, cell): &(Square, Occupant)| {
                wanted.to.is_none_or(|to| reaches.allows(cell, from, to))
            };
            for (from, cell) in self.setup.men(color).filter(is_aimed) {
                let man = self.rules.man(cell);
                if !wanted.admits(man.role, Some(from)) || self.is_paralysed(from, cell) {
                    continue;
                }
                self.each_along_routes(man, from, wanted, &mut offer);
                if !man.table().capturing_on_the_way.is_empty() {
                    self.each_capture_on_the_way(man, from, wanted, &mut offer);
                }
                if man.powers.strike.is_some() {
                    self.each_strike(man, from, wanted, &mut offer);
                }
            }
            if self.rules.has(Rule::Drops) {
                self.each_drop(wanted, &mut offer);
            }
            if self.rules.has(Rule::Passing) {
                self.each_pass(wanted, &mut offer);
            }
        }
        if wanted.castling {
            self.each_castling(wanted, &mut offer);
        }
    }

    #[inline]
    fn each_along_routes(&self, man: &Man, from: Square, wanted: MoveFilter, offer: &mut impl FnMut(Move)) {
        let (table, ways) = (man.table(), man.ways(from, self.turn(), &self.setup));
        let (mut reached, mut index) = (SquareSet::default(), 0);
        while let Some(stop) = ways.get(index) {
            let occupant = self.setup.cell(stop.to);
            if wanted.ends_on(stop.to)
                && let Some(mut arrival) = self.arrival(man, from, stop, occupant)
                && (!table.overlaps || reached.insert(stop.to))
            {
                if stop.is_long_step && arrival.capture.is_none() {
                    arrival.special = Special::DoubleStep(ways[index - 1].to);
                }
                self.each_promotion(man, from, arrival, offer);
            }
            index = if occupant.is_some() { stop.next_route.into() } else { index + 1 };
        }
        if table.has_hops {
            self.each_hop(man, from, wanted, reached, offer);
        }
    }

    #[inline(never)]
    fn each_hop(
        &self,
        man: &Man,
        from: Square,
        wanted: MoveFilter,
        mut reached: SquareSet,
        offer: &mut dyn FnMut(Move),
    ) {
        let color = self.turn();
        for route in man
            .table()
            .routes
            .iter()
            .filter(|route| route.hop != Hop::Never && man.may_use(route, from, color))
        {
            let &Route { moves, captures, en_passant, .. } = route;
            let passes = |other| self.may_hop(man, other);
            route.walk(from, color, &self.setup, passes, |_, to, occupant| {
                let stop = Stop { to, moves, captures, en_passant, is_long_step: false, next_route: 0 };
                if wanted.ends_on(to)
                    && man.may_end(route, to, color)
                    && let Some(arrival) = self.arrival(man, from, &stop, occupant)
                    && reached.insert(to)
                {
                    self.each_promotion(man, from, arrival, &mut |found| offer(found));
                }
            });
        }
    }

    /// The move that ends at this stop, if what stands there allows one.
    #[inline(always)]
    fn arrival(&self, man: &Man, from: Square, stop: &Stop, occupant: Option<Occupant>) -> Option<Move> {
        let plain = Move::new(man.role, Some(from), stop.to);
        match occupant {
            Some(victim) => (stop.captures && self.may_capture(victim) && !self.shuns(man, victim))
                .then(|| Move { capture: Some(self.setup.role(victim)), ..plain }),
            None if stop.en_passant
                && let Some(pawn) = self.en_passant_victim(stop.to) =>
            {
                let capture = self.setup.piece_at(pawn).map(|piece| piece.role);
                Some(Move { capture, special: Special::EnPassant(pawn), ..plain })
            }
            None => stop.moves.then_some(plain),
        }
    }

    #[inline]
    pub(super) fn may_hop(&self, man: &Man, other: Occupant) -> bool {
        let outranks = man.powers.rank == 0 || self.rules.man(other).powers.rank < man.powers.rank;
        outranks && !self.shuns(man, other)
    }

    #[inline]
    fn shuns(&self, man: &Man, other: Occupant) -> bool {
        man.shuns_own_kind && self.setup.role(other) == man.role
    }

    /// A king left in check by an impossible setup is still not taken.
    #[inline]
    pub(super) fn may_capture(&self, victim: Occupant) -> bool {
        victim.color() != self.turn() && (!self.rules.man(victim).royal || self.rules.has(Rule::KingCapture))
    }
}
