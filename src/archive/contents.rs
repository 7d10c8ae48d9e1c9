//! Reading the stored bytes of an article, and of its differing copies.

use rusqlite::Row;

use super::correction::Corrections;
use super::packing::{self, Unpacking};
use super::reader::{missing, unreadable};
use super::session::Transaction;
use super::{ArticleId, Error, Reader, Result};
use crate::article::charset::Charset;
use crate::article::{Format, Raw};

/// A stored copy that is not yet unpacked, so that another thread can do that.
pub(super) struct Packed {
    id: u32,
    format: Format,
    arrived: i64,
    charset: Option<Charset>,
    dictionary: Option<Unpacking>,
    frame: Vec<u8>,
    pub corrections: Corrections,
}

impl Packed {
    pub fn unpack(&self) -> Result<Raw> {
        let bytes = packing::unpack(&self.frame, self.dictionary.as_ref())
            .map_err(|fault| Error::Damaged(format!("stored copy {} does not unpack ({fault})", self.id)))?;
        let received = Raw { bytes, format: self.format, arrived: self.arrived, charset: self.charset };
        Ok(self.corrections.amendment().apply(received))
    }
}

impl Reader<'_> {
    /// The article, as the operator has corrected it.
    pub fn raw(&self, id: ArticleId) -> Result<Raw> {
        self.packed(id.0)?.unpack()
    }

    /// The bytes that were received.
    pub fn received(&self, id: ArticleId) -> Result<Raw> {
        self.uncorrected(id.0)?.unpack()
    }

    pub(super) fn packed(&self, id: u32) -> Result<Packed> {
        self.stored_copy(id, true)
    }

    pub(super) fn uncorrected(&self, id: u32) -> Result<Packed> {
        self.stored_copy(id, false)
    }

    pub(super) fn stored_corrections(&self, id: ArticleId) -> Result<Corrections> {
        let stored = "SELECT entries FROM corrections WHERE article = ?";
        Ok(self.first(stored, [id], |row| corrections(row, 0))?.unwrap_or_default())
    }

    fn stored_copy(&self, id: u32, is_corrected: bool) -> Result<Packed> {
        let stored = "SELECT format, arrived, charset, dictionary, packed, entries
                      FROM contents LEFT JOIN corrections ON article = id AND ?2 WHERE id = ?1";
        let row = self.first(stored, (id, is_corrected), |row| {
            let packed = Packed {
                id,
                format: Format::from_code(row.get(0)?).ok_or_else(|| unreadable(0))?,
                arrived: row.get(1)?,
                charset: row.get_ref(2)?.as_bytes_or_null()?.and_then(Charset::named),
                dictionary: None,
                frame: row.get(4)?,
                corrections: corrections(row, 5)?,
            };
            Ok((packed, row.get::<_, Option<u32>>(3)?))
        })?;
        let (packed, dictionary) = row.ok_or_else(|| missing("stored copy", id))?;
        let dictionary = dictionary.map(|id| self.archive.dictionaries.get(self.sql(), id)).transpose()?;
        Ok(Packed { dictionary, ..packed })
    }

    /// How many later copies have a body that differs from the first.
    pub fn copy_count(&self, id: ArticleId) -> Result<usize> {
        Ok(self.copy_ids(id)?.len())
    }

    /// One of those copies, from 0, in the order of arrival.
    pub fn copy(&self, id: ArticleId, index: usize) -> Result<Option<Raw>> {
        self.copy_ids(id)?.get(index).map(|&copy| self.packed(copy)?.unpack()).transpose()
    }

    pub(super) fn copy_ids(&self, id: ArticleId) -> Result<Vec<u32>> {
        let mut ids = self.all("SELECT content FROM copies WHERE article = ?", [id], |row| row.get(0))?;
        ids.sort_unstable();
        Ok(ids)
    }

    /// Whether the stored facts about a copy, such as its format, differ from their second record.
    pub(super) fn has_altered_facts(&self, content: u32) -> Result<bool> {
        self.exists(
            "SELECT format, arrived, charset FROM contents NOT INDEXED WHERE id = ?1
             EXCEPT SELECT format, arrived, charset FROM contents INDEXED BY contents_twin WHERE id = ?1",
            [content],
        )
    }
}

fn corrections(row: &Row, column: usize) -> rusqlite::Result<Corrections> {
    let read = |json| serde_json::from_slice(json).map_err(|_| unreadable(column));
    row.get_ref(column)?.as_bytes_or_null()?.map_or_else(|| Ok(Corrections::default()), read)
}

/// SQLite refuses to change a row that differs from its index.
pub(super) fn allow_rewriting(transaction: &Transaction, content: u32) -> Result<()> {
    if transaction.has_altered_facts(content)? {
        transaction.execute("REINDEX contents_twin", [])?;
    }
    Ok(())
}
