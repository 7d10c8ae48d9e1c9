//! The names in one text, for those who want only the certain ones and for those who try them all.

use std::ops::Range;

use super::sense::{Judge, Setting};
use super::spellings::{Entry, Kind, Meaning, Names, Occurrence};
use crate::chess::{Name, PieceType, Rulebook, Variant};
use crate::language::words::Word;

/// A name that the words around it bear out.
pub struct Mention {
    pub span: Range<usize>,
    pub meaning: Meaning,
}

impl Mention {
    pub fn all_in(text: &str, rulebook: &'static Rulebook, setting: Setting) -> Vec<Self> {
        Self::among(text, rulebook, setting, |_| true)
    }

    /// Those of some pieces or variants, which spares judging the others.
    pub fn among(
        text: &str,
        rulebook: &'static Rulebook,
        setting: Setting,
        is_wanted: fn(Entry) -> bool,
    ) -> Vec<Self> {
        let (names, mut all) = (Names::of(rulebook), Vec::new());
        let mut mentions = Mentions { is_wanted, ..Mentions::new(names, text, setting) };
        names.starts(text).for_each(|word| mentions.read(&word, |mention| all.push(mention)));
        all
    }
}

/// Finds the mentions in a text for somebody who goes through its words anyway.
pub struct Mentions<'a> {
    judge: Judge<'a>,
    /// Where the last name of a piece, and of a variant, ended.
    ends: [usize; 2],
    is_wanted: fn(Entry) -> bool,
}

impl<'a> Mentions<'a> {
    pub fn new(names: &'static Names, text: &'a str, setting: Setting<'a>) -> Self {
        Self { judge: Judge::new(names, text, setting), ends: [0; 2], is_wanted: |_| true }
    }

    /// Visits what is meant by any name that starts with this word of the text.
    pub fn read(&mut self, word: &Word, mut visit: impl FnMut(Mention)) {
        for (kind, end) in [Kind::Piece, Kind::Variant].into_iter().zip(&mut self.ends) {
            let found = self.judge.names.at(kind, self.judge.text, word);
            let may_be_wanted =
                |found: &Occurrence| found.spelling.meanings.iter().any(|it| (self.is_wanted)(it.of));
            let Some(found) = found.filter(|found| found.span.start >= *end && may_be_wanted(found)) else {
                continue;
            };
            for meaning in self.judge.meant_by(&found).into_iter().filter(|it| (self.is_wanted)(it.of)) {
                *end = found.span.end;
                visit(Mention { span: found.span.clone(), meaning });
            }
        }
    }
}

/// Words that spell a piece's name. A detector has better evidence of its own, such as a value after it.
pub struct PieceName {
    pub span: Range<usize>,
    pub of: &'static PieceType,
    pub name: &'static Name,
}

impl PieceName {
    /// A name of several pieces gives one for each, the usual one first.
    pub fn all_in(text: &str, rulebook: &'static Rulebook) -> Vec<Self> {
        let mut all = Vec::new();
        for found in Names::of(rulebook).occurrences(Kind::Piece, text) {
            for &Meaning { of, name } in &found.spelling.meanings {
                if let Entry::Piece(of) = of {
                    all.push(Self { span: found.span.clone(), of, name });
                }
            }
        }
        all
    }
}

/// Words that spell a variant's name. A detector tries even the doubtful ones, since the moves decide.
pub struct VariantName {
    pub span: Range<usize>,
    pub of: &'static Variant,
    /// Whether the name has no other meaning here. "Atomic" has one, but not in "an atomic game".
    pub is_sure: bool,
}

impl VariantName {
    pub fn all_in(text: &str, rulebook: &'static Rulebook) -> Vec<Self> {
        let (names, mut all) = (Names::of(rulebook), Vec::new());
        let mut judge = Judge::new(names, text, Setting { elsewhere: "", is_about_chess: true });
        for found in names.occurrences(Kind::Variant, text) {
            let meant = judge.meant_by(&found);
            for meaning in &found.spelling.meanings {
                let is_sure = meant.iter().any(|meant| std::ptr::eq(meant.name, meaning.name));
                if let Entry::Variant(of) = meaning.of {
                    all.push(Self { span: found.span.clone(), of, is_sure });
                }
            }
        }
        all
    }
}
