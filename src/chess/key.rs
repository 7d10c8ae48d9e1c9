//! The key that all symmetric forms of a position share.

use super::symmetry::ALL;
use super::{Color, Geometry, Piece, Setup, Symmetry};

/// Board, placement, hands and side to move, whichever symmetric form they were in.
/// Search indexes store it, so the way that it is computed must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PositionKey(pub u64);

static SQUARE_HASHES: [u64; 256] = {
    let mut hashes = [0; 256];
    let mut index = 0;
    while index < 256 {
        hashes[index] = mix(index as u64) | 1;
        index += 1;
    }
    hashes
};

/// SplitMix64.
const fn mix(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[inline]
fn piece_hash(piece: Piece) -> u64 {
    let role = mix(piece.role.bits() ^ 0x8080_8080_8080_8080);
    piece.color.pick(role, role.rotate_left(32)) | 1
}

fn hand_hash(count: u8) -> u64 {
    mix(256 + u64::from(count)) | 1
}

/// Adds a piece to the hash of each symmetric form, given the hash of its place in that form.
#[inline]
fn add<const FORMS: usize>(sums: &mut [u64; FORMS], piece: Piece, place: impl Fn(Symmetry) -> u64) {
    let by_color = Color::BOTH.map(|color| piece_hash(piece.role.of(color)));
    for form in 0..FORMS {
        let colored = by_color[ALL[form].color(piece.color).index()];
        sums[form] = sums[form].wrapping_add(colored.wrapping_mul(place(ALL[form])));
    }
}

impl Setup {
    pub fn key(&self) -> PositionKey {
        if !self.shape().is_plain() {
            let hashes = self.symmetries().map(|symmetry| self.hash_on_any_board(symmetry));
            return PositionKey(hashes.min().unwrap_or_default());
        }
        PositionKey(if self.may_turn() { self.least_hash::<16>() } else { self.least_hash::<4>() })
    }

    /// Changes in the course of a game whenever the men on the board do, wherever they stand.
    pub fn census(&self) -> u64 {
        let men = Color::BOTH.into_iter().flat_map(|color| self.men(color));
        men.map(|(_, man)| SQUARE_HASHES[2 * man.kind() + man.color().index()]).fold(0, u64::wrapping_add)
    }

    fn hash_on_any_board(&self, symmetry: Symmetry) -> u64 {
        let (shape, size) = (self.shape(), self.size());
        let place = |square| SQUARE_HASHES[symmetry.cell(square, shape).index()];
        let man = |piece: Piece| piece_hash(piece.role.of(symmetry.color(piece.color)));
        let men = self.pieces().map(|(square, piece)| man(piece).wrapping_mul(place(square)));
        let held = Color::BOTH.into_iter().flat_map(|color| {
            self.hand(color).map(move |(role, count)| man(role.of(color)).wrapping_mul(hand_hash(count)))
        });
        // A board of hexagons covers itself, but its missing corners need not.
        let is_fixed = shape.geometry() == Geometry::Hexagonal;
        let holes =
            shape.missing().map(|hole| if is_fixed { SQUARE_HASHES[hole.index()] } else { place(hole) });
        let sum = men.chain(held).chain(holes).fold(0, u64::wrapping_add);
        let turn = symmetry.color(self.turn).pick(1, 2);
        mix(sum ^ mix(u64::from_le_bytes([size.files, size.ranks, turn, shape.geometry() as u8, 0, 0, 0, 0])))
    }

    /// The least hash among the first `FORMS` symmetric forms, all found in one pass over the men.
    fn least_hash<const FORMS: usize>(&self) -> u64 {
        let size = self.size();
        let mut sums = [0_u64; FORMS];
        for color in Color::BOTH {
            for (square, cell) in self.men(color) {
                add(&mut sums, self.piece(cell), |symmetry| {
                    SQUARE_HASHES[symmetry.square(square, size).index()]
                });
            }
            for (role, count) in self.hand(color) {
                add(&mut sums, role.of(color), |_| hand_hash(count));
            }
        }
        let frame =
            |turn: Color| mix(u64::from_le_bytes([size.files, size.ranks, turn.pick(1, 2), 0, 0, 0, 0, 0]));
        let hashes = sums.iter().zip(ALL).map(|(sum, symmetry)| sum ^ frame(symmetry.color(self.turn)));
        mix(hashes.min().unwrap_or_default())
    }
}
