//! A place in a text, for parsers that back up by keeping a copy.

use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    /// The same place in the text cut off so many bytes on, and the place of the cut.
    pub fn split(self, length: usize) -> Option<(Self, Self)> {
        let at = self.at + length;
        Some((Self { text: self.text.get(..at)?, ..self }, Self { at, ..self }))
    }

    pub fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// The byte so far ahead, or 0 past the end.
    pub fn ahead(&self, distance: usize) -> u8 {
        self.text.as_bytes().get(self.at + distance).copied().unwrap_or(0)
    }

    pub fn peek(&self) -> u8 {
        self.ahead(0)
    }

    /// The byte so far back, or a line end before the start.
    pub fn before(&self, distance: usize) -> u8 {
        self.at.checked_sub(distance).and_then(|at| self.text.as_bytes().get(at)).copied().unwrap_or(b'\n')
    }

    pub fn behind(&self) -> u8 {
        self.before(1)
    }

    pub fn at_word_end(&self) -> bool {
        !self.peek().is_ascii_alphanumeric()
    }

    /// Runs a parser, and stays put if it fails.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let found = parse(&mut trial)?;
        *self = trial;
        Some(found)
    }

    pub fn byte_if(&mut self, wanted: impl FnOnce(u8) -> bool) -> Option<u8> {
        let byte = self.text.as_bytes().get(self.at).copied().filter(|&byte| wanted(byte))?;
        self.at += 1;
        Some(byte)
    }

    pub fn byte_of(&mut self, set: &[u8]) -> Option<u8> {
        self.byte_if(|byte| set.contains(&byte))
    }

    /// Takes at most `limit` such bytes.
    pub fn bytes(&mut self, limit: usize, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().take(limit).take_while(|&&byte| wanted(byte)).count();
        self.at += length;
        &rest[..length]
    }

    /// As `bytes`, for text.
    pub fn run(&mut self, limit: usize, wanted: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        self.bytes(limit, wanted);
        self.text.get(start..self.at).unwrap_or_default()
    }

    /// Takes this text, in either case.
    #[inline]
    pub fn eat(&mut self, wanted: &str) -> bool {
        let found =
            wanted.bytes().enumerate().all(|(index, byte)| self.ahead(index).eq_ignore_ascii_case(&byte));
        self.at += if found { wanted.len() } else { 0 };
        found
    }

    #[inline]
    pub fn eat_any(&mut self, choices: &[&str]) -> bool {
        choices.iter().any(|choice| self.eat(choice))
    }

    /// Takes one of these words, if no letter follows it.
    pub fn eat_word(&mut self, words: &[&str]) -> bool {
        words.iter().any(|word| {
            self.attempt(|cursor| (cursor.eat(word) && !cursor.peek().is_ascii_alphabetic()).then_some(()))
                .is_some()
        })
    }

    pub fn space(&mut self) -> bool {
        self.byte_of(b" ").is_some() || (self.peek() > 0x7f && self.eat_any(&["\u{a0}", "\u{2009}"]))
    }

    /// Takes all the spaces and tabs.
    pub fn blanks(&mut self) {
        while self.space() || self.byte_of(b"\t\r").is_some() {}
    }

    /// Takes a line end, and the next line's indent and quote marks.
    pub fn line_break(&mut self) -> bool {
        self.attempt(|cursor| {
            cursor.run(4, |byte| matches!(byte, b' ' | b'\r'));
            cursor.byte_of(b"\n")?;
            Some(cursor.run(80, |byte| matches!(byte, b' ' | b'\t' | b'>' | b'|' | b':')))
        })
        .is_some()
    }

    pub fn dash(&mut self) -> bool {
        self.byte_of(b"-").is_some() || (self.peek() > 0x7f && self.eat_any(&["–", "—", "−", "‑"]))
    }

    pub fn times(&mut self) -> bool {
        self.byte_of(b"xX").is_some() || self.eat("×")
    }

    /// A number of one or two digits in this range.
    pub fn number(&mut self, range: RangeInclusive<u8>) -> Option<u8> {
        let first = self.peek().checked_sub(b'0').filter(|digit| *digit <= 9)?;
        let both =
            self.ahead(1).checked_sub(b'0').filter(|digit| *digit <= 9).map(|digit| first * 10 + digit);
        let (number, length) = match both {
            Some(both) if first > 0 && range.contains(&both) => (both, 2),
            _ => (Some(first).filter(|first| range.contains(first))?, 1),
        };
        self.at += length;
        Some(number)
    }
}
