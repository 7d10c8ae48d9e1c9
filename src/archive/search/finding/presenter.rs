//! Finds, in each hit, what the query asked for.

use std::ops::Range;

use super::boards::FigureFinder;
use super::marker::{Marker, Match};
use super::passage::Passages;
use super::{Deadline, Hit, Snippet};
use crate::archive::search::Query;
use crate::archive::search::facts::{Facts, Filing};
use crate::archive::search::query::Test;
use crate::archive::search::tags::{Tag, TagKind};
use crate::archive::{Error, Reader, Result, Summary};
use crate::article::{Body, Head, quoting};
use crate::figures::{Figure, Kind};
use crate::language::{Mention, Setting};

pub struct Presenter<'a> {
    reader: &'a Reader<'a>,
    marker: Marker,
    figures: FigureFinder<'a>,
    /// The tags of the pieces, variants and names that were asked for, each with its clause.
    named: Vec<(Tag, usize)>,
    /// The piece or variant that a `name:` must mean.
    meaning: Option<&'static str>,
    deadline: Deadline,
}

impl<'a> Presenter<'a> {
    pub(super) fn new(reader: &'a Reader<'a>, query: &'a Query, deadline: Deadline) -> Self {
        let mut named = Vec::new();
        for (clause, terms) in query.clauses.iter().enumerate() {
            let wanted =
                terms.iter().filter(|term| !term.is_negated && !matches!(term.test, Test::Reaches(_)));
            named.extend(wanted.flat_map(|term| term.test.tags()).map(|tag| (tag, clause)));
        }
        named.retain(|(tag, _)| matches!(tag.kind, TagKind::Piece | TagKind::Variant | TagKind::Name));
        let asks_for_name = named.iter().any(|(tag, _)| tag.kind == TagKind::Name);
        named.retain(|(tag, _)| !asks_for_name || tag.kind == TagKind::Name);
        Self {
            reader,
            marker: Marker::new(query),
            figures: FigureFinder::new(query, reader.archive.rulebook()),
            named,
            meaning: query.detail(TagKind::Name).filter(|_| asks_for_name),
            deadline,
        }
    }

    /// A hit is listed without its passage if time has run out, or if its bytes are damaged.
    pub fn hit(&self, summary: Summary) -> Result<Hit> {
        let subject = Snippet::whole(summary.subject.clone(), &[]);
        let mut hit = Hit { summary, subject, snippet: Snippet::default(), figure: None };
        match (!self.deadline.has_passed()).then(|| self.add_evidence(&mut hit)) {
            None | Some(Ok(()) | Err(Error::Damaged(_))) => Ok(hit),
            Some(Err(fault)) => Err(fault),
        }
    }

    fn add_evidence(&self, hit: &mut Hit) -> Result<()> {
        let Summary { id, subject, figures: kinds, .. } = &hit.summary;
        let raw = self.reader.raw(*id)?;
        let text = &Body::of(&raw).text;
        let needs_figures = self.figures.is_wanted() || kinds.has_solution();
        let figures = if needs_figures { self.reader.figures(*id)? } else { Vec::new() };
        let figure = self.figures.find(&figures);
        let solutions = solutions(&figures, text);

        let lines = quoting::lines(text);
        let mut in_subject = self.marker.matches(subject, std::iter::once(0..subject.len()));
        let mut matches = self.marker.matches(text, lines.iter().map(|line| line.words..line.range.end));
        // The very position that was asked for says more than the name of its variant.
        if !self.named.is_empty() && !figure.as_ref().is_some_and(|figure| figure.is_exact) {
            let facts = Facts::read(self.reader, *id, figures, Filing::Published)?;
            let is_about_chess = facts.is_about_chess(&Head::parse(&raw), text, self.reader.archive);
            self.add_names(&mut in_subject, subject, Setting { elsewhere: text, is_about_chess });
            self.add_names(&mut matches, text, Setting { elsewhere: subject, is_about_chess });
        }
        matches.retain(|found| {
            let next = solutions.get(solutions.partition_point(|solution| solution.end <= found.span.start));
            next.is_none_or(|solution| solution.start > found.span.start)
        });

        let passages = Passages { text, lines: &lines, matches: &matches, solutions: &solutions };
        hit.snippet = passages.best(figure.as_ref().map(|figure| text.floor_char_boundary(figure.offset)));
        hit.subject = Snippet::whole(subject.clone(), &in_subject);
        hit.figure = figure;
        Ok(())
    }

    /// Adds the places where the text means one of the names: not Frank Marshall, but the piece.
    fn add_names(&self, matches: &mut Vec<Match>, text: &str, setting: Setting) {
        for Mention { span, meaning } in Mention::all_in(text, self.reader.archive.rulebook(), setting) {
            let tags = [Tag::entry(meaning.of), Tag::name(&meaning.name.text)];
            let asked = self.named.iter().find(|(tag, _)| tags.contains(tag));
            let asked = asked.filter(|_| self.meaning.is_none_or(|key| key == meaning.of.key()));
            matches.extend(asked.map(|&(_, clause)| Match { span, clause }));
        }
        matches.sort_by_key(|found| found.span.start);
    }
}

/// The bytes that the article's page folds away: each solution, to the end of its last line.
fn solutions(figures: &[Figure], text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    for figure in figures.iter().filter(|figure| matches!(&figure.kind, Kind::Game(game) if game.solution)) {
        if spans.last().is_some_and(|last| last.end >= figure.span.end) {
            continue;
        }
        let start = text.floor_char_boundary(figure.span.start);
        let last_byte = text.floor_char_boundary(figure.span.end.saturating_sub(1));
        let end = text[last_byte..].find('\n').map_or(text.len(), |rest| last_byte + rest);
        spans.push(start.max(spans.last().map_or(0, |last| last.end))..end);
    }
    spans
}
