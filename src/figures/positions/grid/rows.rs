//! Cutting one line into squares, by what stands between them.

use std::ops::Range;

use super::canvas::ScreenLine;
use super::cell::{Cell, WIDE, is_letter};

/// The fewest squares that count as a row. Short rows matter: they show that a board is not square.
const SHORTEST: usize = 3;
/// The most columns between two walls.
pub const WIDEST_CELL: usize = 9;

#[derive(Clone, Debug)]
pub struct Slot {
    pub columns: Range<usize>,
    pub cell: Cell,
}

impl Slot {
    fn read(line: &ScreenLine, columns: Range<usize>) -> Option<Self> {
        Some(Self { cell: Cell::parse(line.slice(columns.clone()))?, columns })
    }

    /// Between walls, a colour letter may stand apart from its man: `| B R |`, `|B/R|`.
    fn read_walled(line: &ScreenLine, columns: Range<usize>) -> Option<Self> {
        Self::read(line, columns.clone()).or_else(|| Self::read_numbered(line, columns.clone())).or_else(
            || {
                let typed: Vec<_> =
                    line.slice(columns.clone()).iter().copied().filter(|&c| !" /-".contains(c)).collect();
                let is_man =
                    matches!(typed[..], ['w' | 'W' | 'b' | 'B', _] | ['w' | 'W' | 'b' | 'B', 'K', 't']);
                Some(Self { cell: Cell::parse(&typed).filter(|_| is_man)?, columns })
            },
        )
    }

    /// A capital with a number beside it: `R4`, `2P`. A small letter would make the name of a square.
    fn read_numbered(line: &ScreenLine, columns: Range<usize>) -> Option<Self> {
        let (digits, rest): (Vec<char>, Vec<char>) =
            line.slice(columns.clone()).iter().partition(|c| c.is_ascii_digit());
        let cell = Cell::parse(&rest).filter(|cell| matches!(cell.letters.as_bytes(), [b'A'..=b'Z']))?;
        Some(Self { cell: Cell { number: Some(Cell::parse(&digits)?.number?), ..cell }, columns })
    }

    /// In half columns.
    pub fn middle(&self) -> usize {
        self.columns.start + self.columns.end
    }
}

/// Squares side by side. Never empty.
#[derive(Clone, Debug)]
pub struct Row {
    pub line: usize,
    pub slots: Vec<Slot>,
}

impl Row {
    pub fn columns(&self) -> Range<usize> {
        let ends = self.slots.first().zip(self.slots.last());
        ends.map_or(0..0, |(first, last)| first.columns.start..last.columns.end)
    }

    pub fn has_men(&self) -> bool {
        self.slots.iter().any(|slot| slot.cell.is_man())
    }

    /// The line cut at equal steps. What lies outside `within` is taken for blank.
    pub fn cut(lines: &[ScreenLine], line: usize, cuts: &[usize], within: &Range<usize>) -> Option<Self> {
        let slots = cuts.windows(2).map(|cut| {
            let cell = Cell::parse(lines[line].slice(cut[0].max(within.start)..cut[1].min(within.end)))?;
            Some(Slot { columns: cut[0]..cut[1], cell })
        });
        Some(Self { line, slots: slots.collect::<Option<_>>()? })
    }
}

/// What stands between the squares of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Divider {
    /// `| K |   |`
    Wall(char),
    /// `[K][ ]`
    Brackets,
    /// `K . .`
    Space,
    /// `K--+--+`, where men stand on the crossings.
    Crossings,
}

impl Divider {
    pub const LIKELY: [Self; 6] =
        [Self::Wall('|'), Self::Space, Self::Crossings, Self::Brackets, Self::Wall('!'), Self::Wall(':')];

    /// Walls that are more often shading or men.
    pub const UNLIKELY: [Self; 3] = [Self::Wall('*'), Self::Wall('#'), Self::Wall('I')];

    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall(_) | Self::Brackets)
    }

    pub fn rows(self, lines: &[ScreenLine]) -> Vec<Row> {
        let mut rows = Rows::default();
        for (index, line) in lines.iter().enumerate() {
            rows.line = index;
            match self {
                Self::Wall(wall) => rows.between_walls(line, wall),
                Self::Brackets => rows.in_brackets(line),
                Self::Space => rows.between_spaces(line),
                Self::Crossings => rows.on_crossings(line),
            }
            rows.push(None);
        }
        rows.done
    }
}

#[derive(Default)]
struct Rows {
    line: usize,
    open: Vec<Slot>,
    done: Vec<Row>,
}

impl Rows {
    /// Adds a square to the row, or ends the row at what is no square.
    fn push(&mut self, slot: Option<Slot>) {
        match slot {
            Some(slot) => self.open.push(slot),
            None if self.open.len() < SHORTEST => self.open.clear(),
            None => self.done.push(Row { line: self.line, slots: std::mem::take(&mut self.open) }),
        }
    }

    fn between_walls(&mut self, line: &ScreenLine, wall: char) {
        let mut walls = (0..line.chars.len()).filter(|&column| line.chars[column] == wall);
        let Some(mut left) = walls.next() else { return };
        for right in walls {
            match right - left - 1 {
                0 => {}
                // The gap between a board and a box beside it.
                width
                    if self.open.len() >= 8
                        && self.open.iter().all(|slot| slot.columns.len() + 1 < width) =>
                {
                    self.push(None);
                }
                1..=WIDEST_CELL => self.push(Slot::read_walled(line, left + 1..right)),
                _ => self.push(None),
            }
            left = right;
        }
    }

    fn in_brackets(&mut self, line: &ScreenLine) {
        for open in (0..line.chars.len()).filter(|&column| line.chars[column] == '[') {
            if self.open.last().is_some_and(|last| open > last.columns.end + 2) {
                self.push(None);
            }
            let width = line.slice(open + 1..open + WIDEST_CELL).iter().position(|&c| c == ']');
            self.push(width.and_then(|width| Slot::read(line, open + 1..open + 1 + width)));
        }
    }

    fn between_spaces(&mut self, line: &ScreenLine) {
        let first = self.done.len();
        for token in line.tokens(|c| c == ' ' || c == '|').flat_map(|token| part_promoted(line, token)) {
            if self.open.last().is_some_and(|last| line.slice(last.columns.end..token.start).contains(&'|')) {
                self.push(None);
            }
            let is_square =
                |slot: &Slot| slot.cell.number.is_none() && !is_word(line.slice(slot.columns.clone()));
            self.push(Slot::read(line, token).filter(is_square));
        }
        self.push(None);
        for row in self.done.split_off(first) {
            self.split_at_wide_gaps(row);
        }
    }

    fn split_at_wide_gaps(&mut self, row: Row) {
        let pitch = median(row.slots.windows(2).map(|pair| pair[1].middle() - pair[0].middle()));
        for slot in row.slots {
            let is_far = |last: &Slot| {
                slot.middle() - last.middle() >= 2 * pitch && slot.columns.start > last.columns.end + 1
            };
            if self.open.last().is_some_and(is_far) {
                self.push(None);
            }
            self.push(Some(slot));
        }
        self.push(None);
    }

    fn on_crossings(&mut self, line: &ScreenLine) {
        let is_line = |c: &char| matches!(c, '-' | '_');
        if !line.chars.iter().any(is_line) {
            return;
        }
        for token in line.tokens(|c| c == ' ' || is_line(&c)) {
            if self
                .open
                .last()
                .is_some_and(|last| !line.slice(last.columns.end..token.start).iter().any(is_line))
            {
                self.push(None);
            }
            self.push(Slot::read(line, token));
        }
    }
}

/// A promoted man's `+` may take the place of the space before it: `. P+B`. In `b+R` the letter is a colour.
fn part_promoted(line: &ScreenLine, token: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let chars = line.slice(token.clone());
    let first = if chars.len() % 2 == 1 { 1 } else { 2 };
    let is_run = chars.len() > 2
        && !"bwv+-".contains(chars[first - 1])
        && (first == 1 || chars[0] == '+')
        && chars[first..].chunks(2).all(|man| matches!(man, ['+', letter] if letter.is_ascii_alphabetic()));
    let head = if is_run { token.start + first } else { token.end };
    std::iter::once(token.start..head).chain((head..token.end).step_by(2).map(|start| start..start + 2))
}

/// Whether a token reads as prose rather than as a man, such as `wKt` or `FiD`.
pub fn is_word(token: &[char]) -> bool {
    if token.len() < 3 {
        return false;
    }
    let is_knight = token.windows(2).any(|pair| pair == ['k', 't']);
    let is_small = |c: &char| c.is_lowercase() && is_letter(*c);
    let letters = token.iter().filter(|&&c| c != WIDE && is_letter(c)).count();
    letters > 2 + usize::from(is_knight) && token.windows(2).any(|pair| pair.iter().all(is_small))
}

/// Whether the cells start to count up or down, in numbers or letters.
pub fn is_sequence<'a>(cells: impl Iterator<Item = &'a Cell>) -> bool {
    let mut values = cells.map(|cell| match cell.letters.as_bytes() {
        [] => cell.number.map(i32::from),
        [letter] => Some(i32::from(letter.to_ascii_lowercase())),
        _ => None,
    });
    let Some(Some(first)) = values.next() else { return false };
    let Some(step) = values.next().flatten().map(|second| second - first) else { return false };
    step.abs() == 1 && (2..4).all(|index| values.next() == Some(Some(first + step * index)))
}

/// Whether a row is `a b c d`, `9 8 7 6` or `QR QN QB Q`.
pub fn names_files(row: &Row) -> bool {
    let cells =
        row.slots.iter().map(|slot| &slot.cell).skip_while(|cell| !cell.is_man() && cell.number.is_none());
    let has = |name: &str| cells.clone().any(|cell| cell.letters.as_str() == name);
    is_sequence(cells.clone()) || has("QR") && has("KR")
}

pub fn median(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len().saturating_sub(1) / 2).copied().unwrap_or(0)
}
