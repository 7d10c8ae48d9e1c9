//! The numbers by which readings are compared and believed. They were tuned together, on real books and posts.

use super::super::Diagram;
use super::token::{Standing, Token};
use crate::figures::ply::MoveNumber;

/// A reading gains points for each move that it explains, and loses them for each liberty that it takes.
pub type Points = i32;

/// One move on a line of its own outweighs four in a sentence, so a score is not drawn aside by its notes.
pub fn worth(standing: Standing) -> Points {
    match standing {
        Standing::Aside | Standing::Woven => 8,
        Standing::Apart => 16,
        Standing::Displayed => 32,
    }
}

/// A diagram inside the game outweighs any one slip.
pub const SHOWN_IN_DIAGRAM: Points = 16;
/// A move with a wrong number, or in the middle of a note, gains nothing unless it stands apart.
pub const OUT_OF_PLACE: Points = 8;
/// An idle `x`, or a promotion left out: still better than stopping.
pub const GRAVE_SLIP: Points = 6;
/// `KR` for the rook that is further from being the king's. Authors differ on which that is.
pub const WRONG_MAN: Points = 5;
/// `bxc3` as a bishop's move, where a pawn's also plays.
pub const SECOND_READING: Points = 3;
/// Authors seldom mark a check that is none, but often leave one unmarked.
pub const FALSE_CHECK: Points = 3;
pub const UNMARKED_CHECK: Points = 1;
/// Black's move after prose, with no number.
pub const UNNUMBERED_REPLY: Points = 2;
/// These two only break ties: an unusual way to write the move, and a move taken from a note.
pub const SLIGHT_SLIP: Points = 1;
pub const NOTE_TAKEN: Points = 1;
/// A reading that is a dozen displayed moves behind the best will not catch up.
pub const MAX_LAG: Points = 400;

/// After this many plies, one move in a sentence is a comment on the score.
pub const LONG_SCORE: usize = 10;
/// This many moves in a sentence carry a score on, if nothing else does.
pub const LONG_RUN: usize = 4;
/// The score is looked for again after no more than this many moves of a note.
pub const LONGEST_NOTE: usize = 40;
/// A game is over once this many tokens pass without a move of its own.
pub const MAX_IDLE_TOKENS: usize = 300;
/// The bytes of notes that may come before a move: of a score on lines of its own, after a sentence, and in one.
pub const REACH_DISPLAYED: usize = 20_000;
pub const REACH_APART: usize = 2000;
pub const REACH_WOVEN: usize = 700;

/// The plies that a line must have to be believed. A few moves play from most positions by chance.
#[derive(Clone, Copy, Debug)]
pub struct MinPlies {
    /// If it plays to its end.
    pub whole: usize,
    /// If it stops at a move that does not play.
    stopped: usize,
}

impl MinPlies {
    /// Tags say that there is a game and where it starts.
    pub const ANY: Self = Self { whole: 1, stopped: 1 };
    /// Numbered from 1, in a variant that there is reason to expect.
    pub const ARRAY: Self = Self { whole: 3, stopped: 4 };
    /// Nothing but the moves speaks for the game.
    pub const UNAIDED: Self = Self { whole: 6, stopped: 10 };

    /// For moves that stand this many bytes after a diagram. Nearness and a number each stand in for some moves.
    pub fn after_diagram(head: &Token, diagram: &Diagram, distance: usize) -> Self {
        let is_its_number = |number: MoveNumber| number.value == 1 || number.value == diagram.setup.fullmoves;
        let whole = match head.number {
            Some(number)
                if is_its_number(number) && (distance < SAME_PARAGRAPH || diagram.stipulation.is_some()) =>
            {
                1
            }
            Some(_) if distance < UNDER_CAPTION && head.place.standing == Standing::Displayed => 1,
            Some(_) if distance < SAME_PAGE => 2,
            None if distance < SAME_PAGE => 3,
            Some(_) => 4,
            None => 6,
        };
        Self { whole, stopped: 2 * whole + 2 }
    }

    pub fn at_least(self, plies: usize) -> Self {
        Self { whole: self.whole.max(plies), stopped: self.stopped.max(plies + 1) }
    }

    pub fn needed(self, has_stopped: bool) -> usize {
        if has_stopped { self.stopped } else { self.whole }
    }
}

const UNDER_CAPTION: usize = 300;
const SAME_PARAGRAPH: usize = 600;
const SAME_PAGE: usize = 1500;
/// A position further up the thread counts as standing in the same paragraph.
pub const UPTHREAD_DISTANCE: usize = 400;

// What a line must have at least where it goes against the likelier account, by how much less likely its own is.

/// The other side moves first.
pub const PLIES_AGAINST_GUESSED_TURN: usize = 2;
pub const PLIES_AGAINST_STATED_TURN: usize = 4;
/// It leaves a game further up the thread before that game's end.
pub const PLIES_FROM_MID_GAME: usize = 2;
/// It starts from a diagram that is not the nearest.
pub const PLIES_FROM_OTHER_DIAGRAM: usize = 3;
/// Its diagram has more men out than its numbers allow.
pub const PLIES_FROM_LATER_OPENING: usize = 8;
/// It follows no rules, where the text speaks of a variant, and where it does not.
pub const PLIES_IN_NAMELESS_VARIANT: usize = 2;
pub const PLIES_WITHOUT_RULES: usize = 4;
/// Other rules are expected. The moves that cannot be drawn make up the rest of what it needs.
pub const PLIES_BORROWED: usize = 2;
/// Its variant is unnamed, where a letter or the notation shows that it is not chess, and where nothing does.
pub const PLIES_IN_EXOTIC_VARIANT: usize = 3;
pub const PLIES_IN_OTHER_VARIANT: usize = 6;
/// There is prose between all its moves, as between the items of a numbered list.
pub const PLIES_IN_A_LIST: usize = 6;
/// Other rules must play this many more plies to show that a move was no misprint.
pub const MISPRINT_MARGIN: usize = 4;
