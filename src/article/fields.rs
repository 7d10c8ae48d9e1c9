//! Where the headers end, and each header's bytes, undecoded.
//!
//! Liberties taken: a space before the colon, a fold that lost its indent, and no blank line before
//! the body. mailparse takes any line for a header, so it cannot tell where such a body starts.

use super::bytes::{at_most, split_line};
use crate::wire::mbox::Separator;

/// Headers that prose does not start a line with by chance, as it may with `Note:` or `White:`.
const WELL_KNOWN: [&str; 32] = [
    "From",
    "Subject",
    "Date",
    "Newsgroups",
    "Message-ID",
    "Path",
    "References",
    "In-Reply-To",
    "Received",
    "Return-Path",
    "Delivered-To",
    "To",
    "Cc",
    "Sender",
    "Reply-To",
    "Organization",
    "Lines",
    "Xref",
    "Followup-To",
    "Distribution",
    "MIME-Version",
    "Content-Type",
    "Content-Length",
    "Content-Transfer-Encoding",
    "List-Id",
    "NNTP-Posting-Host",
    "NNTP-Posting-Date",
    "Relay-Version",
    "Posting-Version",
    "Article-I.D.",
    "Posted",
    "Title",
];

const LONGEST_NAME: usize = 100;
/// How many lines in a row may be broken before they are taken for the body.
const MOST_STRAY_LINES: usize = 4;
const MOST_STRAY_OPENING: usize = 8;

/// One header as it was received.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub name: &'a str,
    /// Trimmed, but with any folding left in.
    pub value: &'a [u8],
    /// The whole header, from its name to its last line end.
    pub lines: &'a [u8],
}

impl Field<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn is_well_known(&self) -> bool {
        is_well_known(self.name)
    }
}

/// The headers of a message in order, and then its body.
#[derive(Clone)]
pub struct Fields<'a> {
    rest: &'a [u8],
    /// Where the name at the start of `rest` ends, if that was seen in looking for the last header's end.
    name_end: Option<usize>,
    damaged: bool,
}

impl<'a> Fields<'a> {
    pub fn of(message: &'a [u8]) -> Self {
        // UUCP mail may open with `>From site!user` lines.
        let stray = if message.starts_with(b">From ") { stray_lines(message) } else { None };
        Self { rest: &message[stray.unwrap_or(0)..], name_end: None, damaged: false }
    }

    /// The first value of this header.
    pub fn value(message: &'a [u8], name: &str) -> Option<&'a [u8]> {
        Self::of(message).find(|field| field.is(name)).map(|field| field.value)
    }

    /// Skips the remaining headers and the blank line, if there is one.
    pub fn body(&mut self) -> &'a [u8] {
        self.for_each(drop);
        let (line, after) = split_line(self.rest);
        if line.trim_ascii().is_empty() {
            return after;
        }
        self.damaged = true;
        self.rest
    }

    /// Whether a liberty was taken with what has been read so far.
    pub fn is_damaged(&self) -> bool {
        self.damaged
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        let (name, value_start) =
            name_ending(self.name_end.take().or_else(|| name_end(self.rest)), self.rest)?;
        let mut after = split_line(&self.rest[value_start..]).1;
        // A line of spaces ends the headers, unless they plainly go on below it.
        let mut first_blank = None;
        loop {
            if matches!(after.first(), Some(b' ' | b'\t')) {
                let (line, next) = split_line(after);
                first_blank = first_blank.or(line.trim_ascii().is_empty().then_some(after));
                after = next;
            } else if let Some(blank) = first_blank {
                after = if opens_with_well_known(after) { after } else { blank };
                break;
            } else if let Some(end) = name_end(after) {
                self.name_end = Some(end);
                break;
            } else if let Some(length) = stray_lines(after) {
                self.damaged = true;
                after = &after[length..];
            } else {
                break;
            }
        }
        let lines = &self.rest[..self.rest.len() - after.len()];
        self.rest = after;
        Some(Field { name, value: lines[value_start..].trim_ascii(), lines })
    }
}

/// The length of a few stray or blank lines above a message's headers. A line that may be the
/// separator of another article is never one of them.
pub fn stray_opening(message: &[u8]) -> Option<usize> {
    if Fields::of(message).next().is_some() {
        return None;
    }
    let mut rest = message;
    for _ in 0..MOST_STRAY_OPENING {
        let (line, after) = split_line(rest);
        if Separator::of(line).is_some() || line.starts_with(b"#! rnews") {
            return None;
        }
        if Fields::of(after).filter(Field::is_well_known).nth(1).is_some() {
            return Some(message.len() - after.len());
        }
        rest = after;
    }
    None
}

/// Where the name ends, if a colon follows it at once.
fn name_end(line: &[u8]) -> Option<usize> {
    let end =
        at_most(line, LONGEST_NAME).iter().position(|&byte| byte == b':' || !byte.is_ascii_graphic())?;
    // RFC 5322 lets a name open with any mark, but these open a quotation, an address or a boundary.
    let opens_well =
        !matches!(line[0], b'>' | b'|' | b':' | b'<' | b'"' | b'(' | b'[' | b'{') && !line.starts_with(b"--");
    let is_name = opens_well && line[..end].iter().any(u8::is_ascii_alphanumeric);
    (is_name && line[end] == b':' && !line[end..].starts_with(b"://")).then_some(end)
}

/// The header's name, and the offset after its colon. `end` is what [`name_end`] says of the line.
fn name_ending(end: Option<usize>, line: &[u8]) -> Option<(&str, usize)> {
    if let Some(end) = end {
        return Some((std::str::from_utf8(&line[..end]).ok()?, end + 1));
    }
    let colon =
        line.iter().take(LONGEST_NAME).take_while(|&&byte| byte != b'\n').position(|&byte| byte == b':')?;
    let name = std::str::from_utf8(line[..colon].trim_ascii_end()).ok()?;
    is_well_known(name).then_some((name, colon + 1))
}

fn is_well_known(name: &str) -> bool {
    name.starts_with("X-") || WELL_KNOWN.iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn opens_with_well_known(text: &[u8]) -> bool {
    name_ending(name_end(text), text).is_some_and(|(name, _)| is_well_known(name))
}

/// The length of a few lines that are no headers, if the headers plainly go on after them.
fn stray_lines(text: &[u8]) -> Option<usize> {
    let mut rest = text;
    for _ in 0..MOST_STRAY_LINES {
        let (line, after) = split_line(rest);
        if line.trim_ascii().is_empty() || opens_with_well_known(rest) {
            return None;
        }
        if opens_with_well_known(after) {
            return Some(text.len() - after.len());
        }
        rest = after;
    }
    None
}
