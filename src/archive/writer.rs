//! The one process at a time that adds to an archive.

use std::time::{Duration, Instant};

use super::lock::Lock;
use super::publish::Published;
use super::session::Session;
use super::store::{Parcel, Store};
use super::{Archive, Incoming, Mark, Progress, Reader, Result, heads, listing, publish, upgrade};
use crate::article::{MessageId, RepairCounts};

/// A batch is one transaction: large enough to be quick, small enough that a removal hardly waits.
const BATCH_PARCELS: usize = 4;
const BATCH_AGE: Duration = Duration::from_secs(5);
/// Articles are packed on other threads, in parcels of this many.
const PARCEL_ARTICLES: usize = 2000;
/// These wait for the next batch, so that the other threads have work while one is written.
const PARCELS_AHEAD: usize = 2;
const MOST_UNSTORED_BYTES: usize = 40 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct WriterOptions {
    /// Publish articles marked `X-No-Archive: yes`, rather than store them as removed.
    pub publish_no_archive: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub added: u64,
    pub duplicates: u64,
    /// Of those added, how many were stored as removed for `X-No-Archive`.
    pub withheld: u64,
    /// Of those added, how many a standing rule stored as removed.
    pub barred: u64,
    /// Of the duplicates, how many took the place of a damaged copy.
    pub healed: u64,
    /// Stored, but impossible to publish. Each has been named in a warning.
    pub set_aside: u64,
    pub repairs: RepairCounts,
}

pub struct Writer<'a> {
    session: Session<'a>,
    progress: &'a dyn Progress,
    store: Store,
    unstored: Unstored,
    tally: Tally,
    _lock: Lock,
}

#[derive(Default)]
struct Unstored {
    parcels: Vec<Parcel>,
    /// Those that are in no parcel yet.
    articles: Vec<Incoming>,
    marks: Vec<(String, Mark)>,
    bytes: usize,
    begun: Option<Instant>,
}

impl Archive {
    pub fn writer<'a>(&'a self, options: WriterOptions, progress: &'a dyn Progress) -> Result<Writer<'a>> {
        let session = self.session()?;
        let lock = Lock::take(&self.folder)?;
        // Room for the pages that one batch changes, so that each is written once. Mapping the file
        // as well would only swell the process.
        session.run("PRAGMA cache_size = -200000; PRAGMA mmap_size = 0")?;
        let store = Store::new(&session, options)?;
        let writer = Writer {
            session,
            progress,
            store,
            unstored: Unstored::default(),
            tally: Tally::default(),
            _lock: lock,
        };
        if writer.reader().is_outdated()? {
            progress.warn("an earlier release wrote this archive; reading its articles again, this once");
            upgrade::mend_group_names(&writer.session)?;
            writer.reindex()?;
        }
        Ok(writer)
    }
}

impl<'a> Writer<'a> {
    pub fn progress(&self) -> &'a dyn Progress {
        self.progress
    }

    /// Stores an article, hidden until [`Writer::finish`].
    pub fn add(&mut self, article: Incoming) -> Result<()> {
        let unstored = &mut self.unstored;
        unstored.bytes += article.raw.bytes.len();
        unstored.articles.push(article);
        let is_stale = unstored.begun.get_or_insert_with(Instant::now).elapsed() > BATCH_AGE;
        if is_stale || unstored.bytes >= MOST_UNSTORED_BYTES || self.progress.is_interrupted() {
            self.commit()?;
        } else if unstored.articles.len() >= PARCEL_ARTICLES {
            self.send_parcel()?;
            if self.unstored.parcels.len() == BATCH_PARCELS + PARCELS_AHEAD {
                let batch = self.unstored.parcels.drain(..BATCH_PARCELS).collect();
                self.unstored.bytes -= self.store_batch(batch, Vec::new())?;
            }
        }
        self.progress.proceed()
    }

    fn send_parcel(&mut self) -> Result<()> {
        let articles = std::mem::take(&mut self.unstored.articles);
        self.unstored.parcels.push(self.store.pack(&self.session, articles)?);
        Ok(())
    }

    /// Remembers how far a source has been read, in a commit that has all the articles added so far.
    pub fn set_mark(&mut self, source: &str, mark: Mark) {
        match self.unstored.marks.last_mut() {
            Some((last, reached)) if last == source => *reached = mark,
            _ => self.unstored.marks.push((source.to_owned(), mark)),
        }
    }

    /// The last committed mark.
    pub fn last_mark(&self, source: &str) -> Result<Option<Mark>> {
        Mark::load(&self.reader(), source)
    }

    /// Whether a committed article has this ID, even a removed one.
    pub fn holds(&self, message_id: &MessageId) -> Result<bool> {
        Ok(self.reader().find_stored(message_id)?.is_some())
    }

    /// Publishes and indexes all that is stored, by this run or by an interrupted one.
    pub fn finish(mut self) -> Result<Tally> {
        self.commit()?;
        let archive = self.session.archive;
        // Corrections may have been waiting for these articles.
        archive.left_out_variants().iter().for_each(|section| self.progress.warn(section));
        for mistake in archive.follow_operator(self.progress)? {
            self.progress.warn(&format!("{mistake}; the file's last good text stays in force"));
        }
        let published = archive.index.alongside(archive, self.progress, |index_now| {
            publish::pending(&self.session, self.progress, index_now)
        })?;
        let Published { repairs, set_aside, barred } = published;
        Ok(Tally { repairs, set_aside, barred, ..self.tally })
    }

    /// Derives everything again from the stored bytes. Returns the number of articles, and how many
    /// of them were set aside.
    pub fn reindex(&self) -> Result<(u64, u64)> {
        let (session, archive) = (&self.session, self.session.archive);
        // SQLite refuses to change a damaged row while its indexes say something else.
        session.run("REINDEX articles; REINDEX authors; REINDEX nodes; REINDEX listings; REINDEX claims")?;
        let (count, unreadable) = heads::parse_all_again(session, self.progress)?;
        let published = publish::pending(session, self.progress, &|| ())?;
        listing::recount(session)?;
        archive.index.rebuild(archive, self.progress)?;
        session.run("UPDATE identity SET is_outdated = 0")?;
        Ok((count, unreadable + published.set_aside))
    }

    fn reader(&self) -> Reader<'_> {
        self.session.reader()
    }

    /// Stores what has been added so far, as happens by itself every few seconds.
    pub fn commit(&mut self) -> Result<()> {
        self.send_parcel()?;
        let Unstored { parcels, marks, .. } = std::mem::take(&mut self.unstored);
        self.store_batch(parcels, marks).map(drop)
    }

    /// Returns the bytes that its articles had.
    fn store_batch(&mut self, parcels: Vec<Parcel>, marks: Vec<(String, Mark)>) -> Result<usize> {
        let (transaction, mut bytes) = (self.session.write()?, 0);
        for packed in parcels.into_iter().flatten() {
            for (frame, article) in packed? {
                self.store.insert(&transaction, &article, &frame, &mut self.tally)?;
                bytes += article.raw.bytes.len();
            }
        }
        for (source, mark) in marks {
            mark.store(&transaction, &source)?;
        }
        transaction.commit().map(|()| bytes)
    }
}
