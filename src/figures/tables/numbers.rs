//! Runs of numbers with only punctuation and comments between them.

use std::cell::LazyCell;
use std::ops::Range;

use crate::figures::pattern::{after, before};

/// Six men in two colours and two phases of the game, on the largest board.
const LONGEST_RUN: usize = 24 * 256;
const LONGEST_COMMENT: usize = 200;

pub struct Number {
    pub span: Range<usize>,
    pub value: f64,
    pub gap: Gap,
}

/// What stands between a number and the one before.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    pub line_ends: u8,
    pub closing_brackets: u8,
    /// A table's rules also take a line, but do not end it.
    pub has_rule: bool,
}

/// Calls `visit` with each run of at least so many numbers.
pub fn runs(text: &str, fewest: usize, mut visit: impl FnMut(&[Number])) {
    let bytes = text.as_bytes();
    let mut run = Vec::new();
    let mut at = 0;
    while let Some(digit) = bytes[at..].iter().position(u8::is_ascii_digit).map(|digit| at + digit) {
        let is_signed = digit > at && bytes[digit - 1] == b'-';
        let is_in_word =
            bytes[..digit].last().is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b'_');
        if !is_in_word {
            at = read_run(text, digit - usize::from(is_signed), &mut run);
        }
        if run.is_empty() {
            at = digit + bytes[digit..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        } else if run.len() >= fewest {
            visit(&run);
        }
        run.clear();
    }
}

/// Reads the run that starts here, and returns where it ends.
fn read_run(text: &str, mut at: usize, run: &mut Vec<Number>) -> usize {
    let (mut gap, mut on_line) = (Gap::default(), 0);
    let lead = LazyCell::new(move || row_lead(text, at));
    while run.len() < LONGEST_RUN {
        let rest = &text[at..];
        let repeated_lead =
            || (!run.is_empty()).then(|| Some(rest.len() - rest.strip_prefix((*lead)?)?.len()))?;
        if let Some(length) = (on_line == 0).then(|| data_statement(rest).or_else(repeated_lead)).flatten() {
            at += length;
            continue;
        }
        if let Some((value, length)) = number(rest) {
            run.push(Number { span: at..at + length, value, gap: std::mem::take(&mut gap) });
            (at, on_line) = (at + length, on_line + 1);
            continue;
        }
        let Some(c) = rest.chars().next() else { break };
        at += match comment(rest, on_line) {
            Some(length) => length,
            None if c == '\n' => {
                (gap.line_ends, on_line) = (gap.line_ends.saturating_add(1), 0);
                1
            }
            None if matches!(c, '}' | ']' | ')') => {
                gap.closing_brackets = gap.closing_brackets.saturating_add(1);
                1
            }
            None if on_line == 0 && matches!(c, '-' | '=' | '+' | '_' | '\u{2500}'..='\u{257f}') => {
                gap.has_rule = true;
                c.len_utf8()
            }
            None if c.is_whitespace()
                || ",{[(|│>\\&\"'`".contains(c)
                || c == ';' && gap.closing_brackets == 0 && on_line > 4
                || on_line == 0 && "*/#;%:!".contains(c) =>
            {
                c.len_utf8()
            }
            None if c == ':' && on_line == 1 && rest[1..].starts_with([' ', '\t']) => 1,
            None => break,
        };
    }
    at
}

/// The words that open the first row, such as `new int[] {` or `db`, which each later row may repeat.
fn row_lead(text: &str, first_number: usize) -> Option<&str> {
    let (_, lead) = before(text, first_number, 48).rsplit_once('\n')?;
    Some(lead.trim_matches([' ', '\t', '>'])).filter(|lead| lead.contains(char::is_alphabetic))
}

/// The length of BASIC's `DATA` or `110 DATA` at the start of the text.
fn data_statement(text: &str) -> Option<usize> {
    let line_number = text.bytes().take(5).take_while(u8::is_ascii_digit).count();
    let rest = &text[line_number..];
    Some(text.len() - rest.strip_prefix(' ').unwrap_or(rest).strip_prefix("DATA ")?.len())
}

/// The number at the start of the text, and its length.
fn number(text: &str) -> Option<(f64, usize)> {
    let unsigned = text.strip_prefix(['-', '+', '−']);
    // Some programmers line the signs up: `- 5, -10`.
    let digits = unsigned.map_or(text, |rest| rest.strip_prefix(' ').unwrap_or(rest));
    let mut length =
        digits.bytes().take(12).take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count();
    let value: f64 = Some(&digits[..length]).filter(|typed| !typed.ends_with('.'))?.parse().ok()?;
    length += usize::from(digits[length..].starts_with('f'));
    let is_negative = unsigned.is_some() && !text.starts_with('+');
    let is_whole_word = !digits[length..].starts_with(|c: char| c.is_alphanumeric() || c == '-');
    is_whole_word
        .then_some((if is_negative { 0.0 - value } else { value }, text.len() - digits.len() + length))
}

/// The length of a comment, a quoter's initials, or words beside a row, at the start of the text.
fn comment(text: &str, numbers_on_line: usize) -> Option<usize> {
    if !text.starts_with(|c: char| "/(#{-%;<←".contains(c) || c.is_alphabetic()) {
        return None;
    }
    let line = after(text, 0, LONGEST_COMMENT).split('\n').next()?;
    let has_words = |comment: &str| comment.contains(char::is_alphabetic);
    for (open, close) in [("/*", "*/"), ("(*", "*)"), ("{", "}")] {
        if let Some((inside, _)) = line.strip_prefix(open).and_then(|rest| rest.split_once(close)) {
            let is_comment = if open == "{" {
                !inside.contains(',') && has_words(inside)
            } else {
                has_words(inside) || inside.len() < 12
            };
            return is_comment.then_some(open.len() + inside.len() + close.len());
        }
    }
    if ["//", "#", "-- ", "%"].iter().any(|mark| line.starts_with(mark)) {
        // A mark at the start of a row of numbers comments out the table, which is still worth showing.
        let is_row = numbers_on_line == 0
            && line.matches(|c: char| c.is_ascii_digit()).count() > 4
            && !has_words(after(line, 0, 16));
        return (!is_row).then_some(line.len());
    }
    if !line.starts_with(char::is_alphabetic) && !line.starts_with("<-") && !line.starts_with('←') {
        return None;
    }
    match numbers_on_line {
        0 => after(line, 0, 5).find('>'),
        1..6 => None,
        _ => (!line.contains(['=', ';'])).then_some(line.len()),
    }
}
