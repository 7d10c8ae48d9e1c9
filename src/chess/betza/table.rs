//! A man's routes, indexed by where they lead, so that "can it get there?" is one look-up.

use super::route::{Hop, Route, Waypoint};
use crate::chess::setup::Occupant;
use crate::chess::{Color, Size, Square};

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
        let (files, ranks) = color.pick(from.delta(to), to.delta(from));
        let slot = Self::slot(files, ranks);
        let arrivals = &self.arrivals[usize::from(self.starts[slot])..usize::from(self.starts[slot + 1])];
        arrivals.iter().map(|&(route, index)| (&self.routes[route], index))
    }
}

/// A sieve for "which men can get there?", with a bit for each man under the difference of two squares' indices.
/// Men and differences may share a bit, so it lets through some that cannot, and never stops one that can.
pub struct Reaches([u64; 256]);

impl Reaches {
    /// The tables by kind, with `None` for a man whose table does not tell all.
    pub fn new<'a>(tables: impl Iterator<Item = Option<&'a RouteTable>>, size: Size) -> Self {
        let (files, ranks) = (size.files.cast_signed(), size.ranks.cast_signed());
        let steps = (1 - files..files).flat_map(|file| (1 - ranks..ranks).map(move |rank| (file, rank)));
        let mut men = [0; 256];
        for (kind, table) in tables.enumerate() {
            let leads_to = |&(file, rank): &(i8, i8)| {
                let slot = RouteTable::slot(file, rank);
                table.is_none_or(|table| table.starts[slot] < table.starts[slot + 1])
            };
            for (file, rank) in steps.clone().filter(leads_to) {
                let difference = rank.wrapping_mul(16).wrapping_add(file).cast_unsigned();
                for man in Color::BOTH.into_iter().filter_map(|color| Occupant::new(kind, color)) {
                    men[usize::from(man.color().pick(difference, difference.wrapping_neg()))] |= man.bit();
                }
            }
        }
        Self(men)
    }

    #[inline]
    pub(in crate::chess) fn allows(&self, man: Occupant, from: Square, to: Square) -> bool {
        self.0[to.index().wrapping_sub(from.index()) % 256] & man.bit() != 0
    }
}
