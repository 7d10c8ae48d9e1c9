//! Fairy conditions, other endings and other boards.

use super::{at, can, play};
use crate::chess::*;

fn placement(position: Position, moves: &str) -> String {
    play(position, moves).setup().placement()
}

fn ending(position: Position, moves: &str) -> Option<(Option<Color>, &'static str)> {
    play(position, moves).outcome().map(|outcome| (outcome.winner, outcome.reason))
}

#[test]
fn a_man_is_reborn_on_the_home_square_of_the_colour_that_it_was_taken_on() {
    assert_eq!(placement(at("circe", "4k3/8/8/3r4/8/8/8/3QK3 w"), "Qxd5"), "r3k3/8/8/3Q4/8/8/8/4K3");
    assert_eq!(placement(at("circe", "4k3/8/8/8/3p4/8/8/3QK3 w"), "Qxd4"), "4k3/3p4/8/8/3Q4/8/8/4K3");
    // The rook would come back on a8, and give check.
    assert!(!can(&at("circe", "4k3/8/8/8/8/8/r7/K7 w"), "Kxa2"));
    assert_eq!(
        placement(at("capablanca;circe", "5k4/10/10/3a6/10/10/10/3Q1K4 w"), "Qxd5"),
        "2a2k4/10/10/3Q6/10/10/10/5K4"
    );
    assert_eq!(
        placement(at("chess;G=gQ;circe", "4k3/8/8/3g4/8/8/8/3Q3K w"), "Qxd5"),
        "4k3/8/8/3Q4/8/8/8/3g3K"
    );
}

#[test]
fn like_men_that_attack_each_other_neither_move_nor_check() {
    let position = at("madrasi", "4k3/8/8/8/r3R3/8/8/K7 b");
    assert!(!position.is_check() && !can(&position, "Rxe4") && can(&position, "Ke7"));
}

#[test]
fn a_captor_changes_sides_unless_it_is_the_king() {
    assert_eq!(placement(at("andernach", "k7/8/8/3p4/8/8/7p/3R3K w"), "Rxd5"), "k7/8/8/3r4/8/8/7p/7K");
    assert_eq!(placement(at("andernach", "k7/8/8/8/8/8/7p/7K w"), "Kxh2"), "k7/8/8/8/8/8/7K/8");
    assert!(!can(&at("andernach", "k7/8/8/7p/8/8/8/3Q3K w"), "Qxh5"));
}

#[test]
fn a_rifle_stays_and_a_checkless_check_must_mate() {
    assert_eq!(placement(at("rifle", "k7/8/8/3p4/8/8/8/3R3K w"), "Rxd5"), "k7/8/8/8/8/8/8/3R3K");
    assert!(!can(&at("checkless", "6k1/5pp1/8/8/8/8/8/R6K w"), "Ra8"));
    assert!(can(&at("checkless", "6k1/5ppp/8/8/8/8/8/R6K w"), "Ra8"));
}

#[test]
fn alice_passes_men_between_the_boards() {
    assert_eq!(ending(at("alice", ""), "e4 d5 Be2 dxe4 Bb5#"), Some((Some(Color::White), "checkmate")));
    assert!(play(at("alice", ""), "e4").fen().contains("/12P3/"));
}

#[test]
fn cells_go_by_their_players_names() {
    assert_eq!(at("glinski", "").perft(3), 137_858);
    let position = play(at("glinski", ""), "k3 k5 Ndf4");
    assert!(position.fen().contains("/4PNP4/") && position.fen().contains("/3P1B1P1P1/"), "{position:?}");
    assert!(play(at("omega", ""), "Wa2 f5 f4").fen().contains("/1**********W b"));
    assert_eq!(at("mccooey", "").legal_moves().len(), 31);
    assert!(can(&at("shafran", ""), "e5") && !can(&at("shafran", ""), "a4"));
    let bare = "****k3r/***6/**7/*8/r8/8R/8*/7**/6***/R3K**** w KQkq - 0 1 Ghexagonal";
    assert_eq!(at("shafran", bare).castling_moves().len(), 4);
}

#[test]
fn a_long_first_step_can_be_answered_on_either_square_that_it_passed() {
    let position = play(at("wildebeest", "5k5/11/11/11/11/1p9/3p7/11/2P8/5K5 w"), "c5");
    assert!(can(&position, "dxc3") && can(&position, "bxc4"), "{position:?}");
}

#[test]
fn a_king_with_a_choice_of_castlings_says_where_it_lands() {
    let position = at("schoolbook", "5k4/10/10/10/10/10/10/R4K3R w KQ");
    let names: Vec<_> = position.castling_moves().iter().map(|castling| position.san(castling)).collect();
    assert_eq!(names, ["O-Oh1", "O-Oi1", "O-O-Ob1", "O-O-Oc1", "O-O-Od1"]);
}

#[test]
fn each_game_ends_in_its_own_way() {
    let (white, black) = (Some(Color::White), Some(Color::Black));
    for (variant, fen, moves, end) in [
        ("threecheck", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", "Ra8+", Some((white, "last check"))),
        ("kingofthehill", "4k3/8/8/8/8/4K3/8/8 w", "Ke4", Some((white, "goal reached"))),
        ("racingkings", "8/k5K1/8/8/8/8/8/8 w", "Kg8", None),
        ("racingkings", "8/k5K1/8/8/8/8/8/8 w", "Kg8 Ka8", Some((None, "goal reached"))),
        ("horde", "4k3/4P3/8/8/8/8/8/8 b", "Kxe7", Some((black, "no pieces left"))),
        ("losers", "4k3/4P3/7p/8/8/8/8/K7 b", "Kxe7", Some((white, "bare king"))),
        ("janggi", "", "Ke2 Ke9", Some((None, "both sides passed"))),
        ("monster", "4k3/8/4K3/8/8/8/8/8 w", "Ke7 Kxe8", Some((white, "king captured"))),
    ] {
        assert_eq!(ending(at(variant, fen), moves), end, "{variant} {moves}");
    }
}

#[test]
fn the_spartans_may_leave_one_king_attacked_but_not_both() {
    assert!(!at("spartan", "k6k/8/8/8/8/8/8/R3K3 b").is_check());
    assert!(at("spartan", "k6k/8/8/8/8/8/8/R3K2R b").is_check());
}

#[test]
fn a_reborn_rook_castles_with_a_king_that_has_not_moved() {
    let start = || at("circe", "4k2r/8/8/8/8/8/8/3QK3 b k - 0 1");
    let reborn = play(start(), "Rh3 Qb1 Rb3 Qxb3");
    assert_eq!(reborn.fen(), "r3k3/8/8/8/8/1Q6/8/4K3 b q - 0 3");
    assert!(can(&reborn, "O-O-O"));
    assert!(!can(&play(start(), "Rh3 Qb1 Ke7 Kd1 Ke8 Ke1 Rb3 Qxb3"), "O-O-O"));
}
