//! Atom feeds (RFC 4287).

use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Response;
use jiff::Timestamp;

use super::lookup::find_group;
use super::{Origin, Result, Site, show, url};
use crate::archive::{ArticleId, ArticleNumber, Summary};
use crate::article::Body;

const ENTRIES: usize = 30;
const EXCERPT_BYTES: usize = 4000;

#[derive(Template)]
#[template(path = "feed.xml")]
struct Feed<'a> {
    site: &'a Site,
    origin: &'a str,
    title: &'a str,
    page_url: &'a str,
    feed_url: &'a str,
    updated: Timestamp,
    entries: Vec<Entry>,
}

struct Entry {
    article: Summary,
    /// Atom insists on a time, so an undated article has that of its arrival.
    updated: Timestamp,
    excerpt: String,
}

pub async fn group(
    State(site): State<Arc<Site>>,
    origin: Origin,
    Path(name): Path<String>,
) -> Result<Response> {
    site.blocking(move |site| {
        let reader = site.archive.read()?;
        let group = find_group(&reader, &name)?;
        let (mut ids, mut below) = (Vec::new(), ArticleNumber(u32::MAX));
        while ids.len() < ENTRIES
            && let Some((number, id)) = reader.before(group.id, below)?
        {
            ids.push(id);
            below = number;
        }
        drop(reader);
        let page = site.group_url(group.name.as_str()).to_string();
        atom(site, &origin, group.name.as_str(), &page, &format!("{page}/feed.atom"), &ids)
    })
    .await
}

/// The URLs include the base path. This unpacks each article, so it belongs in a long job.
pub fn atom(
    site: &Site,
    origin: &Origin,
    title: &str,
    page_url: &str,
    feed_url: &str,
    ids: &[ArticleId],
) -> Result<Response> {
    let reader = site.archive.read()?;
    let mut entries = Vec::new();
    for &id in ids {
        if !reader.is_visible(id)? {
            continue;
        }
        let (article, raw) = (reader.summary(id)?, reader.raw(id)?);
        let updated = Timestamp::from_second(article.date.map_or(raw.arrived, |date| date.timestamp()))?;
        entries.push(Entry { article, updated, excerpt: excerpt(&Body::of(&raw).text) });
    }
    let updated = entries.iter().map(|entry| entry.updated).max().unwrap_or_else(Timestamp::now);
    let mut xml = Feed { site, origin: &origin.0, title, page_url, feed_url, updated, entries }.render()?;
    // XML 1.0 has no way at all to write these.
    xml.retain(|c| matches!(c, '\t' | '\n') || !(c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')));
    site.markup("application/atom+xml; charset=utf-8", xml)
}

fn excerpt(text: &str) -> String {
    if text.len() <= EXCERPT_BYTES {
        return text.to_owned();
    }
    let start = &text[..text.floor_char_boundary(EXCERPT_BYTES)];
    format!("{} …", start.rsplit_once(char::is_whitespace).map_or(start, |(words, _)| words))
}
