//! Small tools for reading the words around a figure.

use regex::Regex;

const LONGEST_MARGIN: usize = 60;

/// In a pattern, a space stands for any white space and the quote marks of a wrapped line, and `\x20` for one
/// space, breaking or not.
pub fn compile(pattern: &str) -> Regex {
    compile_with_plain_spaces(&pattern.replace(' ', r"(?:[\x20\t\r\n>]+)").replace(r"\x20", r"[\x20\xa0]"))
}

/// `\b` and `\d` know only ASCII, which keeps the search on the regex crate's fast path.
#[expect(clippy::expect_used, reason = "the patterns are constants, and the tests run each one")]
pub fn compile_with_plain_spaces(pattern: &str) -> Regex {
    Regex::new(&pattern.replace(r"\b", r"(?-u:\b)").replace(r"\d", "[0-9]")).expect("a valid pattern")
}

/// Any of these words or phrases, for use in a pattern.
pub fn any_of<'a>(words: impl Iterator<Item = &'a str>) -> String {
    format!("(?:{})", words.map(regex::escape).collect::<Vec<_>>().join("|"))
}

/// The same, but not as part of a longer word.
pub fn whole_words<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let edge = |c: Option<char>| if c.is_some_and(|c| c.is_ascii()) { r"\b" } else { "" };
    let bounded =
        |word: &str| [edge(word.chars().next()), &regex::escape(word), edge(word.chars().last())].concat();
    format!("(?:{})", words.map(bounded).collect::<Vec<_>>().join("|"))
}

/// Numbers that people write out, for use in a pattern.
pub const NUMBER_WORDS: &str = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve";

/// A number in digits or as one of `NUMBER_WORDS`.
pub fn number(text: &str) -> Option<f32> {
    let spelled = NUMBER_WORDS.split('|').zip(1_u8..).find(|(word, _)| word.eq_ignore_ascii_case(text));
    spelled.map(|(_, number)| f32::from(number)).or_else(|| text.replace(',', ".").parse().ok())
}

/// Up to so many bytes that end at `end`.
pub fn before(text: &str, end: usize, most: usize) -> &str {
    &text[text.ceil_char_boundary(end.saturating_sub(most))..end]
}

/// Up to so many bytes from `start` on.
pub fn after(text: &str, start: usize, most: usize) -> &str {
    &text[start..text.floor_char_boundary(start + most)]
}

/// The length of `> > `, `|> ` or `JS> ` at the start of a line, up to the last `>`.
pub fn arrows(line: &str) -> usize {
    let line = after(line, 0, LONGEST_MARGIN);
    let mut rest = line;
    loop {
        let mark = rest
            .trim_start_matches(' ')
            .trim_start_matches(|c: char| c.is_ascii_alphabetic() || "|#:=".contains(c));
        match mark.strip_prefix('>') {
            Some(after) => rest = after,
            None => return line.len() - rest.len(),
        }
    }
}

/// The length of a line's indent and quote marks, of any kind.
pub fn margin(line: &str) -> usize {
    let arrows = arrows(line);
    arrows
        + line[arrows..]
            .bytes()
            .take(LONGEST_MARGIN)
            .take_while(|byte| b" \t>|:}]#%*!".contains(byte))
            .count()
}
