//! What a text is about, as far as the detectors need to know.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::Context;
use super::verdict::Verdicts;
use crate::chess::{Color, Rulebook, Variant};
use crate::language::{Side, VariantName, lexicon};

/// Words that settle that a text is about chess, even inside another word: `gnuchess`.
const GAMES: [&str; 8] = ["chess", "shogi", "xiangqi", "betza", "checkmate", "tsume", "schach", "helpmate"];
/// Words that have other uses, so that it takes several.
const MEN: [&str; 8] = ["pawn", "knight", "bishop", "rook", "queen", "chancellor", "king", "mate"];
/// Words near which a sentence may price a piece.
const PRICES: [&str; 4] = ["worth", "valu", "respectively", "points"];
const NOTATION: &str = "funny notation";

fn all_words() -> impl Iterator<Item = &'static str> {
    GAMES.into_iter().chain(MEN).chain(PRICES).chain([NOTATION])
}

static WORDS: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
    let mut builder = AhoCorasick::builder();
    builder.ascii_case_insensitive(true).kind(Some(AhoCorasickKind::DFA)).prefilter(false);
    builder.build(all_words().chain(lexicon().sides().map(|side| side.0))).ok()
});

pub struct Topic<'a> {
    pub text: &'a str,
    pub rulebook: &'static Rulebook,
    pub verdicts: Verdicts<'a>,
    pub subject: &'a str,
    /// A bit for each of the words above that occurs.
    words: u32,
    /// Whether the subject or the text names a game or a man. A group's name does not count.
    pub speaks_of_chess: bool,
    /// The sides that are named, each once.
    sides: Vec<Side>,
    /// Where the text names one, in order.
    pub side_names: Vec<usize>,
    /// Where the text may say what a piece is worth, in order.
    pub prices: Vec<usize>,
    /// Whether a number follows the name of a man, as in a table of values.
    pub has_numbered_man: bool,
    variants: OnceCell<Vec<VariantName>>,
    subject_variants: OnceCell<Vec<VariantName>>,
}

impl<'a> Topic<'a> {
    pub fn new(text: &'a str, context: &Context<'a>) -> Self {
        let mut topic = Self {
            text,
            rulebook: context.rulebook,
            verdicts: context.verdicts,
            subject: context.subject,
            words: 0,
            speaks_of_chess: false,
            sides: Vec::new(),
            side_names: Vec::new(),
            prices: Vec::new(),
            has_numbered_man: false,
            variants: OnceCell::new(),
            subject_variants: OnceCell::new(),
        };
        words_in(context.subject).for_each(|(index, _)| _ = topic.note(index));
        for (index, Range { start, end }) in words_in(text) {
            let word = topic.note(index);
            topic.side_names.extend(word.is_empty().then_some(start));
            if PRICES.contains(&word) || word == "pawn" && text[end..].starts_with('s') {
                topic.prices.push(end);
            }
            topic.has_numbered_man |= MEN.contains(&word) && number_follows(&text[end..]);
        }
        topic.speaks_of_chess = topic.words & ((1 << (GAMES.len() + MEN.len())) - 1) != 0;
        let groups = context.groups.iter().map(|group| group.as_str());
        groups.flat_map(words_in).for_each(|(index, _)| _ = topic.note(index));
        topic
    }

    /// Notes a match of `WORDS`, and returns the word unless it is a side's name.
    fn note(&mut self, index: usize) -> &'static str {
        if let Some(word) = all_words().nth(index) {
            self.words |= 1 << index;
            return word;
        }
        let side = lexicon().sides().nth(index - all_words().count()).map(|side| side.1);
        self.sides.extend(side.filter(|side| !self.sides.contains(side)));
        ""
    }

    pub fn says(&self, word: &str) -> bool {
        all_words().position(|known| known == word).is_some_and(|bit| self.words >> bit & 1 == 1)
    }

    pub fn is_about_betza(&self) -> bool {
        self.says("betza") || self.says(NOTATION)
    }

    pub fn is_chess(&self) -> bool {
        let sides = u32::from(Color::BOTH.iter().all(|&color| self.sides.contains(&Side::Painted(color))));
        self.words & ((1 << GAMES.len()) - 1) != 0 || self.men_named() + sides >= 3
    }

    /// Whether a man other than the king is named.
    pub fn names_a_piece(&self) -> bool {
        self.men_named() > u32::from(self.says("king")) + u32::from(self.says("mate"))
    }

    /// How many different men are named.
    pub fn men_named(&self) -> u32 {
        (self.words >> GAMES.len() & ((1 << MEN.len()) - 1)).count_ones()
    }

    pub fn names_a_side(&self) -> bool {
        !self.sides.is_empty()
    }

    /// The variants named around a span, likeliest first, each with whether the name is close enough to be
    /// meant for it. The subject is always close.
    pub fn variants_near(&self, span: &Range<usize>) -> impl Iterator<Item = (&'static Variant, bool)> {
        const CLOSE_BEFORE: usize = 1500;
        const CLOSE_AFTER: usize = 300;
        const MOST: usize = 6;
        let named_in = |text| {
            let mut mentions = VariantName::all_in(text, self.rulebook);
            mentions.retain(|mention| mention.of != self.rulebook.chess());
            mentions
        };
        let mentions = self.variants.get_or_init(|| named_in(self.text));
        let (before, after) =
            mentions.split_at(mentions.partition_point(|mention| mention.span.start < span.end));
        let Range { start, end } = *span;
        let before = before
            .iter()
            .rev()
            .take(MOST)
            .map(move |mention| (mention, mention.span.end + CLOSE_BEFORE > start));
        let after =
            after.iter().take(MOST).map(move |mention| (mention, mention.span.start < end + CLOSE_AFTER));
        let subject = self.subject_variants.get_or_init(|| named_in(self.subject)).iter().take(MOST);
        let all = before.chain(after).chain(subject.map(|mention| (mention, true)));
        let all = all.map(|(mention, is_close)| (mention.of, is_close && mention.is_sure));
        all.clone().filter(|named| named.1).chain(all.filter(|named| !named.1))
    }
}

/// The index of each known word in the text, and its bytes.
fn words_in(text: &str) -> impl Iterator<Item = (usize, Range<usize>)> {
    let is_letter = move |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_alphabetic);
    let found = WORDS.iter().flat_map(move |words| words.find_iter(text)).filter(move |found| {
        let end = found.end() + usize::from(text[found.end()..].starts_with(['s', 'S']));
        match found.pattern().as_usize().checked_sub(GAMES.len()) {
            None => !text[..found.start()].ends_with("du") && !text[..found.start()].ends_with("Du"),
            Some(index) => {
                let may_go_on = (MEN.len()..=MEN.len() + PRICES.len()).contains(&index);
                !is_letter(found.start().wrapping_sub(1)) && (may_go_on || !is_letter(end))
            }
        }
    });
    found.map(|found| (found.pattern().as_usize(), found.range()))
}

/// After `Queen`, as in `Queens (Q) ... 9` or `QUEEN_VALUE 900`.
fn number_follows(rest: &str) -> bool {
    let is_filler = |byte: &u8| {
        !byte.is_ascii_digit() && *byte != b'\n' && (!byte.is_ascii_lowercase() || b"svalue".contains(byte))
    };
    rest.bytes().take(60).find(|byte| !is_filler(byte)).is_some_and(|byte| byte.is_ascii_digit())
}
