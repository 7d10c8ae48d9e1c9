//! How is a move number typed?

use super::cursor::Cursor;
use crate::figures::ply::MoveNumber;

/// A move number as typed.
#[derive(Clone, Copy)]
pub struct Numbering {
    pub number: MoveNumber,
    pub board: Option<char>,
    /// Whether a full stop or a bracket shows that it is no other kind of number.
    pub is_marked: bool,
    pub bracket: Option<u8>,
}

/// Reads `12.`, `12`, `12)`, `(12)`, `[12]`, `_12._`, `12:`, `12/`, `12...`, `12. ...`, `12. --` or BPGN's `12a.`, up to the move.
/// Where `--` may be a null move, it is left.
pub fn read(cursor: &mut Cursor, has_null_moves: bool) -> Option<Numbering> {
    // A scanned book may have a blank line between a number and its move.
    let most_breaks = if cursor.behind() == b'\n' { 2 } else { 1 };
    let bracket = cursor.byte_of(b"([");
    let is_bracketed = bracket.is_some();
    let value = cursor.run(3, |byte| byte.is_ascii_digit()).parse().ok().filter(|value| *value > 0)?;
    (!cursor.peek().is_ascii_digit()).then_some(())?;
    let board = cursor.attempt(|cursor| cursor.byte_of(b"ABab").filter(|_| cursor.peek() == b'.'));
    let is_time =
        cursor.peek() == b':' && cursor.ahead(1).is_ascii_digit() && !cursor.ahead(3).is_ascii_digit();
    (!is_time).then_some(())?;
    let closed = cursor.byte_of(if is_bracketed { b")]" } else { b"):" }).is_some();
    if closed {
        cursor.eat(" :");
    }
    let closed = closed || !is_bracketed && cursor.eat("/ ");
    (closed || !is_bracketed).then_some(())?;
    let (mut dots, mut breaks) = (0, 0);
    let mut is_marked = closed;
    let mut second = board.is_some_and(|board| board.is_ascii_lowercase());
    for _ in 0..32 {
        let touches_dot = cursor.behind() == b'.';
        cursor.blanks();
        // Nearly always the move comes next, unless this is `black:` or `white:`.
        if cursor.peek().is_ascii_alphanumeric() && cursor.ahead("black".len()) != b':' {
            break;
        } else if cursor.eat_any(&[".", "\\."]) {
            (dots, is_marked) = (dots + 1, true);
        } else if cursor.eat("…") {
            (second, is_marked) = (true, true);
        } else if let Some(length) = cursor.attempt(|cursor| placeholder(cursor, has_null_moves)) {
            // `1.- e4` and `1 - e4` only set the number off.
            second |= length > 1 || (is_marked && !(touches_dot && cursor.before(2) == b'.'));
        } else if cursor.peek() == b'_' && touches_dot && cursor.ahead(1) == b' ' {
            cursor.at += 1;
        } else if is_marked && cursor.attempt(aside).is_some() {
            // It is no part of the number or the move.
        } else if cursor.eat("black:") {
            second = true;
        } else if (breaks == 0 || is_marked && breaks < most_breaks) && cursor.line_break() {
            breaks += 1;
        } else if cursor.byte_of(b",|").is_none() && !cursor.eat("white:") {
            break;
        }
    }
    let number = MoveNumber { value, second: second || dots > 1 };
    Some(Numbering {
        number,
        board: board.map(|board| char::from(board.to_ascii_uppercase())),
        is_marked,
        bracket,
    })
}

/// Reads `W12.`, `B12.` or `White (12) :`. As `B4.` may be a move, it must answer White's number.
pub fn read_sided(cursor: &mut Cursor, last: Option<MoveNumber>) -> Option<Numbering> {
    let second = cursor.byte_of(b"WB")? == b'B';
    let is_prompt = cursor.eat(if second { "lack " } else { "hite " });
    (is_prompt == (cursor.peek() == b'(')).then_some(())?;
    let numbering = read(cursor, false).filter(|numbering| numbering.is_marked)?;
    let number = MoveNumber { second, ..numbering.number };
    (is_prompt || !second || last == number.previous()).then_some(Numbering { number, ..numbering })
}

/// After "Key:", "Solution:" or "My move is:", a move needs no number to be the first.
pub fn of_key(cursor: Cursor) -> Option<Numbering> {
    let follows = |word: &[u8]| {
        word.iter().rev().zip(1..).all(|(byte, back)| cursor.before(back).eq_ignore_ascii_case(byte))
    };
    (follows(b"key: ") || follows(b"solution: ") || follows(b"my move is: ")).then_some(Numbering {
        number: MoveNumber::FIRST,
        board: None,
        is_marked: true,
        bracket: None,
    })
}

/// Dashes that stand for White's move, and how many.
fn placeholder(cursor: &mut Cursor, has_null_moves: bool) -> Option<usize> {
    let length = (0..16).take_while(|_| cursor.dash()).count();
    let is_move = (has_null_moves && length == 2)
        || (length == 1 && cursor.peek().is_ascii_uppercase() && cursor.before(2) == b' ');
    (length > 0 && !is_move).then_some(length)
}

/// What may stand between a number and its move: Markdown's emphasis, a variant's `!` or `*`, or a bracket that
/// holds no square, such as the `(QN)` of `(QN)d1-c3`.
fn aside(cursor: &mut Cursor) -> Option<()> {
    if !cursor.bytes(3, |byte| b"*`!".contains(&byte)).is_empty() || cursor.eat("__") {
        return Some(());
    }
    cursor.byte_of(b"(")?;
    let inside = cursor.bytes(12, |byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let has_square = inside.windows(2).any(|pair| matches!(pair, [b'a'..=b'p', b'1'..=b'9']));
    (!inside.is_empty() && cursor.eat(")") && (!has_square || !cursor.at_word_end())).then_some(())
}
