//! A game being put together: its main line, and the side lines that the notes hang from it.

use std::ops::Range;

use super::board::Board;
use super::budget::Budget;
use super::letters::Spelling;
use super::search::{Played, Scope, Search};
use super::token::{self, Token};
use crate::chess::Move;
use crate::figures::game::{Branch, Game, Variation};
use crate::figures::ply::{Clock, MoveNumber};

/// Side lines stop being added once a game has this many positions.
const MAX_NODES: usize = 10_000;
/// How many of the latest side lines a note may go on from.
const RECENT_LINES: usize = 4;

/// A position that some line reaches.
#[derive(Clone)]
struct Node {
    board: Board,
    clock: Clock,
    /// The token that led here; for a line's start, its first.
    token: usize,
    action: Option<Move>,
}

pub struct Draft<'a> {
    tokens: &'a [Token],
    spelling: Spelling,
    pub game: Game,
    /// For each line, its start and the position after each move.
    nodes: Vec<Vec<Node>>,
    /// The tokens of the score after its main line, unplayed or repaired.
    rest: Vec<usize>,
    size: usize,
    pub span: Range<usize>,
}

/// Where a side line might start.
#[derive(Clone, Copy)]
struct Fork {
    branch: Branch,
    is_threat: bool,
}

impl<'a> Draft<'a> {
    pub fn new(
        tokens: &'a [Token],
        spelling: Spelling,
        board: Board,
        clock: Clock,
        moves: &[Played],
    ) -> Self {
        let head = moves.first().map_or(0, |played| played.token);
        let game = Game { start: board.setup().fen(), clock: Some(clock), ..Game::default() };
        let start = tokens[head].number_start;
        let mut draft =
            Self { tokens, spelling, game, nodes: Vec::new(), rest: Vec::new(), size: 0, span: start..start };
        draft.add_line(Variation::default(), Node { board, clock, token: head, action: None });
        draft.extend(0, moves);
        draft.game.fen = draft.boards().last().map(|board| board.setup().fen()).unwrap_or_default();
        draft
    }

    /// The positions of the main line.
    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.nodes[0].iter().map(|node| &node.board)
    }

    pub fn is_in_score(&self, token: usize) -> bool {
        self.nodes[0][1..].binary_search_by_key(&token, |node| node.token).is_ok()
            || self.rest.binary_search(&token).is_ok()
    }

    /// Keeps the rest of the score as it was typed.
    pub fn add_unplayed(&mut self, rest: Vec<usize>, text: &str) {
        for token in rest.iter().map(|&index| &self.tokens[index]) {
            let typed = text.get(token.span()).unwrap_or_default();
            let name = typed.chars().filter(|c| !c.is_whitespace() && !",$>".contains(*c)).collect();
            self.game.unplayed.push(token.ply(name));
            self.span.end = self.span.end.max(token.typed.end);
        }
        self.rest = rest;
    }

    pub fn add_repair(&mut self, moves: &[Played]) {
        let branch = Branch { line: 0, ply: self.nodes[0].len() - 1 };
        let start = Node {
            token: moves.first().map_or(0, |played| played.token),
            ..self.nodes[0][branch.ply].clone()
        };
        let line =
            self.add_line(Variation { branch: Some(branch), repair: true, ..Variation::default() }, start);
        self.extend(line, moves);
        self.rest = moves.iter().map(|played| played.token).collect();
    }

    /// The last token of the score.
    pub fn last(&self) -> usize {
        self.rest.last().copied().or(self.nodes[0].last().map(|node| node.token)).unwrap_or_default()
    }

    fn add_line(&mut self, line: Variation, start: Node) -> usize {
        let comments = self.tokens[start.token].comments_before.clone();
        self.game.lines.push(Variation { comments, ..line });
        self.nodes.push(vec![start]);
        self.nodes.len() - 1
    }

    fn extend(&mut self, line: usize, moves: &[Played]) {
        let (nodes, Variation { moves: plies, series, .. }) =
            (&mut self.nodes[line], &mut self.game.lines[line]);
        nodes.reserve(moves.len());
        plies.reserve(moves.len());
        for played in moves {
            nodes.extend_from_within(nodes.len() - 1..);
            let Some(node) = nodes.last_mut() else { return };
            let mover = played.action.and_then(|action| node.board.setup().piece_at(action.from?));
            if node.clock.is_series && mover.is_some_and(|mover| mover.color != node.board.setup().turn) {
                node.board.pass();
                node.clock.tick();
                *series = plies.len() + 1;
            }
            let (token, turn) = (&self.tokens[played.token], node.board.setup().turn);
            let san = node.board.play_san(played.action.as_ref());
            if node.board.setup().turn != turn {
                node.clock.tick();
            }
            plies.push(token.ply(san));
            (node.token, node.action) = (played.token, played.action);
            self.span = self.span.start.min(token.number_start)..self.span.end.max(token.typed.end);
        }
        self.size += moves.len();
    }

    /// Hangs the chain that starts at this token from the position where it plays best. False if there is none.
    pub fn annotate(&mut self, head: usize, budget: &Budget) -> bool {
        let length = token::chain(self.tokens, head).take(200).count();
        let mut best: Option<(Fork, Node, Vec<Played>)> = None;
        for fork in self
            .forks(head)
            .into_iter()
            .filter(|fork| !self.game.lines[fork.branch.line].repair)
            .take_while(|_| self.size < MAX_NODES)
        {
            let mut node = Node { token: head, ..self.nodes[fork.branch.line][fork.branch.ply].clone() };
            if fork.is_threat {
                node.board.pass();
                node.clock.tick();
            }
            let search = Search::new(self.tokens, head, self.spelling, budget);
            let moves = search.run(node.board.clone(), node.clock, Scope::Chain).moves;
            let is_whole = moves.last().is_some_and(|last| self.tokens[last.token].place.next.is_none());
            if (is_whole || moves.len() >= 3.min(length))
                && best.as_ref().is_none_or(|(.., best)| moves.len() > best.len())
            {
                best = Some((fork, node, moves));
            }
            if is_whole {
                break;
            }
        }
        let Some((Fork { branch, is_threat }, node, moves)) = best else { return false };
        if !is_threat && self.repeats(branch, &moves) {
            return true;
        }
        let goes_on = branch.line > 0 && !is_threat && branch.ply + 1 == self.nodes[branch.line].len();
        let line = if goes_on {
            branch.line
        } else {
            self.add_line(Variation { branch: Some(branch), threat: is_threat, ..Variation::default() }, node)
        };
        self.extend(line, &moves);
        true
    }

    /// Whether a note only quotes the moves that its line has anyway.
    fn repeats(&self, branch: Branch, moves: &[Played]) -> bool {
        let own = self.nodes[branch.line][branch.ply + 1..].iter().map(|node| node.action);
        own.take(moves.len()).eq(moves.iter().map(|played| played.action))
    }

    /// The positions that have the head's number, likeliest first.
    fn forks(&self, head: usize) -> Vec<Fork> {
        let token = &self.tokens[head];
        let mut forks = Vec::new();
        let replaced = token.place.alternative_to.and_then(|token| self.find(token));
        let Some(number) = token.number else {
            // Unnumbered moves in brackets replace the move before them, or answer it.
            let plies = replaced.filter(|_| token.place.next.is_some() || self.tokens[head].place.depth == 1);
            let branches =
                plies.into_iter().flat_map(|after| [Branch { ply: after.ply - 1, ..after }, after]);
            return branches.map(|branch| Fork { branch, is_threat: false }).collect();
        };
        let is_near = |line: &usize| {
            let last = self.nodes[*line].last().map(|node| node.token);
            let main = self.reached(0, head);
            last.is_some_and(|last| {
                let place = &self.tokens[last].place;
                let is_unbroken = last > self.nodes[0][main].token || main == 0;
                is_unbroken
                    && place.depth <= token.place.depth
                    && (place.paragraph == token.place.paragraph || main + 1 == self.nodes[0].len())
            })
        };
        let recent = (1..self.nodes.len()).rev().take(RECENT_LINES).filter(is_near);
        let lines: Vec<_> = replaced.map(|branch| branch.line).into_iter().chain(recent).chain([0]).collect();
        let fork = |line: usize, due: Option<MoveNumber>, is_threat: bool| {
            let reached = &self.nodes[line][..=self.reached(line, head)];
            let ply = reached.partition_point(|node| Some(node.clock.due) < due);
            reached.get(ply).filter(|node| Some(node.clock.due) == due)?;
            (line == 0 || ply > 0).then_some(Fork { branch: Branch { line, ply }, is_threat })
        };
        // A problem's solution leaves out Black's move wherever it makes no difference.
        let may_threaten = token.place.is_threat || self.game.solution;
        for &line in &lines {
            forks.extend(fork(line, Some(number), false));
            forks.extend(fork(line, number.previous().filter(|_| may_threaten), true));
        }
        // A number with no ellipsis is read as Black's only for a chain long enough to bear that out.
        if !number.second && token::chain(self.tokens, head).nth(2).is_some() {
            forks.extend(lines.iter().filter_map(|&line| fork(line, Some(number.next()), false)));
        }
        // Set play: Black's moves in a problem's diagram, as if White had passed.
        if self.game.solution && number == self.nodes[0][0].clock.due.next() && head < self.nodes[0][0].token
        {
            forks.push(Fork { branch: Branch { line: 0, ply: 0 }, is_threat: true });
        }
        forks
    }

    /// How many of a line's moves stand before this token.
    fn reached(&self, line: usize, token: usize) -> usize {
        self.nodes[line][1..].partition_point(|node| node.token < token)
    }

    /// The position that a token led to.
    fn find(&self, token: usize) -> Option<Branch> {
        (0..self.nodes.len()).rev().take(64).chain([0]).find_map(|line| {
            let index = self.nodes[line][1..].binary_search_by_key(&token, |node| node.token).ok()?;
            Some(Branch { line, ply: index + 1 })
        })
    }
}
