use std::time::Duration;

use super::*;
use crate::archive::Error;
use crate::archive::search::Sort;

fn dated(name: &str, year: u16, headers: &str, body: &str) -> String {
    post(name, &format!("Date: 3 Mar {year} 10:00 GMT\n{headers}"), body)
}

fn library() -> Sample {
    Sample::with(&[
        dated("wide", 1989, "From: Ann Roberts <ann@old.example>", "The marshall needs a 10 x 8 board."),
        dated(
            "fairy",
            1994,
            "Newsgroups: rec.puzzles",
            "Problemists call it the empress. Fischer’s rules bring misunderstandings.",
        ),
        dated(
            "gnu",
            1997,
            "Newsgroups: gnu.chess,test.chess\nSubject: The chancellor",
            "It moves as rook or\nknight; see pchancellor[64].",
        ),
        dated(
            "reply",
            1997,
            "References: <gnu@test>",
            "AB> It moves as rook or\nAB> knight\n\nAgreed. O-O-O stays legal.",
        ),
        dated(
            "short",
            1999,
            "",
            "White plays 0-0 and Qe4+; see http://example.org/~a/almost.html or <lost@old.example>.",
        ),
        dated("reti", 2004, "Subject: Réti", "Große Studien. 天竺将棋の火鬼は強\nい。Ладья."),
        post("undated", "Date: never", "Frank Marshall was castling by hand."),
    ])
}

#[test]
fn words_are_found_as_a_chess_player_means_them() {
    library().assert_finds(&[
        ("chancellors", "gnu"),
        ("castled", "undated"),
        ("misunderstand", "fairy"),
        ("Fischer's rule", "fairy"),
        ("O-O", "short"),
        ("0-0-0", "reply"),
        ("qe4", "short"),
        ("10x8", "wide"),
        ("10 × 8", "wide"),
        ("pchancellor[64]", "gnu"),
        ("pchancellor[80]", ""),
        ("RETI grosse ЛАДЬЯ", "reti"),
        ("将棋", "reti"),
        ("鬼", "reti"),
        ("強い", "reti"),
        ("棋将", ""),
        ("http://example.org/~a/almost.html", "short"),
    ]);
}

#[test]
fn terms_combine() {
    library().assert_finds(&[
        ("“rook or knight”", "gnu reply"),
        ("\"rook or knight\" -agreed", "gnu"),
        ("\"knight agreed\"", ""),
        ("empress OR marshall board", "wide"),
        ("-marshall -rook -qe4", "fairy reti"),
        ("empress OR -group:test.*", "fairy"),
        ("", ""),
        ("?!", ""),
    ]);
}

#[test]
fn fields_narrow_a_search() {
    library().assert_finds(&[
        ("from:\"ann roberts\"", "wide"),
        ("from:robert", ""),
        ("from:ann@old.example", "wide"),
        ("roberts", "wide"),
        ("subject:chancellor", "gnu"),
        ("group:gnu.*", "gnu"),
        ("group:*puzzles", "fairy"),
        ("group:gnu", ""),
        ("after:1997 before:1999-03-03", "gnu reply"),
        ("after:1999-03-03", "reti short"),
        ("before:1994-03", "wide"),
        ("piece:RN", "fairy gnu wide"),
        ("piece:chancellor name:marshall", "wide"),
        ("<gnu@test>", "gnu"),
        ("gnu@test", "gnu"),
        ("<lost@old.example>", "short"),
        ("ann@old.example", "wide"),
    ]);
}

#[test]
fn the_subject_outranks_the_body_and_the_body_quotes_and_signatures() {
    let padding = "Many other words stand here. ".repeat(200);
    let mut posts = vec![
        post("quote", "", "> zugzwang zugzwang zugzwang\n\nYes."),
        post("signature", "", "Yes.\n-- \nzugzwang"),
        post("long", "", &format!("{padding} zugzwang")),
        post("subject", "Subject: A long subject that ends with zugzwang", "Yes."),
    ];
    posts.extend((0..9).map(|n| post(&format!("own{n}"), "", "Zugzwang, zugzwang, zugzwang.")));
    let ranking = Sample::with(&posts).ranking("zugzwang");
    assert!(ranking.starts_with("subject own") && ranking.ends_with("long quote signature"), "{ranking}");
}

#[test]
fn hits_are_sorted_and_paged() {
    let sample = library();
    let page = |sort, offset, limit| {
        let results =
            search(&sample.archive, "group:*", &Options { sort, offset, limit, ..Options::default() })
                .unwrap();
        assert_eq!(results.total, 7);
        names(&results).join(" ")
    };
    assert_eq!(page(Sort::Oldest, 0, 2), "wide fairy");
    assert_eq!(page(Sort::Oldest, 5, 9), "reti undated");
    assert_eq!(page(Sort::Newest, 0, 2), "reti short");
    assert_eq!(page(Sort::Newest, 5, usize::MAX), "wide undated");
    assert_eq!(page(Sort::Relevance, 0, 0), "");
    assert_eq!(page(Sort::Relevance, usize::MAX, usize::MAX), "");
}

#[test]
fn hits_are_counted_by_year_and_group() {
    let results = library().search("marshall OR rook");
    let years: Vec<_> =
        results.years.iter().filter(|year| year.is_covered).map(|year| (year.year, year.articles)).collect();
    assert_eq!(years, [(1989, 1), (1994, 0), (1997, 2), (1999, 0), (2004, 0)]);
    assert_eq!((results.years.len(), results.undated, results.total), (16, 1, 4));
    let groups: Vec<_> = results.groups.iter().map(|(name, hits)| (name.as_str(), *hits)).collect();
    assert_eq!(groups, [("test.chess", 4), ("gnu.chess", 1)]);
    assert_eq!(results.earliest.unwrap().summary.message_id.bare(), "wide@test");
}

#[test]
fn a_repost_counts_once_in_the_year_of_its_first_hit() {
    let notice = "The zebra club meets on the first Monday of each month, and visitors are always welcome.";
    let results = Sample::with(&[
        dated("faq0", 1990, "Subject: Variants FAQ (March 1990)", "Nothing yet."),
        dated("faq1", 1991, "Subject: Variants FAQ (March 1991)", "The zebra leaps."),
        dated("faq2", 1992, "Subject: Variants FAQ (March 1992)", "The zebra leaps far."),
        dated("answer", 1992, "Subject: Re: Variants FAQ (March 1992)", "Which zebra?"),
        dated("club1", 1993, "Subject: Club", notice),
        dated("club2", 1993, "Subject: Club again", notice),
    ])
    .search("zebra");
    let years: Vec<_> = results.years.iter().map(|year| (year.articles, year.originals)).collect();
    assert_eq!(years, [(0, 0), (1, 1), (2, 1), (2, 1)]);
}

#[test]
fn a_snippet_shows_the_authors_own_matching_words() {
    let filler = "Nothing of note is said on this line at all.\n".repeat(40);
    let sample = Sample::with(&[
        post(
            "own",
            "",
            &format!("> castling quoted\n\n{filler}\nHe castled, then RÉTI\u{1b}[2J won by 0-0.\n"),
        ),
        post("quoted", "", "Agreed.\n\n> a smothered\n> mate follows\n"),
        post("line", "", &format!("{} needle {}", "hay ".repeat(500), "straw ".repeat(500))),
        post("name", "", &format!("Frank Marshall won.\n\n{filler}\nA marshall moves as rook or knight.")),
        post("subject", "Subject: Zugzwang", "Ann wrote:\n> Why?\n\nBecause."),
    ]);
    let snippet = |query| starred(&sample.search(query).hits[0].snippet);
    assert_eq!(snippet("castling reti O-O"), "He *castled*, then *RÉTI* [2J won by *0-0*.");
    assert_eq!(snippet("\"smothered mate\""), "a *smothered mate* follows");
    assert_eq!(snippet("piece:chancellor"), "A *marshall* moves as rook or knight.");
    assert_eq!(snippet("zugzwang"), "Because.");
    let long = snippet("needle");
    assert!(
        long.starts_with("…hay")
            && long.contains(" *needle* ")
            && long.ends_with("straw…")
            && long.len() < 250,
        "{long}"
    );
}

#[test]
fn a_search_without_hits_suggests_a_word_from_the_articles() {
    let sample = library();
    for (typed, suggested) in [
        ("chancelor", Some("chancellor")),
        ("casteling hand", Some("castling hand")),
        ("castlign", Some("castling")),
        ("\"rook or kinght\" -qe4", Some("\"rook or knight\" -qe4")),
        ("chancelor empress", Some("chancellor empress")),
        ("xylophone", None),
        ("chancellor", None),
    ] {
        assert_eq!(sample.search(typed).respelled.as_deref(), suggested, "{typed}");
    }
}

#[test]
fn a_search_is_given_up_when_patience_runs_out() {
    let hasty = Options { patience: Duration::ZERO, ..Options::default() };
    assert!(matches!(search(&library().archive, "rook", &hasty), Err(Error::SlowQuery)));
}

#[test]
fn no_query_text_panics() {
    let parts: Vec<&str> = "\" “ ” « ( ) - -- OR AND : / * ? [ ] ; , . ' ’s @ < > \\ \0 \n \u{a0} \u{3000} \u{301} é ß 将 ｶﾞ ♕ İ ǅ \
        from: subject: group: after: before: has: piece: variant: name: game: table: fen: near: material: \
        stipulation: 1997 9999-12-31 0000 -9999 99999999999999999999 rook marshall chancelor fire demon RN t[FR] \
        O-O 0-0- 10 x 8 w b KQkq e3 #2 h# KvK [D] [fen] [FEN bm; 8/8/8/8 6k1/5ppp/8/8/2b5/8/5PPP/3R2K1 k/1/1/K \
        16/16/16/k14K l,n/+r,1/2/2 <gnu@test> news: http://"
        .split(' ')
        .collect();
    let sample = library();
    let mut random = fastrand::Rng::with_seed(6);
    for round in 0..1500 {
        let mut text = String::new();
        for _ in 0..random.usize(..9) {
            match random.u8(..12) {
                0 => text.push(random.char(..)),
                _ => text.push_str(parts[random.usize(..parts.len())]),
            }
            text.push_str(if random.bool() { " " } else { "" });
        }
        let query = Query::parse(&text, sample.archive.rulebook()).unwrap();
        let _ = (
            query.at_any_date(),
            query.in_any_group(),
            query.one_move_on(),
            query.widenings(sample.archive.rulebook()),
        );
        if round % 3 == 0 {
            let results = sample.search(&text);
            assert_eq!(results.hits.len() as u64, results.total, "{text:?}");
        }
    }
    for repeated in ["(", "\"a ", "-a ", "a OR ", "8/", "é"] {
        sample.search(&repeated.repeat(Query::LONGEST / repeated.chars().count()));
    }
}

#[test]
fn a_phrase_is_found_just_where_its_words_follow_one_another() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut run = |length| {
        (0..length).map(|_| ["xa", "xb", "xc", "xd"][random.usize(..4)]).collect::<Vec<_>>().join(" ")
    };
    // The index keeps a word's articles in blocks of 128. One word fills its blocks, and one passes over some.
    let ending = |number| if number % 300 == 299 { "every rare" } else { "every" };
    let texts: Vec<_> = (0..640).map(|n| (format!("{} {}", run(n % 7), ending(n)), run(n % 5))).collect();
    let posts = texts
        .iter()
        .enumerate()
        .map(|(n, (own, quoted))| post(&n.to_string(), "", &format!("> {quoted}\n\n{own}")));
    let sample = Sample::with(&posts.collect::<Vec<_>>());
    let phrases = [2, 3, 4].repeat(8).into_iter().map(&mut run);
    for phrase in phrases.chain(["xa every", "every rare"].map(String::from)).collect::<Vec<_>>() {
        let word = run(1);
        let hits = texts.iter().filter(|(own, quoted)| own.contains(&phrase) || quoted.contains(&phrase));
        assert_eq!(sample.search(&format!("\"{phrase}\"")).total, hits.clone().count() as u64, "{phrase}");
        let without = hits.filter(|(own, quoted)| !own.contains(&word) && !quoted.contains(&word)).count();
        let query = sample.archive.query(&format!("\"{phrase}\" -{word} group:*")).unwrap();
        assert_eq!(
            sample.archive.read().unwrap().matching(&query).unwrap().len(),
            without,
            "{phrase} -{word}"
        );
    }
}
