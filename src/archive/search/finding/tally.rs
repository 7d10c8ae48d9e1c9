//! One pass over the hits: the page, the total, the years, the groups and the earliest.

use std::collections::BTreeMap;
use std::ops::Range;

use jiff::civil;
use jiff::tz::Offset;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tantivy::query::{EnableScoring, Query, Weight};
use tantivy::{DocId, DocSet, Score, SegmentReader, TERMINATED};

use super::plan::Rarities;
use super::{Deadline, Finder, Sort};
use crate::archive::search::coverage::Year;
use crate::archive::search::schema::UNDATED;
use crate::archive::search::snapshot::Columns;
use crate::archive::{ArticleId, Error, Result};
use crate::article::Date;

/// In a smaller index, handing shares to other threads costs more than it saves. Tests go both ways.
const SHARED_FROM: u64 = if cfg!(test) { 10 } else { 100_000 };

/// Hits whose columns are read together, between looks at the clock.
const BLOCK: usize = 512;

/// Counting by author takes a table as large as the hits, so a wider search goes without.
pub const MOST_BY_AUTHOR: u64 = 20_000;

/// Of a name and an address.
pub type AuthorKeys = (u64, u64);

/// How many of the hits somebody wrote, and one of them.
#[derive(Clone, Copy)]
pub struct Written {
    pub articles: u64,
    pub example: u64,
}

#[derive(Default)]
pub struct Tally {
    pub total: u64,
    pub page: Vec<ArticleId>,
    pub years: BTreeMap<i16, Year>,
    pub undated: u64,
    /// By group ID.
    pub groups: Vec<u64>,
    pub earliest: Option<ArticleId>,
    /// Empty if there are more hits than [`MOST_BY_AUTHOR`].
    pub authors: FxHashMap<AuthorKeys, Written>,
}

/// The least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The bits of its relevance, inverted.
    irrelevance: u32,
    time: i64,
    id: u64,
}

/// What every thread's pass shares.
struct Pass<'a> {
    weight: Box<dyn Weight>,
    sort: Sort,
    is_scored: bool,
    kept: usize,
    removed: &'a FxHashSet<u64>,
    deadline: Deadline,
}

/// The tally of some documents.
#[derive(Default)]
struct Part {
    best: Vec<Rank>,
    /// A rank that is known to be off the page.
    cutoff: Option<Rank>,
    calendar: Calendar,
    groups: Vec<u64>,
    earliest: Option<(i64, u64)>,
    /// The time of the first hit in each series of reposts.
    series: FxHashMap<u64, i64>,
    authors: FxHashMap<AuthorKeys, Written>,
    hits: u64,
}

impl Finder<'_> {
    pub(super) fn count(&self, plan: &dyn Query) -> Result<u64> {
        Ok(self.tally(plan, Sort::Oldest, 0..0)?.total)
    }

    pub(super) fn tally(&self, plan: &dyn Query, sort: Sort, page: Range<usize>) -> Result<Tally> {
        let searcher = &self.snapshot.searcher;
        let is_on_the_list = !page.is_empty() && (page.start as u64) < searcher.num_docs();
        let is_scored = sort == Sort::Relevance && is_on_the_list;
        let rarities = Rarities(searcher);
        let scoring = if is_scored {
            EnableScoring::enabled_from_statistics_provider(&rarities, searcher)
        } else {
            EnableScoring::disabled_from_searcher(searcher)
        };
        let pass = Pass {
            weight: plan.weight(scoring)?,
            sort,
            is_scored,
            kept: if is_on_the_list { page.end } else { 0 },
            removed: &self.removed,
            deadline: self.deadline,
        };
        let columns = &self.snapshot.columns;
        let segments = || searcher.segment_readers().iter().zip(columns);
        let documents: u64 = segments().map(|(segment, _)| u64::from(segment.max_doc())).sum();
        let whole = if documents < SHARED_FROM {
            pass.over(segments(), 0..documents)?
        } else {
            // Equal shares, since with whole segments one thread would finish long after the others.
            let threads = rayon::current_num_threads() as u64;
            let share = |number| documents * number / threads..documents * (number + 1) / threads;
            let parts = (0..threads).into_par_iter().map(|number| pass.over(segments(), share(number)));
            parts.try_reduce(Part::default, |a, b| Ok(a.merged(b, pass.kept)))?
        };
        Ok(whole.finish(page))
    }
}

impl Pass<'_> {
    /// `share` counts the documents of all the segments, one after another.
    fn over<'a>(
        &self,
        segments: impl Iterator<Item = (&'a SegmentReader, &'a Columns)>,
        share: Range<u64>,
    ) -> Result<Part> {
        let (mut part, mut first) = (Part::default(), 0);
        for (segment, columns) in segments {
            let within = |at: u64| {
                DocId::try_from(at.saturating_sub(first)).unwrap_or(TERMINATED).min(segment.max_doc())
            };
            let own = within(share.start)..within(share.end);
            if !own.is_empty() {
                self.add(&mut part, segment, columns, own)?;
            }
            first += u64::from(segment.max_doc());
        }
        Ok(part)
    }

    fn add(
        &self,
        part: &mut Part,
        segment: &SegmentReader,
        columns: &Columns,
        within: Range<DocId>,
    ) -> Result<()> {
        let groups = usize::try_from(columns.group.max_value()).unwrap_or(0) + 1;
        part.groups.resize(part.groups.len().max(groups), 0);
        let mut scorer = self.weight.scorer(segment, 1.0)?;
        let (mut documents, mut scores) = (Vec::with_capacity(BLOCK), Vec::with_capacity(BLOCK));
        let mut document = if scorer.doc() < within.start { scorer.seek(within.start) } else { scorer.doc() };
        loop {
            if self.deadline.has_passed() {
                return Err(Error::SlowQuery);
            }
            if document >= within.end {
                return Ok(());
            }
            documents.clear();
            scores.clear();
            while document < within.end && documents.len() < BLOCK {
                if !segment.is_deleted(document) {
                    documents.push(document);
                    scores.push(if self.is_scored { scorer.score() } else { 0.0 });
                }
                document = scorer.advance();
            }
            self.add_block(part, columns, &documents, &scores);
        }
    }

    fn add_block(&self, part: &mut Part, columns: &Columns, documents: &[DocId], scores: &[Score]) {
        // Every article has one value in each of these columns, so a document's number is its row.
        let (mut ids, mut times, mut series) = ([0; BLOCK], [0; BLOCK], [0; BLOCK]);
        columns.id.values.get_vals(documents, &mut ids[..documents.len()]);
        columns.time.values.get_vals(documents, &mut times[..documents.len()]);
        columns.series.values.get_vals(documents, &mut series[..documents.len()]);
        part.hits += documents.len() as u64;
        if self.kept > 0 && part.hits <= MOST_BY_AUTHOR {
            self.count_authors(part, columns, documents, &ids);
        }
        for (at, (&document, &score)) in documents.iter().zip(scores).enumerate() {
            let (id, time) = (ids[at], times[at]);
            if !self.removed.is_empty() && self.removed.contains(&id) {
                continue;
            }
            for group in columns.group.values_for_doc(document).filter_map(|id| usize::try_from(id).ok()) {
                part.groups.get_mut(group).into_iter().for_each(|hits| *hits += 1);
            }
            part.count(id, time, series[at]);
            let time = if self.sort == Sort::Newest && time != UNDATED { -time } else { time };
            part.rank(Rank { irrelevance: !score.to_bits(), time, id }, self.kept);
        }
    }

    fn count_authors(&self, part: &mut Part, columns: &Columns, documents: &[DocId], ids: &[u64]) {
        let (mut names, mut addresses) = ([0; BLOCK], [0; BLOCK]);
        columns.author.values.get_vals(documents, &mut names[..documents.len()]);
        columns.address.values.get_vals(documents, &mut addresses[..documents.len()]);
        for (keys, &example) in names.into_iter().zip(addresses).zip(&ids[..documents.len()]) {
            if !self.removed.contains(&example) {
                part.authors.entry(keys).or_insert(Written { articles: 0, example }).articles += 1;
            }
        }
    }
}

impl Part {
    #[inline]
    fn count(&mut self, id: u64, time: i64, series: u64) {
        let year = self.calendar.year_of(time);
        year.articles += 1;
        if series == 0 {
            year.originals += 1;
        } else {
            self.series.entry(series).and_modify(|first| *first = time.min(*first)).or_insert(time);
        }
        if self.earliest.is_none_or(|earliest| (time, id) < earliest) {
            self.earliest = Some((time, id));
        }
    }

    #[inline]
    fn rank(&mut self, rank: Rank, kept: usize) {
        if kept > 0 && self.cutoff.is_none_or(|cutoff| rank < cutoff) {
            self.best.push(rank);
            if self.best.len() / 2 > kept {
                self.cutoff = Some(*self.best.select_nth_unstable(kept).1);
                self.best.truncate(kept);
            }
        }
    }

    fn merged(mut self, other: Self, kept: usize) -> Self {
        other.best.into_iter().for_each(|rank| self.rank(rank, kept));
        for (times, year) in other.calendar.years {
            let mine = self.calendar.year_of(times.start);
            mine.articles += year.articles;
            mine.originals += year.originals;
        }
        self.groups.resize(self.groups.len().max(other.groups.len()), 0);
        self.groups.iter_mut().zip(other.groups).for_each(|(mine, hits)| *mine += hits);
        self.earliest = self.earliest.into_iter().chain(other.earliest).min();
        self.hits += other.hits;
        for (keys, theirs) in other.authors {
            self.authors.entry(keys).and_modify(|mine| mine.articles += theirs.articles).or_insert(theirs);
        }
        self.series.reserve(other.series.len());
        for (series, time) in other.series {
            self.series.entry(series).and_modify(|first| *first = time.min(*first)).or_insert(time);
        }
        self
    }

    fn finish(mut self, page: Range<usize>) -> Tally {
        let article = |id| u32::try_from(id).ok().map(ArticleId);
        self.series.values().for_each(|&first| self.calendar.year_of(first).originals += 1);
        self.best.sort_unstable();
        let undated = self.calendar.year_of(UNDATED).articles;
        let years = self.calendar.years.iter().filter(|(times, _)| times.start != UNDATED);
        Tally {
            total: self.calendar.years.iter().map(|(_, year)| year.articles).sum(),
            page: self
                .best
                .iter()
                .take(page.end)
                .skip(page.start)
                .filter_map(|rank| article(rank.id))
                .collect(),
            years: years.map(|(_, year)| (year.year, *year)).collect(),
            undated,
            groups: self.groups,
            authors: if self.hits <= MOST_BY_AUTHOR { self.authors } else { FxHashMap::default() },
            earliest: self.earliest.filter(|&(time, _)| time != UNDATED).and_then(|(_, id)| article(id)),
        }
    }
}

/// Counts by year. Articles are indexed mostly in the order of time, so the last year is tried first.
#[derive(Default)]
struct Calendar {
    /// In order.
    years: Vec<(Range<i64>, Year)>,
    last: usize,
}

impl Calendar {
    #[inline]
    fn year_of(&mut self, time: i64) -> &mut Year {
        if !self.years.get(self.last).is_some_and(|(times, _)| times.contains(&time)) {
            self.turn_to(time);
        }
        &mut self.years[self.last].1
    }

    fn turn_to(&mut self, time: i64) {
        self.last = self.years.partition_point(|(times, _)| times.end <= time);
        if !self.years.get(self.last).is_some_and(|(times, _)| times.contains(&time)) {
            let year = Date::new(time, false).year();
            let start_of = |year| {
                Some(Offset::UTC.to_timestamp(civil::Date::new(year, 1, 1).ok()?.into()).ok()?.as_second())
            };
            let times = start_of(year).unwrap_or(time)..start_of(year + 1).unwrap_or(UNDATED);
            let times = if time == UNDATED { UNDATED..i64::MAX } else { times };
            self.years.insert(self.last, (times, Year { year, ..Year::default() }));
        }
    }
}
