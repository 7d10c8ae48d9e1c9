//! What an article holds beyond its words. A tag is indexed as `{kind}{key}|{detail}|{voice}`, so
//! that a search finds all the details and voices of one key side by side in the dictionary.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use xxhash_rust::xxh3::xxh3_64;

use crate::article::quoting::Line;
use crate::chess::{Operation, Piece, Rulebook, Setup};
use crate::figures::{Figure, Kind};
use crate::language::{Entry, folded};

/// A longer one, such as a comment, is known by its start.
const LONGEST_OPERATION: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum TagKind {
    /// The detail is the figure's variant.
    Position = b'@',
    Game = b'g',
    Has = b'h',
    Material = b'm',
    /// One name of a piece or variant. The detail is what it stood for.
    Name = b'n',
    /// Of an EPD record, alone or with one of its operands.
    Opcode = b'o',
    Piece = b'p',
    Stipulation = b's',
    Table = b't',
    Variant = b'v',
}

/// Where in an article something stands, which decides its weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Voice {
    Subject = b's',
    Own = b'o',
    /// A quote, or the signature.
    Quoted = b'q',
}

impl Voice {
    /// Far enough apart that neither repetition nor an article's length lifts one above the next.
    pub fn weight(self) -> f32 {
        match self {
            Self::Subject => 5.0,
            Self::Own => 1.0,
            Self::Quoted => 0.02,
        }
    }

    pub fn of_line(line: &Line) -> Self {
        if line.depth > 0 || line.signature { Self::Quoted } else { Self::Own }
    }

    pub fn of_figure(figure: &Figure) -> Self {
        if figure.quoted { Self::Quoted } else { Self::Own }
    }

    pub fn of_term(term: &str) -> Self {
        match term.bytes().last() {
            Some(b's') => Self::Subject,
            Some(b'q') => Self::Quoted,
            _ => Self::Own,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    pub kind: TagKind,
    key: String,
}

impl Tag {
    pub fn new(kind: TagKind, key: &str) -> Self {
        Self { kind, key: term_safe(key).collect() }
    }

    pub fn entry(entry: Entry) -> Self {
        match entry {
            Entry::Piece(_) => Self::new(TagKind::Piece, entry.key()),
            Entry::Variant(_) => Self::new(TagKind::Variant, entry.key()),
        }
    }

    /// Not for queries: it lifts chess above hockey where both have a `0-0`.
    pub fn about_chess() -> Self {
        Self::new(TagKind::Has, "talk")
    }

    /// With no operand, it stands for them all. Neither case nor a sign of check tells two apart.
    pub fn opcode(opcode: &str, operand: &str) -> Self {
        let key = folded(&format!("{opcode} {operand}"));
        Self::new(TagKind::Opcode, &key[..key.floor_char_boundary(LONGEST_OPERATION)])
    }

    pub fn name(name: &str) -> Self {
        Self::new(TagKind::Name, &folded(name))
    }

    /// A variant that the rulebook lacks, by the name that a text gave it, with its "Chess" or without.
    pub fn unlisted(kind: TagKind, name: &str) -> Self {
        let name = folded(name);
        Self::new(kind, &format!("~{}", name.strip_suffix(" chess").unwrap_or(&name).replace(' ', "")))
    }

    pub fn position(setup: &Setup) -> Self {
        Self::hashed(TagKind::Position, setup.key().0, 7)
    }

    /// The same for both colourings of the same men.
    pub fn material(men: impl Iterator<Item = Piece>) -> Self {
        let mut armies = [0u64; 2];
        for Piece { color, role } in men {
            let army = &mut armies[color.index()];
            *army = army.wrapping_add(xxh3_64(role.as_str().as_bytes()));
        }
        armies.sort_unstable();
        Self::hashed(TagKind::Material, xxh3_64(armies.map(u64::to_le_bytes).as_flattened()), 6)
    }

    pub fn men_of(setup: &Setup) -> Self {
        Self::material(setup.pieces().map(|(_, piece)| piece))
    }

    fn hashed(kind: TagKind, hash: u64, bytes: usize) -> Self {
        Self { kind, key: URL_SAFE_NO_PAD.encode(&hash.to_le_bytes()[..bytes]) }
    }

    /// What all of this tag's terms start with.
    pub fn prefix(&self) -> String {
        format!("{}{}|", char::from(self.kind as u8), self.key)
    }

    /// Its term with no detail.
    pub fn term(&self, voice: Voice) -> String {
        format!("{}|{}", self.prefix(), char::from(voice as u8))
    }

    /// Appends a term and the space that ends it.
    pub fn write(&self, detail: &str, voice: Voice, terms: &mut String) {
        terms.push(char::from(self.kind as u8));
        terms.push_str(&self.key);
        terms.push('|');
        terms.extend(term_safe(detail));
        terms.extend(['|', char::from(voice as u8), ' ']);
    }
}

/// Whether a term has this detail, or none at all.
pub fn admits(term: &str, detail: &str) -> bool {
    term.split('|').nth(1).is_some_and(|given| given.is_empty() || given.chars().eq(term_safe(detail)))
}

fn term_safe(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|letter| if matches!(letter, ' ' | '|') { '_' } else { letter })
}

/// The name under which a variant is tagged. Its other readings are tagged as the variant itself.
pub fn variant_key<'a>(name: &'a str, rulebook: &'static Rulebook) -> &'a str {
    // A definition goes by the game that it changes, unless that would pass it off as orthodox.
    let name = match name.split_once(';') {
        Some(("chess" | "-", _)) => "defined",
        Some((base, _)) => base,
        None => name,
    };
    rulebook.variant(name).map_or(name, |variant| variant.reading_of.as_deref().unwrap_or(&variant.name))
}

/// The name under which a Betza string is tagged: the catalogue's, if it has the piece.
pub fn piece_key<'a>(name: &'a str, rulebook: &'static Rulebook) -> &'a str {
    rulebook.piece(name).map_or(name, |piece| &piece.name)
}

/// The tags of a figure as a whole, which leaves out the positions that it passes through.
pub fn of_figure(figure: &Figure, rulebook: &'static Rulebook) -> Vec<Tag> {
    let variant = figure.variant().map(|name| variant_key(name, rulebook));
    let mut tags = vec![Tag::new(TagKind::Has, figure.kind.name())];
    tags.extend(variant.map(|variant| Tag::new(TagKind::Variant, variant)));
    match &figure.kind {
        Kind::Position(diagram) => {
            if let Some(stipulation) = &diagram.stipulation {
                tags.push(Tag::new(TagKind::Has, "problem"));
                tags.push(Tag::new(TagKind::Stipulation, &stipulation.text));
                tags.push(Tag::new(TagKind::Stipulation, stipulation.genre()));
            }
            tags.extend((!diagram.opcodes.is_empty()).then(|| Tag::new(TagKind::Has, "epd")));
            for Operation { opcode, operands } in &diagram.opcodes {
                let whole = operands.join(" ");
                let operands = operands.iter().map(String::as_str).chain([whole.as_str(), ""]);
                tags.extend(operands.map(|operand| Tag::opcode(opcode, operand)));
            }
            let conditions = diagram.conditions.iter();
            tags.extend(
                conditions.map(|condition| Tag::new(TagKind::Stipulation, &condition_key(condition))),
            );
        }
        Kind::Game(game) => {
            tags.extend(variant.map(|variant| Tag::new(TagKind::Game, variant)));
            if let Some(name) = &game.named {
                tags.extend([TagKind::Variant, TagKind::Game].map(|kind| Tag::unlisted(kind, name)));
            }
        }
        Kind::Table(table) => tags.extend(table.piece.iter().map(|piece| Tag::new(TagKind::Table, piece))),
        Kind::Piece(piece) => tags.push(Tag::new(TagKind::Piece, piece_key(&piece.betza, rulebook))),
    }
    tags
}

/// Visits the positions that the figure is known to reach, each with its line and ply. Those of a game
/// that could not be checked, or of a guessed repair, may not be the author's.
pub fn walk_known(figure: &Figure, rulebook: &'static Rulebook, visit: &mut dyn FnMut(usize, usize, &Setup)) {
    match &figure.kind {
        Kind::Game(game) if !game.checked => {}
        Kind::Game(game) => game.walk(rulebook, &mut |step| {
            if !game.lines.get(step.line).is_some_and(|line| line.repair) {
                visit(step.line, step.ply, step.setup);
            }
        }),
        _ => figure.walk(rulebook, &mut |step| visit(step.line, step.ply, step.setup)),
    }
}

/// `Anti-Circe` and `AntiCirce` are one condition.
pub fn condition_key(condition: &str) -> String {
    folded(condition).replace(' ', "")
}

/// A diagram whose side to move was only guessed also stands for this position.
pub fn other_reading(figure: &Figure) -> Option<Setup> {
    match &figure.kind {
        Kind::Position(diagram) if diagram.guessed.turn => Some(diagram.setup.with_turn(!diagram.setup.turn)),
        _ => None,
    }
}
