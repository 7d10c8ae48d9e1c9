//! Boards in articles, the reference pages, and the API behind them.

use serde_json::{Value, json};

use super::{assert_has, between, serve};
use crate::support::{Chancery, Server, article};

fn sans(reply: &Value) -> Vec<&str> {
    reply["moves"].as_array().unwrap().iter().map(|legal| legal["san"].as_str().unwrap()).collect()
}

#[test]
fn the_api_lists_legal_moves_with_their_squares_and_positions() {
    let site = serve(&[article("any", "", "Words.")]);
    assert_eq!(sans(&site.json("/api/v1/moves?variant=capablanca")).len(), 28);

    let reply = site.json("/api/v1/moves?variant=almost&fen=k7/8/1K6/8/8/8/8/7C+w+-+-+0+1");
    let mate = reply["moves"].as_array().unwrap().iter().find(|legal| legal["san"] == "Ch8#").unwrap();
    assert_eq!((&mate["from"], &mate["to"]), (&json!("h1"), &json!("h8")));
    assert_eq!(mate["fen"], "k6C/8/1K6/8/8/8/8/8 b - - 1 1");

    let drops = site.json("/api/v1/moves?variant=crazyhouse&fen=k7/8/8/8/8/8/8/7K%5BN%5D+w");
    assert!(sans(&drops).contains(&"N@c7+"));
}

#[test]
fn the_api_gives_mobility_on_empty_and_crowded_boards() {
    let site = serve(&[article("any", "", "Words.")]);
    assert_eq!(site.json("/api/v1/mobility?betza=N"), json!({"empty_board": 5.25, "crowded": 5.25}));
    let rook = site.json("/api/v1/mobility?betza=R&files=10&ranks=8&empty=0");
    assert!((rook["empty_board"].as_f64().unwrap() - 16.0).abs() < 1e-9);
    assert!((rook["crowded"].as_f64().unwrap() - 3.55).abs() < 1e-9);
}

#[test]
fn a_bad_request_is_refused_with_its_fault() {
    let site = serve(&[article("any", "", "Words.")]);
    for (path, status, fault) in [
        ("/api/v1/moves?variant=nonesuch", 400, "nonesuch"),
        ("/api/v1/moves?variant=chess&fen=8/8/zz", 400, "FEN"),
        ("/api/v1/mobility", 400, "betza"),
        ("/api/v1/mobility?betza=N&files=17", 400, "17x8"),
        ("/api/v1/mobility?betza=N&empty=NaN", 400, "0 to 1"),
        ("/api/v1/position?men=K:z9", 400, "K:z9"),
        ("/api/v1/reach?piece=rook&at=p16", 400, "p16"),
        ("/api/v1/figures/any%40test/0", 404, "no figure"),
        ("/board?variant=nonesuch", 400, "nonesuch"),
        ("/pieces/R%29", 404, "Betza"),
        ("/variants/nonesuch", 404, "nonesuch"),
    ] {
        let page = site.get(path);
        assert_eq!(page.status, status, "{path}");
        assert_has(&page.body, &[fault]);
    }
}

#[test]
fn art_follows_what_a_piece_is_and_not_its_letter() {
    let site = serve(&[article("any", "", "Words.")]);
    for (variant, letter, art) in [
        ("capablanca", "A", "#archbishop"),
        ("amazon", "A", "#amazon"),
        ("seirawan", "E", "#chancellor"),
        ("courier", "E", "#alfil"),
        ("shatranj", "Q", "#ferz"),
        ("shogi", "+R", "龍"),
        ("xiangqi", "c", "砲"),
        ("janggi", "K", "楚"),
        ("none&fen=8/8/8/3Y4/8/8/8/8", "Y", ">Y<"),
    ] {
        let position = site.json(&format!("/api/v1/position?variant={variant}"));
        assert_has(position["kit"]["glyphs"][letter]["svg"][0].as_str().unwrap(), &[art]);
    }
}

#[test]
fn a_figure_has_a_text_alternative_and_links_to_the_free_board() {
    let site = serve(&[article("fen", "", "Try 4k3/8/8/8/8/8/3PP3/4K3 b - - 0 1 here.")]);
    let page = site.ok("/a/fen%40test");
    assert_has(&page, &["Black to move. White: king e1, pawn d2 e2. Black: king e8.", " 2  . . . P P . . ."]);
    assert_has(&site.ok(&super::link(&page, "class=\"find\"").unwrap()), &["About fen"]);
}

#[test]
fn a_score_gives_every_position_of_every_line() {
    let game = "[Event \"<b>\"]\n\n1. f3 e5 2. g4 {Fatal.} (2. e4 Bc5) Qh4# 0-1";
    let score = serve(&[article("game", "", game)]).json("/api/v1/figures/game%40test/0");
    let (main, side) = (&score["lines"][0]["plies"], &score["lines"][1]);
    assert_eq!(main[2]["comment"], "Fatal.");
    assert_eq!(main[3]["scene"]["status"], "Checkmate: Black wins.");
    assert_eq!(main[3]["scene"]["check"], "e1");
    assert_eq!(side["branch"], json!({"line": 0, "ply": 2}));
    assert_eq!(side["plies"][1]["scene"]["men"]["c5"], "b");
}

#[test]
fn every_piece_and_variant_has_a_page() {
    let site = serve(&[article("any", "", "Words.")]);
    for (index, least) in [("/pieces", 60), ("/variants", 100)] {
        let page = site.ok(index);
        let paths: Vec<_> = page
            .split("<a href=")
            .skip(1)
            .map(|rest| between(rest, "\"", "\""))
            .filter(|path| path.starts_with(&format!("{index}/")))
            .collect();
        assert!(paths.len() >= least, "{index} lists {}", paths.len());
        for path in paths {
            assert_has(&site.ok(path), &["<h1>"]);
        }
    }
    assert_has(&site.ok("/pieces/fsRbhN?files=10&ranks=10"), &["<h1>fsRbhN</h1>", "Empty 10x10"]);
}

#[test]
fn the_sample_archive_shows_what_its_articles_promise() {
    const WARLOCKS: &str = "chess;W=CF;start=rnwqkwnr/pppppppp/8/8/8/8/PPPPPPPP/RNWQKWNR w KQkq - 0 1";
    let chancery = Chancery::new();
    let demo = Server::start(&mut chancery.command(&["demo"]));
    for (name, expected) in [
        ("welcome", "game almost"),
        ("links", ""),
        ("attachment", "game chess"),
        ("diagram", "position chess"),
        ("list", "position chess"),
        ("descriptive", "game chess"),
        ("annotated", "game chess"),
        ("pgn", "game chess, game chess"),
        ("tables", "table, table"),
        ("capablanca", "game capablanca"),
        ("betza", "piece, piece, piece"),
        ("crazyhouse", "game crazyhouse, game seirawan"),
        ("shogi", "game shogi"),
        ("tsume", "position shogi, game shogi"),
        ("xiangqi", "game xiangqi"),
        ("tenjiku", "position tenjiku"),
        ("demon", "game tenjiku"),
        ("lion", "position chu, game chu"),
        ("progressive", "game progressive"),
        ("marseillais", "game marseillais"),
        ("bughouse", "game bughouse, game bughouse"),
        ("shuffle", "game chess960"),
        ("hexagonal", ""),
        ("glinski", "game glinski"),
        ("warlock", &format!("position {WARLOCKS}, game {WARLOCKS}")),
        ("circe", "position circe, game circe"),
        ("solution", "game chess"),
        ("helpmate", "position chess, game chess"),
        ("proof", "position chess, game chess"),
    ] {
        let shown = demo.json(&format!("/api/v1/articles/{name}%40chancery.invalid"));
        let found = shown["figures"].as_array().unwrap().iter().map(|figure| {
            assert!(figure["stopped_at"].is_null(), "{name} stops at {}", figure["stopped_at"]);
            ["kind", "variant"]
                .iter()
                .filter_map(|field| figure[field].as_str())
                .collect::<Vec<_>>()
                .join(" ")
        });
        assert_eq!(found.collect::<Vec<_>>().join(", "), expected, "{name}");
    }
}
