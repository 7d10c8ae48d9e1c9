//! What may follow a move without being part of it: `ch`, `e.p.`, `+` and the like.

use super::super::cursor::Cursor;

const CHECK_WORDS: &[&str] = &[
    "checkmate",
    "check",
    "chk",
    "ch",
    "ck",
    "mates",
    "mate",
    "matt",
    "mat",
    "schach",
    "schaak",
    "échec",
    "jaque",
];
const CHECK_KINDS: &[&str] = &["discovered", "disc", "dis", "double", "dble", "dbl"];
const MONTHS: &[&str] = &["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const EN_PASSANT: &[&str] = &["e.p.", "e.p", "ep", "e. p.", "en passant"];

/// Whether a move can end here: at the end of a word, or before a mark such as `ch`.
pub fn at_move_end(mut cursor: Cursor) -> bool {
    cursor.at_word_end() || {
        eat_marks(&mut cursor);
        cursor.at_word_end()
    }
}

/// Takes the marks that touch a move, and says whether they claim a check.
pub fn eat_marks(cursor: &mut Cursor) -> bool {
    if cursor.peek().is_ascii_whitespace() {
        return false;
    }
    cursor.eat_any(EN_PASSANT);
    let kind = cursor.eat_any(CHECK_KINDS);
    let word = cursor.eat_word(CHECK_WORDS);
    // `+-` and `+=` judge the position.
    let sign = !matches!(cursor.ahead(1), b'-' | b'=' | b'/')
        && (!cursor.run(2, |byte| matches!(byte, b'+' | b'#')).is_empty() || cursor.eat_any(&["†", "‡"]));
    // ChessBase glues `N` to a novelty.
    cursor.attempt(|cursor| cursor.byte_of(b"N").filter(|_| cursor.at_word_end()));
    kind || word || sign
}

/// `ch`, `(ch.)` or `+`, standing apart.
pub fn check_follows(mut cursor: Cursor) -> bool {
    cursor.run(3, |byte| matches!(byte, b'.' | b',' | b':' | b'!' | b'?'));
    cursor.space();
    cursor.byte_of(b"(");
    match cursor.peek() {
        b'+' | b'#' => cursor.ahead(1).is_ascii_whitespace(),
        b'0'..=b'9' | b'$' | b'{' => false,
        _ => cursor.eat_word(CHECK_WORDS) || cursor.eat_word(CHECK_KINDS),
    }
}

/// Takes a word that remarks on a move without interrupting the score.
pub fn eat_remark(cursor: &mut Cursor) -> bool {
    // Postal players date their moves.
    let months = if cursor.peek().is_ascii_uppercase() { MONTHS } else { &[] };
    [
        CHECK_WORDS,
        CHECK_KINDS,
        EN_PASSANT,
        months,
        &["black:", "my move is", "N", "TN", "book", "sec", "secs", "min", "s", "zz", "zugzwang"],
    ]
    .iter()
    .any(|words| cursor.eat_word(words))
}
