//! Builds Tantivy's query from ours, and says how terms are weighed.

use std::collections::BTreeSet;
use std::ops::Bound;

use tantivy::query::{
    AllQuery, Bm25StatisticsProvider, BooleanQuery, BoostQuery, ConstScoreQuery, EmptyQuery, Occur,
    PhraseQuery, RangeQuery, TermQuery, TermSetQuery,
};
use tantivy::schema::{Field, IndexRecordOption};
use tantivy::{Searcher, Term};

use super::body_phrase::BodyPhrase;
use super::{Finder, Sight};
use crate::archive::search::Query;
use crate::archive::search::authors::{author_key, orders_of_name};
use crate::archive::search::query::{self, Place, Test};
use crate::archive::search::schema::{
    ADDRESS, ADDRESS_KEY, AUTHOR, AUTHOR_KEY, GROUP, ID, OWN, QUOTED, SUBJECT, TAGS, TIME,
};
use crate::archive::search::stems::stem;
use crate::archive::search::tags::{self, Tag, TagKind, Voice};
use crate::archive::{ArticleId, GroupId, Result};
use crate::article::MessageId;
use crate::language::{Folded, Names, words};

pub type Plan = Box<dyn tantivy::query::Query>;

const VOICES: [(Field, Voice); 3] = [(SUBJECT, Voice::Subject), (OWN, Voice::Own), (QUOTED, Voice::Quoted)];

/// More than any words can score.
const ABOUT_CHESS: f32 = 256.0;

impl Finder<'_> {
    pub(super) fn plan(&self, query: &Query) -> Result<Plan> {
        let mut parts = Vec::new();
        let mut seen = Vec::new();
        for clause in &query.clauses {
            let tests: Vec<_> = clause.iter().map(|term| (term.is_negated, &term.test)).collect();
            if seen.contains(&tests) {
                continue;
            }
            seen.push(tests);
            parts.push(match &clause[..] {
                [term] if term.is_negated => (Occur::MustNot, self.test(query, &term.test)?),
                terms => (
                    Occur::Must,
                    any(terms.iter().map(|term| self.term(query, term)).collect::<Result<_>>()?),
                ),
            });
        }
        if parts.iter().all(|(occur, _)| *occur == Occur::MustNot) && !query.is_empty() {
            parts.push((Occur::Must, unscored(AllQuery)));
        }
        parts.extend(self.preference_for_chess(query)?.map(|plan| (Occur::Should, plan)));
        Ok(Box::new(BooleanQuery::new(parts)))
    }

    /// Where a word of chess has other uses, as `0-0` and "king" have, the articles about chess come first.
    fn preference_for_chess(&self, query: &Query) -> Result<Option<Plan>> {
        let names = Names::of(self.reader.archive.rulebook());
        let is_of_chess = |word: &Folded| word.starts_with("o-o") || names.is_of_piece(word);
        let has_such_word = query
            .wanted()
            .any(|term| matches!(&term.test, Test::Words(_, words) if words.iter().any(is_of_chess)));
        if !has_such_word {
            return Ok(None);
        }
        let term = Tag::about_chess().term(Voice::Own);
        let searcher = &self.snapshot.searcher;
        let is_mixed = searcher.doc_freq(&Term::from_field_text(TAGS, &term))? < searcher.num_docs();
        Ok(is_mixed.then(|| -> Plan { Box::new(ConstScoreQuery::new(phrase(TAGS, &[term]), ABOUT_CHESS)) }))
    }

    fn term(&self, query: &Query, term: &query::Term) -> Result<Plan> {
        let test = self.test(query, &term.test)?;
        Ok(if term.is_negated {
            Box::new(BooleanQuery::new(vec![(Occur::Must, unscored(AllQuery)), (Occur::MustNot, test)]))
        } else {
            test
        })
    }

    fn test(&self, query: &Query, test: &Test) -> Result<Plan> {
        Ok(match test {
            Test::Words(place, words) => self.in_place(*place, words),
            Test::Author(name) => unscored(BooleanQuery::union(vec![in_author(name), self.person(name)])),
            Test::Person(name) => self.person(name),
            Test::Article(message_id) => match self.article(message_id)? {
                Some(id) => {
                    unscored(TermQuery::new(Term::from_field_u64(ID, id.0.into()), IndexRecordOption::Basic))
                }
                None => {
                    let words: Vec<_> = words(message_id.bare()).map(|word| word.folded).collect();
                    any(vec![self.in_place(Place::Anywhere, &words), phrase(ADDRESS, &words)])
                }
            },
            Test::Group(pattern) => {
                let groups = self.groups(pattern).into_iter();
                unscored(TermSetQuery::new(groups.map(|id| Term::from_field_u64(GROUP, id.0.into()))))
            }
            Test::Dated(times) => {
                let term = |time| Term::from_field_i64(TIME, time);
                unscored(RangeQuery::new(
                    Bound::Included(term(times.start)),
                    Bound::Excluded(term(times.end)),
                ))
            }
            Test::Tagged(_) | Test::Named(..) | Test::Reaches(_) => {
                let mut plans = Vec::new();
                for tag in test.tags() {
                    for term in self.terms_of(&tag, query.detail(tag.kind))? {
                        let (weight, plan) = (Voice::of_term(&term).weight(), phrase(TAGS, &[term]));
                        plans.push(match tag.kind {
                            TagKind::Piece | TagKind::Variant | TagKind::Name => weighted(plan, weight),
                            _ => Box::new(ConstScoreQuery::new(plan, weight)),
                        });
                    }
                }
                any(plans)
            }
        })
    }

    /// Under this whole name or address, and any that the operator says are the same person's.
    fn person(&self, name: &str) -> Plan {
        let people = self.reader.archive.people();
        let keys = people.names(name).iter().map(String::as_str).chain([name]).map(author_key);
        let terms =
            keys.flat_map(|key| [AUTHOR_KEY, ADDRESS_KEY].map(|field| Term::from_field_u64(field, key)));
        unscored(BooleanQuery::new_multiterms_query(terms.collect()))
    }

    /// The groups that match, and those that they continue or are continued by.
    pub(super) fn groups(&self, pattern: &str) -> BTreeSet<GroupId> {
        let rules = self.reader.archive.group_rules();
        let mut groups = BTreeSet::new();
        for (id, name) in self.coverage.matching(pattern) {
            if self.sight != Sight::Visitor || !rules.hides(name) {
                groups.insert(id);
                groups.extend(rules.history(name).iter().filter_map(|other| self.coverage.id_of(other)));
            }
        }
        groups
    }

    fn article(&self, message_id: &MessageId) -> Result<Option<ArticleId>> {
        if self.sight == Sight::Stored {
            self.reader.find_stored(message_id)
        } else {
            self.reader.find(message_id)
        }
    }

    /// The terms that the index has for a tag, in every voice.
    pub(super) fn terms_of(&self, tag: &Tag, detail: Option<&str>) -> Result<BTreeSet<String>> {
        let prefix = tag.prefix();
        let beyond = [prefix.as_bytes(), &[u8::MAX]].concat();
        let mut terms = BTreeSet::new();
        for segment in self.snapshot.searcher.segment_readers() {
            let index = segment.inverted_index(TAGS)?;
            let range = index.terms().range().ge(&prefix).lt(&beyond);
            let mut stream = range.into_stream().map_err(tantivy::TantivyError::from)?;
            while stream.advance() {
                terms.insert(String::from_utf8_lossy(stream.key()).into_owned());
            }
        }
        terms.retain(|term| detail.is_none_or(|detail| tags::admits(term, detail)));
        Ok(terms)
    }

    pub(super) fn in_place(&self, place: Place, words: &[Folded]) -> Plan {
        let stems: Vec<Folded> = words.iter().map(stem).collect();
        match place {
            Place::Anywhere => any(vec![self.in_text(&stems), phrase(AUTHOR, words)]),
            Place::Subject => phrase(SUBJECT, &stems),
        }
    }

    /// In the subject or the body.
    pub(super) fn in_text(&self, stems: &[Folded]) -> Plan {
        if stems.len() > 1 {
            let in_body = BodyPhrase { stems: stems.to_vec(), positions: self.snapshot.positions.clone() };
            return any(vec![weighted(phrase(SUBJECT, stems), Voice::Subject.weight()), Box::new(in_body)]);
        }
        any(VOICES.map(|(field, voice)| weighted(phrase(field, stems), voice.weight())).into())
    }
}

fn in_author(name: &str) -> Plan {
    let in_either_field = orders_of_name(name).flat_map(|name| {
        let words: Vec<_> = words(&name).map(|word| word.folded).collect();
        [phrase(AUTHOR, &words), phrase(ADDRESS, &words)]
    });
    any(in_either_field.collect())
}

pub fn phrase(field: Field, words: &[impl AsRef<str>]) -> Plan {
    let mut terms: Vec<Term> = words.iter().map(|word| Term::from_field_text(field, word.as_ref())).collect();
    if terms.len() > 1 {
        return Box::new(PhraseQuery::new(terms));
    }
    terms
        .pop()
        .map_or_else(|| any(Vec::new()), |term| Box::new(TermQuery::new(term, IndexRecordOption::WithFreqs)))
}

pub fn any(mut plans: Vec<Plan>) -> Plan {
    if plans.len() > 1 {
        // Unions within a union are quicker as one.
        let flat = plans.into_iter().flat_map(|plan| match plan.downcast_ref::<BooleanQuery>() {
            Some(union) if union.clauses().iter().all(|(occur, _)| *occur == Occur::Should) => {
                union.clauses().iter().map(|(_, part)| part.box_clone()).collect()
            }
            _ => vec![plan],
        });
        return Box::new(BooleanQuery::union(flat.collect()));
    }
    plans.pop().unwrap_or_else(|| Box::new(EmptyQuery))
}

fn weighted(plan: Plan, weight: f32) -> Plan {
    Box::new(BoostQuery::new(plan, weight))
}

fn unscored(filter: impl tantivy::query::Query) -> Plan {
    Box::new(ConstScoreQuery::new(Box::new(filter), 0.0))
}

/// Gives a word one rarity in all fields. By Tantivy's own figures, a word that few articles quote
/// would count for more in a quote than in an author's own lines.
pub struct Rarities<'a>(pub &'a Searcher);

impl Bm25StatisticsProvider for Rarities<'_> {
    fn total_num_tokens(&self, field: Field) -> tantivy::Result<u64> {
        // Only the body's length tells against a match. Other fields count as one term long.
        if [OWN, QUOTED].contains(&field) { self.0.total_num_tokens(field) } else { self.total_num_docs() }
    }

    fn total_num_docs(&self) -> tantivy::Result<u64> {
        self.0.total_num_docs()
    }

    fn doc_freq(&self, term: &Term) -> tantivy::Result<u64> {
        if term.field() == TAGS {
            return Ok(self.total_num_docs()? / 8);
        }
        self.0.doc_freq(&Term::from_field_bytes(OWN, term.serialized_value_bytes()))
    }
}
