//! An audit of all that is stored and derived.

use std::collections::BTreeSet;

use super::derive::FigureKinds;
use super::heads::Parsed;
use super::overviews::Slot;
use super::reader::Columns;
use super::set_aside::confined;
use super::{
    Archive, ArticleId, Error, Progress, Reader, Result, Stage, ThreadId, batches, listing, threading,
};
use crate::article::{Body, Head, Raw, body_digest};

/// Each query names the rows that break one rule.
const RULES: &[(&str, &str)] = &[
    ("is set aside", "SELECT message_id || ' (' || reason || ')' FROM set_aside JOIN articles ON id = article"),
    (
        "is in no group",
        "SELECT message_id FROM articles WHERE id NOT IN (SELECT article FROM placements)",
    ),
    (
        "is in no thread",
        "SELECT message_id FROM articles
         WHERE id NOT IN (SELECT article FROM nodes) AND id NOT IN (SELECT article FROM pending)
         AND id NOT IN (SELECT article FROM set_aside)",
    ),
    (
        "lacks its number in a group",
        "SELECT message_id FROM placements JOIN articles ON id = article
         WHERE number ISNULL AND id NOT IN (SELECT article FROM pending)
         AND id NOT IN (SELECT article FROM set_aside)",
    ),
    (
        "has numbers that repeat, or are lost or out of range",
        "SELECT name FROM groups LEFT JOIN (
             SELECT group_id, count(number) AS given, count(DISTINCT number) AS different, max(number) AS last
             FROM placements GROUP BY group_id
         ) ON group_id = id
         WHERE coalesce(given, 0) != last_number OR different != given OR last != last_number",
    ),
    (
        "is not listed under its number, or is listed though removed",
        "SELECT message_id FROM placements p JOIN articles ON id = p.article LEFT JOIN overviews o USING (group_id, number)
         WHERE number AND (o.article IS id) = (id IN (SELECT article FROM removals))",
    ),
    (
        "has a wrong count of articles",
        "SELECT name FROM groups WHERE count != (SELECT count(*) FROM overviews WHERE group_id = id)
             OR count != (SELECT coalesce(sum(articles), 0) FROM months WHERE group_id = id)",
    ),
    (
        "has a wrong range of numbers",
        "SELECT name FROM groups WHERE low IS NOT (SELECT min(number) FROM overviews WHERE group_id = id)
             OR high IS NOT (SELECT max(number) FROM overviews WHERE group_id = id)",
    ),
    (
        "has wrong counts by month",
        "SELECT DISTINCT name FROM groups JOIN (
             SELECT group_id, coalesce(0 + strftime('%Y%m', date, 'unixepoch'), 0), count(*)
             FROM overviews JOIN articles ON id = article GROUP BY 1, 2
             EXCEPT SELECT group_id, month, articles FROM months
         ) ON group_id = id",
    ),
    (
        "is referred to, but is not stored",
        "SELECT 'article ' || article FROM (
             SELECT article FROM placements UNION SELECT article FROM nodes UNION SELECT article FROM copies
             UNION SELECT article FROM removals
         ) WHERE article NOT IN (SELECT id FROM articles)",
    ),
];

#[derive(Default)]
pub struct Audit {
    pub articles: usize,
    /// Stored by a run that has not finished.
    pub pending: u32,
    pub faults: Vec<String>,
}

impl Audit {
    /// Damage is a finding here. Any other error ends the audit.
    fn note(&mut self, place: &str, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(Error::Damaged(fault)) => self.faults.push(format!("{place}: {fault}")),
            Err(Error::Database(fault)) => self.faults.push(format!("{place}: {fault}")),
            other => other?,
        }
        Ok(())
    }
}

impl Archive {
    pub fn check(&self, progress: &dyn Progress) -> Result<Audit> {
        let mut audit = Audit::default();
        let mistakes = self.follow_operator(progress);
        let mistakes = mistakes.map(|mistakes| audit.faults.extend(mistakes.iter().map(Error::to_string)));
        audit.note("the operator's files", mistakes)?;
        let reader = self.read()?;
        for part in [check_file, check_articles, check_rules, check_threads] {
            let outcome = part(&reader, progress, &mut audit);
            audit.note("the database", outcome)?;
        }
        drop(reader);
        let index = self.index.verify(self).map(|faults| audit.faults.extend(faults));
        audit.note("the search index", index)?;
        Ok(audit)
    }
}

fn check_file(reader: &Reader, _: &dyn Progress, audit: &mut Audit) -> Result<()> {
    let findings = reader.all("PRAGMA integrity_check", [], |row| row.get::<_, String>(0))?;
    audit
        .faults
        .extend(findings.iter().filter(|&line| line != "ok").map(|line| format!("the database: {line}")));
    audit.pending = reader.sql().query_row("SELECT count(*) FROM pending", [], |row| row.get(0))?;
    Ok(())
}

fn check_articles(reader: &Reader, progress: &dyn Progress, audit: &mut Audit) -> Result<()> {
    let articles: Vec<(ArticleId, bool)> = reader.all(
        "SELECT id, id IN (SELECT article FROM nodes) AND id NOT IN (SELECT article FROM pending)
                AND id NOT IN (SELECT article FROM removals WHERE purged_subject)
         FROM articles",
        [],
        |row| row.try_into(),
    )?;
    let is_outdated = reader.is_outdated()?;
    audit.articles = articles.len();
    progress.begin(Stage::Checking, Some(articles.len() as u64));
    for (id, is_derived) in articles {
        progress.proceed()?;
        let outcome = confined(|| {
            let (raw, slots) = (check_stored(reader, id)?, Slot::all(reader, id)?);
            if is_derived && !is_outdated { check_derived(reader, id, &raw, &slots) } else { Ok(()) }
        });
        audit.faults.extend(outcome?.err().map(|fault| format!("{}: {fault}", reader.name(id))));
        progress.advance(1);
    }
    Ok(())
}

fn require(holds: bool, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Damaged(fault.to_owned())) }
}

fn check_stored(reader: &Reader, id: ArticleId) -> Result<Raw> {
    require(reader.find_stored(&reader.message_id(id)?)? == Some(id), "its Message-ID has changed")?;
    let copies = "SELECT content, body_digest FROM copies WHERE article = ?";
    for (content, digest) in reader.all(copies, [id], |row| <(u32, i64)>::try_from(row))? {
        let is_same = body_digest(&reader.packed(content)?.unpack()?).cast_signed() == digest;
        require(is_same && !reader.has_altered_facts(content)?, "the record of a later copy has changed")?;
    }
    require(!reader.has_altered_facts(id.0)?, "its format, charset or time of arrival has changed")?;
    reader.raw(id)
}

fn check_derived(reader: &Reader, id: ArticleId, raw: &Raw, slots: &[Slot]) -> Result<()> {
    let head = Head::parse(raw);
    let parsed = Parsed::of(&head, raw.bytes.len());
    require(parsed.is_stored(reader, id)?, "its subject, author, date or References differ from its bytes")?;
    if reader.is_visible(id)? {
        let overview = reader.overview_of(id, raw, &head, slots)?;
        require(reader.is_listed_as(id, slots, &overview)?, "its overview differs from its bytes")?;
    }
    let kinds = FigureKinds::of(&reader.figures(id)?);
    require(kinds == reader.summary(id)?.figures, "the kinds of its figures are misrecorded")?;
    let claims = "SELECT start, sentence FROM claims WHERE article = ?";
    let claims = reader.all(claims, [id], |row| <(u32, String)>::try_from(row))?;
    if !claims.is_empty() {
        let text = Body::of(raw).text;
        let is_there = |(start, sentence): &(u32, String)| {
            text.get(*start as usize..).is_some_and(|rest| rest.starts_with(sentence))
        };
        require(claims.iter().all(is_there), "a claim on the value of a piece is not in its text")?;
    }
    Ok(())
}

fn check_rules(reader: &Reader, progress: &dyn Progress, audit: &mut Audit) -> Result<()> {
    for (fault, query) in RULES {
        progress.proceed()?;
        let culprits = reader.all(query, [], |row| row.text(0))?;
        audit.faults.extend(culprits.iter().map(|culprit| format!("{culprit} {fault}")));
    }
    audit.faults.extend(reader.idle_corrections()?);
    Ok(())
}

/// Works every thread out again, and compares.
fn check_threads(reader: &Reader, progress: &dyn Progress, audit: &mut Audit) -> Result<()> {
    // Threads are bound to differ while published articles wait to be arranged again.
    let unsettled = "SELECT 1 FROM pending WHERE article IN (SELECT article FROM nodes)";
    if reader.is_outdated()? || reader.exists(unsettled, [])? {
        return Ok(());
    }
    let published = "SELECT article FROM nodes JOIN articles ON id = article ORDER BY thread";
    let articles = reader.all(published, [], |row| row.get::<_, ArticleId>(0))?;
    let mut misplaced = BTreeSet::new();
    for batch in articles.chunks(batches::LARGEST) {
        misplaced.extend(threading::plan(reader, batch, progress)?.misplaced());
    }
    audit.faults.extend(misplaced.iter().map(|id| format!("{id} is misplaced in its thread")));

    let threads = "SELECT thread, min(article) FROM nodes GROUP BY thread";
    for (thread, first) in reader.all(threads, [], |row| <(ThreadId, ArticleId)>::try_from(row))? {
        progress.proceed()?;
        if !listing::is_listed_truly(reader, thread)? {
            audit
                .faults
                .push(format!("{} is in a thread whose size or listing is wrong", reader.name(first)));
        }
    }
    Ok(())
}
