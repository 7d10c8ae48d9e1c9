//! Whose words a run of lines holds, and what a narrow screen may do to them.

use std::ops::Range;

use crate::article::quoting::Line;

/// Lines this short fit any screen.
const NARROW: usize = 36;
/// Lines this long were broken by the margin, not by their author's choice.
const FULL: usize = 52;
/// Nobody drew anything wider.
const WIDEST_ART: usize = 160;

/// The last two fields are CSS classes, or empty.
pub struct Paragraph {
    /// Without the last line's end.
    pub range: Range<usize>,
    pub voice: &'static str,
    /// `art` never wraps, and `flow` is filled afresh to the width of a narrow screen.
    pub shape: &'static str,
}

pub fn of<'a>(lines: &'a [Line], text: &'a str) -> impl Iterator<Item = Paragraph> + 'a {
    let kind = |line: &Line| (line.depth, line.signature && line.depth == 0, is_blank(line, text));
    let together = move |a: &Line, b: &Line| kind(a) == kind(b);
    lines.chunk_by(together).filter_map(|lines| {
        let (first, last) = (lines.first()?, lines.last()?);
        Some(Paragraph {
            range: first.range.start..last.range.end,
            voice: voice(first),
            shape: shape(lines, text),
        })
    })
}

pub fn is_blank(line: &Line, text: &str) -> bool {
    text.as_bytes()[line.range.clone()].iter().all(u8::is_ascii_whitespace)
}

fn voice(line: &Line) -> &'static str {
    match line.depth.checked_sub(1) {
        Some(depth) => ["q1", "q2", "q3", "q4"][usize::from(depth % 4)],
        None if line.signature => "sig",
        None => "",
    }
}

fn shape(lines: &[Line], text: &str) -> &'static str {
    let bytes = |line: &Line| &text.as_bytes()[line.range.clone()];
    let widest = lines.iter().map(|line| line.range.len()).max().unwrap_or(0);
    if widest <= NARROW {
        return "";
    }
    if widest <= WIDEST_ART && lines.iter().filter(|line| is_drawn(bytes(line))).count() * 3 >= lines.len() {
        return "art";
    }
    let runs_on = |pair: &[Line]| {
        pair[0].range.len() >= FULL && bytes(&pair[1]).first().is_some_and(|byte| !b" \t-*".contains(byte))
    };
    if lines.len() > 1 && lines[0].depth == 0 && lines.windows(2).all(runs_on) { "flow" } else { "" }
}

/// Whether a line of at most `WIDEST_ART` bytes is laid out in columns, or made of more signs than letters and digits.
fn is_drawn(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    if line.len() <= 8 {
        return false;
    }
    // Folds have no branch, so they take many bytes at a step.
    let is_sign = |byte: &u8| byte.is_ascii() & !byte.is_ascii_alphanumeric();
    let signs = line.iter().fold(0_u8, |signs, byte| signs.wrapping_add(u8::from(is_sign(byte))));
    let threes = line.iter().zip(&line[1..]).zip(&line[2..]);
    let has_gap = threes
        .fold(false, |any, ((&a, &b), &c)| any | (b == b'\t') | ((a == b' ') & (b == b' ') & (c == b' ')));
    has_gap || 2 * usize::from(signs) >= line.len()
}
