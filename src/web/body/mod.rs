//! An article's text as HTML, with its figures standing by the words they came from.

mod inline;
mod layout;
mod links;
mod paragraphs;

use std::ops::Range;

use askama::Template;

use self::inline::Inline;
use self::layout::Layout;
use self::paragraphs::is_blank;
use super::Result;
use super::boards::{Illustration, Illustrator, Placing};
use crate::archive::{Placement, Reader, Summary};
use crate::article::quoting::{self, Line};

/// The most figures drawn on one page. The rest have a link to a page that draws them.
pub const FIGURES_AT_ONCE: usize = 48;
/// How many figures on each side of those drawn get such a link.
const FIGURES_OFFERED: usize = 500;
/// Undrawn figures this close together, in bytes, share one link.
const NEARBY: usize = 240;
/// A line is cut only after a figure of more bytes than this, and where this many follow it.
const SHORT_SPAN: usize = 20;
const LONG_REST: usize = 300;

/// How much of an article to show.
pub struct Extent {
    /// Bytes of the text.
    pub part: Range<usize>,
    /// Indices of figures.
    pub drawn: Range<usize>,
    /// Bytes to highlight, as a visitor gave them.
    pub highlights: Vec<Range<usize>>,
}

/// What is known of an article without reading its headers.
#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub summary: &'a Summary,
    /// Its own, or its thread's.
    pub placements: &'a [Placement],
}

pub fn render(article: &Illustrator, reader: &Reader, heading: Heading, extent: Extent) -> Result<String> {
    let Extent { part, drawn, highlights } = extent;
    let mut figures = if drawn.is_empty() { Vec::new() } else { article.illustrations(drawn.clone())? };
    figures.extend(offers(article, drawn));
    figures.retain(|figure| part.contains(&figure.span.start));
    figures.sort_by_key(|figure| figure.span.start);

    let mut lines = quoting::lines(&article.text[part.clone()]);
    for line in &mut lines {
        line.range = line.range.start + part.start..line.range.end + part.start;
    }
    cut_long_lines(&mut lines, &figures, article.text);
    cut_round_folds(&mut lines, &figures, article.text);
    let inline =
        &Inline::find(article, reader, heading, part, &figures, highlighted(highlights, article.text))?;
    let layout = Layout { lines: without_blank_ends(&lines, article.text), inline };
    Ok(super::show::without_controls(layout.article(&figures).render()?))
}

#[derive(Template)]
#[template(path = "body/offer.html")]
struct Offer {
    url: String,
    count: usize,
}

/// Stand-ins for the figures that are not drawn.
fn offers(article: &Illustrator, drawn: Range<usize>) -> Vec<Illustration> {
    let offered = drawn.start.saturating_sub(FIGURES_OFFERED)..drawn.end + FIGURES_OFFERED;
    let undrawn: Vec<_> = article
        .figures
        .iter()
        .enumerate()
        .filter(|(index, _)| offered.contains(index) && !drawn.contains(index))
        .collect();
    let runs = undrawn.chunk_by(|(a, first), (b, second)| {
        a / FIGURES_AT_ONCE == b / FIGURES_AT_ONCE && second.span.start <= first.span.end + NEARBY
    });
    runs.filter_map(|run| {
        let ((_, first), (_, last)) = (run.first()?, run.last()?);
        let url = article.site.figure_url(article.id, &first.id()).to_string();
        let html = Offer { url, count: run.len() }.to_string();
        let span = first.span.start..last.span.end;
        Some(Illustration { span, html, placing: Placing::Beside, marks: Vec::new(), fold: None })
    })
    .collect()
}

/// Where a whole paragraph is one line, its figures would all stand at its end. So it is cut after each.
fn cut_long_lines(lines: &mut Vec<Line>, figures: &[Illustration], text: &str) {
    for figure in figures.iter().filter(|figure| figure.span.len() > SHORT_SPAN) {
        let cut = whole_words(figure.span.clone(), text).end;
        let row = lines.partition_point(|line| line.range.end <= cut);
        if let Some(line) = lines.get_mut(row)
            && line.range.start < cut
            && line.range.end - cut > LONG_REST
        {
            let rest = Line { range: cut + 1..line.range.end, ..line.clone() };
            line.range.end = cut;
            lines.insert(row + 1, rest);
        }
    }
}

/// A fold takes whole lines, so a solution is parted from any other figure on its line, such as its own FEN.
fn cut_round_folds(lines: &mut Vec<Line>, figures: &[Illustration], text: &str) {
    for (first, second) in figures.iter().zip(figures.iter().skip(1)) {
        if first.fold.is_none() && second.fold.is_none() || second.span.start < first.span.end {
            continue;
        }
        let cut = whole_words(second.span.clone(), text).start.max(first.span.end);
        let row = lines.partition_point(|line| line.range.end <= cut);
        if let Some(line) = lines.get_mut(row).filter(|line| line.range.start < first.span.end) {
            let rest = Line { range: cut..line.range.end, ..line.clone() };
            line.range.end = cut;
            lines.insert(row + 1, rest);
        }
    }
}

/// In order and apart.
fn highlighted(asked: Vec<Range<usize>>, text: &str) -> Vec<Range<usize>> {
    let words = asked.into_iter().map(|span| whole_words(span, text));
    let mut spans: Vec<_> = words.filter(|span| !span.is_empty()).collect();
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|later, earlier| {
        let overlaps = later.start < earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    spans
}

/// Widened to white space, so that a highlight splits no character, and no address that must be masked.
fn whole_words(span: Range<usize>, text: &str) -> Range<usize> {
    let bytes = text.as_bytes();
    if bytes.get(span.clone()).is_none_or(<[u8]>::is_empty) {
        return 0..0;
    }
    let in_word = |byte: &&u8| !byte.is_ascii_whitespace();
    span.start - bytes[..span.start].iter().rev().take_while(in_word).count()
        ..span.end + bytes[span.end..].iter().take_while(in_word).count()
}

fn without_blank_ends<'a>(lines: &'a [Line], text: &str) -> &'a [Line] {
    let first = lines.iter().position(|line| !is_blank(line, text)).unwrap_or(0);
    let end = lines.iter().rposition(|line| !is_blank(line, text)).map_or(0, |last| last + 1);
    &lines[first..end]
}
