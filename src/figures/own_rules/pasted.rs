//! Definitions that were written for a program: a Fairy-Stockfish section, or an Interactive Diagram.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{Reading, movement};
use crate::chess::{Betza, Color, Definition, Rights, Role, Rulebook, Setup, Size, Square};
use crate::figures::pattern::compile_with_plain_spaces;

static INI: LazyLock<Regex> = LazyLock::new(|| {
    let section = r"[ \t]*\[[A-Za-z0-9_-]{1,40}(?: ?: ?[A-Za-z0-9_-]{1,40})?\][ \t]*\n(?:[ \t]*(?:[a-z][A-Za-z0-9]+[ \t]*=|#)[^\n]*(?:\n|$))+";
    compile_with_plain_spaces(&format!(r"(?m)^{section}(?:\s*{section})*"))
});
/// One of these shows that an ini file is about chess.
const INI_KEYS: [&str; 6] =
    ["startFen", "customPiece", "pieceDrops", "promotionPieceTypes", "extinction", "flagRegion"];

static DIAGRAM: LazyLock<Regex> = LazyLock::new(|| {
    compile_with_plain_spaces(
        r"(?m)^(?:[ \t]*(?:[a-zA-Z]+=[^\n]*|[A-Za-z][\w '-]*:[A-Za-z]*:[^\n:]*:[^\n]*)(?:\n|$)){4,}",
    )
});
/// The keys of an Interactive Diagram that only say how it looks.
const LOOKS: [&str; 10] =
    ["graphics", "Prefix", "Shade", "Color", "square", "rim", "borders", "Markers", "firstRank", "enableAI"];

pub fn read(text: &str, rulebook: &'static Rulebook) -> Option<Reading> {
    memchr::memchr(b'=', text.as_bytes())?;
    if INI_KEYS.iter().any(|key| text.contains(key))
        && let Some(block) =
            INI.find_iter(text).find(|block| INI_KEYS.iter().any(|key| block.as_str().contains(key)))
    {
        let understood = vec![trimmed(text, block.range())];
        return Some(Reading {
            definition: Definition::from_ini(block.as_str())?,
            understood,
            unread: Vec::new(),
        });
    }
    let has_size = |text: &str| text.contains("files=") || text.contains("promoChoice=");
    let block = has_size(text).then(|| DIAGRAM.find_iter(text).find(|block| has_size(block.as_str())))??;
    interactive_diagram(text, block.range(), rulebook)
}

fn trimmed(text: &str, span: Range<usize>) -> Range<usize> {
    span.start..span.start + text[span].trim_end().len()
}

/// A piece is `name:id:moves:image:squares`. The first is the pawn, and the last is royal.
fn interactive_diagram(text: &str, block: Range<usize>, rulebook: &'static Rulebook) -> Option<Reading> {
    let lines = || text[block.clone()].lines().map(str::trim);
    let value = |key: &str| lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('='));
    let number = |key: &str, usual: u8| value(key).map_or(Some(usual), |value| value.parse().ok());
    let size = Size::new(number("files", 8)?, number("ranks", 8)?)?;
    let (first_rank, symmetry) = (number("firstRank", 1)?, value("symmetry").unwrap_or("mirror"));
    let (mut definition, mut start, mut roles) =
        (Definition::of(rulebook.chess()), Setup::new(size), Vec::new());
    for line in lines().filter(|line| !line.split(':').next().unwrap_or_default().contains('=')) {
        let mut fields = line.split(':').chain(std::iter::repeat(""));
        let [name, id, moves, _, places] = std::array::from_fn(|_| fields.next().unwrap_or_default());
        let role = if id.is_empty() { Role::from_char(name.chars().next()?)? } else { Role::parse(id)? };
        let moves = match (moves, name) {
            ("", "king") => Betza::parse(&format!("KisO{}", size.files.saturating_sub(3) / 2)).ok()?,
            ("", name) => movement::piece_named(name, rulebook)?.betza.clone(),
            (moves, _) => Betza::parse(moves).ok()?,
        };
        definition = definition.with_piece(role, &moves);
        place(&mut start, role, places, symmetry, first_rank)?;
        roles.push(role);
    }
    start.rights = [Rights::BOTH; 2];
    definition = definition.with("start", &start).with("castling", "none");
    let choices = value("promoChoice").unwrap_or("Q");
    definition = definition.with(
        "promote_to",
        choices.chars().filter(char::is_ascii_alphabetic).map(String::from).collect::<Vec<_>>().join(" "),
    );
    if value("stalemate") == Some("win") {
        definition = definition.with("stalemate", "loss");
    }
    let king_place = roles.iter().position(|&role| role == Role::KING).map(|place| (place + 1).to_string());
    let is_understood = |line: &str| match line.split_once('=') {
        None
        | Some(
            ("files" | "ranks" | "symmetry", _)
            | ("promoZone" | "maxPromote", "1")
            | ("stalemate", "win" | "draw"),
        ) => true,
        Some(("promoChoice", choices)) => choices.chars().all(|letter| letter.is_ascii_alphabetic()),
        Some(("royal", place)) => Some(place) == king_place.as_deref(),
        Some((key, _)) => LOOKS.iter().any(|look| key.contains(look)),
    };
    let has_usual_ends =
        roles.first() == Some(&Role::PAWN) && (value("royal").is_some() || roles.last() == Some(&Role::KING));
    let block = trimmed(text, block.clone());
    let unread = Vec::from_iter((!has_usual_ends || !lines().all(is_understood)).then(|| block.clone()));
    Some(Reading { definition, understood: vec![block], unread })
}

/// `b1,g1` or `a2-h2`. Black's follow two commas, or else are the image of White's.
fn place(start: &mut Setup, role: Role, places: &str, symmetry: &str, first_rank: u8) -> Option<()> {
    let Size { files, ranks } = start.size();
    let square = |name: &str| {
        let (file, rank) = name.trim().split_at_checked(1)?;
        Square::new(file.as_bytes()[0].checked_sub(b'a')?, rank.parse::<u8>().ok()?.checked_sub(first_rank)?)
    };
    let (white, black) = places.split_once(",,").unwrap_or((places, ""));
    for (color, list) in [(Color::White, white), (Color::Black, black)] {
        for item in list.split(',').filter(|item| !item.is_empty()) {
            let (low, high) = item.split_once('-').unwrap_or((item, item));
            let (low, high) = (square(low)?, square(high)?);
            for (file, rank) in (low.rank()..=high.rank())
                .flat_map(|rank| (low.file()..=high.file()).map(move |file| (file, rank)))
            {
                start.put(Square::new(file, rank)?, role.of(color)).ok()?;
                if symmetry != "none" && black.is_empty() {
                    let file = if symmetry == "rotate" { files - 1 - file } else { file };
                    start.put(Square::new(file, ranks - 1 - rank)?, role.of(Color::Black)).ok()?;
                }
            }
        }
    }
    Some(())
}
