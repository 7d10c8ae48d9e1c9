//! What the body says: one text, and the files that came with it.

use std::borrow::Cow;
use std::ops::Range;

use super::bytes::lines;
use super::charset::{self, Charset, with_newlines};
use super::head::Outline;
use super::html::{self, Blockquotes, Page};
use super::mime::{Entity, flowed, inline};
use super::{DEEPEST_MIME, Fields, Raw, Repair, Repairs, words};

/// Opens the line above a text attachment.
pub(super) const CAPTION: &str = "[attachment: ";
/// Any more are left in the stored bytes.
const MOST_ATTACHMENTS: usize = 1000;
/// MIME forbids encoding an enclosed message, and mailers that do so do it near the top.
const DEEPEST_ENCODED: usize = 4;
const LONGEST_NAME: usize = 100;
/// Mailers label these `application/octet-stream`.
const TEXT_EXTENSIONS: [&str; 16] = [
    "pgn", "bpgn", "epd", "fen", "psn", "kif", "zrf", "txt", "ini", "log", "c", "h", "cpp", "pas", "java",
    "py",
];

#[derive(Clone, Debug, Default)]
pub struct Body {
    /// Decoded, with `\n` line ends. Text attachments follow the body's own text.
    pub text: String,
    pub attachments: Vec<Attachment>,
    pub repairs: Repairs,
}

#[derive(Clone, Debug)]
pub struct Attachment {
    /// Never empty, and free of folders, quotes and control characters.
    pub name: String,
    /// As the poster declared it, in lower case. Not to be trusted when serving.
    pub media_type: String,
    pub bytes: Vec<u8>,
    /// Where a text attachment stands in [`Body::text`].
    pub text: Option<Range<usize>>,
}

impl Body {
    /// For those who need nothing that the headers say.
    pub fn of(raw: &Raw) -> Self {
        Self::under(Outline::of(raw), raw)
    }

    pub(super) fn under(outline: Outline, raw: &Raw) -> Self {
        let mut walk = Walk {
            named: raw.charset.filter(|_| raw.format.is_as_posted()),
            presumed: outline.charset,
            ..Walk::default()
        };
        walk.entity(&outline.entity(&raw.message()), 0);
        walk.finish()
    }
}

/// Equal for copies whose bodies differ only in line ends or trailing blank lines. Stable across releases.
pub fn body_digest(raw: &Raw) -> u64 {
    let message = raw.message();
    let body = Fields::of(&message).body().trim_ascii_end();
    if memchr::memchr(b'\r', body).is_none() {
        return xxhash_rust::xxh3::xxh3_64(body);
    }
    xxhash_rust::xxh3::xxh3_64(&lines(body).collect::<Vec<_>>().join(&b'\n'))
}

/// Walks the MIME tree.
#[derive(Default)]
struct Walk {
    body: Body,
    /// The operator's charset, which overrules that of each part.
    named: Option<Charset>,
    /// The charset of the headers, for parts that declare none.
    presumed: Option<Charset>,
    /// The text of each text attachment, by its index.
    attached_texts: Vec<(usize, String)>,
    /// Inside an alternative to text that has been read already.
    files_only: bool,
}

impl Walk {
    fn entity(&mut self, entity: &Entity, depth: usize) {
        if depth < DEEPEST_MIME && entity.is_multipart() {
            self.multipart(entity, depth);
        } else if depth < DEEPEST_MIME && entity.is_message() {
            // Decoding makes a copy, which each level of nesting would hold.
            let message = if depth < DEEPEST_ENCODED { entity.decoded().0 } else { entity.body.into() };
            self.enclosed(&message, depth);
        } else {
            self.leaf(entity);
        }
    }

    fn multipart(&mut self, entity: &Entity, depth: usize) {
        let Some(mut parts) = entity.parts() else {
            self.body.repairs.insert_if(true, Repair::Mime);
            return self.leaf(entity);
        };
        let (start, files_only) = (self.body.text.len(), self.files_only);
        let is_alternative = entity.media_type == "multipart/alternative";
        // HTML waits, in case plain text follows it.
        let mut html = None;
        for part in parts.by_ref().map(Entity::parse) {
            if is_alternative && part.media_type == "text/html" {
                html.get_or_insert(part);
            } else if entity.media_type == "multipart/digest" && part.media_type.is_empty() {
                self.enclosed(part.body, depth + 1);
            } else {
                self.entity(&part, depth + 1);
                self.files_only |= is_alternative && self.body.text.len() > start;
            }
        }
        if let Some(html) = html {
            self.leaf(&html);
        }
        self.files_only = files_only;
        self.body.repairs.insert_if(!parts.closed, Repair::Mime);
    }

    fn enclosed(&mut self, message: &[u8], depth: usize) {
        let shown =
            Fields::of(message).filter(|field| ["From", "Date", "Subject"].iter().any(|name| field.is(name)));
        let line = |name, value| format!("{name}: {}\n", words::tidy(&words::decode(value, None)));
        self.append(shown.map(|field| line(field.name, field.value)).collect());
        self.entity(&Entity::parse(message), depth + 1);
    }

    fn leaf(&mut self, entity: &Entity) {
        let (bytes, damaged) = entity.decoded();
        self.body.repairs.insert_if(damaged, Repair::Mime);
        let name = entity.file_name();
        let is_text = match entity.media_type.split_once('/') {
            Some(("text", kind)) => !kind.contains("vcard"),
            Some(("message" | "multipart", _)) | None => true,
            Some(_) => entity.media_type == "application/pgp",
        };
        if !is_text || name.is_some() || entity.is_attached() {
            self.attach(&name.unwrap_or_default(), &entity.media_type, bytes.into_owned(), entity.charset());
        } else if entity.media_type == "text/html" {
            let text = self.text(&bytes, entity.charset().or_else(|| html::declared_charset(&bytes)));
            self.append(Page::parse(&text).text(Blockquotes::Quote));
        } else {
            self.plain(entity, &bytes);
        }
    }

    fn plain(&mut self, entity: &Entity, bytes: &[u8]) {
        let (bytes, files) = inline::extract(bytes);
        let text = self.text(&bytes, entity.charset());
        self.append(
            if entity.has_parameter("format", "flowed") {
                flowed::unflow(&text, entity.has_parameter("delsp", "yes")).into()
            } else {
                text
            }
            .into_owned(),
        );
        for file in files {
            self.attach(&charset::decode(&file.name, None).text, "", file.bytes, None);
        }
    }

    fn text<'a>(&mut self, bytes: &'a [u8], declared: Option<Charset>) -> Cow<'a, str> {
        let decoded = charset::decode(bytes, self.named.or(declared).or(self.presumed));
        self.body.repairs.insert_if(decoded.guessed, Repair::Charset);
        with_newlines(decoded.text)
    }

    fn append(&mut self, text: String) {
        if self.files_only || text.trim_start().is_empty() {
            return;
        }
        if self.body.text.is_empty() {
            self.body.text = text;
        } else {
            end_paragraph(&mut self.body.text);
            self.body.text.push_str(&text);
        }
    }

    fn attach(&mut self, name: &str, media_type: &str, bytes: Vec<u8>, declared: Option<Charset>) {
        let index = self.body.attachments.len();
        if index == MOST_ATTACHMENTS {
            return self.body.repairs.insert_if(true, Repair::Mime);
        }
        let name = safe_name(name).unwrap_or_else(|| format!("attachment-{}", index + 1));
        let extension =
            name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default();
        let is_text = TEXT_EXTENSIONS.contains(&extension.as_str())
            || (media_type.starts_with("text/") && !media_type.contains("vcard") && !media_type.contains("rtf"))
            || media_type.contains("pgn")
            || media_type.contains("chess")
            // Unix files have no extension.
            || (media_type.is_empty() && extension.is_empty() && bytes.is_ascii());
        if is_text
            && let text = self.text(&bytes, declared)
            && !text.contains('\0')
        {
            let is_html = media_type == "text/html";
            let text = if is_html { Page::parse(&text).text(Blockquotes::Indent) } else { text.into_owned() };
            self.attached_texts.push((index, text));
        }
        let media_type =
            if media_type.is_empty() { "application/octet-stream" } else { media_type }.to_owned();
        self.body.attachments.push(Attachment { name, media_type, bytes, text: None });
    }

    fn finish(mut self) -> Body {
        for (index, text) in self.attached_texts {
            let (all, attachment) = (&mut self.body.text, &mut self.body.attachments[index]);
            end_paragraph(all);
            all.extend([CAPTION, &attachment.name, "]\n\n"]);
            attachment.text = Some(all.len()..all.len() + text.len());
            all.push_str(&text);
        }
        self.body
    }
}

fn end_paragraph(text: &mut String) {
    while !text.is_empty() && !text.ends_with("\n\n") {
        text.push('\n');
    }
}

fn safe_name(name: &str) -> Option<String> {
    let name = name.rsplit(['/', '\\', ':']).next()?.trim_matches([' ', '.']);
    let is_shown =
        |c: &char| !c.is_control() && !matches!(c, '"' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown: Vec<char> = name.chars().filter(is_shown).collect();
    // The end is kept, for its extension.
    Some(shown[shown.len().saturating_sub(LONGEST_NAME)..].iter().collect::<String>())
        .filter(|name| !name.is_empty())
}
