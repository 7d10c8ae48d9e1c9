//! Where no article has all the words of a question, the search goes on with the telling ones.

use super::Finder;
use crate::archive::Result;
use crate::archive::search::query::{Place, Query};

/// Each word that is tried costs two searches.
const MOST_WORDS: usize = 10;

impl Finder<'_> {
    /// As many of the words as some article has together: names first, and then from the rarest on.
    pub(super) fn loosened(&self, query: &Query) -> Result<Option<Query>> {
        let rulebook = self.reader.archive.rulebook();
        let words = query.loose_words();
        if words.is_empty() || words.len() == 1 && !query.has_firm_subject() {
            return Ok(None);
        }
        let mut telling = Vec::new();
        for word in words.iter().filter(|word| !word.is_small()).take(MOST_WORDS) {
            let articles = self.count(&*self.in_place(Place::Anywhere, word.words))?;
            telling.push(((!query.is_name(word, rulebook), articles), word));
        }
        telling.sort_by_key(|&(order, _)| order);

        let with_hits = |kept: &[_]| -> Result<Option<Query>> {
            let Ok(looser) = Query::parse(&query.keeping(kept), rulebook) else { return Ok(None) };
            Ok((self.count(&*self.plan(&looser)?)? > 0).then_some(looser))
        };
        let mut best = if query.has_firm_subject() { with_hits(&[])? } else { None };
        let mut kept = Vec::new();
        for (_, word) in telling {
            kept.push(word);
            match with_hits(&kept)? {
                Some(closer) => best = Some(closer),
                None => drop(kept.pop()),
            }
        }
        Ok(best)
    }
}
