//! What players call the cells. On most boards that is a cell's place in the grid, but Glinski's ranks
//! bend and his files skip j, Omega counts from 0 inside its four corners, and twin boards share names.

use std::fmt;
use std::sync::LazyLock;

use super::{Geometry, Shape, Size, Square};

const GLINSKI_FILES: &[u8; 11] = b"abcdefghikl";
/// Omega's w1 to w4.
const WIZARD_SQUARES: [Square; 4] =
    [Square::at(0, 0), Square::at(11, 0), Square::at(11, 11), Square::at(0, 11)];

static GLINSKI: LazyLock<Shape> = LazyLock::new(|| Shape::hexagon(6));
static OMEGA: LazyLock<Shape> = LazyLock::new(|| {
    let size = Size { files: 12, ranks: 12 };
    let on_rim = |square: &Square| square.file().is_multiple_of(11) || square.rank().is_multiple_of(11);
    let rim = size.squares().filter(on_rim).filter(|square| !WIZARD_SQUARES.contains(square));
    rim.fold(size.into(), Shape::without)
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellName {
    pub file: char,
    pub rank: u8,
}

impl CellName {
    /// A small letter and a number of one or two digits.
    pub fn parse(text: &str) -> Option<Self> {
        let (file, rank) = match *text.as_bytes() {
            [file @ b'a'..=b'z', rank @ b'0'..=b'9'] => (file, rank - b'0'),
            [file @ b'a'..=b'z', b'1', units @ b'0'..=b'6'] => (file, 10 + (units - b'0')),
            _ => return None,
        };
        Some(Self { file: file.into(), rank })
    }

    /// Quicker than formatting, which shows in a file of games.
    pub fn append_to(self, text: &mut String) {
        text.push(self.file);
        text.push_str(itoa::Buffer::new().format(self.rank));
    }
}

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.file, self.rank)
    }
}

impl Shape {
    pub fn is_glinski(&self) -> bool {
        *self == *GLINSKI
    }

    #[inline]
    pub fn cell_name(&self, square: Square) -> CellName {
        let in_grid = CellName { file: square.file_letter(), rank: square.rank() + 1 };
        let (file, rank) = (square.file(), square.rank());
        if self.is_plain() || !self.contains(square) {
            in_grid
        } else if self.is_glinski() {
            CellName {
                file: GLINSKI_FILES[usize::from(file)].into(),
                rank: rank + 1 - file.saturating_sub(5),
            }
        } else if *self == *OMEGA {
            match (1..).zip(WIZARD_SQUARES).find(|&(_, corner)| corner == square) {
                Some((number, _)) => CellName { file: 'w', rank: number },
                None => CellName { file: (b'a' + file - 1).into(), rank: rank - 1 },
            }
        } else if self.geometry() == Geometry::Twin {
            CellName { file: (b'a' + file % self.board_files()).into(), ..in_grid }
        } else {
            in_grid
        }
    }

    pub fn name(&self, square: Square) -> String {
        self.cell_name(square).to_string()
    }

    /// Of twin boards, the first.
    pub fn square_named(&self, name: &str) -> Option<Square> {
        self.square_of(CellName::parse(name)?)
    }

    #[inline]
    pub(super) fn square_of(&self, name: CellName) -> Option<Square> {
        if !self.is_plain() {
            return self.cells().find(|&square| self.cell_name(square) == name);
        }
        let square = Square::new(u32::from(name.file).checked_sub(b'a'.into())?, name.rank.checked_sub(1)?)?;
        self.size().contains(square).then_some(square)
    }
}
