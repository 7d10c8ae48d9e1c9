//! A near spelling for a search without hits.
//!
//! The index holds stems, which are not always words. So a near stem is only a lead: the word itself
//! is taken from an article that has it, which also keeps out the words of removed articles, and
//! those of addresses, which the site may be hiding.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tantivy::query::FuzzyTermQuery;
use tantivy::{TantivyError, Term};

use super::{Finder, Sort};
use crate::archive::Result;
use crate::archive::search::Query;
use crate::archive::search::query::{Place, nearest_name};
use crate::archive::search::schema::{OWN, QUOTED, SUBJECT};
use crate::archive::search::stems::{common_start, stem};
use crate::article::Article;
use crate::language::{Folded, Word, is_in_address, is_small, words};

/// Of a query's words, of leads for each, and of articles for each lead.
const MOST_WORDS: usize = 8;
const MOST_LEADS: usize = 5;
const MOST_ARTICLES: usize = 3;

/// A shorter word is near some name by chance.
const SHORTEST_NAME: usize = 6;

/// Bytes of an article in which its spelling is looked for.
const MOST_TEXT: usize = 256 << 10;

impl Finder<'_> {
    /// A word that no article has gives way to a near one that some have, or else to a piece's or variant's name.
    pub(super) fn respell(&self, query: &Query) -> Result<Option<String>> {
        let rulebook = self.reader.archive.rulebook();
        let (mut text, mut has_name) = (query.text().to_owned(), false);
        let mut typed = query.typed_words();
        typed.retain(|word| !is_small(&word.folded));
        for word in typed.iter().take(MOST_WORDS).rev() {
            let is_spelt = word.folded.len() >= 3 && word.folded.chars().all(char::is_alphabetic);
            if !is_spelt || self.count(&*self.in_place(Place::Anywhere, &[word.folded]))? > 0 {
                continue;
            }
            if let Some(better) = self.nearest_word(&word.folded)? {
                text.replace_range(word.span.clone(), &better);
            } else if let Some(name) = self.mistyped_name(&word.folded) {
                text.replace_range(word.span.clone(), name);
                has_name = true;
            }
        }
        let respelled = Query::parse(&text, rulebook).ok().filter(|_| text != query.text());
        let Some(respelled) = respelled else { return Ok(None) };
        // A name has its card to show, with hits or without.
        let has_answer =
            has_name || self.count(&*self.plan(&respelled)?)? > 0 || self.loosened(&respelled)?.is_some();
        Ok(has_answer.then_some(text))
    }

    fn mistyped_name(&self, typed: &Folded) -> Option<&'static str> {
        let rulebook = self.reader.archive.rulebook();
        let of_pieces = rulebook.pieces().flat_map(|piece| &piece.names);
        let names = of_pieces.chain(rulebook.variants().flat_map(|variant| &variant.names));
        let nearest = nearest_name(typed, names).filter(|_| typed.len() >= SHORTEST_NAME)?;
        (stem(typed) != stem(&Folded::from(&nearest.to_lowercase()).ok()?)).then_some(nearest)
    }

    fn nearest_word(&self, typed: &Folded) -> Result<Option<Folded>> {
        let allowed = if typed.chars().count() <= 5 { 1 } else { 2 };
        let mut best = None;
        for lead in self.leads(typed, allowed)? {
            let found = self.tally(&*self.in_text(&[lead]), Sort::Relevance, 0..MOST_ARTICLES)?;
            for id in found.page.into_iter().filter(|&id| self.reader.is_visible(id).unwrap_or(false)) {
                let Article { head, body } = Article::parse(&self.reader.raw(id)?);
                let texts = [head.subject.as_str(), &body.text[..body.text.floor_char_boundary(MOST_TEXT)]];
                let forms = texts.into_iter().flat_map(|text| {
                    let is_form = move |word: &Word| {
                        word.folded.starts_with(common_start(&lead)) && stem(&word.folded) == lead
                    };
                    words(text).filter(move |word| is_form(word) && !is_in_address(text, &word.span))
                });
                let forms = forms.map(|word| word.folded);
                let ranked =
                    forms.map(|form| (strsim::osa_distance(typed, &form), Reverse(found.total), form));
                best = best.into_iter().chain(ranked).min();
            }
        }
        Ok(best.filter(|&(distance, ..)| distance <= usize::from(allowed)).map(|(.., form)| form))
    }

    /// Stems near the word's own, or that start it: a slip in its ending leaves a word unstemmed.
    fn leads(&self, typed: &Folded, allowed: u8) -> Result<Vec<Folded>> {
        let typed_stem = stem(typed);
        let near = FuzzyTermQuery::new(Term::from_field_text(OWN, &typed_stem), allowed, true).automaton()?;
        let starts =
            (typed.len().saturating_sub(6).max(4)..typed.len()).filter_map(|length| typed.get(..length));
        let mut articles = BTreeMap::<Folded, u32>::new();
        for segment in self.snapshot.searcher.segment_readers() {
            for field in [SUBJECT, OWN, QUOTED] {
                let index = segment.inverted_index(field)?;
                let mut count = |stem: &str, more| {
                    *articles.entry(Folded::from(stem).unwrap_or_default()).or_default() += more
                };
                let mut stream = index.terms().search(&near).into_stream().map_err(TantivyError::from)?;
                while stream.advance() {
                    count(&String::from_utf8_lossy(stream.key()), stream.value().doc_freq);
                }
                for start in starts.clone() {
                    count(
                        start,
                        index.doc_freq(&Term::from_field_text(field, start)).map_err(TantivyError::from)?,
                    );
                }
            }
        }
        let mut leads: Vec<_> =
            articles.into_iter().filter(|&(lead, count)| count > 0 && lead != typed_stem).collect();
        leads.sort_by_cached_key(|(lead, count)| {
            let distance =
                if typed.starts_with(lead.as_str()) { 1 } else { strsim::osa_distance(&typed_stem, lead) };
            (distance, Reverse(*count))
        });
        Ok(leads.into_iter().take(MOST_LEADS).map(|(lead, _)| lead).collect())
    }
}
