//! A variant's rules in the form that the engine reads.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::betza::Reaches;
use super::setup::Occupant;
use super::{Color, Man, Role, Setup, Square, Zone};

/// The rules that a Betza string cannot express. `docs/variants-toml.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    Drops,
    CapturesToHand,
    PromotionsLast,
    DropsEitherWayUp,
    OnePawnAFile,
    NoPawnDropMate,
    NoDropChecks,
    Gating,
    Shuffled,
    NoEnPassant,
    PromoteToLost,
    PawnsMayWait,
    MustTurnOver,
    TurnsBack,
    TurnsOnCapture,
    StuckAllowed,
    NeverStuck,
    ForcedCapture,
    NoKing,
    KingCapture,
    BareKing,
    FacingKings,
    FacingKingsOnRanks,
    Bikjang,
    Passing,
    PassingWhenStuck,
    NoChecks,
    CheckOnlyToMate,
    CheckOnlyLast,
    CountsChecks,
    KingStandsInCheck,
    MatedSideWins,
    Explosions,
    LionTrading,
    BurntDemonBurns,
    Rifle,
    Alice,
    Circe,
    Madrasi,
    Andernach,
}

/// A bit for each rule, so that several are tested at once.
pub const fn bits(rules: &[Rule]) -> u64 {
    match rules {
        [] => 0,
        [first, others @ ..] => 1 << *first as u8 | bits(others),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PromotionStyle {
    /// A pawn must promote on reaching the zone.
    #[default]
    Forced,
    /// A pawn may wait until it could go no further.
    Optional,
    /// Any move that starts or ends in the zone may turn X into +X.
    Shogi,
    /// Only entering the zone, or a capture that starts or ends there.
    Chu,
}

/// What having no move means, out of check, for the side that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stalemate {
    #[default]
    Draw,
    Loss,
    Win,
    FewerMenWin,
    BlackWins,
}

/// How a game ends for the side to which something happens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    #[default]
    Loss,
    Win,
    Draw,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Turns {
    #[default]
    Single,
    Double,
    /// Double, but for White's first.
    BalancedDouble,
    WhiteDouble,
    Progressive,
}

/// The game ends when a side runs short of some kind of man.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Extinction {
    /// Each is counted on its own. With none, all men are counted together.
    pub of: Vec<Role>,
    /// How many are left when it ends.
    pub left: u8,
    /// How many the other side must still have.
    pub against: u8,
    /// Whether the side that is short has one move in which to get even.
    pub reply: bool,
    pub result: Fate,
    /// Whether the men whose loss would end it must be kept out of check, as kings are.
    pub guarded: bool,
    /// Whether it is also check when all of them are attacked at once.
    pub duple_check: bool,
}

/// The game is won by getting a man somewhere.
pub struct Goal {
    pub zone: Zone,
    /// `None` for any man.
    pub by: Option<Role>,
    /// Whether the other side still has one move.
    pub reply: bool,
    /// Whether an arrival that is attacked must first survive a move.
    pub safe: bool,
}

pub struct Castling {
    /// The files where the king may land: towards the a-file, and away from it.
    pub landings: [Vec<u8>; 2],
    /// Where its partners start, if not in the corners.
    pub partners: Option<Zone>,
}

pub struct Rules {
    /// An `Occupant`'s kind is an index into both.
    pub roles: Vec<Role>,
    pub men: Vec<Man>,
    pub start: Setup,
    /// The start as a position holds it, with the men that have not moved.
    pub prepared_start: OnceLock<Option<(Setup, [u16; 2])>>,
    pub reaches: OnceLock<Reaches>,
    pub named: Vec<Rule>,
    /// The `bits` of `named`.
    pub named_bits: u64,
    pub castling: Option<Castling>,
    /// By colour and file, the rank on which men castle and are gated.
    pub back_ranks: [[u8; 16]; 2],
    pub promotion: PromotionStyle,
    pub promotion_zone: Zone,
    /// What each side's pawns can become.
    pub promotions: [Vec<Role>; 2],
    /// Where each side may capture en passant.
    pub en_passant_zone: Zone,
    pub drop_zone: Zone,
    /// What a promoted pawn is again, once captured.
    pub pawn: Role,
    pub stalemate: Stalemate,
    pub extinction: Option<Extinction>,
    pub goal: Option<Goal>,
    pub turns: Turns,
    /// Whether any man burns.
    pub has_fire: bool,
}

impl Rules {
    #[inline]
    pub fn has(&self, rule: Rule) -> bool {
        self.named_bits >> rule as u8 & 1 == 1
    }

    #[inline]
    pub fn has_any(&self, bits: u64) -> bool {
        self.named_bits & bits != 0
    }

    pub fn has_hands(&self) -> bool {
        self.has(Rule::Drops) || self.has(Rule::Gating)
    }

    #[inline]
    pub(super) fn man(&self, cell: Occupant) -> &Man {
        &self.men[cell.kind()]
    }

    #[inline]
    pub(super) fn reaches(&self) -> &Reaches {
        let is_plain = |man: &Man| man.powers.strike.is_none() && man.table().capturing_on_the_way.is_empty();
        let tables = self.men.iter().map(|man| is_plain(man).then(|| man.table()));
        self.reaches.get_or_init(|| Reaches::new(tables, self.start.size()))
    }

    pub(super) fn man_of(&self, role: Role) -> Option<&Man> {
        self.men.iter().find(|man| man.role == role)
    }

    pub(super) fn cell(&self, role: Role, color: Color) -> Option<Occupant> {
        Occupant::new(self.roles.iter().position(|&known| known == role)?, color)
    }

    /// The cell of a side's back rank in this file.
    #[inline]
    pub fn back_cell(&self, file: u8, color: Color) -> Square {
        Square::at(file, self.back_ranks[color.index()][usize::from(file & 15)])
    }

    #[inline]
    pub fn is_on_back_rank(&self, square: Square, color: Color) -> bool {
        self.back_cell(square.file(), color) == square
    }
}
