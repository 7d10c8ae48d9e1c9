//! Piece lists: "White: Kg1, Rd1, pawns f2, g2", `wKg1 bKg8`, "K on KKt1", and a tsume's `K2a`.

mod words;

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use self::words::{INITIALS, Joint, Spot, Token, Written, columns, first_man, tokens};
use super::reasons::{Evidence, Rejection, require};
use super::sketch::{Sketch, kept};
use super::variant;
use crate::chess::{Color, Piece, Role, Setup, Size, Square};
use crate::figures::Form;
use crate::figures::pattern::{after, before, compile};
use crate::figures::topic::Topic;
use crate::language::Side;

/// The most bytes in one list.
const LONGEST: usize = 2500;
const SHOGI: Size = Size { files: 9, ranks: 9 };

/// What shows that a list goes on with men that cannot be read.
static UNREAD_MEN: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"^(?:[,;.]? ?[Nn]eutral|(?:[,;]|\x20and)\x20?(?:an?\x20)?(?:white\x20|black\x20)?[A-Za-z-]+\x20(?:on\x20|at\x20)?[a-p]\d)",
    )
});

struct Entry {
    side: Side,
    role: Role,
    spot: Spot,
}

impl Entry {
    /// `None` where the square is not in the notation of the list's game.
    fn placed(&self, is_shogi: bool) -> Option<(Square, Piece)> {
        let color = self.side.color(is_shogi);
        let square = match self.spot {
            Spot::Shogi(square) => square,
            Spot::Algebraic(square) if !is_shogi => square,
            Spot::Descriptive(square) if !is_shogi => {
                Square::new(square.file(), color.pick(square.rank(), 7 - square.rank()))?
            }
            _ => return None,
        };
        Some((square, self.role.of(color)))
    }
}

pub fn find(topic: &Topic, found: &mut dyn FnMut(Sketch)) {
    let (text, bytes) = (topic.text, topic.text.as_bytes());
    let is_king_on_square = |&at: &usize| match bytes[at..] {
        [_, b' ', b'a'..=b'h', b'1'..=b'8', ..] => text[..at].ends_with(['w', 'W']),
        _ => matches!(bytes[at..], [_, b'a'..=b'h', b'1'..=b'8', ..]),
    };
    let kings = memchr::memchr_iter(b'K', bytes).filter(is_king_on_square);
    let mut starts: Vec<_> = kings.map(|at| first_man(text, at)).collect();
    starts.extend(&topic.side_names);
    let initials = memchr::memchr_iter(b':', bytes)
        .flat_map(|at| INITIALS[0].map(|white| text[..at].strip_suffix(white)));
    starts.extend(initials.flatten().map(str::len));
    starts.sort_unstable();

    let mut end = 0;
    for start in starts.into_iter().filter(|&start| !text[..start].ends_with(char::is_alphanumeric)) {
        if start >= end {
            let list = after(text, start, LONGEST);
            let (tokens, length) =
                columns(list, topic.rulebook).unwrap_or_else(|| tokens(list, topic.rulebook));
            end = start + length;
            // One square after a side's name is how any sentence about a game may start.
            if tokens.iter().filter(|token| matches!(token, Token::Spot(..))).count() > 1 {
                kept(read(&tokens, start..end, topic), Form::List, start..end, topic)
                    .into_iter()
                    .for_each(&mut *found);
            }
        }
    }
}

/// Gives each square its man. One with no letter of its own is another of the man before it, or else a pawn.
fn entries(tokens: &[Token]) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut side = Side::Painted(Color::White);
    for army in tokens.chunk_by(|_, next| !matches!(next, Token::Side(_))) {
        let names_pawns = army.iter().any(|token| matches!(token, Token::Man(Role::PAWN, _)));
        // What parts one man from the next. A tighter joint stays with the same man.
        let joints = army.windows(2).skip(2).filter_map(|pair| match pair {
            [Token::Man(..), Token::Spot(_, joint)] => Some(*joint),
            _ => None,
        });
        let between_men = joints.max().unwrap_or(Joint::Space);
        let (mut role, mut is_plural, mut placed) = (Role::PAWN, true, 0);
        for token in army {
            match *token {
                Token::Side(named) => side = named,
                Token::Man(named, written) => {
                    is_plural =
                        written == Written::Plural || written == Written::Letter && named == Role::PAWN;
                    (role, placed) = (named, 0);
                }
                Token::Spot(spot, joint) => {
                    let is_back_rank =
                        matches!(spot, Spot::Algebraic(square) if matches!(square.rank(), 0 | 7));
                    let is_tight = joint == Joint::Glued || joint < between_men;
                    let is_same_man = is_tight || names_pawns || is_back_rank || is_plural && placed < 2;
                    if placed > 0 && (role == Role::KING || !is_same_man) {
                        role = Role::PAWN;
                    }
                    placed += 1;
                    entries.push(Entry { side, role, spot });
                }
            }
        }
    }
    entries
}

/// As `entries`, for `g2 K, d5 R`. Every square must have its own man.
fn entries_by_square(tokens: &[Token]) -> Option<Vec<Entry>> {
    let mut entries = Vec::new();
    for army in tokens.chunk_by(|_, next| !matches!(next, Token::Side(_))) {
        let [Token::Side(side), ref men @ ..] = *army else { return None };
        for pair in men.chunks(2) {
            let [Token::Spot(spot, _), Token::Man(role, _)] = *pair else { return None };
            entries.push(Entry { side, role, spot });
        }
    }
    Some(entries)
}

fn read(tokens: &[Token], span: Range<usize>, topic: &Topic) -> Result<Sketch, Rejection> {
    let is_backwards = matches!(tokens, [Token::Side(_), Token::Spot(..), Token::Man(..), ..])
        && tokens.windows(2).any(|pair| matches!(pair, [Token::Man(..), Token::Side(_)]));
    let entries = if is_backwards {
        entries_by_square(tokens).ok_or(Rejection::SquareWithoutMan)?
    } else {
        entries(tokens)
    };
    let is_shogi = entries.iter().any(|entry| matches!(entry.spot, Spot::Shogi(_)));
    let men: Option<Vec<_>> = entries.iter().map(|entry| entry.placed(is_shogi)).collect();
    let men = men.ok_or(Rejection::MixedSquares)?;
    let has_headings = matches!(tokens.first(), Some(Token::Side(_)));
    require(
        has_headings || men.len() > 3 && !follows_move_number(topic.text, &span),
        Rejection::CouldBeMoves,
    )?;
    let size = if is_shogi { Some(SHOGI) } else { board_for(men.iter().map(|man| man.0), &span, topic) };
    let mut setup = Setup::new(size.ok_or(Rejection::NoSuchBoard)?);
    for &(square, piece) in &men {
        require(setup.piece_at(square).is_none(), Rejection::TwoMenOn(square))?;
        setup.put(square, piece).or(Err(Rejection::TooManyKinds))?;
    }
    let setup = variant::translated(setup, &span, topic);

    require(has_its_kings(&setup, is_shogi, has_headings), Rejection::WrongKings)?;
    require(!UNREAD_MEN.is_match(after(topic.text, span.end, 60)), Rejection::UnreadMen)?;
    Ok(Sketch::new(span, Form::List, setup, Evidence::Kings))
}

fn follows_move_number(text: &str, span: &Range<usize>) -> bool {
    before(text, span.start, 8).trim_end().trim_end_matches('.').ends_with(|c: char| c.is_ascii_digit())
}

/// One a side, but White needs none in a tsume or a helpmate.
fn has_its_kings(setup: &Setup, is_shogi: bool, has_headings: bool) -> bool {
    match Color::BOTH.map(|color| setup.pieces().filter(|man| man.1 == Role::KING.of(color)).count()) {
        [1, 1] => true,
        [0, 1] => is_shogi || has_headings && setup.count(Color::White) > 1,
        _ => false,
    }
}

/// A named variant's board, else the orthodox one, else the smallest common one that has these squares.
fn board_for(
    squares: impl Iterator<Item = Square> + Clone,
    span: &Range<usize>,
    topic: &Topic,
) -> Option<Size> {
    let holds_all = |size: &Size| squares.clone().all(|square| size.contains(square));
    let named = topic.variants_near(span).filter(|named| named.1).filter_map(|named| named.0.size());
    let common = [(8, 8), (10, 8), (10, 10), (12, 8), (12, 12)].map(|(files, ranks)| Size { files, ranks });
    named.chain(common).find(holds_all)
}
