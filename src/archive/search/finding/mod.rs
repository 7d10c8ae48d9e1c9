//! Which articles answer a query, and what do we show of them?

mod boards;
mod body_phrase;
mod loosening;
mod marker;
mod occurrences;
mod passage;
mod people;
mod plan;
mod presenter;
mod results;
mod snippet;
mod spelling;
mod tally;

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::coverage::Coverage;
use super::indexing::in_memory;
use super::query::{Query, QueryTooLong, Test};
use super::snapshot::Snapshot;
use super::tags::Tag;
use crate::archive::{Archive, ArticleId, Reader, Result, Summary};
use crate::figures::Figure;
pub use boards::{FigureHit, NextMove};
use presenter::Presenter;
pub use results::{Hit, Results};
pub use snippet::Snippet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Relevance,
    /// Undated articles come last in both orders of time.
    Oldest,
    Newest,
}

impl Sort {
    pub const ALL: [Self; 3] = [Self::Relevance, Self::Oldest, Self::Newest];

    pub fn name(self) -> &'static str {
        match self {
            Self::Relevance => "relevance",
            Self::Oldest => "oldest",
            Self::Newest => "newest",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|sort| sort.name() == name)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub sort: Sort,
    pub offset: usize,
    /// With 0, a search only counts.
    pub limit: usize,
    /// A search that takes longer is given up.
    pub patience: Duration,
}

impl Options {
    fn page(&self) -> Range<usize> {
        self.offset..self.offset.saturating_add(self.limit)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { sort: Sort::Relevance, offset: 0, limit: 25, patience: Duration::from_secs(5) }
    }
}

/// One snapshot of the index, seen through one snapshot of the database.
struct Finder<'a> {
    reader: &'a Reader<'a>,
    snapshot: Arc<Snapshot>,
    coverage: Arc<Coverage>,
    /// Articles that were removed after the index's last commit.
    removed: FxHashSet<u64>,
    sight: Sight,
    deadline: Deadline,
}

/// How much a search can find.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sight {
    Visitor,
    /// `group:` finds hidden groups too, so that they can be exported and removed.
    Operator,
    /// The index is of articles that nobody can see.
    Stored,
}

#[derive(Clone, Copy)]
struct Deadline(Option<Instant>);

impl Deadline {
    fn has_passed(self) -> bool {
        self.0.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Archive {
    /// Unlike [`Query::parse`], this also knows the variants that only the articles' games name.
    pub fn query(&self, text: &str) -> std::result::Result<Query, QueryTooLong> {
        let query = Query::parse(text, self.rulebook())?;
        if query.remarks().is_empty() {
            return Ok(query);
        }
        // Whatever keeps the index from answering will be reported by the search itself.
        let has_games = |tag: &Tag| {
            let terms =
                self.read().and_then(|reader| Finder::new(&reader, Duration::MAX)?.terms_of(tag, None));
            terms.is_ok_and(|terms| !terms.is_empty())
        };
        Ok(query.knowing(self.rulebook(), &has_games))
    }
}

impl Reader<'_> {
    /// Fails with `Error::Rebuilding` while there is no complete index.
    pub fn search(&self, asked: &Query, options: &Options) -> Result<Results> {
        let finder = Finder::new(self, options.patience)?;
        let page = options.page();
        let mut tally = finder.tally(&*finder.plan(asked)?, options.sort, page.clone())?;
        let (mut respelled, mut loosened) = (asked.mended(), None);
        if tally.total == 0 {
            respelled = if respelled.is_some() { respelled } else { finder.respell(asked)? };
            loosened = finder.loosened(asked)?;
        }
        let query = loosened.as_ref().unwrap_or(asked);
        if loosened.is_some() {
            tally = finder.tally(&*finder.plan(query)?, options.sort, page)?;
        }

        let presenter = Presenter::new(self, query, finder.deadline);
        let present = |id| finder.summary(id)?.map(|summary| presenter.hit(summary)).transpose();
        let hits: Vec<Hit> =
            tally.page.iter().filter_map(|&id| present(id).transpose()).collect::<Result<_>>()?;
        let earliest = match hits.iter().find(|hit| Some(hit.summary.id) == tally.earliest) {
            Some(listed) => Some(listed.clone()),
            None => tally.earliest.map(present).transpose()?.flatten(),
        };
        let searched = query.required().find_map(|term| match &term.test {
            Test::Group(pattern) => Some(finder.groups(pattern)),
            _ => None,
        });
        let (mut groups, rules) = (finder.coverage.named(&tally.groups), self.archive.group_rules());
        groups.retain(|(name, _)| !rules.hides(name));
        Ok(Results {
            total: tally.total,
            hits,
            years: finder.coverage.years(searched, &tally.years),
            undated: tally.undated,
            groups,
            authors: finder.authors(&tally.authors)?,
            earliest,
            respelled,
            is_behind: finder.snapshot.stamp.read < finder.coverage.last_change,
            loosened,
        })
    }

    /// Every hit, oldest first, however long that takes.
    pub fn matching(&self, query: &Query) -> Result<Vec<ArticleId>> {
        Finder { sight: Sight::Operator, ..Finder::new(self, Duration::MAX)? }.ids(
            query,
            Sort::Oldest,
            0..usize::MAX,
        )
    }

    /// One page of hits, with nothing to show of them.
    pub fn ranked(&self, query: &Query, options: &Options) -> Result<Vec<ArticleId>> {
        Finder::new(self, options.patience)?.ids(query, options.sort, options.page())
    }

    /// Those of some stored articles that any query matches, though they be removed or not yet published.
    pub(in crate::archive) fn matching_among(
        &self,
        queries: &[Query],
        articles: &[ArticleId],
        figures: &dyn Fn(ArticleId) -> Result<Vec<Figure>>,
    ) -> Result<Vec<ArticleId>> {
        let finder = Finder {
            reader: self,
            snapshot: Arc::new(in_memory(self, articles, figures)?),
            coverage: Arc::new(Coverage::read(self)?),
            removed: FxHashSet::default(),
            sight: Sight::Stored,
            deadline: Deadline(None),
        };
        let plans = queries.iter().map(|query| finder.plan(query)).collect::<Result<_>>()?;
        Ok(finder.tally(&*plan::any(plans), Sort::Oldest, 0..usize::MAX)?.page)
    }
}

impl<'a> Finder<'a> {
    fn new(reader: &'a Reader<'a>, patience: Duration) -> Result<Self> {
        let snapshot = reader.archive.index().snapshot(reader)?;
        let removed = "SELECT article FROM changes WHERE sequence > ? AND removed";
        let removed = reader.all(removed, [snapshot.stamp.read], |row| row.get::<_, u32>(0))?;
        let removed = removed.into_iter().map(u64::from).collect();
        let deadline = Deadline(Instant::now().checked_add(patience));
        Ok(Self {
            reader,
            snapshot,
            coverage: reader.archive.index().coverage(reader)?,
            removed,
            sight: Sight::Visitor,
            deadline,
        })
    }

    fn ids(&self, query: &Query, sort: Sort, page: Range<usize>) -> Result<Vec<ArticleId>> {
        let mut ids = self.tally(&*self.plan(query)?, sort, page)?.page;
        if self.is_ahead() {
            ids.retain(|&id| self.reader.is_visible(id).unwrap_or(false));
        }
        Ok(ids)
    }

    /// Whether the index has articles that were published after the reader's snapshot was taken.
    fn is_ahead(&self) -> bool {
        self.snapshot.stamp.read > self.coverage.last_change
    }

    fn summary(&self, id: ArticleId) -> Result<Option<Summary>> {
        let is_visible = !self.is_ahead() || self.reader.is_visible(id)?;
        is_visible.then(|| self.reader.summary(id)).transpose()
    }
}
