//! Markup within a line: links, piece names and moves. The text itself is never changed.

use std::borrow::Cow;
use std::ops::Range;

use askama::Template;
use askama::filters::HtmlSafe;
use percent_encoding::percent_decode_str;

use super::Heading;
use super::links::{self, Target};
use crate::archive::Reader;
use crate::article::{Date, GroupName, MessageId};
use crate::language::{self, Entry, Mention, Setting};
use crate::web::boards::{Illustration, Illustrator};
use crate::web::{Result, Site, mask};

/// Of each in one article, so that a list of a million costs no more than its length.
const MOST_LOOKUPS: usize = 200;
const MOST_URLS: usize = 2000;
const MOST_NAMES: usize = 200;
const ORTHODOX: [&str; 6] = ["king", "queen", "rook", "bishop", "knight", "pawn"];

enum Markup<'a> {
    Move(&'a str),
    Web {
        scheme: &'static str,
        url: &'a str,
    },
    Article(MessageId),
    Group(GroupName),
    /// Keeps an address in one piece, for masking.
    Plain,
    Piece(&'static str),
}

pub struct Inline<'a> {
    site: &'a Site,
    pub text: &'a str,
    date: Option<Date>,
    /// In order and apart.
    highlights: Vec<Range<usize>>,
    /// In order and apart.
    spans: Vec<(Range<usize>, Markup<'a>)>,
}

impl<'a> Inline<'a> {
    pub fn find(
        article: &Illustrator<'a>,
        reader: &Reader,
        heading: Heading,
        part: Range<usize>,
        figures: &'a [Illustration],
        highlights: Vec<Range<usize>>,
    ) -> Result<Self> {
        let (site, text) = (article.site, &article.text[part.clone()]);
        let mut spans = link_spans(text, reader)?;
        if site.hide_addresses {
            spans.extend(mask::addresses(text).map(|span| (span, Markup::Plain)));
        }
        spans.extend(piece_spans(text, heading, article));
        for (span, _) in &mut spans {
            *span = span.start + part.start..span.end + part.start;
        }
        let marks = figures.iter().flat_map(|figure| &figure.marks);
        let marks =
            marks.filter(|mark| article.text.get(mark.span.clone()).is_some_and(|words| !words.is_empty()));
        spans.extend(marks.map(|mark| (mark.span.clone(), Markup::Move(&mark.target))));
        // Of two that overlap, the one that starts first wins, or else the one that was found first.
        spans.sort_by_key(|(span, _)| span.start);
        spans.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
        Ok(Self { site, text: article.text, date: heading.summary.date, highlights, spans })
    }

    fn highlights_in(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let cut = self.highlights.iter().map(move |lit| lit.start.max(range.start)..lit.end.min(range.end));
        cut.filter(|lit| !lit.is_empty())
    }

    pub fn has_highlight(&self, range: Range<usize>) -> bool {
        self.highlights_in(range).next().is_some()
    }

    /// These bytes of the text, cut where each highlight starts and ends.
    pub fn stretches(&self, range: Range<usize>) -> impl Iterator<Item = Stretch<'_>> {
        let mut written = range.start;
        self.highlights_in(range.clone())
            .chain(std::iter::once(range.end..range.end))
            .flat_map(move |lit| [(std::mem::replace(&mut written, lit.end)..lit.start, false), (lit, true)])
            .filter(|(range, _)| !range.is_empty())
            .map(|(range, is_highlighted)| Stretch { inline: self, range, is_highlighted })
    }
}

#[derive(Template)]
#[template(path = "body/stretch.html")]
pub struct Stretch<'a> {
    inline: &'a Inline<'a>,
    range: Range<usize>,
    is_highlighted: bool,
}

impl HtmlSafe for Stretch<'_> {}

impl Stretch<'_> {
    fn is_first_highlight(&self) -> bool {
        self.inline.highlights.first().is_some_and(|first| first.start == self.range.start)
    }

    /// For each span, the plain text before it, its words and its markup. An empty one ends them.
    fn marked(&self) -> impl Iterator<Item = (&str, &str, &Markup<'_>)> {
        let (Inline { text, spans, .. }, Range { start, end }) = (self.inline, self.range.clone());
        let first = spans.partition_point(|(span, _)| span.end <= start);
        let within = spans[first..].iter().take_while(move |(span, _)| span.start < end);
        let cut = within.map(move |(span, markup)| (span.start.max(start)..span.end.min(end), markup));
        let mut written = start;
        cut.chain([(end..end, &Markup::Plain)]).map(move |(span, markup)| {
            let before = &text[written..span.start];
            written = span.end;
            (before, &text[span], markup)
        })
    }
}

fn link_spans<'a>(text: &'a str, reader: &Reader) -> Result<Vec<(Range<usize>, Markup<'a>)>> {
    let (mut spans, mut urls, mut lookups) = (Vec::new(), 0..MOST_URLS, 0..MOST_LOOKUPS);
    for (span, target) in links::find(text) {
        let markup = match target {
            Target::Web { scheme, url } => urls.next().map(|_| Markup::Web { scheme, url }),
            _ if lookups.next().is_none() => None,
            Target::MessageId(id) => stored_article(id, reader)?,
            Target::News(name) => {
                let name = percent_decode_str(name).decode_utf8_lossy();
                if name.contains('@') { stored_article(&name, reader)? } else { stored_group(&name, reader)? }
            }
        };
        spans.extend(markup.map(|markup| (span, markup)));
    }
    Ok(spans)
}

fn stored_article(id: &str, reader: &Reader) -> Result<Option<Markup<'static>>> {
    let Some(id) = MessageId::parse(id) else { return Ok(None) };
    Ok(reader.find(&id)?.map(|_| Markup::Article(id)))
}

fn stored_group(name: &str, reader: &Reader) -> Result<Option<Markup<'static>>> {
    let Some(name) = GroupName::parse(name) else { return Ok(None) };
    Ok(reader.group(&name)?.map(|_| Markup::Group(name)))
}

/// The names that search would count, less those of the orthodox men.
fn piece_spans<'a>(
    text: &'a str,
    heading: Heading,
    article: &Illustrator,
) -> Vec<(Range<usize>, Markup<'a>)> {
    let subject = &heading.summary.subject;
    let is_about_chess = !article.figures.is_empty()
        || heading.placements.iter().any(|placement| language::is_group_of_chess(placement.group.as_str()))
        || language::names_a_game(subject);
    let setting = Setting { elsewhere: subject, is_about_chess };
    let is_fairy = |entry| matches!(entry, Entry::Piece(piece) if !ORTHODOX.contains(&piece.name.as_str()));
    let mentions = Mention::among(text, article.site.archive.rulebook(), setting, is_fairy).into_iter();
    mentions
        .map(|Mention { span, meaning }| (span, Markup::Piece(meaning.of.key())))
        .take(MOST_NAMES)
        .collect()
}

/// An author's text, safe between tags and in a double-quoted attribute.
fn typed(text: &str) -> Cow<'_, str> {
    html_escape::encode_double_quoted_attribute(text)
}
