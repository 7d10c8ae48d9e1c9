//! The name of an article.

use std::fmt::{self, Write};

use serde::Serialize;
use sha2::{Digest, Sha256};

/// Always `<`, printable ASCII without angle brackets, `>`, in at most 250 bytes (RFC 3977, 3.6).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct MessageId(String);

const LONGEST: usize = 250;
const DERIVED_HOST: &str = "chancery.invalid";
const TOPIC_HOST: &str = "topic.invalid";

impl MessageId {
    /// Reads an ID with or without its brackets. White space from folding and Deja's `#1/1` are
    /// dropped, and other bytes that NNTP cannot carry are percent-encoded.
    pub fn parse(text: &str) -> Option<Self> {
        let text = without_deja_suffix(text.trim());
        let text = text.strip_prefix('<').unwrap_or(text);
        Self::from_bare(text.strip_suffix('>').unwrap_or(text).as_bytes())
    }

    /// An ID for an article that has none of its own, the same whatever its line ends.
    pub fn derived(bytes: &[u8]) -> Self {
        let mut digest = Sha256::new();
        bytes.trim_ascii_end().split(|&byte| byte == b'\r').for_each(|run| digest.update(run));
        Self::of_digest(digest, DERIVED_HOST)
    }

    /// For a post that a site knows by this key.
    pub fn of_post(site: &str, key: &str) -> Self {
        Self::derived(format!("{site}\n{key}").as_bytes())
    }

    /// What all posts of a topic cite, in a forum that does not say who answers whom.
    pub fn of_topic(site: &str, key: &str) -> Self {
        Self::of_digest(Sha256::new_with_prefix(format!("{site}\n{key}")), TOPIC_HOST)
    }

    /// Whether it stands for a topic, and so for no article that could be missing.
    pub fn is_topic(&self) -> bool {
        self.has_host(TOPIC_HOST)
    }

    pub fn is_derived(&self) -> bool {
        self.has_host(DERIVED_HOST)
    }

    fn has_host(&self, wanted: &str) -> bool {
        self.bare().rsplit_once('@').is_some_and(|(_, host)| host == wanted)
    }

    fn of_digest(digest: Sha256, host: &str) -> Self {
        let mut id = String::from("<");
        for byte in &digest.finalize()[..12] {
            let _ = write!(id, "{byte:02x}");
        }
        id.extend(["@", host, ">"]);
        Self(id)
    }

    /// Each that stands in brackets.
    pub fn all_in(text: &[u8]) -> Vec<Self> {
        let opened = text.split(|&byte| byte == b'<').skip(1);
        opened.filter_map(|id| Self::from_bare(&id[..memchr::memchr(b'>', id)?])).collect()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Without the angle brackets.
    pub fn bare(&self) -> &str {
        &self.0[1..self.0.len() - 1]
    }

    /// A Message-ID header: the first ID in brackets, else the first word.
    pub(super) fn from_header(value: &[u8]) -> Option<Self> {
        let bare = match memchr::memchr(b'<', value) {
            Some(open) => {
                value[open..].split(|&byte| byte == b'>').next()?.rsplit(|&byte| byte == b'<').next()?
            }
            None => value.split(|&byte| byte.is_ascii_whitespace() || byte == b'>').next()?,
        };
        Self::from_bare(bare)
    }

    /// B News 2.10 turned the older `site.207` into `<207@site.UUCP>`, and replies cite that form.
    pub(super) fn from_article_id(value: &[u8]) -> Option<Self> {
        let (site, number) = std::str::from_utf8(value).ok()?.rsplit_once('.')?;
        let valid = !site.is_empty() && !site.contains(['@', ' ']) && number.parse::<u32>().is_ok();
        Self::parse(&format!("{number}@{site}.UUCP")).filter(|_| valid)
    }

    pub(super) fn from_bare(bare: &[u8]) -> Option<Self> {
        let mut id = String::with_capacity(bare.len().min(LONGEST) + 2);
        id.push('<');
        match std::str::from_utf8(bare) {
            Ok(text) if bare.iter().fold(true, |all, &byte| all & is_id_byte(byte)) => id.push_str(text),
            _ => {
                for &byte in bare.iter().filter(|byte| !byte.is_ascii_whitespace()) {
                    if is_id_byte(byte) {
                        id.push(char::from(byte));
                    } else {
                        let _ = write!(id, "%{byte:02X}");
                    }
                }
            }
        }
        id.truncate(without_deja_suffix(&id).len());
        id.push('>');
        match id.len() {
            2 => None,
            // Replies spell it the same way, so they still find it.
            length if length > LONGEST => Some(Self::derived(id.as_bytes())),
            _ => Some(Self(id)),
        }
    }
}

impl fmt::Display for MessageId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn is_id_byte(byte: u8) -> bool {
    byte.is_ascii_graphic() & (byte != b'<') & (byte != b'>')
}

/// Deja News cut long articles into parts and numbered their IDs, even where there was one part.
fn without_deja_suffix(id: &str) -> &str {
    std::iter::successors(Some(id), |id| id.strip_suffix("#1/1")).last().unwrap_or(id)
}
