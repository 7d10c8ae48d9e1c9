//! Which of the moves in the text make one line, and what does each mean? A beam search: every reading that
//! is still legal goes on, the numbers say which tokens it may take, and layout says which it would rather.

use super::board::Board;
use super::budget::Budget;
use super::claim::{Claim, Progress};
use super::letters::Spelling;
use super::pattern::{Action, Notation, Which};
use super::token::{self, Closing, Picture, Place, Standing, Token};
use super::weights::{self, Points, worth};
use crate::chess::{Move, Special, Square};
use crate::figures::ply::{Clock, MoveNumber};

/// The most readings kept at once.
const BEAM: usize = 24;
pub const MAX_PLIES: usize = 2000;

/// A token, read as a move. No move is a pass.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub token: usize,
    pub action: Option<Move>,
}

#[derive(Clone, Debug, Default)]
pub struct Replay {
    pub moves: Vec<Played>,
    /// The token that should have come next and would not play.
    pub stop: Option<usize>,
    /// The first token that could as well be another move.
    pub ambiguous_at: Option<usize>,
}

#[derive(Clone)]
struct State {
    /// Boxed, since states are moved far more often than copied.
    board: Box<Board>,
    progress: Progress,
    /// Its last move in `Search::trail`.
    tip: Option<usize>,
    points: Points,
    notation: Option<Notation>,
    /// Whether it has gone on in the middle of a sentence, as a game that is told as a story does.
    is_told: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// One chain of moves, as in a note.
    Chain,
    /// A game, across the notes that interrupt it.
    Game,
}

pub struct Search<'a> {
    tokens: &'a [Token],
    head: usize,
    spelling: Spelling,
    budget: &'a Budget,
    /// Every move tried, with the one before it.
    trail: Vec<(Played, Option<usize>)>,
}

impl<'a> Search<'a> {
    pub fn new(tokens: &'a [Token], head: usize, spelling: Spelling, budget: &'a Budget) -> Self {
        Self { tokens, head, spelling, budget, trail: Vec::new() }
    }

    /// The best line that starts with the head token on this board.
    pub fn run(mut self, board: Board, clock: Clock, scope: Scope) -> Replay {
        let head = &self.tokens[self.head];
        let progress = Progress::new(clock, head);
        let board = Box::new(board);
        let mut beam = vec![State { board, progress, tip: None, points: 0, notation: None, is_told: false }];
        let mut spare = Vec::new();
        let mut next = Some(self.head);
        while let Some(index) = next.filter(|&index| self.goes_on(&beam[0].progress, index)) {
            let token = &self.tokens[index];
            if token.place.depth == head.place.depth {
                let is_alone = beam.len() == 1;
                for state in beam.drain(..) {
                    self.advance(state, index, is_alone, &mut spare);
                }
                std::mem::swap(&mut beam, &mut spare);
                prune(&mut beam, index);
            }
            if token.place.picture.is_some() && beam.len() > 1 {
                let shown = beam
                    .iter_mut()
                    .filter(|state| Some(Picture::of(state.board.setup())) == token.place.picture);
                shown.for_each(|state| state.points += weights::SHOWN_IN_DIAGRAM);
                prune(&mut beam, index);
            }
            next = if scope == Scope::Chain { token.place.next } else { Some(index + 1) };
        }
        // A search that was cut short cannot say where its line ends.
        if self.budget.spend(0) { self.conclude(&beam) } else { Replay::default() }
    }

    fn goes_on(&self, best: &Progress, index: usize) -> bool {
        let Some(token) = self.tokens.get(index) else { return false };
        let Some(last) = best.last else { return index == self.head };
        let (idle, last) = (index - last, &self.tokens[last]);
        let depth = self.tokens[self.head].place.depth;
        let is_new_game = token.number == Some(MoveNumber::FIRST)
            && token.place.previous.is_none()
            && token.place.depth == depth
            && (token.place.standing == Standing::Displayed
                || token.place.standing >= best.standing
                    && token::chain(self.tokens, index).nth(2).is_some());
        let is_idle = token.place.depth == depth
            && token.place.previous.is_none()
            && (idle > weights::MAX_IDLE_TOKENS
                || token.start.saturating_sub(last.start) > weights::REACH_DISPLAYED);
        let has_ended = last.place.ends_game && last.place.standing >= best.standing;
        !(is_new_game || is_idle || has_ended || token.place.depth < depth)
            && best.plies < MAX_PLIES
            && self.budget.spend(1)
    }

    /// Adds to the beam what becomes of a state at a token.
    fn advance(&mut self, mut state: State, index: usize, is_alone: bool, beam: &mut Vec<State>) {
        let token = &self.tokens[index];
        let follows = state.progress.is_followed_by(token);
        let has_series = || state.board.variant().is_none_or(|variant| variant.has_series());
        if follows
            && token.place.after_slash
            && token.number.is_none()
            && !state.progress.clock.due.second
            && !has_series()
        {
            // Another defence with the same answer.
            state.progress.last = Some(index);
            return beam.push(state);
        }
        let Clock { due, is_series, .. } = state.progress.clock;
        if is_series && due.second && token.number == Some(due.next()) {
            state.board.pass();
            state.progress.clock.tick();
        }
        let is_mid_turn = state.board.setup().moves_made > 0;
        let Some(claim) = state.progress.claim(self.tokens, index, is_mid_turn) else {
            state.progress.pass_over(self.tokens, index, is_mid_turn);
            return beam.push(state);
        };
        let options = self.options(&state, token);
        if options.is_empty() {
            let is_own = follows || token.place.standing >= state.progress.standing.max(Standing::Apart);
            if claim == Claim::Firm && (is_own || index == self.head) {
                state.progress.stop = state.progress.stop.or(Some(index));
            }
            return beam.push(state);
        }
        let looseness = if let Claim::Loose(cost) = claim { cost } else { 0 };
        let is_verb = token.place.closing == Closing::Verb;
        let may_be_note = index != self.head && (!follows || is_verb || claim != Claim::Firm);
        let as_note = may_be_note.then(|| {
            let is_likely =
                claim == Claim::Firm && token.place.standing >= state.progress.standing && !is_verb;
            let lost = if is_likely { worth(token.place.standing) } else { 0 };
            State { points: state.points - lost, ..state.clone() }
        });
        // Points only tell rivals apart, and looking for a check costs as much as finding the move.
        let has_rivals = !is_alone || may_be_note || options.len() > 1;
        for (mut state, (action, cost, notation)) in std::iter::repeat_n(state, options.len()).zip(options) {
            self.take(&mut state, Played { token: index, action }, notation);
            state.points -= cost + looseness + if has_rivals { check_cost(&state.board, token) } else { 0 };
            beam.push(state);
        }
        beam.extend(as_note);
    }

    /// What the token could mean in this state. A game keeps to its notation where a token allows.
    fn options(&self, state: &State, token: &Token) -> Vec<(Option<Move>, Points, Notation)> {
        let readings = &token.typed.readings;
        let kept = state.notation.filter(|kept| readings.iter().any(|pattern| pattern.notation == *kept));
        let mut options: Vec<(Option<Move>, Points, Notation)> = Vec::new();
        for pattern in readings.iter().filter(|pattern| kept.is_none_or(|kept| pattern.notation == kept)) {
            if pattern.action == Action::Pass {
                return vec![(None, 0, pattern.notation)];
            }
            self.budget.spend(1);
            let handicap = if options.iter().any(|(.., notation)| *notation == pattern.notation) {
                weights::SECOND_READING
            } else {
                0
            };
            let mut fits = state.board.fits(pattern, self.spelling);
            let is_in_turn = |played: &Move| {
                let setup = state.board.setup();
                played
                    .from
                    .and_then(|from| setup.piece_at(from))
                    .is_none_or(|piece| piece.color == setup.turn)
            };
            // With no rules, a side may move again, but not under a new number.
            fits.retain(|(played, _)| token.number.is_none() || is_in_turn(played));
            let distance = |played: &Move| {
                self.distance(state, pattern.which, played.from)
                    + self.distance(state, pattern.which_victim, Some(played.to))
            };
            let nearest = fits.iter().map(|(played, _)| distance(played)).min();
            for (played, cost) in fits {
                let wrong_man = if Some(distance(&played)) == nearest { 0 } else { weights::WRONG_MAN };
                options.push((Some(played), cost + handicap + wrong_man, pattern.notation));
            }
        }
        options
    }

    /// How far the man on a square is from being the one meant. Authors call a rook the king's for where it
    /// started or for where it stands, so both count.
    fn distance(&self, state: &State, which: Option<Which>, square: Option<Square>) -> i32 {
        let (Some(which), Some(square)) = (which, square) else { return 0 };
        let rank = i32::from(square.rank()) * state.board.setup().turn.pick(1, -1);
        let files = || {
            let moves = self.path(state.tip).take(400).filter_map(|played| played.action);
            let origin = moves.fold(square, |at, played| match played.special {
                Special::Castle { rook, rook_to, .. } if rook_to == at => rook,
                _ => played.from.filter(|_| played.to == at).unwrap_or(at),
            });
            i32::from(origin.file() + square.file())
        };
        match which {
            Which::Kings => -files(),
            Which::Queens => files(),
            Which::Front => -rank,
            Which::Rear => rank,
        }
    }

    fn take(&mut self, state: &mut State, played: Played, notation: Notation) {
        let (token, turn) = (&self.tokens[played.token], state.board.setup().turn);
        let Place { standing, previous, .. } = token.place;
        state.points += self.gain(state, token);
        state.is_told |= standing <= Standing::Woven && state.progress.last.is_some() && previous.is_none();
        state.progress.take(played.token, token);
        state.board.play(played.action.as_ref());
        if state.board.setup().turn != turn {
            state.progress.clock.tick();
        }
        state.notation = Some(notation).filter(|notation| *notation != Notation::Shared).or(state.notation);
        self.budget.spend(1);
        self.trail.push((played, state.tip));
        state.tip = Some(self.trail.len() - 1);
    }

    /// What a move is worth to a line, by where it stands.
    fn gain(&self, state: &State, token: &Token) -> Points {
        let (place, Progress { standing, plies, .. }) = (&token.place, state.progress);
        let resumes = place.standing <= Standing::Woven && plies > 0 && place.previous.is_none();
        // After a long score, one move in a sentence is a comment on it.
        let is_comment = resumes && !state.is_told && plies >= weights::LONG_SCORE;
        let comment = if is_comment { worth(place.standing) + 1 } else { 0 };
        match (place.standing, standing) {
            (Standing::Woven, Standing::Displayed)
                if !place.follows_ending && self.is_long_run(token, state.progress.clock.due) =>
            {
                weights::NOTE_TAKEN
            }
            // Moves that stand well below the game's own are taken only if they lead on to more of those.
            (Standing::Woven, Standing::Displayed) => -weights::NOTE_TAKEN - comment,
            (Standing::Aside, _) if standing > Standing::Aside => -weights::NOTE_TAKEN - comment,
            _ if place.closing == Closing::Verb => worth(place.standing) / 2 - comment,
            _ => worth(place.standing) - comment,
        }
    }

    /// Whether the token is in a run that is long enough to be the score going on in a sentence, and
    /// that the score does not take back by going on from an earlier number.
    fn is_long_run(&self, token: &Token, due: MoveNumber) -> bool {
        let rest = || std::iter::successors(token.place.next, |&next| self.tokens[next].place.next);
        let earlier = std::iter::successors(Some(token), |token| self.tokens.get(token.place.previous?));
        let after = || self.tokens.get(rest().take(weights::LONGEST_NOTE).last()? + 1);
        let takes_back = |after: &Token| {
            after.place.standing == Standing::Displayed
                && after.number.is_some_and(|number| number <= due && number != MoveNumber::FIRST)
        };
        let mut run = earlier.chain(rest().map(|next| &self.tokens[next]));
        run.nth(weights::LONG_RUN - 1).is_some() && !after().is_some_and(takes_back)
    }

    /// A state's moves, last first.
    fn path(&self, tip: Option<usize>) -> impl Iterator<Item = Played> {
        std::iter::successors(tip, |&node| self.trail[node].1).map(|node| self.trail[node].0)
    }

    fn conclude(&self, beam: &[State]) -> Replay {
        let Some((best, others)) = beam.split_first() else { return Replay::default() };
        let mut moves: Vec<_> = self.path(best.tip).collect();
        let rival = others
            .iter()
            .find(|other| other.points == best.points && other.progress.last == best.progress.last);
        let ambiguous_at = rival.and_then(|rival| {
            let differing = moves
                .iter()
                .zip(self.path(rival.tip))
                .filter(|(one, other)| one.token == other.token && one.action != other.action);
            differing.last().map(|(played, _)| played.token)
        });
        moves.reverse();
        Replay { moves, stop: best.progress.stop.filter(|_| !best.board.is_over()), ambiguous_at }
    }
}

/// What it costs if the board after a move belies the token's mark of check, or its lack of one.
fn check_cost(board: &Board, token: &Token) -> Points {
    match (token.typed.says_check, board.is_check()) {
        (true, false) if board.variant().is_some() => weights::FALSE_CHECK,
        (false, true) => weights::UNMARKED_CHECK,
        _ => 0,
    }
}

/// Leaves the best states, best first, and only one of those that reached the same position by this token.
fn prune(beam: &mut Vec<State>, index: usize) {
    if beam.len() < 2 {
        return;
    }
    beam.sort_by_key(|state| -state.points);
    let floor = beam[0].points - weights::MAX_LAG;
    let mut kept = 0;
    for candidate in 0..beam.len() {
        let state = &beam[candidate];
        let is_twin = |other: &State| {
            other.progress.last == state.progress.last
                && other.board.setup().pieces().eq(state.board.setup().pieces())
        };
        if kept < BEAM
            && state.points >= floor
            && !(state.progress.last == Some(index) && beam[..kept].iter().any(is_twin))
        {
            beam.swap(kept, candidate);
            kept += 1;
        }
    }
    beam.truncate(kept);
}
