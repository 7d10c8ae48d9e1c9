//! Boards of hexagons, drawn with their files upright or on their side, as bare marks or with their outlines.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::canvas::ScreenLine;
use super::cell::{Cell, is_letter};
use super::drawing::Drawing;
use super::rows::{WIDEST_CELL, is_word};
use super::stack::union;
use crate::chess::{Geometry, Shape, Size, Square};

/// The most lines from a cell to the one beside it and half a cell lower.
const TALLEST_STEP: usize = 3;

/// Those of the smallest board.
const FEWEST_CELLS: usize = 37;

/// What stands at the middle of each cell, in the order of line and column.
type Centres = Vec<((usize, usize), Cell)>;
/// Half cells down and across from a board's first cell in the text.
type Offset = (isize, isize);

pub struct Hexagons {
    pub lines: Range<usize>,
    pub columns: Range<usize>,
    pub drawing: Drawing,
}

/// One shape of board, laid one way on the page.
struct Layout {
    shape: Shape,
    cells: Vec<(Square, Offset)>,
    /// The places that touch the board from outside.
    rim: Vec<Offset>,
}

/// Regular hexagons and Shafran's, whose outer files are one cell longer. Smallest first.
static LAYOUTS: LazyLock<Vec<Layout>> = LazyLock::new(|| {
    let shapes = [(4, 4), (5, 5), (5, 6), (6, 6), (7, 7), (8, 8)]
        .into_iter()
        .filter_map(|(side, edge)| hexagon(side, edge));
    shapes.flat_map(|shape| [Layout::of(shape, false), Layout::of(shape, true)]).collect()
});

/// `edge` cells on each outer file, and `side` on each of the four other sides.
fn hexagon(side: u8, edge: u8) -> Option<Shape> {
    let size = Size::new(2 * side - 1, side + edge - 1)?;
    let corners = size.squares().filter(|at| at.file() >= at.rank() + side || at.rank() >= at.file() + edge);
    Some(corners.fold(Shape::new(size, Geometry::Hexagonal), Shape::without))
}

impl Layout {
    /// On its side, a board has White at the left and the a-file at the top.
    fn of(shape: Shape, is_on_side: bool) -> Self {
        let place = |file: isize, rank: isize| {
            if is_on_side { (file, 2 * rank - file) } else { (file - 2 * rank, file) }
        };
        let places = shape.cells().map(|cell| (cell, place(cell.file().into(), cell.rank().into())));
        let places: Vec<_> = places.collect();
        let first = places.iter().map(|cell| cell.1).min().unwrap_or_default();
        let cells: Vec<_> =
            places.iter().map(|&(cell, at)| (cell, (at.0 - first.0, at.1 - first.1))).collect();
        let steps =
            [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)].map(|(files, ranks)| place(files, ranks));
        let mut rim: Vec<_> =
            cells.iter().flat_map(|&(_, at)| steps.map(|by| (at.0 + by.0, at.1 + by.1))).collect();
        rim.retain(|at| cells.iter().all(|cell| cell.1 != *at));
        Self { shape, cells, rim }
    }
}

pub fn find(lines: &[ScreenLine]) -> Vec<Hexagons> {
    let mut boards = Vec::new();
    let kinds = outlined(lines).into_values().chain([bare(lines)]);
    for centres in kinds.filter(|centres| centres.len() >= FEWEST_CELLS) {
        let lattices = centres.iter().filter_map(|&(first, _)| Lattice::below(first, &centres));
        boards.extend(lattices.filter_map(|lattice| LAYOUTS.iter().find_map(|layout| lattice.fit(layout))));
    }
    boards
}

/// Men and marks between spaces.
fn bare(lines: &[ScreenLine]) -> Centres {
    let mut centres = Centres::new();
    for (index, line) in lines.iter().enumerate() {
        for token in line.tokens(|c| c == ' ').filter(|token| token.len() <= 3) {
            let typed = line.slice(token.clone());
            let middle = typed.iter().rposition(|&c| is_letter(c)).unwrap_or(typed.len() / 2);
            let cell = Cell::parse(typed).filter(|cell| cell.number.is_none() && !is_word(typed));
            centres.extend(cell.map(|cell| ((index, token.start + middle), cell)));
        }
    }
    centres
}

/// What stands in `/ K \`, `< K >`, `( K )` or `| K |`, for each kind and width of outline.
fn outlined(lines: &[ScreenLine]) -> BTreeMap<(char, usize), Centres> {
    let mut kinds: BTreeMap<_, Centres> = BTreeMap::new();
    for (index, line) in lines.iter().enumerate() {
        let walls: Vec<_> = (0..line.chars.len())
            .filter(|&at| matches!(line.chars[at], '/' | '\\' | '<' | '>' | '(' | ')' | '|'))
            .collect();
        for (&left, &right) in walls.iter().zip(walls.iter().skip(1)) {
            if matches!((line.at(left), line.at(right)), ('/', '\\') | ('<', '>') | ('(', ')') | ('|', '|'))
                && (2..=WIDEST_CELL).contains(&(right - left))
                && let Some(cell) = Cell::parse(line.slice(left + 1..right))
            {
                kinds
                    .entry((line.at(left), right - left))
                    .or_default()
                    .push(((index, left.midpoint(right)), cell));
            }
        }
    }
    kinds
}

/// Staggered places, measured from what may be a board's first cell.
struct Lattice<'a> {
    centres: &'a Centres,
    first: (usize, usize),
    /// The lines and columns in half a cell.
    step: (usize, usize),
}

impl<'a> Lattice<'a> {
    /// A first cell has one below it on either side, none between those, and no empty one above.
    fn below(first @ (line, column): (usize, usize), centres: &'a Centres) -> Option<Self> {
        let nearest = |down: usize| {
            let (place, _) =
                centres.get(centres.partition_point(|centre| centre.0 < (line + down, column)))?;
            Some(*place).filter(|place| *place < (line + down, column + WIDEST_CELL))
        };
        let (lower, right) = (1..=TALLEST_STEP).find_map(nearest)?;
        let lattice = Self { centres, first, step: (lower - line, right - column) };
        let is_empty = |at: Offset| lattice.cell(at).is_some_and(|cell| !cell.is_man());
        (right > column && lattice.cell((1, -1)).is_some() && !is_empty((-1, -1)) && !is_empty((-1, 1)))
            .then_some(lattice)
    }

    fn place(&self, (down, across): Offset) -> Option<(usize, usize)> {
        let line = self.first.0.checked_add_signed(down * self.step.0.cast_signed())?;
        Some((line, self.first.1.checked_add_signed(across * self.step.1.cast_signed())?))
    }

    fn cell(&self, at: Offset) -> Option<Cell> {
        let found = self.centres.binary_search_by_key(&self.place(at)?, |centre| centre.0);
        found.ok().map(|index| self.centres[index].1)
    }

    /// The board, if every cell of it is drawn, and nothing touches it but its file letters.
    fn fit(&self, layout: &Layout) -> Option<Hexagons> {
        let squares = layout.cells.iter().map(|&(square, at)| Some((square, self.cell(at)?)));
        let drawing = Drawing { shape: layout.shape, squares: squares.collect::<Option<_>>()? };
        let rim: Vec<_> = layout.rim.iter().filter_map(|&at| self.cell(at)).collect();
        let is_bounded = rim.is_empty() || rim.iter().all(Cell::is_man) && has_file_letters(rim.iter());
        if !is_bounded || has_file_letters(drawing.cells()) || drawing.count(Cell::is_man) == 0 {
            return None;
        }
        let places = || layout.cells.iter().filter_map(|cell| self.place(cell.1));
        let reach = self.step.1.max(2);
        let columns = union(places().map(|(_, column)| column.saturating_sub(reach)..column + reach + 1));
        Some(Hexagons { lines: union(places().map(|(line, _)| line..line + 1)), columns, drawing })
    }
}

/// Those that no orthodox man shares.
fn has_file_letters<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> bool {
    ["a", "c", "d"].iter().all(|file| cells.clone().any(|cell| cell.letters.eq_ignore_ascii_case(file)))
}
