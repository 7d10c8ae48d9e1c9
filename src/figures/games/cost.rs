//! How well does a move fit what was typed?

use super::pattern::{Action, Advance, Notation, Pattern, Promotion, View, Zone};
use super::weights::{GRAVE_SLIP, Points, SLIGHT_SLIP};
use crate::chess::{Move, Role, Size, Special, Square};

/// How far a move strays from what was typed: 0 if it fits exactly, and `None` if the pattern rules the move out.
pub fn move_cost(played: &Move, pattern: &Pattern, view: View) -> Option<Points> {
    let within = |zone: Zone, square: Square| view.contains(zone, square);
    pattern.piece.is_none_or(|role| role == played.role).then_some(())?;
    pattern.victim.is_none_or(|role| Some(role) == played.capture).then_some(())?;
    played.from.is_none_or(|from| within(pattern.from, from)).then_some(())?;
    let lands = within(pattern.to, played.to);
    let takes = played.capture.is_some();
    let manner = match (pattern.action, played.special, played.from) {
        // Where the king stands left of the middle, `O-O` is the shorter way to some, and the right-hand way to others.
        (Action::Castle { short: Some(said) }, Special::Castle { short, .. }, Some(king))
            if said != short =>
        {
            (view.shape.board_files() > Size::ORTHODOX.files && king.file() < view.shape.board_files() / 2)
                .then_some(GRAVE_SLIP)?
        }
        (Action::Castle { short: said }, Special::Castle { short, .. }, _) => said
            .is_none_or(|said| said == short)
            .then_some(if said.is_none() && !short { SLIGHT_SLIP } else { 0 })?,
        // Engines castle by moving the king, in Chess960 onto its rook.
        (Action::Move | Action::Quiet, Special::Castle { rook, .. }, _) => {
            (pattern.names_both_squares() && (lands || within(pattern.to, rook))).then_some(SLIGHT_SLIP)?
        }
        // Descriptive notation names the pawn that is taken, not the square behind it.
        (Action::Capture, Special::EnPassant(pawn), _)
            if within(pattern.to, pawn) && pattern.victim.is_some() =>
        {
            0
        }
        (Action::Castle { .. } | Action::Pass, ..) | (_, Special::Castle { .. }, _) => return None,
        _ if !lands => return None,
        (Action::Drop | Action::CaptureOrDrop, _, None) => 0,
        (Action::Move, _, None) if pattern.notation == Notation::Shogi && pattern.from == Zone::ANYWHERE => {
            GRAVE_SLIP
        }
        (Action::Drop, ..) | (.., None) => return None,
        (Action::Quiet, ..) => (!takes).then_some(0)?,
        (Action::Capture | Action::CaptureOrDrop, ..) if takes => 0,
        // An idle `x` is a slip, or in Tenjiku a burning, as long as the square is given.
        (Action::Capture | Action::CaptureOrDrop, ..) => {
            (pattern.to.is_square() && pattern.notation != Notation::Descriptive).then_some(GRAVE_SLIP)?
        }
        // `e5` is no pawn's capture, though `de5` is.
        (Action::Move, ..)
            if takes && pattern.piece == Some(Role::PAWN) && pattern.from == Zone::ANYWHERE =>
        {
            (pattern.notation != Notation::Algebraic).then_some(0)?
        }
        (Action::Move, ..) => 0,
    };
    Some(manner + course(played, pattern, view)? + change(played, pattern, view)?)
}

/// The way between the two squares.
fn course(played: &Move, pattern: &Pattern, view: View) -> Option<Points> {
    if let (Some(advance), Some(from)) = (pattern.advance, played.from) {
        let ranks = from.delta(played.to).1 * view.mover.pick(1, -1);
        let fits = match advance {
            Advance::Forward => ranks > 0,
            Advance::Back => ranks < 0,
            Advance::By(steps) => ranks == steps,
        };
        return fits.then_some(0);
    }
    let stays = pattern.to == Zone::ANYWHERE;
    match (played.special, pattern.via) {
        (Special::Castle { .. }, _) => Some(0),
        (Special::Via(square), Some(via)) => {
            (view.contains(via, square) && (!stays || played.from == Some(played.to))).then_some(0)
        }
        (Special::Via(_), None) => Some(GRAVE_SLIP),
        (_, Some(_)) => (!stays).then_some(SLIGHT_SLIP),
        (_, None) => Some(0),
    }
}

/// Promotion and gating.
fn change(played: &Move, pattern: &Pattern, view: View) -> Option<Points> {
    match (pattern.promotion, played.promotion, played.gate) {
        (Promotion::To(said), None, Some((role, square))) => {
            (said == role && pattern.via.is_none_or(|via| view.contains(via, square))).then_some(0)
        }
        (.., Some(_)) => None,
        (Promotion::To(said), Some(role), _) => (said == role).then_some(0),
        // `Nf3N` marks a novelty.
        (Promotion::To(said), None, _) => (said == Role::KNIGHT).then_some(SLIGHT_SLIP),
        (Promotion::Promotes, None, _) => Some(GRAVE_SLIP),
        (Promotion::Unsaid, Some(role), _) => Some(if role == Role::QUEEN { 0 } else { GRAVE_SLIP }),
        _ => Some(0),
    }
}
