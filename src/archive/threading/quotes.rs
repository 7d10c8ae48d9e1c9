//! Finds the article that a reply quotes, where it has no References to say so.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use memchr::memmem::Finder;

use super::{CLOCK_SKEW, Link, Member};
use crate::archive::set_aside::confined;
use crate::archive::{Reader, Result};
use crate::article::{Body, quoting};

/// The candidates are the thread's first article, and this many written just before and after.
pub const EARLIER: usize = 24;
pub const LATER: usize = 8;

const MOST_PROBES: usize = 6;
const SHORTEST_PROBE: usize = 8;
const TEXT_BYTES: usize = 32 << 10;

/// An article's letters and digits alone, so that a quote is found however it was wrapped.
struct Wording {
    own: Vec<u8>,
    /// The longest lines that it quotes at first hand.
    probes: Vec<Vec<u8>>,
}

impl Wording {
    fn of(text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(TEXT_BYTES)];
        let (mut own, mut probes) = (Vec::new(), Vec::new());
        for line in quoting::lines(text).into_iter().filter(|line| !line.signature) {
            let words = text.get(line.words..line.range.end).unwrap_or_default().bytes();
            let letters = words.filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
            match line.depth {
                0 => own.extend(letters),
                1 => probes.push(letters.collect::<Vec<u8>>()),
                _ => {}
            }
        }
        probes.retain(|probe| probe.len() >= SHORTEST_PROBE);
        probes.sort_by_key(|probe| Reverse(probe.len()));
        probes.truncate(MOST_PROBES);
        Self { own, probes }
    }
}

pub struct Matcher<'a> {
    reader: &'a Reader<'a>,
    thread: &'a [Member],
    wordings: BTreeMap<usize, Wording>,
}

impl<'a> Matcher<'a> {
    pub fn new(reader: &'a Reader<'a>, thread: &'a [Member]) -> Self {
        Self { reader, thread, wordings: BTreeMap::new() }
    }

    /// Ask in the order of the thread: only the wordings near the last question are kept.
    pub fn source(&mut self, orphan: usize) -> Result<Option<usize>> {
        if let Some(parent) = self.link_that_outlives_a_purge(orphan) {
            return Ok(Some(parent));
        }
        let first = orphan.saturating_sub(EARLIER);
        self.wordings.retain(|&place, _| place == 0 || place >= first);
        let probes = self.wording(orphan)?.probes.iter().map(|probe| Finder::new(probe).into_owned());
        let probes: Vec<Finder> = probes.collect();
        let thread = self.thread;
        let later = (orphan + 1..thread.len()).take(LATER);
        let later =
            later.filter(|&place| thread[place].time().saturating_sub(thread[orphan].time()) <= CLOCK_SKEW);
        let (mut best, mut most) = (None, 0);
        for place in (first..orphan).rev().chain((first > 0).then_some(0)).chain(later) {
            if most == probes.len() {
                break;
            }
            let own = &self.wording(place)?.own;
            let found = probes.iter().filter(|probe| probe.find(own).is_some()).count();
            if found > most {
                (best, most) = (Some(place), found);
            }
        }
        Ok(best)
    }

    /// The words that made the link are erased, but the thread should keep its shape.
    fn link_that_outlives_a_purge(&self, orphan: usize) -> Option<usize> {
        let member = &self.thread[orphan];
        let parent = member.stored.as_ref().filter(|node| node.link == Link::Quote)?.parent?;
        let near = orphan.saturating_sub(2 * EARLIER)..self.thread.len().min(orphan + 2 * LATER);
        let place = near.chain([0]).find(|&place| self.thread[place].id == parent)?;
        (member.is_purged || self.thread[place].is_purged).then_some(place)
    }

    fn wording(&mut self, place: usize) -> Result<&Wording> {
        Ok(match self.wordings.entry(place) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                // A damaged article quotes nothing, and is quoted by none.
                let text = confined(|| Ok(Body::of(&self.reader.raw(self.thread[place].id)?).text))?;
                unknown.insert(Wording::of(&text.unwrap_or_default()))
            }
        })
    }
}
