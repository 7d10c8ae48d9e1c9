//! A thread as one page with its tree beside it. A long thread takes several such pages.

use std::fmt::{self, Display};
use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Response;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::boards::{Illustrator, Wanted};
use super::body::{self, Extent, FIGURES_AT_ONCE, Heading};
use super::lookup::{figure_index, find};
use super::post::{self, Enclosure};
use super::site::Allowance;
use super::tree::{self, Branch, Node};
use super::{Error, Origin, Params, Result, Site, show};
use crate::archive::{Answered, ArticleId, Link, Placement, Reader, Summary, Thread};
use crate::article::{Body, Head};

pub const PAGE_ROWS: u32 = 50;
/// Rows of the tree on each side of the page's own.
const TREE_MARGIN: u32 = 25;
/// Stored bytes shown on one page. An article that does not fit is left to its own page.
const PAGE_BYTES: u32 = 1 << 20;

#[derive(Deserialize)]
pub struct View {
    /// From 1. Without it, the page is the one that holds the article.
    page: Option<u64>,
    /// These three name a ply in the article by which the thread was asked for.
    figure: Option<String>,
    #[serde(default)]
    line: usize,
    ply: Option<usize>,
}

#[derive(Template)]
#[template(path = "thread.html")]
struct ThreadPage<'a> {
    site: &'a Site,
    origin: &'a str,
    asked: &'a Summary,
    thread: &'a Thread,
    placements: Vec<Placement>,
    tree: &'a [Branch],
    posts: Vec<Post<'a>>,
    /// The articles of `posts`.
    shown: FxHashSet<ArticleId>,
    page: u32,
    pages: u32,
}

struct Post<'a> {
    node: &'a Node,
    answered: Answered,
    /// None where there is no article, or no room for it.
    body: Option<String>,
    enclosures: Vec<Enclosure>,
}

impl ThreadPage<'_> {
    /// Straight to the article where it is on this page, else by way of the page that has it.
    fn link_to(&self, article: &Summary) -> impl Display {
        fmt::from_fn(move |f| {
            if !self.shown.contains(&article.id) {
                self.site.thread_url(&article.message_id).fmt(f)?;
            }
            write!(f, "#{}", show::anchor(&article.message_id))
        })
    }

    fn page_url(&self, page: u32) -> impl Display {
        fmt::from_fn(move |f| write!(f, "{}?page={page}", self.site.thread_url(&self.thread.top.message_id)))
    }

    /// Whether a reply's subject says more than the thread's.
    fn has_new_subject(&self, article: &Summary) -> bool {
        let (own, top) = (article.subject.as_str(), self.thread.top.subject.as_str());
        let only_adds_re = |long: &str, short: &str| long.strip_suffix(short).is_some_and(|re| re.len() <= 8);
        !only_adds_re(own, top) && !only_adds_re(top, own)
    }
}

pub async fn page(
    State(site): State<Arc<Site>>,
    origin: Origin,
    Path(id): Path<String>,
    Params(view): Params<View>,
) -> Result<Response> {
    site.quick_or_blocking(move |site, allowance| render(site, &origin, &id, &view, allowance)).await
}

fn render(
    site: &Site,
    origin: &Origin,
    id: &str,
    view: &View,
    allowance: Allowance,
) -> Result<Option<Response>> {
    let reader = site.archive.read()?;
    let asked = find(&reader, id)?;
    let thread = reader.thread(asked.thread)?;
    let pages = thread.rows.div_ceil(PAGE_ROWS);
    let page = match view.page {
        Some(page) => u32::try_from(page).ok(),
        None => Some(reader.position(asked.id)? / PAGE_ROWS + 1),
    };
    let page = page.filter(|page| (1..=pages).contains(page));
    let page =
        page.ok_or_else(|| Error::NotFound(format!("This thread has {}.", show::plural(pages, "page"))))?;
    let rows = (page - 1) * PAGE_ROWS..page * PAGE_ROWS;
    let first = rows.start.saturating_sub(TREE_MARGIN);
    let tree = tree::branches(reader.tree(asked.thread, first..rows.end + TREE_MARGIN)?, first);

    let shown = || tree.iter().filter(|branch| rows.contains(&branch.position));
    let bytes = shown().filter_map(Branch::article).fold(0, |sum, article| article.size.saturating_add(sum));
    if !allowance.covers(bytes) {
        return Ok(None);
    }
    let mut placements = reader.shown_placements(thread.top.id)?;
    if placements.len() > 1 {
        let groups = Head::parse(&reader.raw(thread.top.id)?).groups;
        placements.sort_by_key(|placement| Some(&placement.group) != groups.first());
    }
    let mut room =
        Room { asked: &asked, view, placements: &placements, bytes: PAGE_BYTES, figures: FIGURES_AT_ONCE };
    let posts = shown().map(|branch| room.set(site, &reader, branch, &tree)).collect::<Result<_>>()?;
    let origin = &origin.0;
    site.page(&ThreadPage {
        site,
        origin,
        asked: &asked,
        thread: &thread,
        placements,
        tree: &tree,
        posts,
        shown: shown().filter_map(Branch::article).map(|article| article.id).collect(),
        page,
        pages,
    })
    .map(Some)
}

/// What is left of the page.
struct Room<'a> {
    asked: &'a Summary,
    view: &'a View,
    placements: &'a [Placement],
    bytes: u32,
    figures: usize,
}

impl Room<'_> {
    fn set<'a>(
        &mut self,
        site: &Site,
        reader: &Reader,
        branch: &'a Branch,
        tree: &[Branch],
    ) -> Result<Post<'a>> {
        let mut post =
            Post { node: &branch.node, answered: Answered::Nothing, body: None, enclosures: Vec::new() };
        let Some(article) = branch.article() else { return Ok(post) };
        post.answered = match branch.parent.and_then(|parent| tree[parent].article()) {
            Some(parent) if article.link != Link::Indirect => Answered::Article(parent.clone()),
            _ => reader.answered(article.id)?,
        };
        let Some(left) = self.bytes.checked_sub(article.size) else { return Ok(post) };
        self.bytes = left;

        let body = Body::of(&reader.raw(article.id)?);
        let figures = if article.figures.is_empty() { Vec::new() } else { reader.figures(article.id)? };
        let drawn = figures.len().min(self.figures);
        self.figures -= drawn;
        let View { figure, line, ply, .. } = self.view;
        let figure = figure
            .as_deref()
            .filter(|_| article.id == self.asked.id)
            .and_then(|name| figure_index(&figures, name));
        let wanted = figure.map(|figure| Wanted { figure, line: *line, ply: *ply });
        let anchor = format!("{}-", show::anchor(&article.message_id));
        let illustrator = Illustrator {
            site,
            id: &article.message_id,
            text: &body.text,
            figures: &figures,
            anchor: &anchor,
            wanted,
        };
        let extent = Extent { part: 0..body.text.len(), drawn: 0..drawn, highlights: Vec::new() };
        let heading = Heading { summary: article, placements: self.placements };
        post.body = Some(body::render(&illustrator, reader, heading, extent)?);
        post.enclosures = post::enclosures(body.attachments);
        Ok(post)
    }
}
