//! What do the words near a game say about its variant and its array?

use std::cell::OnceCell;
use std::ops::Range;

use super::super::Context;
use super::declared::{Declaration, Declarations};
use super::odds;
use crate::chess::{Position, Variant, chess960_back_rank};
use crate::language::VariantName;

/// A name this close before a game is taken to be its variant.
const NEAR: usize = 500;
pub const CHESS960: &str = "chess960";

pub struct Hints<'a> {
    text: &'a str,
    context: &'a Context<'a>,
    in_text: OnceCell<Vec<VariantName>>,
    in_subject: OnceCell<Vec<VariantName>>,
    declarations: OnceCell<Declarations<'a>>,
}

/// The variants other than orthodox chess that are named for a game, likeliest first.
#[derive(Default)]
pub struct Named {
    /// Just before it, or in the subject.
    pub near: Vec<&'static Variant>,
    /// Further off, or by a word with other meanings.
    pub far: Vec<&'static Variant>,
}

impl<'a> Hints<'a> {
    pub fn new(text: &'a str, context: &'a Context<'a>) -> Self {
        Self {
            text,
            context,
            in_text: OnceCell::new(),
            in_subject: OnceCell::new(),
            declarations: OnceCell::new(),
        }
    }

    /// At most `length` bytes before a place, and none before `floor`.
    fn before(&self, at: usize, length: usize, floor: usize) -> &'a str {
        let start = self.text.ceil_char_boundary(at.saturating_sub(length).max(floor));
        self.text.get(start..at).unwrap_or_default()
    }

    pub fn named(&self, at: usize) -> Named {
        let rulebook = self.context.rulebook;
        let in_text = self.in_text.get_or_init(|| VariantName::all_in(self.text, rulebook));
        let in_subject = self.in_subject.get_or_init(|| VariantName::all_in(self.context.subject, rulebook));
        let (earlier, later) = in_text.split_at(in_text.partition_point(|mention| mention.span.start < at));
        let earlier = earlier.iter().rev().take(8).map(|mention| (mention, mention.span.end + NEAR > at));
        let subject = in_subject.iter().take(4).map(|mention| (mention, true));
        let mut mentions: Vec<_> =
            earlier.chain(subject).chain(later.iter().take(4).map(|later| (later, false))).collect();
        mentions.sort_by_key(|(mention, is_near)| !is_near || !mention.is_sure);
        let mut named = Named::default();
        for (mention, is_near) in mentions {
            let is_new = !named.near.contains(&mention.of) && !named.far.contains(&mention.of);
            if is_new && mention.of != rulebook.chess() {
                if is_near && mention.is_sure { &mut named.near } else { &mut named.far }.push(mention.of);
            }
        }
        named
    }

    pub fn declaration(&self, at: usize) -> Declaration<'a> {
        // A file of PGN has no prose to search.
        let text = if self.text.starts_with("[Event ") { "" } else { self.text };
        self.declarations.get_or_init(|| Declarations::in_text(text, self.context.subject)).at(at)
    }

    /// The known variant whose rules a nameless statement gives.
    pub fn subject_of(&self, statement: &Range<usize>) -> Option<&'static Variant> {
        self.named(statement.start).near.first().copied()
    }

    /// The known variant that a declaration says it changes: "the Progressive Chess rules apply, except".
    pub fn base_of(&self, declaration: &Declaration) -> Option<&'static Variant> {
        let statement = declaration.statement.clone().and_then(|span| self.text.get(span));
        let mut mentions =
            VariantName::all_in(statement.or(declaration.name)?, self.context.rulebook).into_iter();
        mentions.find(|mention| mention.is_sure && mention.of.has_rules()).map(|mention| mention.of)
    }

    /// Whether the words before a game say that its rules are not the usual ones.
    pub fn suggest_variant(&self, at: usize) -> bool {
        let words = format!("{} {}", self.context.subject, self.before(at, NEAR, 0)).to_lowercase();
        ["variant", "fairy", "invented", "new game", "new piece", "rules"]
            .iter()
            .any(|word| words.contains(word))
    }

    pub fn announce_solution(&self, at: usize) -> bool {
        self.before(at, 24, 0).contains("olution")
    }

    /// The array that the words between `floor` and a game spell out, give odds from, or name by a
    /// Chess960 number.
    pub fn array(&self, at: usize, floor: usize, named: &Named) -> Option<Position> {
        let words = self.before(at, NEAR, floor);
        let chess960 = self.context.rulebook.variant(CHESS960)?;
        let start = |letters: &str| {
            let usual = self.context.rulebook.variants().filter(|_| letters.len() != 8).take(20);
            let mut variants = named.near.iter().copied().chain([chess960]).chain(usual);
            variants.find_map(|variant| variant.start_from_back_rank(letters))
        };
        let at_handicap = || {
            let shogi = self.context.rulebook.variant("shogi")?;
            odds::shogi_array(words, shogi).or_else(|| odds::shogi_array(self.context.subject, shogi))
        };
        let at_odds = || odds::array(words, self.context.rulebook.chess()).or_else(at_handicap);
        back_rank(words).and_then(|letters| start(&letters)).or_else(at_odds).or_else(|| {
            let is_shuffled = named.near.contains(&chess960) || named.far.contains(&chess960);
            start(&chess960_back_rank(is_shuffled.then(|| array_number(words))??)?)
        })
    }
}

/// The last row of piece letters with one king, as in `NRBKQBRN` or `N R B K Q B R N`.
fn back_rank(words: &str) -> Option<String> {
    let is_letters = |word: &str| word.bytes().all(|byte| b"KQRBNSACM".contains(&byte.to_ascii_uppercase()));
    let is_rank = |letters: &str| {
        (8..=10).contains(&letters.len())
            && letters.matches('K').count() == 1
            && letters.matches('R').count() == 2
    };
    let mut spaced = String::new();
    // A slash would make the word part of a FEN.
    for word in words
        .rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '/')
        .filter(|word| !word.is_empty())
        .chain(["."])
    {
        if word.len() == 1 && is_letters(word) {
            spaced.insert_str(0, word);
            continue;
        }
        let candidates = [
            std::mem::take(&mut spaced),
            if word.len() >= 8 && is_letters(word) { word.to_owned() } else { String::new() },
        ];
        let mut candidates = candidates
            .into_iter()
            .filter(|letters| !letters.is_empty())
            .map(|letters| letters.to_uppercase().replace('S', "N"));
        if let Some(letters) = candidates.find(|letters| is_rank(letters)) {
            return Some(letters).filter(|letters| letters != "RNBQKBNR");
        }
    }
    None
}

/// The last number that is given as an array's: `position 518`, `SP518`, `#518`.
fn array_number(words: &str) -> Option<u16> {
    const CUES: [&str; 10] = ["position", "pos", "sp", "#", "no", "nr", "number", "array", "setup", "id"];
    let words = words.to_lowercase();
    let is_digit = |c: char| c.is_ascii_digit();
    let starts =
        words.rmatch_indices(is_digit).map(|(at, _)| at).filter(|at| !words[..*at].ends_with(is_digit));
    starts.into_iter().find_map(|at| {
        let (before, rest) = words.split_at(at);
        let before = before
            .trim_end_matches([' ', '.', ':', '-', '(', '"', '='])
            .trim_end_matches(" is")
            .trim_end_matches(" was");
        let number = rest.split(|c| !is_digit(c)).next()?.parse().ok();
        number.filter(|number| *number < 960 && CUES.iter().any(|cue| before.ends_with(cue)))
    })
}
