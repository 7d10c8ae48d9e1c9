//! A phrase in an article's body. Reading positions is nearly all the cost of a common phrase, so the
//! quotes are read only where the author's own lines lack it. They would add next to nothing to the score.

use tantivy::fieldnorm::FieldNormReader;
use tantivy::postings::{Postings, SegmentPostings};
use tantivy::query::{Bm25Weight, EnableScoring, Explanation, Query, Scorer, Weight};
use tantivy::schema::IndexRecordOption;
use tantivy::{DocId, DocSet, Result, Score, SegmentReader, TERMINATED, Term};

use crate::archive::search::schema::{OWN, QUOTED};
use crate::archive::search::tags::Voice;
use crate::language::Folded;

/// Of two stems or more.
#[derive(Clone, Debug)]
pub struct BodyPhrase(pub Vec<Folded>);

/// The phrase's terms in each field, the author's own first, with their weight if hits are scored.
struct Weights(Vec<(Vec<Term>, Option<Bm25Weight>)>);

impl Query for BodyPhrase {
    fn weight(&self, scoring: EnableScoring) -> Result<Box<dyn Weight>> {
        let mut fields = Vec::new();
        for (field, voice) in [(OWN, Voice::Own), (QUOTED, Voice::Quoted)] {
            let terms: Vec<Term> = self.0.iter().map(|stem| Term::from_field_text(field, stem)).collect();
            let weight = match scoring {
                EnableScoring::Enabled { statistics_provider, .. } => {
                    Some(Bm25Weight::for_terms(statistics_provider, &terms)?.boost_by(voice.weight()))
                }
                EnableScoring::Disabled { .. } => None,
            };
            fields.push((terms, weight));
        }
        Ok(Box::new(Weights(fields)))
    }
}

impl Weight for Weights {
    fn scorer(&self, segment: &SegmentReader, boost: Score) -> Result<Box<dyn Scorer>> {
        let mut hits = Hits { fields: Vec::new(), document: 0, score: 0.0 };
        for (terms, weight) in &self.0 {
            hits.fields.extend(InField::open(segment, terms, weight.as_ref().map(|it| it.boost_by(boost)))?);
        }
        hits.find_from(0);
        Ok(Box::new(hits))
    }

    fn explain(&self, segment: &SegmentReader, document: DocId) -> Result<Explanation> {
        let mut hits = self.scorer(segment, 1.0)?;
        let is_hit = hits.seek(document) == document;
        Ok(Explanation::new("a phrase in the body", if is_hit { hits.score() } else { 0.0 }))
    }
}

struct InField {
    /// The rarest first, each with the number of words that follow it in the phrase.
    words: Vec<(SegmentPostings, u32)>,
    lengths: FieldNormReader,
    weight: Option<Bm25Weight>,
    /// The next document that has all the words, in whatever order.
    candidate: DocId,
    /// Room for where the phrase may end, and for where one word would have it end.
    ends: Vec<u32>,
    by_word: Vec<u32>,
    matcher: Matcher,
}

impl InField {
    /// `None` if a word is nowhere in the segment.
    fn open(segment: &SegmentReader, terms: &[Term], weight: Option<Bm25Weight>) -> Result<Option<Self>> {
        let Some(field) = terms.first().map(Term::field) else { return Ok(None) };
        let (index, mut words) = (segment.inverted_index(field)?, Vec::new());
        for (term, following) in terms.iter().rev().zip(0..) {
            let Some(postings) = index.read_postings(term, IndexRecordOption::WithFreqsAndPositions)? else {
                return Ok(None);
            };
            words.push((postings, following));
        }
        words.sort_by_key(|(postings, _)| postings.size_hint());
        let lengths = segment.get_fieldnorms_reader(field)?;
        let mut in_field = Self {
            words,
            lengths,
            weight,
            candidate: 0,
            ends: Vec::new(),
            by_word: Vec::new(),
            matcher: Matcher::default(),
        };
        in_field.move_to(0);
        Ok(Some(in_field))
    }

    #[inline]
    fn move_to(&mut self, mut target: DocId) {
        let mut agreeing = 0;
        while let Some((postings, _)) = self.words.get_mut(agreeing) {
            // A common word is most often in the very next document.
            if postings.doc() < target && postings.advance() < target {
                postings.seek(target);
            }
            agreeing = if postings.doc() == target { agreeing + 1 } else { 0 };
            target = postings.doc();
        }
        self.candidate = target;
    }

    /// The candidate's score, if its words make the phrase.
    #[inline]
    fn score(&mut self) -> Option<Score> {
        let ((rarest, following), others) = self.words.split_first_mut()?;
        rarest.positions_with_offset(*following, &mut self.ends);
        for (postings, following) in others {
            postings.positions_with_offset(*following, &mut self.by_word);
            self.matcher.keep_shared(&mut self.ends, &self.by_word);
            if self.ends.is_empty() {
                return None;
            }
        }
        let (length, times) =
            (self.lengths.fieldnorm_id(self.candidate), u32::try_from(self.ends.len()).ok()?);
        Some(self.weight.as_ref().map_or(1.0, |weight| weight.score(length, times)))
    }
}

/// Compares two short lists of positions with no branch that depends on them, since none could be foreseen.
#[derive(Default)]
struct Matcher {
    /// By position, the last round in which it was seen.
    seen: Vec<u32>,
    round: u32,
}

impl Matcher {
    /// Both lists are in order.
    #[inline]
    fn keep_shared(&mut self, kept: &mut Vec<u32>, others: &[u32]) {
        let length = kept.last().max(others.last()).map_or(0, |&last| last as usize + 1);
        if self.seen.len() < length {
            self.seen.resize(length, 0);
        }
        self.round += 1;
        let (seen, round, positions, mut count) = (&mut self.seen[..], self.round, &mut kept[..], 0);
        others.iter().for_each(|&other| seen[other as usize] = round);
        for at in 0..positions.len() {
            positions[count] = positions[at];
            count += usize::from(seen[positions[at] as usize] == round);
        }
        kept.truncate(count);
    }
}

struct Hits {
    fields: Vec<InField>,
    document: DocId,
    score: Score,
}

impl Hits {
    fn find_from(&mut self, mut target: DocId) -> DocId {
        loop {
            self.document = TERMINATED;
            for field in &mut self.fields {
                if field.candidate < target {
                    field.move_to(target);
                }
                if field.candidate == target
                    && target != TERMINATED
                    && let Some(score) = field.score()
                {
                    (self.document, self.score) = (target, score);
                    return target;
                }
                self.document = self.document.min(field.candidate.max(target + 1));
            }
            if self.document == TERMINATED {
                return TERMINATED;
            }
            target = self.document;
        }
    }
}

impl DocSet for Hits {
    fn advance(&mut self) -> DocId {
        self.seek(TERMINATED.min(self.document + 1))
    }

    fn seek(&mut self, target: DocId) -> DocId {
        if target > self.document { self.find_from(target) } else { self.document }
    }

    fn doc(&self) -> DocId {
        self.document
    }

    fn size_hint(&self) -> u32 {
        let rarest = self.fields.iter().filter_map(|field| field.words.first());
        rarest.map(|(postings, _)| postings.size_hint()).max().unwrap_or(0)
    }
}

impl Scorer for Hits {
    fn score(&mut self) -> Score {
        self.score
    }
}
