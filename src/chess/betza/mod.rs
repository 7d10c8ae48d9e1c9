//! How does a piece move? Betza's notation, compiled to routes. `docs/betza.md` has the grammar.

mod directions;
mod error;
mod legs;
mod mobility;
mod parse;
mod paths;
mod route;
mod table;
mod term;

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

pub use error::BetzaError;
pub use route::Gait;
pub(super) use route::{Hop, Route, When};
pub(super) use table::{Reaches, RouteTable};

use super::{Color, Geometry, Setup, Square};

#[derive(Clone)]
pub struct Betza {
    text: String,
    routes: Arc<[Route]>,
    castling: Vec<i8>,
    /// A hash of the moves, whatever their spelling.
    signature: u64,
}

/// A square that a piece reaches. On an empty square, `captures` says what it could do if an enemy stood there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Reach {
    pub to: Square,
    pub moves: bool,
    pub captures: bool,
    pub first_move_only: bool,
    pub gait: Gait,
}

impl Betza {
    /// Betza's chance that a square is empty.
    pub const USUAL_EMPTINESS: f64 = 0.69;

    pub fn parse(text: &str) -> Result<Self, BetzaError> {
        let parse::Parsed { terms, castling } = parse::parse(text)?;
        let routes = paths::routes(text, &terms, Geometry::Square)?;
        Ok(Self {
            text: text.to_owned(),
            signature: route::signature(&routes),
            routes: routes.into(),
            castling,
        })
    }

    /// A man with no moves, for which the notation has no string.
    pub(super) fn immobile() -> Self {
        Self {
            text: String::new(),
            signature: route::signature(&[]),
            routes: [].into(),
            castling: Vec::new(),
        }
    }

    /// The same piece on a board whose cells adjoin in another way.
    pub fn on(self, geometry: Geometry) -> Result<Self, BetzaError> {
        if geometry == Geometry::Square {
            return Ok(self);
        }
        let routes = paths::routes(&self.text, &parse::parse(&self.text)?.terms, geometry)?;
        Ok(Self { routes: routes.into(), ..self })
    }

    /// How many files to the right the piece goes in each way of castling, in order: -2 and 2 for `KisO2`.
    pub fn castling(&self) -> &[i8] {
        &self.castling
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether both strings describe the same moves, as `RN` and `NWW` do. Castling and the board aside.
    pub fn moves_like(&self, other: &Self) -> bool {
        self.signature == other.signature
    }

    /// Where a man of this colour on `from` can go among the setup's other men.
    pub fn reach(&self, from: Square, color: Color, among: &Setup) -> Vec<Reach> {
        let mut reached: Vec<Reach> = Vec::new();
        let mut note = |reach: Reach| match reached.iter_mut().find(|known| known.to == reach.to) {
            _ if reach.to == from || !reach.moves && !reach.captures => {}
            Some(known) => {
                known.moves |= reach.moves;
                known.captures |= reach.captures;
                known.first_move_only &= reach.first_move_only;
            }
            None => reached.push(reach),
        };
        for route in self.routes.iter() {
            let reach = |index, to, moves, captures| Reach {
                to,
                moves,
                captures,
                first_move_only: route.when == When::AtHome,
                gait: route.gait(index),
            };
            let is_open = |square| among.cell(square).is_none_or(|man| man.color() != color);
            route.walk(
                from,
                color,
                among,
                |_| true,
                |index, to, man| {
                    note(reach(index, to, route.moves && man.is_none(), route.captures && is_open(to)))
                },
            );
            if let Some(victim) = route.victim(from, color, among)
                && is_open(victim)
                && route.threatens(from, color, among, victim)
            {
                note(reach(0, victim, false, true));
            }
        }
        reached
    }

    pub(super) fn routes(&self) -> &[Route] {
        &self.routes
    }
}

impl fmt::Display for Betza {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

as_text!(Betza, "a Betza string");

#[cfg(test)]
mod tests;
