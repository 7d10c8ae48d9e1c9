//! Turns one article into the terms of its fields.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tantivy::TantivyDocument;

use super::reposts;
use super::vocabulary::Vocabulary;
use crate::archive::Archive;
use crate::archive::search::authors::{author_key, orders_of_name};
use crate::archive::search::facts::Facts;
use crate::archive::search::schema::{self, UNDATED};
use crate::archive::search::tags::{self, Tag, Voice};
use crate::article::{Article, Date, quoting};
use crate::chess::Rulebook;
use crate::figures::{Figure, Kind};
use crate::language::{Meaning, Mentions, Names, Setting, words, words_in};

/// Ranking gains nothing from more mentions of one name than this.
const MOST_MENTIONS: u8 = 8;

/// One thread's working memory.
pub struct Analyser {
    rulebook: &'static Rulebook,
    vocabulary: Vocabulary,
    own: String,
    quoted: String,
    tags: String,
    /// By the address of a name in the rulebook.
    mentions: FxHashMap<(usize, Voice), u8>,
}

impl Analyser {
    pub fn new(rulebook: &'static Rulebook) -> Self {
        Self {
            rulebook,
            vocabulary: Vocabulary::new(Names::of(rulebook)),
            own: String::new(),
            quoted: String::new(),
            tags: String::new(),
            mentions: FxHashMap::default(),
        }
    }

    /// The document, and roughly its size in bytes.
    pub fn document(
        &mut self,
        article: &Article,
        facts: &Facts,
        archive: &Archive,
    ) -> (TantivyDocument, usize) {
        let (head, text) = (&article.head, article.body.text.as_str());
        let mut document = TantivyDocument::with_capacity(text.len() + 512);
        let is_about_chess = facts.is_about_chess(head, text, archive);
        let mentions = |text, elsewhere| {
            Mentions::new(self.vocabulary.names, text, Setting { elsewhere, is_about_chess })
        };
        let (mut in_subject, mut in_body) = (mentions(&head.subject, text), mentions(text, &head.subject));
        self.mentions.clear();
        self.tags.clear();
        if is_about_chess {
            Tag::about_chess().write("", Voice::Own, &mut self.tags);
        }

        self.own.clear();
        self.read(&head.subject, 0..head.subject.len(), Voice::Subject, &mut in_subject);
        document.add_text(schema::SUBJECT, &self.own);

        self.own.clear();
        self.quoted.clear();
        for passage in quoting::lines(text).chunk_by(|a, b| Voice::of_line(a) == Voice::of_line(b)) {
            for line in passage {
                self.read(text, line.words..line.range.end, Voice::of_line(line), &mut in_body);
            }
            // No phrase runs on across somebody else's words.
            self.own.push(' ');
            self.quoted.push(' ');
        }
        document.add_text(schema::OWN, &self.own);
        document.add_text(schema::QUOTED, &self.quoted);

        let mut tagged = FxHashSet::default();
        facts.figures.iter().for_each(|figure| self.tag_figure(figure, &mut tagged));
        document.add_text(schema::TAGS, &self.tags);

        document.add_text(
            schema::AUTHOR,
            orders_of_name(&head.author).map(|name| unstemmed(&name) + " ").collect::<String>(),
        );
        document.add_text(schema::ADDRESS, unstemmed(&head.address));
        document.add_u64(schema::AUTHOR_KEY, author_key(&head.author));
        document.add_u64(schema::ADDRESS_KEY, author_key(&head.address));
        document.add_u64(schema::ID, facts.id.0.into());
        facts.groups.iter().for_each(|group| document.add_u64(schema::GROUP, group.0.into()));
        document.add_i64(schema::TIME, facts.date.map_or(UNDATED, Date::timestamp));
        document.add_u64(schema::SERIES, reposts::series(article, &self.own));
        (document, self.own.len() + self.quoted.len() + self.tags.len())
    }

    fn read(&mut self, text: &str, range: Range<usize>, voice: Voice, mentions: &mut Mentions) {
        let terms = if voice == Voice::Quoted { &mut self.quoted } else { &mut self.own };
        let mut words = words_in(text, range);
        loop {
            words.skip_plain(|word| self.vocabulary.append_known(word, terms));
            let Some(word) = words.next() else { return };
            let may_start_name = self.vocabulary.append_stem(&word.folded, terms);
            terms.push(' ');
            if may_start_name {
                mentions.read(&word, |mention| {
                    let Meaning { of, name } = mention.meaning;
                    let count = self.mentions.entry((std::ptr::from_ref(name).addr(), voice)).or_default();
                    if *count < MOST_MENTIONS {
                        *count += 1;
                        Tag::entry(of).write("", voice, &mut self.tags);
                        Tag::name(&name.text).write(of.key(), voice, &mut self.tags);
                    }
                });
            }
        }
    }

    /// The positions of a line go in as a phrase, so that a move is a pair of neighbouring terms.
    fn tag_figure(&mut self, figure: &Figure, tagged: &mut FxHashSet<(Tag, Voice)>) {
        let voice = Voice::of_figure(figure);
        let variant = figure.variant().map_or("", |name| tags::variant_key(name, self.rulebook));
        let mut others = tags::of_figure(figure, self.rulebook);
        let mut lines: Vec<Vec<Tag>> = Vec::new();
        let mut census = None;
        tags::walk_known(figure, self.rulebook, &mut |line, _, setup| {
            while lines.len() <= line {
                lines.push(branch_point(figure, &lines).into_iter().collect());
            }
            lines[line].push(Tag::position(setup));
            let men = Some(setup.census());
            if std::mem::replace(&mut census, men) != men {
                others.push(Tag::men_of(setup));
            }
        });
        lines.extend(tags::other_reading(figure).map(|setup| vec![Tag::position(&setup)]));
        for line in lines {
            self.tags.push(' ');
            line.iter().for_each(|position| position.write(variant, voice, &mut self.tags));
        }
        for tag in others.into_iter().filter(|tag| tagged.insert((tag.clone(), voice))) {
            tag.write("", voice, &mut self.tags);
        }
    }
}

/// The position from which a game's next side line sets out.
fn branch_point(figure: &Figure, earlier_lines: &[Vec<Tag>]) -> Option<Tag> {
    let Kind::Game(game) = &figure.kind else { return None };
    let branch = game.lines.get(earlier_lines.len())?.branch?;
    earlier_lines.get(branch.line)?.get(branch.ply).cloned()
}

fn unstemmed(text: &str) -> String {
    words(text).fold(String::new(), |terms, word| terms + &word.folded + " ")
}
