//! Algebraic notation, short or long: `Nf3`, `Ng1-f3`, `g1f3`, `N:d4`, `ed4`, `cb`, `Kt-f3`, `♘f3`,
//! `N/g1-f3`, `e8(Q)`, `P@d5`, `Nf3/E`, `nf3`, `NF3` and `WAb1-d3`.

use super::super::cursor::Cursor;
use super::super::pattern::{Action, CORNER_FILE, Effect, Notation, Pattern, Promotion, Zone};
use super::marks::at_move_end;
use crate::chess::{Color, Role};

const FIGURINES: [(Role, [&str; 2]); 6] = [
    (Role::KING, ["♔", "♚"]),
    (Role::QUEEN, ["♕", "♛"]),
    (Role::ROOK, ["♖", "♜"]),
    (Role::BISHOP, ["♗", "♝"]),
    (Role::KNIGHT, ["♘", "♞"]),
    (Role::PAWN, ["♙", "♟"]),
];

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Standard,
    /// Files may be capitals, and stop at `i`.
    Caseless,
    /// Spaces may part the two squares.
    Spread,
}

/// `e4`, `Nf3` or `Raxd1` as a word of its own. Most moves are so, and no other notation need be tried on
/// them, unless a `b` may be a bishop: `bxc3`, `Nb3`.
pub fn plain(cursor: &mut Cursor) -> Option<Pattern> {
    let piece = letter(cursor, b"KQRBN");
    let (from, takes, to, rank) = match *cursor.bytes(5, |byte| byte.is_ascii_alphanumeric()) {
        [to, rank] => (None, false, to, rank),
        [b'x', to, rank] if piece.is_some() => (None, true, to, rank),
        [from, to, rank] => (Some(from), false, to, rank),
        [from, b'x', to, rank] => (Some(from), true, to, rank),
        _ => return None,
    };
    let may_name_bishop = from.unwrap_or(to) == b'b' && (piece.is_none() || to == b'b');
    let file = |letter: u8| matches!(letter, b'a'..=b'h').then(|| Zone::file(letter - b'a'));
    let stands_alone = match cursor.rest() {
        [b' ', b'x' | b'X' | b't' | b'T', ..] => false,
        [b' ', b'(', next, ..] => next.is_ascii_digit() || *next == b'{',
        [b' ' | b'\n', ..] | [b'+', b' ' | b'\n', ..] => true,
        _ => false,
    };
    (stands_alone && !may_name_bishop && matches!(rank, b'1'..=b'8')).then_some(())?;
    Some(Pattern {
        piece,
        from: from.map_or(Some(Zone::ANYWHERE), file)?,
        action: if takes { Action::Capture } else { Action::Move },
        to: file(to)?.and(Zone::rank(rank - b'1')),
        ..Pattern::new(Notation::Algebraic)
    })
}

pub fn standard(cursor: &mut Cursor) -> Option<Pattern> {
    let piece = piece(cursor);
    squares(cursor, piece, Style::Standard)
}

pub fn spread(cursor: &mut Cursor) -> Option<Pattern> {
    let piece = piece(cursor);
    squares(cursor, piece, Style::Spread).filter(Pattern::names_both_squares)
}

pub fn caseless_pawn(cursor: &mut Cursor) -> Option<Pattern> {
    cursor.peek().is_ascii_uppercase().then_some(())?;
    // `Bxc3` is never a pawn's move, though `BXC3` may be.
    let is_capitals = !cursor.rest().iter().take(3).any(|byte| matches!(byte, b'a'..=b'w'));
    let pattern = squares(cursor, None, Style::Caseless).filter(|_| is_capitals)?;
    Some(Pattern { faint: !pattern.names_both_squares(), ..pattern })
}

pub fn caseless_piece(cursor: &mut Cursor) -> Option<Pattern> {
    let piece = if cursor.eat("kt") { Role::KNIGHT } else { letter(cursor, b"KQRBNPkqrbnp")? };
    squares(cursor, Some(piece), Style::Caseless)
}

/// A piece written as its Betza string, such as `R4` or `fhN`, is told from its square only in the long form.
pub fn betza_piece(cursor: &mut Cursor) -> Option<Pattern> {
    let word = { *cursor }.run(10, |byte| byte.is_ascii_alphanumeric());
    let first_capital = word.bytes().position(|byte| byte.is_ascii_uppercase())?;
    (word.len() >= 4).then_some(())?;
    (first_capital.max(1) + 1..word.len() - 1).find_map(|length| {
        let letters = word.get(..length).filter(|letters| !letters.ends_with(char::is_lowercase))?;
        cursor.attempt(|cursor| {
            cursor.at += length;
            squares(cursor, Some(Role::parse(letters)?), Style::Standard).filter(Pattern::names_both_squares)
        })
    })
}

/// `Knight g1 - f3` and `Pawn e7 - e8 = Queen`, as Zillions of Games saves them.
pub fn named_piece(cursor: &mut Cursor) -> Option<Pattern> {
    let piece = Some(name(cursor).filter(|_| cursor.space())?).filter(|role| *role != Role::PAWN);
    let pattern = squares(cursor, piece, Style::Spread).filter(Pattern::names_both_squares)?;
    let promoted = cursor.attempt(|cursor| cursor.eat(" = ").then(|| name(cursor))?);
    Some(Pattern { promotion: promoted.map_or(pattern.promotion, Promotion::To), ..pattern })
}

fn name(cursor: &mut Cursor) -> Option<Role> {
    let mut names = ["king", "queen", "rook", "bishop", "knight", "pawn"].into_iter().zip(FIGURINES);
    names.find(|(name, _)| cursor.eat_word(&[name])).map(|(_, (role, _))| role)
}

pub fn has_spaced_capture(mut cursor: Cursor) -> bool {
    cursor.eat_any(&[" x ", " takes "])
}

fn letter(cursor: &mut Cursor, letters: &[u8]) -> Option<Role> {
    Role::from_char(char::from(cursor.byte_of(letters)?))
}

fn piece(cursor: &mut Cursor) -> Option<Role> {
    if cursor.peek() > 0x7f {
        let (role, _) = FIGURINES.iter().find(|(_, signs)| cursor.eat_any(signs))?;
        cursor.eat("\u{fe0e}");
        return Some(*role);
    }
    if cursor.peek() == b'K' && cursor.eat("kt") {
        return Some(Role::KNIGHT);
    }
    let letters = cursor.run(4, |byte| byte.is_ascii_uppercase() && byte != b'X');
    if letters.is_empty() { None } else { Role::parse(letters) }
}

fn file(cursor: &mut Cursor, style: Style) -> Option<u8> {
    let letter = match style {
        Style::Caseless => cursor.byte_if(|byte| matches!(byte, b'a'..=b'i' | b'A'..=b'I')),
        _ => cursor.byte_if(|byte| matches!(byte, b'a'..=b'p')),
    };
    Some(letter?.to_ascii_lowercase() - b'a')
}

fn square_in(cursor: &mut Cursor, style: Style) -> Option<Zone> {
    if cursor.peek() == b'w' && cursor.behind().is_ascii_graphic() && matches!(cursor.ahead(1), b'1'..=b'4') {
        cursor.at += 1;
        return Some(Zone::file(CORNER_FILE).and(rank(cursor)?));
    }
    cursor.attempt(|cursor| Some(Zone::file(file(cursor, style)?).and(rank(cursor)?)))
}

fn rank(cursor: &mut Cursor) -> Option<Zone> {
    cursor.number(0..=16).map(Zone::numbered_rank)
}

pub fn square(cursor: &mut Cursor) -> Option<Zone> {
    square_in(cursor, Style::Standard)
}

fn separator(cursor: &mut Cursor) -> Option<Action> {
    if cursor.dash() {
        cursor.line_break();
        Some(Action::Move)
    } else if cursor.times() || cursor.eat_any(&[":", "takes"]) {
        Some(Action::Capture)
    } else if cursor.eat("*") {
        Some(Action::CaptureOrDrop)
    } else {
        cursor.eat("@").then_some(Action::Drop)
    }
}

/// All that follows the piece's letters.
fn squares(cursor: &mut Cursor, piece: Option<Role>, style: Style) -> Option<Pattern> {
    let blank = Pattern { piece, ..Pattern::new(Notation::Algebraic) };
    if piece.is_some() && cursor.eat("/@@-") {
        return Some(Pattern { action: Action::Drop, to: square(cursor)?, ..blank });
    }
    // `N f3` and `Kt - f3`. A word such as `A` or `IN` before a square is no piece.
    let is_long = |mut cursor: Cursor| {
        cursor.space()
            && square(&mut cursor).is_some()
            && separator(&mut cursor).is_some()
            && square(&mut cursor).is_some()
    };
    let spaced = piece
        .and_then(Role::as_char)
        .is_some_and(|letter| "KQRBNPSDTL".contains(letter) || letter != 'I' && is_long(*cursor))
        && style != Style::Caseless
        && (cursor
            .attempt(|cursor| (cursor.line_break() && cursor.rest().starts_with(b"x ")).then_some(()))
            .is_some()
            || cursor.space());
    if piece.is_some() {
        cursor.byte_of(b"/");
    }
    let target = |cursor: &mut Cursor, from: Zone| {
        let is_spread = style == Style::Spread || has_spaced_capture(*cursor);
        let gap = |cursor: &mut Cursor| (is_spread || spaced && from == Zone::ANYWHERE) && cursor.space();
        gap(cursor);
        let action = separator(cursor)
            .or_else(|| (style == Style::Spread && cursor.eat("to ")).then_some(Action::Move));
        gap(cursor);
        if action == Some(Action::Capture) && style != Style::Caseless {
            // `QxNe5` names the victim too.
            cursor.byte_of(b"QRBNPSDTL");
        }
        let is_headless = piece.is_none() && from == Zone::ANYWHERE;
        (!is_headless || matches!(action, None | Some(Action::Drop))).then_some(())?;
        Some(Pattern { from, action: action.unwrap_or(Action::Move), to: square_in(cursor, style)?, ..blank })
    };
    type Origin<'a> = &'a dyn Fn(&mut Cursor) -> Option<Zone>;
    let origins: [Origin; 5] = [
        &|cursor| square_in(cursor, style),
        &|_| Some(Zone::ANYWHERE),
        &|cursor| file(cursor, style).map(Zone::file),
        &|cursor| piece.and_then(|_| rank(cursor)),
        &|cursor| {
            cursor.byte_of(b"(")?;
            let from = square(cursor).or_else(|| file(cursor, style).map(Zone::file));
            let from = from.or_else(|| rank(cursor));
            cursor.byte_of(b")").and(from)
        },
    ];
    let found = origins.iter().find_map(|origin| {
        cursor.attempt(|cursor| {
            let from = origin(cursor)?;
            target(cursor, from)
        })
    });
    let pattern = found.or_else(|| file_takes_file(cursor, style).filter(|_| piece.is_none()))?;
    cursor.attempt(|cursor| capture_after(cursor, &pattern));
    // `a0` and `x0` are names in programs and formulas.
    let is_rank_zero = cursor.behind() == b'0' && !cursor.before(2).is_ascii_digit();
    let faint = pattern.faint || is_rank_zero && !pattern.names_both_squares();
    let changes_side = !pattern.could_promote() && cursor.ahead(1) == b'b';
    let promotion = if changes_side { Promotion::Unsaid } else { promotion(cursor, style) };
    Some(Pattern { promotion, effect: fairy_effect(cursor, pattern.to), faint, ..pattern })
}

/// As solving programs print them: `=w` where the man changes sides, and `[+bQd8]` where one is reborn.
fn fairy_effect(cursor: &mut Cursor, to: Zone) -> Option<Effect> {
    let color = |cursor: &mut Cursor| {
        cursor.byte_of(b"wb").map(|letter| if letter == b'w' { Color::White } else { Color::Black })
    };
    let changed = cursor.attempt(|cursor| {
        cursor.byte_of(b"=")?;
        color(cursor).filter(|_| cursor.at_word_end()).map(|color| Effect::Leaves(to, color))
    });
    let reborn = cursor.attempt(|cursor| {
        let color = cursor.eat("[+").then(|| color(cursor))??;
        piece(cursor);
        let square = square(cursor)?;
        cursor.byte_of(b"]").map(|_| Effect::Leaves(square, color))
    });
    reborn.or(changed)
}

/// Some authors put the capture sign or the victim last: `Bf3x`, `Bg4-f3xN`, `Bxf3(N)`.
fn capture_after(cursor: &mut Cursor, pattern: &Pattern) -> Option<()> {
    const VICTIMS: &[u8] = b"QRBNP";
    if cursor.byte_of(b"x").is_some() {
        cursor.byte_of(VICTIMS);
        return cursor.at_word_end().then_some(());
    }
    let is_victim = pattern.action == Action::Capture && !pattern.could_promote();
    (is_victim && cursor.eat("(") && cursor.byte_of(VICTIMS).is_some() && cursor.eat(")")).then_some(())
}

/// `ed`, `exd`, `e:d`.
fn file_takes_file(cursor: &mut Cursor, style: Style) -> Option<Pattern> {
    let from = file(cursor, style)?;
    let marked = cursor.times() || cursor.eat(":");
    let to = file(cursor, style).filter(|to| to.abs_diff(from) == 1 && *to < 10)?;
    Some(Pattern {
        action: Action::Capture,
        from: Zone::file(from),
        to: Zone::file(to),
        faint: !marked,
        ..Pattern::new(Notation::Algebraic)
    })
}

/// `=Q`, `Q`, `(Q)`, `/Q` or `q`.
fn promotion(cursor: &mut Cursor, style: Style) -> Promotion {
    let role = cursor.attempt(|cursor| {
        let sign = cursor.attempt(|cursor| {
            cursor.space();
            cursor.byte_of(b"(")
        });
        let sign = sign.or_else(|| cursor.byte_of(b"=/"));
        let small = |cursor: &mut Cursor| letter(cursor, b"qrbn").filter(|_| style != Style::Spread);
        let role = piece(cursor).or_else(|| small(cursor))?;
        if sign == Some(b'(') {
            cursor.byte_of(b")")?;
        }
        let is_next_move = sign == Some(b'/') && matches!(cursor.peek(), b'-' | b':' | b'@');
        (at_move_end(*cursor) && !is_next_move).then_some(role)
    });
    role.map_or(Promotion::Unsaid, Promotion::To)
}
