//! Keeps the archive true to `corrections.toml`.
//!
//! The file is the truth. The table `corrections` is what has been taken from it, and an article
//! whose entries differ is derived again. So a command, an editor and a crash all end the same way.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use toml::Spanned;

use super::batches::Queued;
use super::correction::{Correction, Corrections};
use super::derive::ScanContext;
use super::operator_file::{Flaw, with_entry, without_entries};
use super::session::Session;
use super::{Archive, ArticleId, Error, Progress, Reader, Result, heads, publish};
use crate::article::{Body, MessageId};
use crate::figures;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CorrectionsFile {
    #[serde(default)]
    correction: Vec<Spanned<Correction>>,
}

impl CorrectionsFile {
    pub fn validate(&self, archive: &Archive) -> Result<(), Flaw> {
        self.correction.iter().try_for_each(|entry| {
            let flaw = |(key, what)| Flaw { entry: entry.span().start, key, what };
            entry.get_ref().validate(archive.rulebook()).map_err(flaw)
        })
    }

    /// By article, without those that are purged or not stored.
    fn resolve(&self, reader: &Reader) -> Result<BTreeMap<ArticleId, Corrections>> {
        let mut resolved = BTreeMap::<_, Corrections>::new();
        for correction in self.correction.iter().map(Spanned::get_ref) {
            if let Some(id) = reader.corrected_by(correction)? {
                resolved.entry(id).or_default().0.push(correction.clone());
            }
        }
        Ok(resolved)
    }
}

impl Archive {
    /// In the order in which they were made.
    pub fn corrections(&self) -> Vec<Correction> {
        self.operator.corrections.current().correction.iter().map(|entry| entry.get_ref().clone()).collect()
    }

    /// Refuses a correction that is flawed, or would change nothing.
    pub fn correct(&self, correction: &Correction, progress: &dyn Progress) -> Result<()> {
        correction.validate(self.rulebook()).map_err(|(_, what)| Error::Refused(what))?;
        self.operator.corrections.edit(self, |text, file| {
            let reader = self.read()?;
            let unknown = || Error::Refused(format!("no article has the Message-ID {}", correction.article));
            let id = reader.corrected_by(correction)?.ok_or_else(unknown)?;
            let mut corrections = file.resolve(&reader)?.remove(&id).unwrap_or_default();
            if corrections.0.last() == Some(correction) {
                return Ok(text.to_owned());
            }
            corrections.0.push(correction.clone());
            reader.try_out(id, correction, &corrections)?;
            with_entry(text, "correction", correction)
        })?;
        self.follow_operator(progress).map(drop)
    }

    /// Takes back an article's corrections, or those of one of its figures. Returns how many.
    pub fn undo_corrections(
        &self,
        article: &MessageId,
        figure: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<usize> {
        let count = self.drop_corrections(|correction| {
            MessageId::parse(&correction.article).as_ref() == Some(article)
                && figure.is_none_or(|figure| correction.figure.as_deref() == Some(figure))
        })?;
        self.follow_operator(progress).map(|_| count)
    }

    /// For a purge, since corrections may repeat an article's words.
    pub(super) fn forget_corrections(&self, articles: &[ArticleId], progress: &dyn Progress) -> Result<()> {
        let corrected = self.operator.corrections.current().resolve(&self.read()?)?;
        let entries =
            articles.iter().filter_map(|id| corrected.get(id)).flat_map(|corrections| &corrections.0);
        let named: BTreeSet<&str> = entries.map(|correction| correction.article.as_str()).collect();
        if !named.is_empty() {
            self.drop_corrections(|correction| named.contains(correction.article.as_str()))?;
            self.follow_operator(progress)?;
        }
        Ok(())
    }

    /// Takes entries out of the file. Returns how many.
    fn drop_corrections(&self, is_dropped: impl Fn(&Correction) -> bool) -> Result<usize> {
        let mut count = 0;
        self.operator.corrections.edit(self, |text, file| {
            let dropped = file.correction.iter().filter(|entry| is_dropped(entry.get_ref()));
            let starts: Vec<usize> = dropped.map(|entry| entry.span().start).collect();
            count = starts.len();
            without_entries(text, &starts)
        })?;
        Ok(count)
    }
}

impl Reader<'_> {
    pub(super) fn corrected_by(&self, correction: &Correction) -> Result<Option<ArticleId>> {
        let stored = MessageId::parse(&correction.article).map(|id| self.find_stored(&id)).transpose()?;
        match stored.flatten() {
            Some(id) if !self.is_purged(id)? => Ok(Some(id)),
            _ => Ok(None),
        }
    }

    /// Whether the last of an article's corrections can take effect.
    fn try_out(&self, id: ArticleId, last: &Correction, corrections: &Corrections) -> Result<()> {
        let amendment = corrections.amendment();
        if let Some(Some(parent)) = amendment.parent.as_ref().filter(|_| last.parent.is_some()) {
            let mut above = self.find_stored(parent)?;
            while let Some(ancestor) = above {
                if ancestor == id {
                    return Err(Error::Refused(format!(
                        "{parent} is this article, or one of the replies to it"
                    )));
                }
                above = self.stored_parent(ancestor)?.map(|(parent, _)| parent);
            }
        }
        if last.ruling().is_some() {
            let text = Body::of(&amendment.apply(self.received(id)?)).text;
            let article = ScanContext { text, rulings: corrections.rulings(), ..self.scan_context(id)? };
            let mut scan = figures::scan(&article.text, &article.context(self.archive.rulebook()));
            if let Some(Err(why)) = scan.outcomes.pop() {
                return Err(Error::Refused(format!(
                    "{why}; `chancery show --json` gives its figures and their ids"
                )));
            }
        }
        Ok(())
    }
}

/// Derives again each article whose corrections have changed, or were cut short.
pub(super) fn apply(archive: &Archive, file: &CorrectionsFile, progress: &dyn Progress) -> Result<()> {
    if file.correction.is_empty() && !archive.read()?.exists("SELECT 1 FROM corrections", [])? {
        return Ok(());
    }
    let session = &archive.session()?;
    record_changes(session, file)?;
    let reader = session.reader();
    let unsettled: Vec<ArticleId> =
        reader.all("SELECT article FROM corrections WHERE NOT is_settled", [], |row| row.get(0))?;
    if unsettled.is_empty() {
        return Ok(());
    }
    heads::parse_again(session, &unsettled, progress)?;
    // One that is not yet published is left to its import, which numbers it among the others.
    let queue: Vec<Queued> = reader.all(
        "SELECT id, size, date FROM corrections CROSS JOIN pending USING (article) CROSS JOIN nodes USING (article)
         CROSS JOIN articles ON id = article WHERE NOT is_settled ORDER BY date NULLS LAST, id_hash",
        [],
        |row| row.try_into(),
    )?;
    publish::queued(session, queue, progress, &|| ())?;
    let transaction = session.write()?;
    transaction.execute("DELETE FROM corrections WHERE entries = '[]'", [])?;
    transaction.execute("UPDATE corrections SET is_settled = 1", [])?;
    transaction.commit()
}

fn record_changes(session: &Session, file: &CorrectionsFile) -> Result<()> {
    let reader = session.reader();
    let stored = reader.all("SELECT article, entries FROM corrections", [], |row| {
        Ok((row.get::<_, ArticleId>(0)?, row.get_ref(1)?.as_bytes()?.to_vec()))
    })?;
    let (stored, mut wanted) = (BTreeMap::from_iter(stored), file.resolve(&reader)?);
    stored.keys().for_each(|&id| _ = wanted.entry(id).or_default());
    let encoded =
        wanted.iter().map(|(id, corrections)| (id, serde_json::json!(corrections).to_string(), corrections));
    let changed: Vec<_> =
        encoded.filter(|(id, json, _)| stored.get(id).is_none_or(|old| old != json.as_bytes())).collect();
    if changed.is_empty() {
        return Ok(());
    }
    let transaction = session.write()?;
    for (id, json, corrections) in changed {
        transaction.execute(
            "REPLACE INTO corrections (article, entries, sets_parent, is_settled) VALUES (?, ?, ?, 0)",
            (id, json, corrections.amendment().parent.is_some()),
        )?;
        transaction.execute("INSERT OR IGNORE INTO pending (article) VALUES (?)", [id])?;
    }
    transaction.commit()
}
