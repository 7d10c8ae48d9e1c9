//! Crashes at seeded moments, and the largest things that a poster can make, in 1 GiB of memory.

use std::process::Command;
use std::time::{Duration, Instant};

use super::{database, kill_after, many_articles, news, total};
use crate::support::{Chancery, Server, article, mbox};

/// Each published article's ID, number and place in its thread.
fn published(chancery: &Chancery) -> Vec<String> {
    let database = database(chancery);
    let mut query = database
        .prepare(
            "SELECT concat_ws(' ', a.message_id, number, parent.message_id, depth,
                              rank() OVER (PARTITION BY thread ORDER BY sort_key))
             FROM nodes JOIN placements USING (article) JOIN articles a ON a.id = article
             LEFT JOIN articles parent ON parent.id = nodes.parent ORDER BY number",
        )
        .unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn ids_and_numbers(published: &[String]) -> Vec<Vec<&str>> {
    published.iter().map(|row| row.split(' ').take(2).collect()).collect()
}

#[test]
#[ignore = "slow: CI runs it"]
fn a_kill_at_any_moment_loses_nothing_and_changes_no_number() {
    const ARTICLES: u32 = 24_000;
    let unbroken = Chancery::new();
    unbroken.write("many.mbox", mbox(&many_articles(ARTICLES)));
    let input = unbroken.path("many.mbox");
    let import = ["import", input.to_str().unwrap()];
    let start = Instant::now();
    unbroken.ok(&import);
    let (duration, expected) = (start.elapsed(), published(&unbroken));

    let mut rng = fastrand::Rng::with_seed(9);
    for strike in 0..40 {
        let chancery = Chancery::new();
        // The first few strike while the archive is being made and migrated.
        let span = if strike < 8 { Duration::from_millis(40) } else { duration };
        kill_after(&chancery, &import, span.mul_f64(rng.f64()));
        if chancery.path("archive/archive.sqlite").exists() {
            chancery.ok(&["check"]);
            assert!(ids_and_numbers(&expected).starts_with(&ids_and_numbers(&published(&chancery))));
        }
        chancery.ok(&import);
        assert!(published(&chancery) == expected, "after strike {strike}");
        assert_eq!(total(&chancery, "common"), u64::from(ARTICLES));
    }
    for strike in 0..20 {
        kill_after(&unbroken, &["reindex"], duration.mul_f64(rng.f64()));
        unbroken.ok(&["check"]);
        assert!(published(&unbroken) == expected, "after strike {strike}");
    }
    unbroken.ok(&["reindex"]);
    assert!(published(&unbroken) == expected);
    assert_eq!(total(&unbroken, "common"), u64::from(ARTICLES));
}

fn capped(chancery: &Chancery, command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 1048576; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_chancery"), command]);
    shell.current_dir(chancery.path("")).env_remove("CHANCERY_ARCHIVE");
    // As on a large machine, where whatever is reserved for each thread adds up.
    shell.env("RAYON_NUM_THREADS", "16").env("TOKIO_WORKER_THREADS", "16");
    shell
}

/// Imports and serves with the memory capped.
fn serve_capped(articles: &[String]) -> (Chancery, Server) {
    let chancery = Chancery::new();
    chancery.write("input.mbox", mbox(articles));
    for command in [capped(&chancery, "import").arg("input.mbox"), &mut capped(&chancery, "check")] {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    let server = Server::start(&mut capped(&chancery, "serve"));
    (chancery, server)
}

#[test]
#[ignore = "slow: CI runs it"]
fn a_thread_can_be_a_hundred_thousand_deep() {
    let reply =
        |number| article(&format!("n{number}"), &format!("References: <n{}@test>", number - 1), "Deeper.");
    let (chancery, server) = serve_capped(&(1..=100_000).rev().map(reply).collect::<Vec<_>>());
    assert_eq!(chancery.json(&["show", "n100000@test"])["thread"], "<n1@test>");
    for path in
        ["/t/n1@test", "/t/n100000@test", "/a/n50000@test", "/api/v1/threads/n1@test", "/g/test.chess"]
    {
        assert_eq!(server.get(path).status, 200, "{path}");
    }
}

#[test]
#[ignore = "slow: CI runs it"]
fn a_hundred_thousand_replies_can_share_a_subject_and_a_date() {
    let reply =
        |number| article(&format!("n{number}"), "Subject: Re: Flood", "> Nobody wrote this line.\nMe too.");
    let (chancery, _) = serve_capped(&(0..100_000).map(reply).collect::<Vec<_>>());
    assert_eq!(chancery.json(&["show", "n99999@test"])["thread"], "<n0@test>");
}

#[test]
#[ignore = "slow: CI runs it"]
fn the_largest_article_can_be_nothing_but_chess() {
    let diagram = format!(". . . . k . . .\n{}. . . . K . . R\n\n", ". . . . . . . .\n".repeat(6));
    let shuffle = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nc3 Nc6 4. Nb1 Nb8\n\n";
    let endless: String =
        (0..450_000).map(|n| format!("{}. Nf3 Nf6 {}. Ng1 Ng8\n", 2 * n + 1, 2 * n + 2)).collect();
    let fill = |unit: &str| unit.repeat(((16 << 20) - 1000) / unit.len());
    let bodies = [fill(&diagram), fill("4k3/8/8/8/8/8/8/4K2R w - -\n"), fill(shuffle), endless];
    let articles: Vec<_> = (0..).zip(&bodies).map(|(n, body)| article(&format!("n{n}"), "", body)).collect();
    let (chancery, server) = serve_capped(&articles);
    assert_eq!(total(&chancery, "has:position OR has:game"), 4);
    for n in 0..4 {
        for path in [format!("/a/n{n}@test"), format!("/t/n{n}@test"), format!("/api/v1/articles/n{n}@test")]
        {
            assert_eq!(server.get(&path).status, 200, "{path}");
        }
        assert!(news(&server, &format!("ARTICLE <n{n}@test>")).len() > 10 << 20);
    }
    assert_eq!(server.get("/search?q=nf3").status, 200);
}
