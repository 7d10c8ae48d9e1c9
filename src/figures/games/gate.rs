//! Could this text hold a game at all? Every move has a digit in it or before it, and prose has few.

use super::cursor::Cursor;
use super::notation::{self, Typed};
use super::numbering;

/// Unnumbered moves count only in a row of this many.
const ROW: usize = 3;

pub fn may_hold_moves(text: &str) -> bool {
    const STRIDE: usize = 16;
    // With no early exit, the test of a stride compiles to a few vector instructions.
    let has_digit = |stride: &[u8]| stride.iter().fold(false, |any, byte| any | byte.is_ascii_digit());
    text.as_bytes().chunks(STRIDE).enumerate().filter(|(_, stride)| has_digit(stride)).any(
        |(index, stride)| {
            let digits = stride.iter().enumerate().filter(|(_, byte)| byte.is_ascii_digit());
            digits.map(|(at, _)| Cursor::new(text, index * STRIDE + at)).any(|digit| match digit.behind() {
                b'0'..=b'9' => false,
                b'W' if is_numbered_move(digit) => true,
                letter if letter.is_ascii_alphabetic() => ends_first_of_row(digit),
                _ => is_numbered_move(digit),
            })
        },
    )
}

fn is_numbered_move(mut cursor: Cursor) -> bool {
    let starts_word = cursor.behind().is_ascii_whitespace()
        || !cursor.before(2).is_ascii_alphanumeric()
        || cursor.before(2).is_ascii_lowercase();
    cursor.at -= usize::from(cursor.behind() == b'[');
    let Some(numbering) = starts_word.then(|| numbering::read(&mut cursor, false)).flatten() else {
        return false;
    };
    let is_set_off = numbering.is_marked || !cursor.behind().is_ascii_digit();
    match is_set_off.then(|| next_move(&mut cursor)).flatten() {
        Some(typed) if !typed.is_faint() => true,
        Some(_) if numbering.is_marked => next_move(&mut cursor).is_some() || numbering.number.value == 1,
        Some(_) => numbering.number.value == 1 && next_move(&mut cursor).is_some(),
        None => false,
    }
}

fn is_gap(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",;!?#\0".contains(&byte)
}

fn ends_first_of_row(mut cursor: Cursor) -> bool {
    let ends_word = (1..4).any(|distance| is_gap(cursor.ahead(distance)));
    let start = || (1..7).find(|distance| is_gap(cursor.before(distance + 1)));
    let Some(length) = ends_word.then(start).flatten() else { return false };
    cursor.at -= length;
    let row = if numbering::of_key(cursor).is_some() { 1 } else { ROW };
    (0..row).all(|_| {
        let Some(typed) = next_move(&mut cursor).filter(|typed| !typed.is_faint()) else { return false };
        if typed.readings[0].names_both_squares() {
            // An engine's score, depth, nodes and time.
            cursor.bytes(48, |byte| is_gap(byte) || byte.is_ascii_digit() || b"+-.:".contains(&byte));
        }
        true
    })
}

fn next_move(cursor: &mut Cursor) -> Option<Typed> {
    let typed = notation::read(*cursor)?;
    cursor.at = typed.end;
    cursor.bytes(24, is_gap);
    Some(typed)
}
