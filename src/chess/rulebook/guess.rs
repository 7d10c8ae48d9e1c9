//! Which variants could a position belong to?

use std::cmp::Reverse;

use super::Rulebook;
use crate::chess::rules::{Rule, Rules};
use crate::chess::{Color, Rights, Setup, Variant};

impl Rulebook {
    /// The variants with rules that have this board and all these men, likeliest first. Those that know
    /// the men only by other authors' letters come last; `Position::new` puts their own letters in.
    /// A rare variant needs more to show for itself: most of its own array, a board like no other, or a count of checks.
    pub fn variants_for(&'static self, setup: &Setup) -> Vec<&'static Variant> {
        let (roles, shuffled) = (setup.roles(), has_shuffled_rights(setup));
        let likelihood = |variant: &'static Variant, rules: &Rules| {
            let own_letters = roles.iter().all(|role| rules.roles.contains(role));
            let fits = (own_letters || roles.iter().all(|role| variant.role(role.as_str()).is_some()))
                && (setup.hands_are_empty() || rules.has_hands());
            fits.then(|| {
                let counts_checks = setup.checks_left.is_some() && rules.has(Rule::CountsChecks);
                let at_home = rules
                    .start
                    .pieces()
                    .filter(|&(square, piece)| setup.piece_at(square) == Some(piece))
                    .count();
                let men = (rules.start.count(Color::White) + rules.start.count(Color::Black)) as usize;
                let is_array =
                    at_home == men && (rules.castling.is_some() || setup.rights == rules.start.rights);
                let rights_fit = shuffled && rules.has(Rule::Shuffled);
                let is_telling = own_letters && 2 * at_home > men;
                let likelihood = (
                    counts_checks,
                    own_letters,
                    setup.has_hands && rules.has_hands(),
                    is_array,
                    variant.is_common,
                    rights_fit,
                    std::ptr::eq(variant, self.chess()),
                    at_home,
                );
                (variant.is_common || is_telling || counts_checks || !setup.shape().is_plain())
                    .then_some(likelihood)
            })?
        };
        let playable = self.variants.iter().filter_map(|variant| Some((variant, variant.rules.as_deref()?)));
        let same_board = playable.filter(|(_, rules)| rules.start.shape() == setup.shape());
        let mut ranked: Vec<_> = same_board
            .filter_map(|(variant, rules)| Some((Reverse(likelihood(variant, rules)?), variant)))
            .collect();
        ranked.sort_by_key(|&(likelihood, _)| likelihood);
        let has_common_best = ranked.first().is_some_and(|(_, best)| best.is_common);
        let ranked = ranked.into_iter().map(|(_, variant)| variant);
        ranked.filter(|variant| variant.is_common || !has_common_best).collect()
    }
}

/// Whether the castling field points to Chess960. A careless `KQkq` is common, so without file letters
/// it takes mirrored kings and rooks that are not all on their orthodox squares.
fn has_shuffled_rights(setup: &Setup) -> bool {
    let castlers = |color: Color| -> Vec<(u8, char)> {
        let men =
            setup.men(color).filter(|(square, _)| square.rank() == color.pick(0, setup.size().ranks - 1));
        men.filter_map(|(square, cell)| {
            Some((square.file(), setup.role(cell).as_char().filter(|letter| "KR".contains(*letter))?))
        })
        .collect()
    };
    let mirrored = || {
        let white = castlers(Color::White);
        matches!(white[..], [(_, 'R'), (_, 'K'), (_, 'R')])
            && white != [(0, 'R'), (4, 'K'), (7, 'R')]
            && white == castlers(Color::Black)
    };
    (!setup.has_hands && setup.rights.iter().any(|rights| rights.files != 0))
        || (setup.rights == [Rights::BOTH; 2] && mirrored())
}
