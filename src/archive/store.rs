//! Keeping what was received: the bytes, which article they are, and its groups.

use std::sync::{Arc, mpsc};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::contents::allow_rewriting;
use super::heads::Parsed;
use super::identity::Identity;
use super::listing::Ledger;
use super::packing::{self, Packing};
use super::session::{Session, Transaction};
use super::set_aside::confined;
use super::{ArticleId, GroupId, Incoming, Result, Tally, WriterOptions, removal};
use crate::article::{GroupName, Head, Raw, body_digest};

pub(super) struct Store {
    options: WriterOptions,
    packing: Option<Arc<Packing>>,
    groups: FxHashMap<GroupName, GroupId>,
}

/// Articles that are being packed. Each comes out with its frame.
pub(super) type Parcel = mpsc::Receiver<Result<Vec<(Frame, Incoming)>>>;

pub(super) struct Frame {
    bytes: Vec<u8>,
    dictionary: Option<u32>,
}

impl Store {
    pub fn new(session: &Session, options: WriterOptions) -> Result<Self> {
        let packing = Packing::newest(session.reader().sql())?.map(Arc::new);
        Ok(Self { options, packing, groups: FxHashMap::default() })
    }

    /// Starts to pack articles on other threads.
    pub fn pack(&mut self, session: &Session, articles: Vec<Incoming>) -> Result<Parcel> {
        if self.packing.is_none()
            && let Some(dictionary) = packing::train(articles.iter().map(|article| &article.raw.bytes[..]))
        {
            let transaction = session.write()?;
            transaction.execute("INSERT INTO dictionaries (bytes) VALUES (?)", [dictionary])?;
            transaction.commit()?;
            self.packing = Packing::newest(session.reader().sql())?.map(Arc::new);
        }
        let (packing, (done, parcel)) = (self.packing.clone(), mpsc::channel());
        rayon::spawn(move || {
            let pack = |article: Incoming| {
                let bytes = packing::pack(&article.raw.bytes, packing.as_deref())?;
                Ok((Frame { bytes, dictionary: packing.as_ref().map(|packing| packing.id) }, article))
            };
            // Nobody waits where the writer has failed meanwhile.
            let _ = done.send(articles.into_par_iter().map(pack).collect());
        });
        Ok(parcel)
    }

    pub fn insert(
        &mut self,
        transaction: &Transaction,
        article: &Incoming,
        frame: &Frame,
        tally: &mut Tally,
    ) -> Result<()> {
        let id = match transaction.identify(article)? {
            Identity::New(message_id) => {
                let id = ArticleId(write_content(transaction, None, &article.raw, frame)?);
                Parsed::of(&article.head, article.raw.bytes.len()).insert(transaction, id, &message_id)?;
                tally.added += 1;
                if article.head.no_archive && !self.options.publish_no_archive {
                    removal::record(transaction, id)?;
                    tally.withheld += 1;
                }
                id
            }
            Identity::CopyOf(id) => {
                tally.healed += u64::from(take_copy(transaction, id, &article.raw, frame)?);
                tally.duplicates += 1;
                id
            }
            Identity::Purged => {
                tally.duplicates += 1;
                return Ok(());
            }
        };
        let mut placed = 0;
        for name in &article.groups {
            let place = "INSERT OR IGNORE INTO placements (article, group_id) VALUES (?, ?)";
            placed += transaction.execute(place, (id, self.group(transaction, name)?))?;
        }
        if placed > 0 {
            transaction.execute("INSERT OR IGNORE INTO pending (article) VALUES (?)", [id])?;
        }
        Ok(())
    }

    fn group(&mut self, transaction: &Transaction, name: &GroupName) -> Result<GroupId> {
        if let Some(&id) = self.groups.get(name) {
            return Ok(id);
        }
        let known =
            transaction.first("SELECT id FROM groups WHERE name = ?", [name.as_str()], |row| row.get(0))?;
        let add = || transaction.insert("INSERT INTO groups (name) VALUES (?)", [name.as_str()]);
        let id = GroupId(known.map_or_else(add, Ok)?);
        self.groups.insert(name.clone(), id);
        Ok(id)
    }
}

/// Adds a row to `contents`, or replaces the one with this id.
fn write_content(transaction: &Transaction, id: Option<u32>, raw: &Raw, frame: &Frame) -> Result<u32> {
    let charset = raw.charset.map(|charset| charset.label());
    if let Some(id) = id {
        transaction.execute("DELETE FROM contents WHERE id = ?", [id])?;
    }
    transaction.insert(
        "INSERT INTO contents (id, format, arrived, charset, dictionary, packed) VALUES (?, ?, ?, ?, ?, ?)",
        (id, raw.format.code(), raw.arrived, charset, frame.dictionary, &frame.bytes),
    )
}

/// Keeps a copy whose body is new, and lets any other replace its damaged double. Returns whether it did the latter.
fn take_copy(transaction: &Transaction, id: ArticleId, copy: &Raw, frame: &Frame) -> Result<bool> {
    let digest = body_digest(copy).cast_signed();
    let kept = "SELECT content FROM copies WHERE article = ? AND body_digest = ?";
    let content = transaction.first(kept, (id, digest), |row| row.get(0))?.unwrap_or(id.0);
    let double = confined(|| transaction.uncorrected(content)?.unpack())?;
    if let Ok(double) = &double
        && !transaction.has_altered_facts(content)?
    {
        if body_digest(double).cast_signed() != digest {
            let content = write_content(transaction, None, copy, frame)?;
            let keep = "REPLACE INTO copies (article, body_digest, content) VALUES (?, ?, ?)";
            transaction.execute(keep, (id, digest, content))?;
        }
        return Ok(false);
    }
    allow_rewriting(transaction, content)?;
    write_content(transaction, Some(content), copy, frame)?;
    if content == id.0 {
        let (raw, mut ledger) = (transaction.raw(id)?, Ledger::new(transaction));
        Parsed::of(&Head::parse(&raw), raw.bytes.len()).update(transaction, id, &mut ledger)?;
        ledger.close()?;
    }
    Ok(true)
}
