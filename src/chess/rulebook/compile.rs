//! From a variant's entry to the rules that the engine reads.

use std::sync::{Arc, OnceLock};

use super::men;
use super::mistake::{Mistake, mistake};
use super::piece_type::PieceType;
use super::spec::{Text, VariantSpec};
use crate::chess::rules::{Castling, Extinction, Goal, PromotionStyle, Rule, Rules, bits};
use crate::chess::setup::Occupant;
use crate::chess::{Color, Geometry, Man, Role, Setup, Shape, Size, Square, Variant, Zone};

/// `spec` has all that it inherits. The variant has no names in prose, and is not common.
pub fn variant(spec: VariantSpec, catalogue: &[PieceType]) -> Result<Variant, Mistake> {
    let name = spec.name.get_ref();
    Ok(Variant {
        name: name.clone(),
        title: spec.title.as_ref().unwrap_or(name).clone(),
        names: Vec::new(),
        description: spec.description.clone().unwrap_or_default(),
        inventor: spec.inventor.clone(),
        year: spec.year.clone(),
        family: spec.family.unwrap_or_default(),
        reading_of: spec.reading_of.as_ref().map(|original| original.get_ref().clone()),
        orthodox_array: spec.orthodox_array,
        group: spec.group.clone().unwrap_or_else(|| "This archive's own".to_owned()),
        base: None,
        is_common: false,
        rules: spec.gives_rules().then(|| rules(&spec, catalogue).map(Arc::new)).transpose()?,
        spec,
    })
}

fn rules(spec: &VariantSpec, catalogue: &[PieceType]) -> Result<Rules, Mistake> {
    let fen = spec.start.as_ref().ok_or_else(|| mistake(&spec.name, "a variant with rules needs a start"))?;
    let start = Setup::parse(fen.get_ref()).map_err(|error| mistake(fen, error))?;
    let (shape, named) = (*start.shape(), named_rules(spec));
    let zone =
        |text: &Option<Text>| text.as_ref().map(|text| men::zone(text.get_ref(), &shape, text)).transpose();
    let everywhere = Zone::of(&shape, |_, _| true);
    let drop_zone = zone(&spec.drop_zone)?.unwrap_or(everywhere);
    let mut men = men::all(spec, &start, catalogue)?;
    let promotions = settle_men(spec, &start, fen, &mut men)?;
    let castling = castling(spec, &men, &start, zone(&spec.castles_with)?)?;
    let goal = spec.goal.as_ref().map(|goal| {
        Ok(Goal {
            zone: men::zone(&goal.zone, &shape, &spec.name)?,
            by: goal.by,
            reply: goal.reply,
            safe: goal.safe,
        })
    });
    let bare_king = Extinction { left: 1, against: 2, reply: true, ..Extinction::default() };
    let rules = Rules {
        back_ranks: back_ranks(&shape, castling.as_ref().and_then(|castling| castling.partners.as_ref())),
        castling,
        promotion: spec.promotion.unwrap_or_default(),
        promotion_zone: zone(&spec.promotion_zone)?
            .unwrap_or_else(|| last_ranks(&shape, spec.promotion_ranks.unwrap_or(1))),
        promotions,
        en_passant_zone: match named.contains(&Rule::NoEnPassant) {
            true => Zone::default(),
            false => zone(&spec.en_passant_zone)?.unwrap_or(everywhere),
        },
        drop_zone,
        pawn: men.iter().find(|man| man.is_pawn).map_or(Role::PAWN, |man| man.role),
        stalemate: spec.stalemate.unwrap_or_default(),
        extinction: spec.extinction.clone().or(named.contains(&Rule::BareKing).then_some(bare_king)),
        goal: goal.transpose()?,
        turns: spec.turns.unwrap_or_default(),
        has_fire: men.iter().any(|man| man.powers.burns),
        prepared_start: OnceLock::new(),
        reaches: OnceLock::new(),
        roles: men.iter().map(|man| man.role).collect(),
        named_bits: bits(&named),
        named,
        men,
        start,
    };
    if !rules.start.hands_are_empty() && !rules.has_hands() {
        return Err(mistake(fen, "pieces in hand need the rule \"drops\" or \"gating\""));
    } else if rules.has(Rule::CountsChecks) && rules.start.checks_left.is_none() {
        return Err(mistake(fen, "to count checks, give those needed before the counters, such as 3+3"));
    } else if rules.has(Rule::Alice) && shape.geometry() != Geometry::Twin {
        return Err(mistake(fen, "the rule \"alice\" needs twin boards"));
    }
    Ok(rules)
}

fn named_rules(spec: &VariantSpec) -> Vec<Rule> {
    let mut named = spec.rules.clone().unwrap_or_default();
    named.extend((spec.promotion == Some(PromotionStyle::Optional)).then_some(Rule::PawnsMayWait));
    named.sort_unstable();
    named.dedup();
    named
}

/// Leaves out the men that cannot appear, and says of the others how they promote. Returns what pawns become.
fn settle_men(
    spec: &VariantSpec,
    start: &Setup,
    fen: &Text,
    men: &mut Vec<Man>,
) -> Result<[Vec<Role>; 2], Mistake> {
    let require = |role: Role, at: &Text| match men.iter().any(|man| man.role == role) {
        true => Ok(role),
        false => Err(mistake(at, format!("{role} is not among this variant's pieces"))),
    };
    let said =
        |role: Role| spec.pieces.0.iter().find(|(id, _)| id.get_ref() == role.as_str()).map(|(_, man)| man);
    let mut used = start.roles().into_iter().map(|role| require(role, fen)).collect::<Result<Vec<_>, _>>()?;
    used.extend(
        men.iter().map(|man| man.role).filter(|&role| said(role).and_then(|man| man.unplaced) == Some(true)),
    );
    let turns_over = matches!(spec.promotion, Some(PromotionStyle::Shogi | PromotionStyle::Chu));
    let choices = |list: Option<&Text>| match list {
        Some(list) => {
            list.get_ref().split_whitespace().map(|id| require(men::role(id, list)?, list)).collect()
        }
        None if turns_over => Ok(Vec::new()),
        None => {
            let officers = men.iter().filter(|man| !man.royal && man.role != Role::KING && !man.is_pawn);
            Ok(officers.map(|man| man.role).filter(|role| used.contains(role)).collect())
        }
    };
    let white = spec.promote_to.as_ref();
    let promotions: [Vec<Role>; 2] = [choices(white)?, choices(spec.black_promotes_to.as_ref().or(white))?];
    used.extend(promotions.iter().flatten());
    men.retain(|man| {
        used.iter().any(|&role| role == man.role || turns_over && role.unpromoted() == man.role.unpromoted())
    });
    if men.len() > Occupant::MAX_KINDS {
        return Err(mistake(
            &spec.name,
            format!("a variant can have at most {} kinds of piece", Occupant::MAX_KINDS),
        ));
    }
    let roles: Vec<Role> = men.iter().map(|man| man.role).collect();
    for man in men {
        man.turns_over = turns_over && !man.role.is_promoted() && roles.contains(&man.role.promoted());
        let has_choices =
            man.is_pawn && !man.turns_over && promotions.iter().any(|choices| !choices.is_empty());
        man.promotes = said(man.role).and_then(|man| man.promotes).unwrap_or(has_choices);
    }
    Ok(promotions)
}

/// The cells with fewer than so many others beyond them in their file.
fn last_ranks(shape: &Shape, depth: u8) -> Zone {
    Zone::of(shape, |square, color| {
        let beyond = color.pick(square.rank() + 1..shape.size().ranks, 0..square.rank());
        let cells = beyond.filter(|&rank| shape.contains(Square::at(square.file(), rank)));
        cells.take(depth.into()).count() < depth.into()
    })
}

/// The rank of the king's partners, else the first. On hexagons it bends with the edge of the board.
fn back_ranks(shape: &Shape, partners: Option<&Zone>) -> [[u8; 16]; 2] {
    let last = shape.size().ranks - 1;
    Color::BOTH.map(|color| {
        let of_partners = partners.and_then(|partners| partners.cells(color).next()).map(Square::rank);
        let mut ranks = [of_partners.unwrap_or(color.pick(0, last)); 16];
        for file in (0..shape.size().files).filter(|_| shape.geometry() == Geometry::Hexagonal) {
            let mut cells = (0..=last).filter(|&rank| shape.contains(Square::at(file, rank)));
            ranks[usize::from(file)] =
                if color == Color::White { cells.next() } else { cells.next_back() }.unwrap_or(0);
        }
        ranks
    })
}

fn castling(
    spec: &VariantSpec,
    men: &[Man],
    start: &Setup,
    partners: Option<Zone>,
) -> Result<Option<Castling>, Mistake> {
    let given = spec.castling.as_ref().map(|files| landings(files, start.size())).transpose()?.flatten();
    let landings = landings_of_betza(men, start).map_err(|why| mistake(&spec.name, why))?.or(given);
    Ok(landings.map(|landings| Castling { landings, partners }))
}

fn landings(text: &Text, size: Size) -> Result<Option<[Vec<u8>; 2]>, Mistake> {
    let files = |letters: &str| -> Option<Vec<u8>> {
        letters.bytes().map(|letter| letter.checked_sub(b'a').filter(|&file| file < size.files)).collect()
    };
    match text.get_ref().split_once(' ').and_then(|(long, short)| files(long).zip(files(short))) {
        _ if text.get_ref() == "none" => Ok(None),
        Some((long, short)) if !long.is_empty() && long.iter().max() < short.iter().min() => {
            Ok(Some([long, short]))
        }
        _ => Err(mistake(
            text,
            "castling is \"none\", or the two files of this board where the king lands, such as \"c g\"",
        )),
    }
}

/// The files where the king lands, if its Betza string says so with `O`.
fn landings_of_betza(men: &[Man], start: &Setup) -> Result<Option<[Vec<u8>; 2]>, String> {
    let mut found = None;
    for man in men.iter().filter(|man| !man.betza.castling().is_empty()) {
        let home = start.pieces().find(|(_, piece)| man.castles && piece.role == man.role);
        let side = |sign: i8| -> Option<Vec<u8>> {
            let shifts = man.betza.castling().iter().filter(|files| files.signum() == sign);
            let files = shifts.map(|&files| Some(home?.0.offset(files, 0, start.size())?.file()));
            files.collect::<Option<Vec<_>>>().filter(|files| !files.is_empty())
        };
        let files = side(-1).zip(side(1)).map(Into::into);
        if files.is_none() || found.is_some() && found != files {
            return Err(format!(
                "{}: O needs a king in the array, with a square to land on at each side",
                man.betza
            ));
        }
        found = files;
    }
    Ok(found)
}
