//! A phrase in an article's body. Reading positions is nearly all the cost of a common phrase, so the
//! quotes are read only where the author's own lines lack it. They would add next to nothing to the score.

use tantivy::directory::CompositeFile;
use tantivy::fieldnorm::FieldNormReader;
use tantivy::query::{Bm25Weight, EnableScoring, Explanation, Query, Scorer, Weight};
use tantivy::{DocId, DocSet, Result, Score, SegmentReader, TERMINATED, Term};

use super::occurrences::Occurrences;
use crate::archive::search::schema::{OWN, QUOTED};
use crate::archive::search::snapshot::PositionFiles;
use crate::archive::search::tags::Voice;
use crate::article::LARGEST_ARTICLE;
use crate::language::Folded;

/// More than any article has, so that a damaged index cannot exhaust memory.
const MOST_POSITIONS: usize = 2 * LARGEST_ARTICLE;
const SPARE_POSITIONS: usize = 1000;

#[derive(Clone, Debug)]
pub struct BodyPhrase {
    /// Two or more.
    pub stems: Vec<Folded>,
    pub positions: PositionFiles,
}

struct Weights {
    /// The phrase's terms in each field, the author's own first, with their weight if hits are scored.
    fields: Vec<(Vec<Term>, Option<Bm25Weight>)>,
    positions: PositionFiles,
}

impl Query for BodyPhrase {
    fn weight(&self, scoring: EnableScoring) -> Result<Box<dyn Weight>> {
        let mut fields = Vec::new();
        for (field, voice) in [(OWN, Voice::Own), (QUOTED, Voice::Quoted)] {
            let terms: Vec<Term> = self.stems.iter().map(|stem| Term::from_field_text(field, stem)).collect();
            let weight = match scoring {
                EnableScoring::Enabled { statistics_provider, .. } => {
                    Some(Bm25Weight::for_terms(statistics_provider, &terms)?.boost_by(voice.weight()))
                }
                EnableScoring::Disabled { .. } => None,
            };
            fields.push((terms, weight));
        }
        Ok(Box::new(Weights { fields, positions: self.positions.clone() }))
    }
}

impl Weight for Weights {
    fn scorer(&self, segment: &SegmentReader, boost: Score) -> Result<Box<dyn Scorer>> {
        let mut hits = Hits { fields: Vec::new(), document: 0, score: 0.0 };
        let positions = self.positions.of(segment)?;
        for (terms, weight) in &self.fields {
            let weight = weight.as_ref().map(|it| it.boost_by(boost));
            hits.fields.extend(InField::open(segment, positions, terms, weight)?);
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
    words: Vec<(Occurrences, u32)>,
    lengths: FieldNormReader,
    weight: Option<Bm25Weight>,
    /// The next document that has all the words, in whatever order.
    candidate: DocId,
    /// By position, the last step at which the phrase could still end there. Each word of each candidate is
    /// a step, so nothing need be cleared.
    reached: Vec<u32>,
    step: u32,
}

impl InField {
    /// `None` if a word is nowhere in the segment.
    fn open(
        segment: &SegmentReader,
        positions: &CompositeFile,
        terms: &[Term],
        weight: Option<Bm25Weight>,
    ) -> Result<Option<Self>> {
        let Some(field) = terms.first().map(Term::field) else { return Ok(None) };
        let mut words = Vec::new();
        for (term, following) in terms.iter().rev().zip(0..) {
            let Some(word) = Occurrences::open(segment, positions, term)? else { return Ok(None) };
            words.push((word, following));
        }
        words.sort_by_key(|(word, _)| word.documents());
        let lengths = segment.get_fieldnorms_reader(field)?;
        let mut in_field = Self { words, lengths, weight, candidate: 0, reached: Vec::new(), step: 0 };
        in_field.move_to(0);
        Ok(Some(in_field))
    }

    #[inline]
    fn move_to(&mut self, mut target: DocId) {
        let mut agreeing = 0;
        while let Some((word, _)) = self.words.get_mut(agreeing).filter(|_| target != TERMINATED) {
            let document = word.seek(target);
            agreeing = if document == target { agreeing + 1 } else { usize::from(agreeing == 0) };
            target = document;
        }
        self.candidate = target;
    }

    /// The candidate's score, if its words make the phrase. No branch hangs on a position, since none
    /// could be foreseen.
    #[inline]
    fn score(&mut self) -> Option<Score> {
        let ((rarest, following), others) = self.words.split_first_mut()?;
        self.step += 1;
        for end in
            rarest.positions(*following).map(|end| end as usize).take_while(|&end| end < MOST_POSITIONS)
        {
            if end >= self.reached.len() {
                self.reached.resize(end + SPARE_POSITIONS, 0);
            }
            self.reached[end] = self.step;
        }
        let mut times = 0;
        for (word, following) in others {
            (times, self.step) = (0, self.step + 1);
            for end in word.positions(*following) {
                let Some(reached) = self.reached.get_mut(end as usize) else { break };
                let goes_on = *reached == self.step - 1;
                *reached += u32::from(goes_on);
                times += u32::from(goes_on);
            }
            if times == 0 {
                return None;
            }
        }
        let length = self.lengths.fieldnorm_id(self.candidate);
        Some(self.weight.as_ref().map_or(1.0, |weight| weight.score(length, times)))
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
        rarest.map(|(word, _)| word.documents()).max().unwrap_or(0)
    }
}

impl Scorer for Hits {
    fn score(&mut self) -> Score {
        self.score
    }
}
