//! A man's routes, indexed by where they lead, so that "can it get there?" is one look-up.

use super::route::{Hop, Route, Waypoint};
use crate::chess::setup::Occupant;
use crate::chess::{Color, Square};

#[derive(Debug)]
pub struct RouteTable {
    pub routes: Vec<Route>,
    /// The routes that capture before they end. They are in neither `routes` nor `between`.
    pub capturing_on_the_way: Vec<Route>,
    /// A route's index and a step's, in the order of their slots.
    arrivals: Vec<(usize, usize)>,
    /// Where each slot's arrivals start.
    starts: Box<[u16; Self::SLOTS + 1]>,
    pub has_hops: bool,
    /// Whether two routes can end on one square.
    pub overlaps: bool,
}

impl RouteTable {
    const SLOTS: usize = 32 * 32;

    #[inline]
    fn slot_between(from: Square, to: Square, color: Color) -> usize {
        let (files, ranks) = color.pick(from.delta(to), to.delta(from));
        Self::slot(files, ranks)
    }

    #[inline]
    fn slot(files: i8, ranks: i8) -> usize {
        usize::from(ranks.cast_unsigned() & 31) << 5 | usize::from(files.cast_unsigned() & 31)
    }

    /// `width` is the number of files that a wrapping move goes round.
    pub fn new(routes: Vec<Route>, width: u8) -> Self {
        let (capturing_on_the_way, routes): (_, Vec<_>) =
            routes.into_iter().partition(Route::captures_on_the_way);
        let width = width.cast_signed();
        let is_short_of_a_lap =
            |step: &&Waypoint| !step.wraps || step.ranks != 0 || step.files == 0 || step.files % width != 0;
        let mut stops = Vec::new();
        for (number, route) in routes.iter().enumerate() {
            let steps = route.steps.iter().take_while(is_short_of_a_lap).enumerate();
            for (index, step) in steps.filter(|(_, step)| step.stop) {
                let rightward = step.files.rem_euclid(width);
                let files = if step.wraps { &[rightward, rightward - width][..] } else { &[step.files] };
                stops.extend(files.iter().map(|&files| (Self::slot(files, step.ranks), (number, index))));
            }
        }
        stops.sort_unstable();
        let start = |slot| u16::try_from(stops.partition_point(|stop| stop.0 < slot)).unwrap_or(u16::MAX);
        Self {
            starts: Box::new(std::array::from_fn(start)),
            has_hops: routes.iter().any(|route| route.hop != Hop::Never),
            overlaps: stops.windows(2).any(|pair| pair[0].0 == pair[1].0),
            arrivals: stops.into_iter().map(|stop| stop.1).collect(),
            routes,
            capturing_on_the_way,
        }
    }

    /// The routes that lead from one square to the other on an empty board, each with its last step's index.
    #[inline]
    pub fn between(&self, from: Square, to: Square, color: Color) -> impl Iterator<Item = (&Route, usize)> {
        let slot = Self::slot_between(from, to, color);
        let arrivals = &self.arrivals[usize::from(self.starts[slot])..usize::from(self.starts[slot + 1])];
        arrivals.iter().map(|&(route, index)| (&self.routes[route], index))
    }
}

/// Which kinds of men may get from one square to another, for all of a variant's men at once.
pub struct Reaches(Box<[u128; RouteTable::SLOTS]>);

impl Reaches {
    /// The tables by kind, with `None` for a man whose table does not tell all.
    pub fn new<'a>(tables: impl Iterator<Item = Option<&'a RouteTable>>) -> Self {
        let mut slots = Box::new([0; RouteTable::SLOTS]);
        for (kind, table) in tables.enumerate() {
            for (slot, kinds) in slots.iter_mut().enumerate() {
                *kinds |=
                    u128::from(table.is_none_or(|table| table.starts[slot] < table.starts[slot + 1])) << kind;
            }
        }
        Self(slots)
    }

    #[inline]
    pub(in crate::chess) fn allows(&self, man: Occupant, from: Square, to: Square) -> bool {
        self.0[RouteTable::slot_between(from, to, man.color())] >> man.kind() & 1 == 1
    }
}
