//! One cheap pass that says where the costlier detectors should look.

use std::ops::Range;

/// How many marks and lone letters in a row, with no word among them, make a line look drawn.
const DRAWN: u32 = 4;
/// A line that names this many squares is a score, whose dots and numbers draw nothing.
const SQUARES_OF_A_SCORE: u32 = 4;
/// How many marks at either end of a score may be a diagram beside it.
const DRAWN_BESIDE: u32 = 6;
/// The most other lines between two drawn lines of one diagram.
const LONGEST_GAP: usize = 4;
/// How many lines around the drawn ones may belong to a diagram: an unspaced back rank looks like a word.
const MARGIN: usize = 4;

const LETTER: u8 = 1;
const DIGIT: u8 = 2;
/// The rest of a character.
const TRAILING: u8 = 4;
/// A letter that makes a square's name with a digit.
const FILE: u8 = 8;
/// How much the byte counts as a mark is kept in the upper bits.
const MARK: u8 = 16;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0_u8;
    while byte < u8::MAX {
        classes[byte as usize] = match byte {
            b'X' => MARK,
            b'a'..=b'h' => LETTER | FILE,
            b'i'..=b'z' | b'A'..=b'Z' | 0xc3..=0xdf => LETTER,
            b'0'..=b'9' => DIGIT,
            0x80..=0xbf => TRAILING,
            b'|' => 2 * MARK,
            b'>' | b',' | 0..=b' ' => 0,
            _ => MARK,
        };
        byte += 1;
    }
    classes
};

#[derive(Default)]
pub struct Survey {
    /// Runs of whole lines that may hold diagrams.
    pub blocks: Vec<Block>,
    pub digits: usize,
}

pub struct Block {
    pub span: Range<usize>,
    pub drawn_lines: usize,
}

#[derive(Default)]
struct LineTally {
    /// The most marks and lone letters between two words.
    marks: u32,
    squares: u32,
    /// From the first square's name to the last.
    score: Range<usize>,
    digits: usize,
    has_word: bool,
}

impl LineTally {
    /// Written with few branches, as it sees every byte of every article.
    fn of(bytes: &[u8]) -> Self {
        let mut line = Self::default();
        let (mut run, mut marks, mut previous) = (0_u32, 0_u32, 0);
        for (at, &byte) in bytes.iter().enumerate() {
            let class = CLASSES[usize::from(byte)];
            let in_word = class & (LETTER | DIGIT | TRAILING) != 0;
            let was_lone = !in_word & (run == 1);
            run = (run + u32::from(class & (LETTER | DIGIT) != 0)) * u32::from(in_word);
            marks = (marks + u32::from(class / MARK) + u32::from(was_lone)) * u32::from(run < 4);
            line.marks = line.marks.max(marks);
            line.has_word |= run > 3;
            line.digits += usize::from(class == DIGIT);
            if (class == DIGIT) & (std::mem::replace(&mut previous, class) & FILE != 0) {
                line.score = if line.squares == 0 { at } else { line.score.start }..at + 1;
                line.squares += 1;
            }
        }
        line
    }

    /// A numbered rank of blank squares has no marks, but no words either.
    fn is_drawn(&self, bytes: &[u8]) -> bool {
        if self.squares < SQUARES_OF_A_SCORE {
            return self.marks >= DRAWN || !self.has_word && self.digits > 0;
        }
        [&bytes[..self.score.start], &bytes[self.score.end..]]
            .iter()
            .any(|end| Self::of(end).marks >= DRAWN_BESIDE)
    }
}

impl Survey {
    pub fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut survey = Self::default();
        // The starts of the latest lines.
        let mut starts = [0; MARGIN + 1];
        let (mut start, mut gap) = (0, usize::MAX);
        for (number, end) in
            memchr::memchr_iter(b'\n', bytes).map(|at| at + 1).chain([bytes.len()]).enumerate()
        {
            let line = match bytes[start..end] {
                // A tag of PGN is thick with marks.
                [b'[', b'A'..=b'Z', b'A'..=b'z', b'A'..=b'z', .., b'"', b']', b'\n'] => LineTally::default(),
                ref line => LineTally::of(line),
            };
            let is_drawn = line.is_drawn(&bytes[start..end]);
            starts[number % starts.len()] = std::mem::replace(&mut start, end);
            survey.digits += line.digits;
            if is_drawn && gap > LONGEST_GAP {
                survey.blocks.pop_if(|block| !block.is_worth_reading());
                let from = starts[(number + 1) % starts.len()];
                survey.blocks.push(Block { span: from..end, drawn_lines: 0 });
            }
            gap = if is_drawn { 0 } else { gap.saturating_add(1) };
            if let Some(block) = survey.blocks.last_mut().filter(|_| gap <= MARGIN) {
                block.span.end = end;
                block.drawn_lines += usize::from(gap == 0);
            }
        }
        survey.blocks.pop_if(|block| !block.is_worth_reading());
        survey
    }
}

impl Block {
    /// Whether there could be two kings, in any language, or a pawn skeleton. In a text about chess, or
    /// with file letters, fewer men will do if more is drawn.
    pub fn could_be_board(&self, text: &str, is_chess: bool) -> bool {
        let block = &text[self.span.clone()];
        // Only unspaced ranks, which look like words, leave a board so few drawn lines.
        if self.drawn_lines < 4 {
            return block.contains("PP") && block.contains("pp");
        }
        let (mut kings, mut french_kings, mut pawns, mut officers) = (0, 0, 0, 0);
        let mut tally = |token: &[u8]| {
            // Any small letter before a capital may be a colour's.
            let token = if matches!(token, [b'a'..=b'z', b'A'..=b'Z']) { &token[1..] } else { token };
            let count = |letter: u8| token.iter().filter(|byte| byte.to_ascii_lowercase() == letter).count();
            let is_man = |byte: &u8| match byte.to_ascii_lowercase() {
                b'k' | b'q' | b'r' | b'b' | b'n' | b'p' | b's' | b'w' | b't' | b'x' | b'l' | b'd' => true,
                b'a' | b'c' | b'm' => token.len() > 6,
                _ => false,
            };
            // The CSA format's king and pawn, and a king with its owner's number.
            kings += usize::from(matches!(token, b"K1" | b"K2"));
            (kings, pawns) = (kings + 2 * usize::from(token == b"OU"), pawns + usize::from(token == b"FU"));
            if !token.is_empty() && token.iter().all(is_man) {
                (kings, pawns) = (kings + count(b'k'), pawns + count(b'p'));
                french_kings += usize::from(token.len() == 1) * count(b'r');
                officers += usize::from(token.len() <= 2) * (count(b'q') + count(b'n') + count(b'b'));
            }
        };
        // Enough of them for eight ranks of walls.
        let is_walled = memchr::memchr_iter(b'I', block.as_bytes()).count() >= 8 * 9;
        let is_gap = |byte: &u8| !byte.is_ascii_alphanumeric() || is_walled && *byte == b'I';
        block.as_bytes().split(is_gap).for_each(&mut tally);
        if !block.is_ascii() {
            // Figurines, kanji and Russian kings.
            kings += block.matches(|c| c >= '♔' || matches!(c, 'К' | 'к')).take(2).count();
        }
        let has_a_man = kings + french_kings + pawns + officers > 0;
        let names_files = || {
            let is =
                |line: &str, labels: &str| line.bytes().filter(u8::is_ascii_alphanumeric).eq(labels.bytes());
            block.lines().any(|line| is(line, "abcdefgh") || is(line, "987654321"))
        };
        let is_sparse_board = self.drawn_lines >= 7 && has_a_man && (is_chess || names_files());
        kings > 1 || french_kings > 1 || pawns > 3 || is_sparse_board
    }

    fn is_worth_reading(&self) -> bool {
        self.drawn_lines > 1
    }
}
