//! One commit of the index, open for reading.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tantivy::columnar::Column;
use tantivy::directory::CompositeFile;
use tantivy::index::{Segment, SegmentComponent, SegmentId};
use tantivy::{IndexMeta, IndexReader, ReloadPolicy, Searcher, SegmentReader, TantivyError};

use super::schema::{self, ANALYSER_VERSION};
use crate::archive::{Reader, Result};

pub const META_FILE: &str = "meta.json";

/// What a commit says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    analyser: u32,
    pub rulebook: u64,
    archive: i64,
    /// How far it has read the log of changes.
    pub read: i64,
    /// The article of that change, which differs if the database was replaced by an earlier copy.
    last_article: i64,
    /// Where the log ended when this index was begun. It is incomplete until it has read so far.
    pub begun_at: i64,
}

impl Stamp {
    /// For an empty index.
    pub fn new(reader: &Reader) -> Result<Self> {
        Ok(Self {
            analyser: ANALYSER_VERSION,
            rulebook: reader.archive.rulebook().fingerprint(),
            archive: reader.first("SELECT token FROM identity", [], |row| row.get(0))?.unwrap_or(0),
            read: 0,
            last_article: 0,
            begun_at: reader.last_change()?,
        })
    }

    pub fn advanced(self, read: i64, reader: &Reader) -> Result<Self> {
        let hash = "SELECT id_hash FROM changes JOIN articles ON id = article WHERE sequence = ?";
        let last_article = reader.first(hash, [read], |row| row.get(0))?.unwrap_or(0);
        Ok(Self { read, last_article, ..self })
    }

    /// Whether this program wrote it from this archive, under whatever rulebook.
    pub fn belongs(self, reader: &Reader) -> Result<bool> {
        let expected = Self { rulebook: self.rulebook, begun_at: self.begun_at, ..Self::new(reader)? };
        Ok(self.read <= reader.last_change()? && self == expected.advanced(self.read, reader)?)
    }

    pub fn is_complete(self) -> bool {
        self.read >= self.begun_at
    }
}

impl Reader<'_> {
    pub(super) fn last_change(&self) -> Result<i64> {
        let last = "SELECT coalesce(max(sequence), 0) FROM changes";
        Ok(self.first(last, [], |row| row.get(0))?.unwrap_or(0))
    }
}

pub struct Snapshot {
    pub stamp: Stamp,
    pub searcher: Searcher,
    /// In the order of the searcher's segments.
    pub columns: Vec<Columns>,
    pub positions: PositionFiles,
    /// The bytes of [`META_FILE`], which every commit replaces.
    pub meta: Vec<u8>,
}

pub struct Columns {
    pub id: Column<u64>,
    pub group: Column<u64>,
    pub time: Column<i64>,
    pub series: Column<u64>,
    pub author: Column<u64>,
    pub address: Column<u64>,
}

impl Columns {
    fn open(segment: &SegmentReader) -> tantivy::Result<Self> {
        let fields = segment.fast_fields();
        Ok(Self {
            id: fields.u64("id")?,
            group: fields.u64("group")?,
            time: fields.i64("time")?,
            series: fields.u64("series")?,
            author: fields.u64("author_key")?,
            address: fields.u64("address_key")?,
        })
    }
}

/// Each segment's file of positions, which its reader keeps to itself.
#[derive(Clone, Debug)]
pub struct PositionFiles(Arc<FxHashMap<SegmentId, CompositeFile>>);

impl PositionFiles {
    fn open(index: &tantivy::Index) -> tantivy::Result<Self> {
        let open = |segment: Segment| {
            Ok((segment.id(), CompositeFile::open(&segment.open_read(SegmentComponent::Positions)?)?))
        };
        Ok(Self(Arc::new(
            index.searchable_segments()?.into_iter().map(open).collect::<tantivy::Result<_>>()?,
        )))
    }

    pub fn of(&self, segment: &SegmentReader) -> tantivy::Result<&CompositeFile> {
        self.0.get(&segment.segment_id()).ok_or_else(|| damage("a segment has no positions"))
    }
}

impl Snapshot {
    /// Opens the last commit, after checking the checksums of the files that were written to after
    /// `checked`, or else after the commit itself. An error says what is wrong with the index.
    pub fn open(folder: &Path, checked: Option<SystemTime>) -> tantivy::Result<Self> {
        with_steady_commit(folder, |meta| {
            let committed = fs::metadata(folder.join(META_FILE))?.modified()?;
            check_files(folder, checked.unwrap_or(committed))?;
            let index = tantivy::Index::open_in_dir(folder)?;
            let stamp = index.load_metas()?.payload.and_then(|payload| serde_json::from_str(&payload).ok());
            let stamp = stamp.filter(|_| index.schema() == schema::schema());
            let stamp = stamp.ok_or_else(|| damage("it was left unfinished, or is of another version"))?;
            Self::of(&index, stamp, meta.to_vec())
        })
    }

    pub fn of(index: &tantivy::Index, stamp: Stamp, meta: Vec<u8>) -> tantivy::Result<Self> {
        let opened: IndexReader = index.reader_builder().reload_policy(ReloadPolicy::Manual).try_into()?;
        let searcher = opened.searcher();
        let columns = searcher.segment_readers().iter().map(Columns::open).collect::<Result<_, _>>()?;
        Ok(Self { stamp, searcher, columns, positions: PositionFiles::open(index)?, meta })
    }

    /// Whether any of its files has been deleted, or written to since that time.
    pub fn is_disturbed(&self, folder: &Path, since: SystemTime) -> bool {
        self.searcher
            .index()
            .load_metas()
            .map_or(true, |meta| files(&meta).iter().any(|file| is_written_since(&folder.join(file), since)))
    }
}

/// Repeats the work if another process commits meanwhile, since that may delete files.
pub fn with_steady_commit<T>(
    folder: &Path,
    mut work: impl FnMut(&[u8]) -> tantivy::Result<T>,
) -> tantivy::Result<T> {
    loop {
        let meta = fs::read(folder.join(META_FILE))?;
        let outcome = work(&meta);
        if fs::read(folder.join(META_FILE))? == meta {
            return outcome;
        }
    }
}

/// The files that a commit needs.
pub fn files(meta: &IndexMeta) -> Vec<PathBuf> {
    use tantivy::index::SegmentComponent::{
        Delete, FastFields, FieldNorms, Positions, Postings, Store, Terms,
    };
    let of_segments = meta.segments.iter().flat_map(|segment| {
        let always = [Terms, Postings, Positions, FieldNorms, FastFields, Store];
        always
            .into_iter()
            .chain(segment.has_deletes().then_some(Delete))
            .map(|part| segment.relative_path(part))
    });
    of_segments.collect()
}

fn is_written_since(path: &Path, since: SystemTime) -> bool {
    fs::metadata(path).and_then(|file| file.modified()).map_or(true, |written| written >= since)
}

fn check_files(folder: &Path, since: SystemTime) -> tantivy::Result<()> {
    let index = tantivy::Index::open_in_dir(folder)?;
    for file in files(&index.load_metas()?).iter().filter(|file| is_written_since(&folder.join(file), since))
    {
        // Tantivy panics on a file too short for its footer.
        let has_footer = fs::metadata(folder.join(file)).is_ok_and(|file| file.len() >= 8);
        if !has_footer || !index.directory().validate_checksum(file).unwrap_or(false) {
            return Err(damage(&format!("{} is missing or fails its checksum", file.display())));
        }
    }
    Ok(())
}

fn damage(what: &str) -> TantivyError {
    std::io::Error::new(std::io::ErrorKind::InvalidData, what).into()
}
