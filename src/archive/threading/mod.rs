//! Which article answers which?
//!
//! A thread is a set of articles joined by the Message-IDs that they cite, or by subject. Its tree
//! is a function of that set alone. So when articles arrive, every thread that they touch is
//! arranged afresh, and the order of arrival cannot matter. `graft` comes to the same tree more
//! cheaply, for a reply that moves nothing else.

mod arrange;
mod gaps;
mod gather;
mod graft;
mod newest;
mod quotes;
mod sets;
mod sort_key;

use std::collections::BTreeMap;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};

use rustc_hash::FxHashSet;

pub(super) use self::graft::graft;
use super::ids::Hash;
use super::listing::{self, Ledger};
use super::session::Transaction;
use super::{ArticleId, Progress, Reader, Result, ThreadId};
use crate::article::{Date, MessageId};

/// Zones were often wrong or missing, so a reply may be dated this much before what it answers.
const CLOCK_SKEW: i64 = 24 * 60 * 60;

/// Leaves room between two articles for the replies that come later.
const SORT_KEY_SPACING: i64 = 1 << 20;

/// How an article's parent is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// From References or In-Reply-To; also where it has no parent.
    Cited = 0,
    Subject = 1,
    Quote = 2,
    /// It cites an article that it does not hang from, most often because that is missing.
    Indirect = 3,
}

impl FromSql for Link {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let code = value.as_i64()?;
        let link = [Self::Cited, Self::Subject, Self::Quote, Self::Indirect]
            .into_iter()
            .find(|&link| link as i64 == code);
        link.ok_or(FromSqlError::OutOfRange(code))
    }
}

/// What threading needs to know of an article.
pub(super) struct Member {
    pub id: ArticleId,
    pub message_id: MessageId,
    pub date: Option<Date>,
    id_hash: Hash,
    topic: Option<Hash>,
    is_reply: bool,
    ancestors: Vec<Hash>,
    is_purged: bool,
    anchor: Option<ArticleId>,
    /// None until it is published.
    stored: Option<Node>,
}

impl Member {
    /// For sorting, with undated articles last.
    pub fn time(&self) -> i64 {
        self.date.map_or(i64::MAX, Date::timestamp)
    }

    /// Whether their dates allow it.
    fn may_answer(&self, other: &Self) -> bool {
        other.date.is_none() || other.time() <= self.time().saturating_add(CLOCK_SKEW)
    }

    /// A reply that does not say what it answers.
    fn is_orphan(&self) -> bool {
        self.is_reply && self.ancestors.is_empty()
    }
}

/// A row of the table `nodes`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Node {
    thread: ThreadId,
    sort_key: i64,
    depth: u32,
    pub parent: Option<ArticleId>,
    link: Link,
    follows_placeholder: bool,
    anchor: Option<ArticleId>,
    pub inferred_references: Option<String>,
}

pub(super) struct Row {
    pub member: Member,
    pub node: Node,
}

impl Row {
    pub fn numbering_order(&self) -> impl Ord {
        (self.member.time(), self.node.depth, &self.member.message_id)
    }

    pub fn has_other_references(&self) -> bool {
        self.member
            .stored
            .as_ref()
            .is_some_and(|old| old.inferred_references != self.node.inferred_references)
    }
}

/// The threads that some articles belong to, as they should be.
pub(super) struct Plan {
    /// In the order of their ids.
    pub rows: Vec<Row>,
    /// For each ID that the articles cite, one that does.
    citations: BTreeMap<Hash, ArticleId>,
    /// Whether `rows` is one new leaf, rather than whole threads.
    is_graft: bool,
}

pub(super) fn plan(reader: &Reader, articles: &[ArticleId], progress: &dyn Progress) -> Result<Plan> {
    let members = gather::members(reader, articles)?;
    let mut rows = Vec::with_capacity(members.len());
    for thread in arrange::divide(members) {
        let mut quotes = quotes::Matcher::new(reader, &thread);
        let nodes = arrange::tree(&thread, |orphan| {
            progress.proceed()?;
            quotes.source(orphan)
        })?;
        rows.extend(thread.into_iter().zip(nodes).map(|(member, node)| Row { member, node }));
    }
    rows.sort_unstable_by_key(|row| row.member.id);
    let arriving: FxHashSet<_> = articles.iter().collect();
    // An article that is read again may have ceased to cite an ID, for which another must then stand.
    let is_read_again = |member: &Member| member.stored.is_some() && arriving.contains(&member.id);
    let are_all_needed = rows.iter().any(|row| is_read_again(&row.member));
    let citing =
        rows.iter().map(|row| &row.member).filter(|member| are_all_needed || arriving.contains(&member.id));
    let citations =
        citing.flat_map(|member| member.ancestors.iter().map(|&cited| (cited, member.id))).collect();
    Ok(Plan { rows, citations, is_graft: false })
}

impl Plan {
    pub fn store(&self, transaction: &Transaction) -> Result<()> {
        for Row { member, node } in
            self.rows.iter().filter(|row| row.member.stored.as_ref() != Some(&row.node))
        {
            let Node { thread, sort_key, depth, parent, link, follows_placeholder, anchor, .. } = *node;
            let references = &node.inferred_references;
            // `REPLACE` would first save each page that it touches, in case it must be undone.
            if member.stored.is_some() {
                transaction.execute("DELETE FROM nodes WHERE article = ?", [member.id])?;
            }
            transaction.execute(
                "INSERT INTO nodes
                     (article, thread, sort_key, depth, parent, link, follows_placeholder, anchor, inferred_references)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (member.id, thread, sort_key, depth, parent, link as u8, follows_placeholder, anchor, references),
            )?;
        }
        for citation in &self.citations {
            transaction.execute("REPLACE INTO citations (id_hash, article) VALUES (?, ?)", citation)?;
        }
        Ok(())
    }

    /// Brings the lists of threads up to date, once the articles' numbers and figures are stored.
    pub fn list_threads(&self, transaction: &Transaction, ledger: &mut Ledger) -> Result<()> {
        for Row { member, node } in &self.rows {
            if self.is_graft {
                listing::add_reply(transaction, node.thread, member.id)?;
            } else {
                ledger.touch(node.thread);
                member.stored.iter().for_each(|old| ledger.touch(old.thread));
            }
        }
        Ok(())
    }

    /// The articles that were not scanned, but have another parent or one that was.
    pub fn with_other_ancestry(&self, scanned: &FxHashSet<ArticleId>) -> impl Iterator<Item = ArticleId> {
        let has_changed = |Row { member, node }: &&Row| {
            member.stored.as_ref().is_some_and(|old| old.parent != node.parent)
                || node.parent.is_some_and(|parent| scanned.contains(&parent))
        };
        self.rows.iter().filter(has_changed).map(|row| row.member.id).filter(|id| !scanned.contains(id))
    }

    /// The articles that are stored in another place than this plan's. Only the order of sort keys counts.
    pub fn misplaced(mut self) -> Vec<MessageId> {
        self.rows.sort_unstable_by_key(|row| (row.node.thread, row.node.sort_key));
        let (mut misplaced, mut previous) = (Vec::new(), None);
        for Row { member, node } in self.rows {
            let place = member.stored.as_ref().map(|old| (node.thread, old.sort_key));
            let stored = member.stored.map(|old| Node { sort_key: node.sort_key, ..old });
            if stored != Some(node) || place <= previous {
                misplaced.push(member.message_id);
            }
            previous = place;
        }
        misplaced
    }
}
