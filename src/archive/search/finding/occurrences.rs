//! Where one word stands in a segment's documents.
//!
//! Tantivy's own cursor works out afresh for each document where its positions start, which is half the
//! cost of a phrase of common words. This one keeps a running count.

use tantivy::directory::CompositeFile;
use tantivy::positions::PositionReader;
use tantivy::postings::BlockSegmentPostings;
use tantivy::schema::IndexRecordOption;
use tantivy::{DocId, Result, SegmentReader, TERMINATED, Term};

pub struct Occurrences {
    blocks: BlockSegmentPostings,
    /// The place of the current document in its block.
    at: usize,
    positions: PositionReader,
    /// How often the word stands in the documents before this one.
    earlier: u64,
    gaps: Vec<u32>,
}

impl Occurrences {
    /// `None` if the word is nowhere in the segment, whose file of positions this is.
    pub fn open(segment: &SegmentReader, positions: &CompositeFile, term: &Term) -> Result<Option<Self>> {
        let index = segment.inverted_index(term.field())?;
        let Some((entry, positions)) = index.get_term_info(term)?.zip(positions.open_read(term.field()))
        else {
            return Ok(None);
        };
        Ok(Some(Self {
            blocks: index.read_block_postings_from_terminfo(&entry, IndexRecordOption::WithFreqs)?,
            at: 0,
            positions: PositionReader::open(positions.read_bytes_slice(entry.positions_range)?)?,
            earlier: 0,
            gaps: Vec::new(),
        }))
    }

    pub fn documents(&self) -> u32 {
        self.blocks.doc_freq()
    }

    /// Moves on to the first document that is not before the target, and returns it.
    #[inline]
    pub fn seek(&mut self, target: DocId) -> DocId {
        while self.blocks.docs().last().is_some_and(|&last| last < target) {
            self.earlier += self.blocks.freqs()[self.at..].iter().copied().map(u64::from).sum::<u64>();
            self.blocks.advance();
            self.at = 0;
        }
        while let Some(&document) = self.blocks.docs().get(self.at) {
            if document >= target {
                return document;
            }
            self.earlier += u64::from(self.blocks.freq(self.at));
            self.at += 1;
        }
        TERMINATED
    }

    /// Its positions in the current document, in order, each moved on by `shift`.
    #[inline]
    pub fn positions(&mut self, shift: u32) -> impl Iterator<Item = u32> {
        let count = self.blocks.freq(self.at) as usize;
        if self.gaps.len() < count {
            self.gaps.resize(count, 0);
        }
        self.positions.read(self.earlier, &mut self.gaps[..count]);
        let mut position = shift;
        self.gaps[..count].iter().map(move |gap| {
            position += gap;
            position
        })
    }
}
