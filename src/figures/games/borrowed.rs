//! Short moves in a game of unknown rules. The orthodox men's ways of moving say which man is meant, and that is
//! all that is borrowed: a king may stand in check, and any man may change into any other.

use super::pattern::{Action, Pattern, View};
use super::unchecked;
use crate::chess::{Move, Role, Setup, Square};

pub fn moves(setup: &Setup, pattern: &Pattern, view: View) -> Vec<Move> {
    let Some(role) = pattern.piece.filter(|_| !pattern.names_both_squares()) else {
        return Vec::from_iter(unchecked::sole_move(setup, pattern, view));
    };
    let is_meant =
        |&(square, piece): &(Square, _)| piece == role.of(setup.turn) && view.contains(pattern.from, square);
    let men: Vec<_> = setup.pieces().filter(is_meant).map(|(square, _)| square).collect();
    let ways = men.iter().flat_map(|&from| view.squares(pattern.to).map(move |to| (from, to)));
    let moves = ways.filter_map(|(from, to)| unchecked::between(setup, pattern, from, to));
    // Nothing tells two men of an unknown kind apart.
    let is_certain = men.len() == 1 && pattern.to.is_square();
    // A capture of nothing shows that this board is no longer the author's.
    let is_as_typed = |played: &Move| pattern.action != Action::Capture || played.capture.is_some();
    moves.filter(|played| is_as_typed(played) && is_orthodox(setup, played).unwrap_or(is_certain)).collect()
}

/// `None` for a man that orthodox chess lacks.
fn is_orthodox(setup: &Setup, played: &Move) -> Option<bool> {
    let from = played.from?;
    let (files, ranks) = from.delta(played.to);
    let (is_straight, is_diagonal) = (files == 0 || ranks == 0, files.abs() == ranks.abs());
    let is_clear = (1..files.abs().max(ranks.abs())).all(|step| {
        let passed = from.offset(files.signum() * step, ranks.signum() * step, setup.size());
        passed.is_some_and(|square| setup.piece_at(square).is_none())
    });
    let advance = ranks * setup.turn.pick(1, -1);
    Some(match played.role {
        Role::KING => from.distance(played.to) == 1,
        Role::QUEEN => (is_straight || is_diagonal) && is_clear,
        Role::ROOK => is_straight && is_clear,
        Role::BISHOP => is_diagonal && is_clear,
        Role::KNIGHT => (files.abs(), ranks.abs()) == (1, 2) || (files.abs(), ranks.abs()) == (2, 1),
        Role::PAWN if played.capture.is_some() => is_diagonal && advance == 1,
        Role::PAWN => files == 0 && (advance == 1 || advance == 2) && is_clear,
        _ => return None,
    })
}
