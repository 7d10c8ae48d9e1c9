//! One article's page.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Response;
use serde::Deserialize;

use super::boards::{Illustrator, Wanted};
use super::body::{self, Extent, FIGURES_AT_ONCE, Heading};
use super::lookup::{figure_index, find, find_group, stored_copy};
use super::post::{self, Enclosure};
use super::site::Allowance;
use super::tree::{self, Branch, Node};
use super::{Error, Origin, Params, Result, Site, show};
use crate::archive::{Answered, ArticleNumber, Placement, Reader, Summary, Thread};
use crate::article::{Article, GroupName, Head};
use crate::figures::Figure;

/// A longer text is shown in parts.
const PART_BYTES: usize = 1 << 20;
/// Rows of the thread's tree on each side of the article.
const NEIGHBOURS: u32 = 8;
const MOST_HIGHLIGHTS: usize = 32;
const DESCRIPTION_BYTES: usize = 160;

#[derive(Deserialize)]
pub struct View {
    /// A figure that must be drawn.
    figure: Option<String>,
    #[serde(default)]
    line: usize,
    ply: Option<usize>,
    /// From 1.
    part: Option<usize>,
    copy: Option<usize>,
    /// Where a stretch of the text to highlight starts, in bytes.
    mark: Option<usize>,
    #[serde(default)]
    length: usize,
    /// Several such stretches: `120-128,140-147`.
    #[serde(default)]
    marks: String,
}

impl View {
    fn highlights(&self) -> Vec<Range<usize>> {
        let range = |text: &str| {
            let (start, end) = text.split_once('-')?;
            Some(start.parse().ok()?..end.parse().ok()?)
        };
        let single = self.mark.map(|start| start..start.saturating_add(self.length));
        single.into_iter().chain(self.marks.split(',').filter_map(range)).take(MOST_HIGHLIGHTS).collect()
    }

    fn wanted(&self, figures: &[Figure]) -> Option<Wanted> {
        Some(Wanted {
            figure: figure_index(figures, self.figure.as_deref()?)?,
            line: self.line,
            ply: self.ply,
        })
    }

    /// The number of the part that holds what was asked for, and what to show of it.
    fn extent(&self, parts: &[Range<usize>], figures: &[Figure]) -> Option<(usize, Extent)> {
        let wanted = self.wanted(figures).map(|wanted| wanted.figure);
        let highlights = self.highlights();
        let first_lit = highlights.first().map(|lit| lit.start);
        let number = match wanted.map(|index| figures[index].span.start).or(first_lit) {
            Some(start) => parts.partition_point(|part| part.start <= start),
            None => self.part.unwrap_or(1),
        };
        let part = parts.get(number.checked_sub(1)?)?.clone();
        let first = match wanted {
            Some(index) => index - index % FIGURES_AT_ONCE,
            None => {
                let before = |byte| figures.partition_point(|figure| figure.span.start < byte);
                before(part.start).max(before(first_lit.unwrap_or(0)).saturating_sub(FIGURES_AT_ONCE / 2))
            }
        };
        let drawn = first..figures.len().min(first + FIGURES_AT_ONCE);
        Some((number, Extent { part, drawn, highlights }))
    }
}

#[derive(Template)]
#[template(path = "article.html")]
struct ArticlePage<'a> {
    site: &'a Site,
    origin: &'a str,
    article: &'a Summary,
    head: &'a Head,
    body: String,
    description: String,
    enclosures: Vec<Enclosure>,
    lines: usize,
    bytes: usize,
    placements: Vec<Placement>,
    answered: Answered,
    corrections: Vec<String>,
    thread: Thread,
    tree: Vec<Branch>,
    /// The numbers on either side of it in the first of `placements`.
    earlier: Option<ArticleNumber>,
    later: Option<ArticleNumber>,
    copy: usize,
    copies: usize,
    part: usize,
    parts: usize,
}

impl ArticlePage<'_> {
    fn previous(&self) -> Option<&Summary> {
        self.tree.iter().filter_map(Branch::article).take_while(|other| other.id != self.article.id).last()
    }

    fn next(&self) -> Option<&Summary> {
        self.tree.iter().filter_map(Branch::article).skip_while(|other| other.id != self.article.id).nth(1)
    }

    /// What keeps a link on the copy that is shown.
    fn copy_query(&self) -> Cow<'static, str> {
        if self.copy > 1 { format!("?copy={}", self.copy).into() } else { "".into() }
    }
}

pub async fn by_id(
    State(site): State<Arc<Site>>,
    origin: Origin,
    Path(id): Path<String>,
    Params(view): Params<View>,
) -> Result<Response> {
    site.quick_or_blocking(move |site, allowance| {
        let reader = site.archive.read()?;
        page(site, &reader, &origin, &find(&reader, &id)?, None, &view, allowance)
    })
    .await
}

pub async fn by_number(
    State(site): State<Arc<Site>>,
    origin: Origin,
    Path((name, number)): Path<(String, String)>,
    Params(view): Params<View>,
) -> Result<Response> {
    site.quick_or_blocking(move |site, allowance| {
        let reader = site.archive.read()?;
        let group = find_group(&reader, &name)?;
        let id = number
            .parse()
            .ok()
            .map(|number| reader.by_number(group.id, ArticleNumber(number)))
            .transpose()?;
        let id = id.flatten().ok_or_else(|| {
            let (name, low, high) = (group.name.as_str(), group.low, group.high);
            Error::NotFound(format!(
                "No article has that number in {name}, whose numbers run from {low} to {high}."
            ))
        })?;
        page(site, &reader, &origin, &reader.summary(id)?, Some(&group.name), &view, allowance)
    })
    .await
}

fn page(
    site: &Site,
    reader: &Reader,
    origin: &Origin,
    article: &Summary,
    group: Option<&GroupName>,
    view: &View,
    allowance: Allowance,
) -> Result<Option<Response>> {
    let copy = view.copy.unwrap_or(1).max(1);
    // The size of a later copy is not known until it is unpacked.
    if !allowance.covers(if copy > 1 { u32::MAX } else { article.size }) {
        return Ok(None);
    }
    let raw = stored_copy(reader, article.id, view.copy)?;
    let Article { head, body } = Article::parse(&raw);
    let text = body.text.as_str();
    // Figures point into the text of the first copy.
    let figures =
        if copy > 1 || article.figures.is_empty() { Vec::new() } else { reader.figures(article.id)? };

    let parts = parts(text);
    let (part, extent) = view
        .extent(&parts, &figures)
        .ok_or_else(|| Error::NotFound("The article has no such part.".into()))?;
    let illustrator = Illustrator {
        site,
        id: &article.message_id,
        text,
        figures: &figures,
        anchor: "",
        wanted: view.wanted(&figures),
    };

    let mut placements = reader.shown_placements(article.id)?;
    placements.sort_by_key(|placement| Some(&placement.group) != group.or(head.groups.first()));
    let (earlier, later) = beside(reader, placements.first())?;
    let thread = reader.thread(article.thread)?;
    let position = reader.position(article.id)?;
    let rows = position.saturating_sub(NEIGHBOURS)..position.saturating_add(NEIGHBOURS + 1);
    let page = ArticlePage {
        site,
        origin: &origin.0,
        article,
        head: &head,
        body: body::render(
            &illustrator,
            reader,
            Heading { summary: article, placements: &placements },
            extent,
        )?,
        description: description(text),
        lines: memchr::memchr_iter(b'\n', text.as_bytes()).count()
            + usize::from(!text.is_empty() && !text.ends_with('\n')),
        bytes: raw.bytes.len(),
        enclosures: post::enclosures(body.attachments),
        placements,
        answered: reader.answered(article.id)?,
        corrections: reader.correction_notes(article)?,
        tree: tree::branches(reader.tree(article.thread, rows.clone())?, rows.start),
        thread,
        earlier,
        later,
        copy,
        copies: reader.copy_count(article.id)? + 1,
        part,
        parts: parts.len(),
    };
    site.page(&page).map(Some)
}

fn beside(
    reader: &Reader,
    placement: Option<&Placement>,
) -> Result<(Option<ArticleNumber>, Option<ArticleNumber>)> {
    let Some(Placement { group, number }) = placement else { return Ok((None, None)) };
    let Some(group) = reader.group(group)? else { return Ok((None, None)) };
    let (earlier, later) = (reader.before(group.id, *number)?, reader.after(group.id, *number)?);
    Ok((earlier.map(|(number, _)| number), later.map(|(number, _)| number)))
}

/// At least one. Each ends with a line if it can, or else with a word.
fn parts(text: &str) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), 0);
    while text.len() - start > PART_BYTES {
        let most = &text[start..text.floor_char_boundary(start + PART_BYTES)];
        let cut = |at| most.rfind(at).filter(|&cut| cut > PART_BYTES / 2);
        let end = start + cut('\n').or_else(|| cut(' ')).map_or(most.len(), |cut| cut + 1);
        parts.push(start..end);
        start = end;
    }
    parts.push(start..text.len());
    parts
}

/// The first of the author's own words.
fn description(text: &str) -> String {
    let own = text
        .lines()
        .take(60)
        .map(str::trim)
        .filter(|line| !line.starts_with(['>', '|']) && !line.ends_with(':'));
    let mut description = String::new();
    for word in own.flat_map(str::split_whitespace) {
        if description.len() + word.len() > DESCRIPTION_BYTES {
            description.push('…');
            break;
        }
        description.extend(word.chars().filter(|c| !c.is_control()));
        description.push(' ');
    }
    description
}
