//! How is a move written? Each notation turns text into patterns, with no position at hand.
//! A new notation is a file here and an entry in `PARSERS`.

mod algebraic;
mod castling;
mod descriptive;
mod marks;
mod numerals;
mod shogi;
mod xiangqi;

use arrayvec::ArrayVec;

use super::cursor::Cursor;
use super::pattern::Pattern;
pub use marks::eat_remark;
use marks::{at_move_end, check_follows, eat_marks};

type Parser = fn(&mut Cursor) -> Option<Pattern>;

/// Where two readings of one notation both play, the earlier is taken: `bxc3` is a pawn's move first.
const PARSERS: &[Parser] = &[
    algebraic::standard,
    descriptive::read,
    castling::read,
    algebraic::caseless_pawn,
    algebraic::caseless_piece,
    algebraic::betza_piece,
    algebraic::named_piece,
    shogi::read,
    xiangqi::read,
    numerals::read,
];

/// A move as typed.
#[derive(Clone, Debug, Default)]
pub struct Typed {
    /// None where the text stands in a move's place and cannot be read.
    pub readings: ArrayVec<Pattern, 3>,
    /// Where it ends, with any check mark that touches it.
    pub end: usize,
    pub says_check: bool,
}

impl Typed {
    pub fn is_faint(&self) -> bool {
        self.readings.iter().all(|pattern| pattern.faint)
    }
}

/// The longest move at the cursor, in every notation that can read it.
pub fn read(cursor: Cursor) -> Option<Typed> {
    let mut end = cursor;
    match algebraic::plain(&mut end) {
        Some(pattern) => Some(with_marks([pattern].into_iter().collect(), end)),
        None if is_plain_word(cursor) => None,
        None => longest(cursor, PARSERS),
    }
}

/// `e2 - e4` or `e2 e4` as one move. Elsewhere that is White's move and Black's.
pub fn read_spread(cursor: Cursor) -> Option<Typed> {
    longest(cursor, &[algebraic::spread])
}

/// A move that runs into what follows it, as in `e4e5` or `e52.Nf3`.
fn read_glued(cursor: Cursor, follows: impl Fn(Cursor) -> bool) -> Option<Typed> {
    let word = { cursor }.bytes(8, |byte| byte.is_ascii_graphic());
    (2..word.len()).filter(|&length| word[length].is_ascii_alphanumeric()).find_map(|length| {
        let (own, rest) = cursor.split(length).filter(|(_, rest)| follows(*rest))?;
        read_short(own).filter(|typed| typed.end == rest.at)
    })
}

/// White's move, where Black's follows with no space.
pub fn read_first_of_pair(cursor: Cursor) -> Option<Typed> {
    read_glued(cursor, |rest| read_short(rest).is_some())
}

/// Black's move, where this move number follows with no space.
pub fn read_before_number(cursor: Cursor, number: u16) -> Option<Typed> {
    read_glued(cursor, |mut rest| {
        rest.run(3, |byte| byte.is_ascii_digit()).parse() == Ok(number)
            && rest.eat(".")
            && rest.ahead(usize::from(rest.peek() == b' ')).is_ascii_alphabetic()
    })
}

fn read_short(cursor: Cursor) -> Option<Typed> {
    longest(cursor, &[algebraic::standard, castling::read]).filter(|typed| !typed.is_faint())
}

/// Whether a game opens here as `e4e5 2.Nf3Nc6` does. Elsewhere `e4e5` is one move.
pub fn is_paired(mut cursor: Cursor) -> bool {
    let Some(first) = read_first_of_pair(cursor) else { return false };
    cursor.at = first.end;
    let is_opening = matches!(cursor.behind(), b'3' | b'4')
        && cursor.run(3, |byte| byte.is_ascii_alphanumeric()).ends_with(['5', '6']);
    cursor.bytes(4, |byte| byte.is_ascii_whitespace() || b",;".contains(&byte));
    let is_numbered = cursor.eat("2.");
    cursor.space();
    is_opening && is_numbered && read_first_of_pair(cursor).is_some()
}

fn longest(start: Cursor, parsers: &[Parser]) -> Option<Typed> {
    let mut readings = ArrayVec::new();
    let mut end = start;
    for parser in parsers {
        let mut cursor = start;
        let Some(pattern) = parser(&mut cursor).filter(|_| at_move_end(cursor)) else { continue };
        if cursor.at > end.at {
            readings.clear();
            end = cursor;
        }
        if cursor.at == end.at && !readings.is_full() && !readings.contains(&pattern) {
            readings.push(pattern);
        }
    }
    (!readings.is_empty()).then(|| with_marks(readings, end))
}

fn with_marks(readings: ArrayVec<Pattern, 3>, mut end: Cursor) -> Typed {
    let says_check = eat_marks(&mut end);
    Typed { readings, end: end.at, says_check: says_check || check_follows(end) }
}

/// Nearly every word of prose is told from a move by its letters, without trying each notation.
fn is_plain_word(cursor: Cursor) -> bool {
    let mut after = cursor;
    let letters = after.bytes(12, |byte| byte.is_ascii_alphabetic());
    let is_name = |byte: &u8| b"kqrbnp".contains(&byte.to_ascii_lowercase());
    let could_be_move = match letters {
        [] => matches!(after.peek(), b'0'..=b'9' | b'+' | b'-' | b'@' | 0xe2),
        _ if letters.len() <= 6
            && matches!(after.peek(), b'0'..=b'9' | b'-' | b'/' | b'(' | b':' | b'+' | b'=' | b'*' | b'@' | 0x80..) =>
        {
            true
        }
        // `N f3`, `FiD 7n-6k`, `S'3b`.
        [b'A'..=b'Z'] | [b'A'..=b'Z', _] | [b'A'..=b'Z', _, _]
            if after.rest().iter().take(5).any(u8::is_ascii_digit) =>
        {
            true
        }
        [only] => is_name(only) || b"SDTLOo".contains(only) || algebraic::has_spaced_capture(after),
        [b'a'..=b'j', b'a'..=b'j', ..]
            if letters.len() == 2 || letters.ends_with(b"ch") || letters.ends_with(b"ep") =>
        {
            true
        }
        [_, b'x' | b'X', ..] | [b'o' | b'O', b'o' | b'O', ..] | [b'k' | b'K', b't' | b'T', ..] => true,
        [first, second, ..] if is_name(first) && is_name(second) => true,
        _ => { cursor }.eat_any(&["king", "queen", "rook", "bishop", "pawn", "castle"]),
    };
    !could_be_move
}

/// A word with the look of a move, such as `Qxj9` or `Kt-P`, that no notation reads.
pub fn unreadable(cursor: &mut Cursor) -> Option<Typed> {
    let word = cursor.run(12, |byte| byte.is_ascii_alphanumeric() || b"-:".contains(&byte));
    let has_sign = word.bytes().skip(1).any(|byte| byte.is_ascii_digit() || b"-x:".contains(&byte))
        && !word.ends_with(':');
    let is_like = word.len() <= 8 && has_sign && word.starts_with(|first: char| first.is_ascii_alphabetic());
    let is_word =
        word.len() > 3 && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    (is_like && !is_word).then(|| Typed { end: cursor.at, ..Typed::default() })
}

/// Whether two moves such as `e2 - e4` stand here.
pub fn is_spread(mut cursor: Cursor) -> bool {
    (0..2).all(|_| {
        let tight = read(cursor).map(|typed| typed.end);
        read_spread(cursor).filter(|spread| Some(spread.end) > tight).is_some_and(|spread| {
            cursor.at = spread.end;
            cursor.run(40, |byte| b" \t,!?".contains(&byte));
            true
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_move_has_the_one_reading_that_all_the_notations_give_it() {
        const WORD: [&[&str]; 6] = [
            &["", "", "K", "Q", "R", "B", "N"],
            &["", "", "a", "b", "c", "e", "h"],
            &["", "x"],
            &["a", "b", "c", "d", "e", "g", "h"],
            &["1", "4", "8"],
            &["", "", "+"],
        ];
        const AROUND: [&str; 22] = [
            " ", " ", " ", "\n", "\n", "x", "takes", "to", "(", ")", "Q", "b", "e5", "5", "-", "+", ".",
            "ch", "sq", "mates", "=", "*",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        let mut plain = 0;
        for _ in 0..50_000 {
            let mut text = WORD.map(|choices| choices[random.usize(..choices.len())]).concat();
            text.extend((0..5).map(|_| AROUND[random.usize(..AROUND.len())]));
            let cursor = Cursor::new(&text, 0);
            if algebraic::plain(&mut { cursor }).is_some() {
                assert_eq!(
                    format!("{:?}", read(cursor)),
                    format!("{:?}", longest(cursor, PARSERS)),
                    "{text:?}"
                );
                plain += 1;
            }
        }
        assert!(plain > 1000, "{plain}");
    }
}
