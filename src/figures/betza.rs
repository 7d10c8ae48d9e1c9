//! Betza strings, where the text is about that notation or about how a piece moves.

use std::ops::Range;

use super::pattern::{after, before};
use super::topic::Topic;
use super::{BetzaPiece, Figure, Kind, MOST_OF_A_KIND};
use crate::chess::Betza;
use crate::language::PieceName;

const DETECTOR: &str = "Betza string";
const LONGEST: usize = 40;
const ATOMS: &[u8] = b"WFDNAHLCJZGKQRBO";
/// How far from the word "notation" a string in capitals alone is taken for a piece.
const REACH: usize = 500;
/// The same, from a string that can only be Betza's.
const NEIGHBOURHOOD: usize = 200;
/// Words and abbreviations that happen to parse.
const WORDS: [&str; 24] = [
    "AN", "AND", "BAD", "BAN", "BAR", "BBC", "CAN", "CD", "CWDA", "DNA", "DRAW", "DRAWN", "FAQ", "FAR",
    "FRC", "HAD", "HAND", "HARD", "RANK", "RAW", "RFC", "WAR", "WARN", "BACK",
];
const LINKING_WORDS: [&str; 12] =
    ["is", "as", "or", "a", "an", "the", "like", "moves", "written", "be", "notation", "betza"];

/// The strings outside the other figures, which must be in the order of the text.
pub fn find(topic: &Topic, figures: &[Figure]) -> Vec<Figure> {
    if !topic.is_about_betza() && !topic.is_chess() && !topic.names_a_piece() {
        return Vec::new();
    }
    let (mut others, mut taken) = (figures.iter().peekable(), 0);
    let is_free = |span: &Range<usize>| {
        while let Some(figure) = others.next_if(|figure| figure.span.start < span.end) {
            taken = taken.max(figure.span.end);
        }
        span.start >= taken
    };
    let mut spans: Vec<_> = candidates(topic.text)
        .filter(is_free)
        .filter(|span| stands_alone(span, topic.text))
        .take(MOST_OF_A_KIND)
        .collect();
    let passages = passages(&spans, topic);
    spans.retain(|span| {
        let next = passages.get(passages.partition_point(|passage| passage.end < span.start));
        let verdict = judge(span, next.is_some_and(|passage| passage.start <= span.start), topic);
        match verdict {
            Ok(reason) => topic.verdicts.accept(DETECTOR, span.clone(), reason),
            Err(reason) => topic.verdicts.reject(DETECTOR, span.clone(), reason),
        }
        verdict.is_ok()
    });
    let piece = |span: Range<usize>| {
        Figure::new(span.clone(), Kind::Piece(BetzaPiece { betza: topic.text[span].to_owned() }))
    };
    spans.into_iter().map(piece).collect()
}

/// The stretches that show by their strings that they are written in the notation, whether or not they say so.
fn passages(candidates: &[Range<usize>], topic: &Topic) -> Vec<Range<usize>> {
    let word = |span: &Range<usize>| &topic.text[span.clone()];
    let telltales: Vec<_> = candidates.iter().filter(|span| is_telltale(word(span))).collect();
    let passage = |cluster: &[&Range<usize>]| {
        let (start, end) = (cluster.first()?.start, cluster.last()?.end);
        let passage = start - before(topic.text, start, NEIGHBOURHOOD).len()
            ..end + after(topic.text, end, NEIGHBOURHOOD).len();
        let are_several = cluster.iter().any(|span| word(span) != word(cluster[0]));
        let names_a_piece = || {
            PieceName::all_in(word(&passage), topic.rulebook).iter().any(|mention| {
                mention.of.name != "king"
                    && (topic.is_chess() || !mention.name.ambiguous || topic.says(&mention.name.text))
            })
        };
        (topic.is_about_betza() || are_several && names_a_piece()).then_some(passage)
    };
    telltales.chunk_by(|a, b| b.start - a.end < 3 * NEIGHBOURHOOD).filter_map(passage).collect()
}

/// A string that is hardly anything else, such as `fmWfcF`, `mRcpR` or `gQ`. `bQ` is a black queen, `mRNA` a molecule.
fn is_telltale(word: &str) -> bool {
    let is_modified = match word.as_bytes() {
        [first, b'B' | b'R' | b'Q' | b'N'] => b"fcpgzqn".contains(first),
        [b'a'..=b'z', b'R' | b'D', b'N', b'A'] => false,
        [.., last] => word.len() > 2 && word.contains(char::is_lowercase) && last.is_ascii_uppercase(),
        [] => false,
    };
    is_modified && Betza::parse(word).is_ok()
}

/// Whether a word is no part of a move, a path or an address. A slash may part two spellings.
fn stands_alone(span: &Range<usize>, text: &str) -> bool {
    let (word, head, tail) = (&text[span.clone()], before(text, span.start, 1), after(text, span.end, 2));
    let is_pair = || {
        let group = [
            before(text, span.start, LONGEST).rsplit([' ', '(', '\n']).next().unwrap_or(""),
            word,
            after(text, span.end, LONGEST).split([' ', ')', ',', '\n']).next().unwrap_or(""),
        ]
        .concat();
        let pair = group
            .split_once('/')
            .and_then(|(one, other)| Betza::parse(one).ok().zip(Betza::parse(other).ok()));
        pair.is_some_and(|(one, other)| one.moves_like(&other))
    };
    let is_part_of_more = head.ends_with(['-', '.', '@', '_', '%', '#'])
        || tail.starts_with(['-', '@', '_'])
        || tail.starts_with('\'') && head != "'"
        || tail.starts_with('.') && tail.ends_with(char::is_alphanumeric)
        || (head == "/" || tail.starts_with('/')) && !is_pair();
    !is_part_of_more && !word.contains('x') && !WORDS.contains(&word)
}

/// Whether an atom adds nothing to the others, as in `FBR`. Only an abbreviation would have it.
fn has_idle_atom(word: &str) -> bool {
    let has = |atoms: &str| word.contains(|c| atoms.contains(c));
    word.bytes().all(|byte| byte.is_ascii_uppercase())
        && (has("F") && has("BKQ") || has("W") && has("RKQ") || has("Q") && has("RBK"))
}

/// Words that end in a capital, a range or a bracket, and whose capitals are all atoms.
fn candidates(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'[' | b']');
    let mut end = 0;
    let words = std::iter::from_fn(move || {
        let is_lone_capital = |&at: &usize| {
            bytes[at].is_ascii_uppercase() && !bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase)
        };
        let capital = (end..bytes.len()).find(is_lone_capital)?;
        let start = capital - bytes[end..capital].iter().rev().take_while(is_part).count();
        end = capital + bytes[capital..].iter().take_while(is_part).count();
        let is_bracketed = bytes[start] == b'[' && bytes[end - 1] == b']';
        Some(if is_bracketed { start + 1..end - 1 } else { start..end })
    });
    words.filter(move |span| {
        let word = &bytes[span.clone()];
        let is_atom = |byte: &u8| !byte.is_ascii_uppercase() || ATOMS.contains(byte);
        word.last().is_some_and(|byte| !byte.is_ascii_lowercase())
            && word.len() <= LONGEST
            && word.iter().all(is_atom)
    })
}

/// The reason for taking a string as a piece, or for turning it down.
fn judge(span: &Range<usize>, has_company: bool, topic: &Topic) -> Result<&'static str, &'static str> {
    const ABBREVIATION: &str = "it could be an abbreviation, and the text is not about the notation";
    let word = &topic.text[span.clone()];
    let head = before(topic.text, span.start, 60);
    let is_about_notation = has_company || topic.is_about_betza();
    if !is_about_notation && (!introduces(head) || word.len() == 1) {
        return Err("nothing introduces it, and the text is not about the notation");
    }
    let (named, has_modifiers) =
        (PieceName::all_in(head, topic.rulebook), word.starts_with(char::is_lowercase));
    if !is_about_notation && named.is_empty() && !has_modifiers {
        return Err(ABBREVIATION);
    }
    let betza = Betza::parse(word).map_err(|_| "it is not in Betza's notation")?;
    let mut just_named =
        named.iter().filter(|mention| head[mention.span.end..].split_whitespace().count() <= 4);
    // "The rook (R)" gives a letter, and says nothing of moves.
    let is_initial = word.len() == 1 && (!is_about_notation || "KQRBN".contains(word));
    if !is_initial && just_named.any(|mention| mention.of.betza.moves_like(&betza)) {
        return Ok("it moves like the piece that is named before it");
    }
    if !is_about_notation {
        let is_of_a_piece = topic.is_chess() && (head.contains("move") || !named.is_empty());
        return match has_modifiers && word.len() > 3 && is_of_a_piece {
            true => Ok("it has modifiers, and follows words about a piece or its move"),
            false => Err(ABBREVIATION),
        };
    }
    if word.len() == 1 {
        Err("a single letter says too little")
    } else if has_idle_atom(word) {
        Err("one of its atoms adds nothing, as in an abbreviation")
    } else if has_modifiers || has_company {
        Ok("it is written in the notation, in a text that uses it")
    } else if topic.rulebook.pieces().any(|piece| piece.betza.as_str() == word) {
        Ok("it is a piece of the catalogue, in a text about the notation")
    } else if is_near_notation(span, topic.text) {
        Ok("the notation is named close by")
    } else if introduces(head) && head.contains("move") {
        Ok("it follows words about a move")
    } else {
        Err("it is capitals alone, far from any word about the notation")
    }
}

/// Whether these words end as one does before giving a piece's move: `moves as`, `is a`, `(`.
fn introduces(head: &str) -> bool {
    let lead = head.trim_end_matches(|c: char| c.is_whitespace() || "\"`'“‘".contains(c));
    let previous = lead.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or("");
    lead.ends_with(['(', '=', ':', ','])
        || LINKING_WORDS.iter().any(|linking| linking.eq_ignore_ascii_case(previous))
}

fn is_near_notation(span: &Range<usize>, text: &str) -> bool {
    const NAMES: [&str; 4] = ["otation", "Betza string", "Betza code", "XBetza"];
    let around = [before(text, span.start, REACH), after(text, span.end, REACH)];
    around.iter().any(|side| NAMES.iter().any(|name| side.contains(name)))
}
