//! Cuts text into words as a chess player reads them. Articles and queries are cut alike.
//!
//! - Case and accents are folded, and a figurine is its letter.
//! - Castling is one word, spelt with letters or zeros, and so is a board size such as `10 x 8`.
//! - A possessive `'s` is dropped. Any other punctuation only parts words.
//! - Each character of a script without spaces is a word, so that a phrase finds any run of them.

use std::ops::Range;

use arrayvec::ArrayString;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// Longer words are known by their start.
const LONGEST: usize = 32;

pub type Folded = ArrayString<LONGEST>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub span: Range<usize>,
    pub folded: Folded,
}

pub struct Words<'a> {
    text: &'a str,
    at: usize,
}

pub fn words(text: &str) -> Words<'_> {
    Words { text, at: 0 }
}

/// The words within `range`, with spans that count from the start of the whole text.
pub fn words_in(text: &str, range: Range<usize>) -> Words<'_> {
    let text = &text[..text.floor_char_boundary(range.end)];
    let mut words = Words { text, at: text.ceil_char_boundary(range.start) };
    // The range may start where a word ends.
    words.skip_possessive();
    words
}

/// The folded words with single spaces between them.
pub fn folded(text: &str) -> String {
    let words: Vec<Folded> = words(text).map(|word| word.folded).collect();
    words.iter().map(Folded::as_str).collect::<Vec<_>>().join(" ")
}

/// The first sixteen bytes of a word, from the lowest up, as [`Words::skip_plain`] offers them.
#[inline]
pub fn packed(word: &str) -> u128 {
    word.bytes().rev().fold(0, |packed, byte| packed << 8 | u128::from(byte))
}

impl Iterator for Words<'_> {
    type Item = Word;

    #[inline]
    fn next(&mut self) -> Option<Word> {
        loop {
            let rest = self.text.as_bytes().get(self.at..)?;
            let start = self.at + rest.iter().position(|&byte| may_be_in_word(byte))?;
            self.at = start;
            if let Some(folded) = self.notation().or_else(|| self.ascii()).or_else(|| self.unicode()) {
                let span = start..self.at;
                self.skip_possessive();
                return Some(Word { span, folded });
            }
        }
    }
}

impl Words<'_> {
    /// Passes over words while `is_done` says that it has dealt with them, which is far quicker than reading them.
    /// Only short, plain words are offered: folded, with the first letter in the lowest byte.
    #[inline]
    pub fn skip_plain(&mut self, mut is_done: impl FnMut(u128) -> bool) {
        let bytes = self.text.as_bytes();
        while let Some(gap) = bytes[self.at..].iter().position(|&byte| may_be_in_word(byte)) {
            self.at += gap;
            let rest = &bytes[self.at..];
            let window = rest.first_chunk().copied().unwrap_or_else(|| {
                let mut padded = [0; 16];
                padded[..rest.len()].copy_from_slice(rest);
                padded
            });
            let (word, length) = leading_alphanumerics(u128::from_le_bytes(window));
            let is_plain = window.get(length).is_some_and(|&next| {
                // A board size or castling may go on after a space or a dash.
                let is_number = length < "1by1".len() && !matches!(next, b' ' | b'-');
                next.is_ascii()
                    && !matches!(next, b'\'' | b'`')
                    && (window[0].is_ascii_alphabetic() && word != b'o'.into() || is_number)
            });
            if !is_plain || !is_done(word) {
                return;
            }
            self.at += length;
        }
    }

    #[inline]
    fn notation(&mut self) -> Option<Folded> {
        let (folded, length) = match self.text.as_bytes()[self.at..] {
            [b'0' | b'O' | b'o', next, ..] if !next.is_ascii_alphanumeric() => {
                castling(&self.text[self.at..])?
            }
            [b'1'..=b'9', ..] => board_size(&self.text[self.at..])?,
            _ => return None,
        };
        self.at += length;
        Some(folded)
    }

    #[inline]
    fn ascii(&mut self) -> Option<Folded> {
        let rest = &self.text.as_bytes()[self.at..];
        let length = rest.iter().position(|&byte| !IS_ALPHANUMERIC[usize::from(byte)]).unwrap_or(rest.len());
        if rest.get(length).is_some_and(|byte| !byte.is_ascii()) {
            return None;
        }
        let mut folded = Folded::from(&self.text[self.at..self.at + length.min(LONGEST)]).ok()?;
        folded.make_ascii_lowercase();
        self.at += length;
        Some(folded)
    }

    /// Always moves on, if only past a character that is no part of a word.
    #[cold]
    fn unicode(&mut self) -> Option<Folded> {
        let rest = &self.text[self.at..];
        let first = rest.chars().next()?;
        let length = |belongs: fn(char) -> bool| {
            rest.char_indices().skip(1).find(|&(_, next)| !belongs(next)).map_or(rest.len(), |(end, _)| end)
        };
        let mut folded = Folded::new();
        if is_unspaced(first) && first.is_alphanumeric() {
            let length = length(is_mark);
            rest[..length].nfkc().for_each(|letter| push(&mut folded, letter));
            self.at += length;
        } else if first.is_alphanumeric() || figurine(first).is_some() {
            let length = length(|next| is_letter(next) || is_mark(next) || is_invisible(next));
            rest[..length].chars().for_each(|letter| fold(letter, &mut folded));
            self.at += length;
        } else {
            self.at += first.len_utf8();
        }
        Some(folded).filter(|folded| !folded.is_empty())
    }

    #[inline]
    fn skip_possessive(&mut self) {
        let length = match self.text.as_bytes()[self.at..] {
            [b'\'' | b'`', b's' | b'S', ..] => 2,
            [0xE2, 0x80, 0x99, b's' | b'S', ..] => "’s".len(),
            _ => return,
        };
        if ends_word(&self.text[self.at + length..]) {
            self.at += length;
        }
    }
}

const IS_ALPHANUMERIC: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric();
        byte += 1;
    }
    table
};

#[inline]
fn may_be_in_word(byte: u8) -> bool {
    IS_ALPHANUMERIC[usize::from(byte)] || !byte.is_ascii()
}

/// The ASCII letters and digits that open sixteen bytes, in lower case, and how many they are. All the bytes are
/// tested at once: adding the distance from a bound to 128 sets a byte's top bit if it has reached that bound.
#[inline]
fn leading_alphanumerics(bytes: u128) -> (u128, usize) {
    const EACH: u128 = u128::MAX / 0xff;
    let within = |bytes: u128, first: u8, last: u8| {
        (bytes + EACH * u128::from(0x80 - first)) & !(bytes + EACH * u128::from(0x7f - last))
    };
    let ascii = bytes & (EACH * 0x7f);
    let lower = ascii | (EACH * 0x20);
    let belongs = (within(lower, b'a', b'z') | within(ascii, b'0', b'9')) & !bytes;
    let length = (!belongs & (EACH * 0x80)).trailing_zeros() / 8;
    (lower & !u128::MAX.unbounded_shl(8 * length), length as usize)
}

fn ends_word(rest: &str) -> bool {
    !rest.starts_with(is_letter)
}

fn castling(text: &str) -> Option<(Folded, usize)> {
    fn another(text: &str) -> Option<&str> {
        text.strip_prefix(['-', '‐', '‑', '–', '—', '−'])?.strip_prefix(['0', 'O', 'o'])
    }
    let short = another(&text[1..])?;
    let (word, rest) = another(short).map_or(("o-o", short), |long| ("o-o-o", long));
    // Descriptive notation glues its check on.
    let ends = ends_word(rest) || rest.strip_prefix("ch").is_some_and(ends_word);
    Some((Folded::from(word).ok().filter(|_| ends)?, text.len() - rest.len()))
}

fn board_size(text: &str) -> Option<(Folded, usize)> {
    fn number(text: &str) -> Option<(&str, &str)> {
        let digits = text.bytes().take(3).take_while(u8::is_ascii_digit).count();
        (1..=2).contains(&digits).then(|| text.split_at(digits))
    }
    fn past_gap(text: &str) -> &str {
        text.strip_prefix([' ', '-']).unwrap_or(text)
    }
    let (files, rest) = number(text)?;
    let rest = past_gap(rest);
    let rest = rest.strip_prefix(['x', 'X', '×']).or_else(|| rest.strip_prefix("by"))?;
    let (ranks, rest) = number(past_gap(rest)).filter(|(_, rest)| ends_word(rest))?;
    let mut folded = Folded::new();
    [files, "x", ranks].into_iter().try_for_each(|part| folded.try_push_str(part)).ok()?;
    Some((folded, text.len() - rest.len()))
}

fn is_letter(letter: char) -> bool {
    // U+02BC is an apostrophe that Unicode files among the letters.
    letter.is_alphanumeric() && !is_unspaced(letter) && letter != '\u{2BC}'
}

/// Thai, Lao, Japanese and Chinese; and Korean, whose particles cling to their words.
fn is_unspaced(letter: char) -> bool {
    matches!(letter,
        '\u{E00}'..='\u{EFF}' | '\u{2E80}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{F900}'..='\u{FAFF}'
        | '\u{FF66}'..='\u{FF9F}' | '\u{20000}'..='\u{3FFFF}')
}

/// An accent, or the voicing mark of half-width katakana.
fn is_mark(letter: char) -> bool {
    is_combining_mark(letter) || matches!(letter, '\u{FF9E}' | '\u{FF9F}')
}

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{AD}' | '\u{200C}' | '\u{200D}' | '\u{2060}')
}

fn figurine(letter: char) -> Option<char> {
    let index = u32::from(letter).checked_sub(u32::from('♔')).filter(|&index| index < 12)?;
    "kqrbnp".chars().nth(index as usize % 6)
}

fn fold(letter: char, folded: &mut Folded) {
    decompose_compatible(figurine(letter).unwrap_or(letter), |part| {
        for part in part.to_lowercase().filter(|&part| part.is_alphanumeric() && !is_mark(part)) {
            match without_stroke(part) {
                Some(plain) => plain.chars().for_each(|plain| push(folded, plain)),
                None => push(folded, part),
            }
        }
    });
}

/// Letters that Unicode does not take apart.
fn without_stroke(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'ø' => "o",
        'đ' | 'ð' => "d",
        'þ' => "th",
        'ł' => "l",
        'ħ' => "h",
        'ı' => "i",
        'ς' => "σ",
        _ => return None,
    })
}

fn push(folded: &mut Folded, letter: char) {
    let _beyond_the_longest = folded.try_push(letter);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chess_notation_keeps_its_meaning() {
        assert_eq!(folded("5.O-O o-o 0-0+ 0–0–0! O-O-Och"), "5 o-o o-o o-o o-o-o o-o-o ch");
        assert_eq!(folded("1-0 0-1 10-0 0-07 o-oh"), "1 0 0 1 10 0 0 07 o oh");
        assert_eq!(folded("Qe4+ ♕e4# e8=Q P-K4"), "qe4 qe4 e8 q p k4");
        assert_eq!(folded("pchancellor[64]"), "pchancellor 64");
    }

    #[test]
    fn a_board_size_is_one_word() {
        assert_eq!(folded("10x8, 10 x 8, 10X8, 10×8, 10 by 8, 10-by-8"), ["10x8"; 6].join(" "));
        assert_eq!(folded("8x8x8 10 x 8a 2 xylophones"), "8x8x8 10 x 8a 2 xylophones");
    }

    #[test]
    fn case_accents_and_possessives_fold_away() {
        assert_eq!(
            folded("RÉTI's Re\u{301}ti’s Große Łasker ﬁle ＦＥＮ"),
            "reti reti grosse lasker file fen"
        );
        assert_eq!(
            folded("O'Sullivan l’échiquier chan\u{AD}cellor Ладья"),
            "o sullivan l echiquier chancellor ладья"
        );
    }

    #[test]
    fn japanese_is_cut_into_characters() {
        assert_eq!(folded("天竺将棋のFire、ｶﾞイド"), "天 竺 将 棋 の fire ガ イ ド");
    }

    #[test]
    fn a_long_word_is_known_by_its_start() {
        assert_eq!(folded(&"a".repeat(99)), "a".repeat(LONGEST));
        assert_eq!(folded(&"é".repeat(99)), "e".repeat(LONGEST));
    }

    #[test]
    fn skipping_plain_words_sees_the_same_words() {
        const PARTS: [&str; 18] = [
            "a",
            "Zz",
            "O",
            "o",
            "0",
            "9",
            " ",
            "-",
            "'s",
            "’s",
            "é",
            "@",
            "[",
            "`",
            "x",
            "by",
            ".",
            "abcdefghijklm",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let text: String = (0..random.usize(..12)).map(|_| PARTS[random.usize(..PARTS.len())]).collect();
            let (mut words, mut seen) = (words(&text), Vec::new());
            loop {
                words.skip_plain(|word| {
                    seen.push(str::from_utf8(&word.to_le_bytes()).unwrap().trim_end_matches('\0').to_owned());
                    true
                });
                let Some(word) = words.next() else { break };
                seen.push(word.folded.to_string());
            }
            assert_eq!(seen.join(" "), folded(&text), "{text}");
        }
    }

    #[test]
    fn spans_point_at_the_words_as_typed() {
        let text = "“Réti’s” 10 x 8";
        assert_eq!(words(text).map(|word| &text[word.span]).collect::<Vec<_>>(), ["Réti", "10 x 8"]);
    }
}
