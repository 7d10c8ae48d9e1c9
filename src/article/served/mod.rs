//! An article as NNTP serves it: as stored, with only what a newsreader needs mended.
//!
//! Xref and Archived-At depend on where the article is served from, so the server adds them.

pub(super) mod encoded;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;

use super::{Field, Fields, Format, GroupName, Head, MessageId, Raw};
use crate::wire::block;

/// References beyond this are trimmed, since nntplib refuses an overview row of 2,048 bytes.
const LONGEST_REFERENCES: usize = 1400;
/// RFC 5322, 2.1.1.
const LONGEST_LINE: usize = 998;
const REPLACED: &[u8] = b"X-Original-";

/// What the archive knows about an article that its bytes may not say.
#[derive(Clone, Copy, Debug)]
pub struct Filing<'a> {
    pub message_id: &'a MessageId,
    pub groups: &'a [GroupName],
    /// Message-IDs separated by spaces, oldest first, where the parent was inferred.
    pub inferred_references: Option<&'a str>,
}

/// What OVER says of an article.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overview {
    /// Subject, From, Date, Message-ID and References, separated by tabs.
    pub fields: Vec<u8>,
    /// With CRLF line ends, and without Xref and Archived-At.
    pub bytes: u32,
    /// Of the body.
    pub lines: u32,
    /// Whether [`Served::as_stored`] would give other headers.
    pub is_mended: bool,
}

impl Overview {
    /// The headers in [`Self::fields`].
    pub const HEADERS: [&str; 5] = ["Subject", "From", "Date", "Message-ID", "References"];

    pub fn of(raw: &Raw, head: &Head, filing: &Filing) -> Self {
        Served::of(raw, head, filing).overview()
    }
}

pub struct Served<'a> {
    head: Vec<u8>,
    message: Cow<'a, [u8]>,
    body_start: usize,
    is_mended: bool,
}

impl<'a> Served<'a> {
    pub fn of(raw: &'a Raw, head: &Head, filing: &Filing) -> Self {
        let mut mender = Mender::new(head, filing, raw.format);
        let mut served = Self::with_headers(raw, |field, out| mender.copy(field, out));
        let length = served.head.len();
        mender.add_missing(&mut served.head);
        served.is_mended = mender.has_changed || served.head.len() > length;
        served
    }

    /// For an article that is known to need no mending, which spares reading its headers.
    pub fn as_stored(raw: &'a Raw) -> Self {
        Self::with_headers(raw, copy)
    }

    fn with_headers(raw: &'a Raw, mut copy: impl FnMut(Field, &mut Vec<u8>)) -> Self {
        let message = raw.message();
        let mut fields = Fields::of(&message);
        let mut head = Vec::with_capacity(2048);
        fields.by_ref().for_each(|field| copy(field, &mut head));
        let body_start = message.len() - fields.body().len();
        Self { head, message, body_start, is_mended: false }
    }

    pub fn add_header(&mut self, name: &str, value: &[u8]) {
        write(name, value, &mut self.head);
    }

    /// Lines that end in CRLF, without the blank line.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// With the line ends that were stored.
    pub fn body(&self) -> &[u8] {
        &self.message[self.body_start..]
    }

    /// The first header of this name on one line, or nothing.
    pub fn header(&self, name: &str) -> Vec<u8> {
        let mut value = Vec::new();
        unfold(Fields::value(&self.head, name).unwrap_or_default(), &mut value);
        value
    }

    pub fn overview(&self) -> Overview {
        let mut values = [None; Overview::HEADERS.len()];
        for field in Fields::of(&self.head) {
            if let Some(place) = Overview::HEADERS.iter().position(|name| field.is(name)) {
                values[place].get_or_insert(field.value);
            }
        }
        let mut fields =
            Vec::with_capacity(values.iter().flatten().map(|value| value.len()).sum::<usize>() + 5);
        for value in values {
            unfold(value.unwrap_or_default(), &mut fields);
            fields.push(b'\t');
        }
        fields.pop();
        let (body_bytes, lines) = block::measure(self.body());
        let count = |count| u32::try_from(count).unwrap_or(u32::MAX);
        Overview {
            fields,
            bytes: count(self.head.len() + 2 + body_bytes),
            lines: count(lines),
            is_mended: self.is_mended,
        }
    }
}

/// The headers that a newsreader relies on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Needed {
    Path,
    From,
    Newsgroups,
    Subject,
    Date,
    MessageId,
    References,
}

const NEEDED: [(Needed, &str); 7] = [
    (Needed::Path, "Path"),
    (Needed::From, "From"),
    (Needed::Newsgroups, "Newsgroups"),
    (Needed::Subject, "Subject"),
    (Needed::Date, "Date"),
    (Needed::MessageId, "Message-ID"),
    (Needed::References, "References"),
];

/// Lets one sound copy of each needed header through, and writes those that had none.
struct Mender<'a> {
    head: &'a Head,
    filing: &'a Filing<'a>,
    references: Vec<&'a str>,
    /// The headers were made from a saved page or the like, and not by a poster.
    is_translated: bool,
    kept: [bool; NEEDED.len()],
    has_changed: bool,
}

impl<'a> Mender<'a> {
    fn new(head: &'a Head, filing: &'a Filing, format: Format) -> Self {
        let mut references: Vec<&str> = match filing.inferred_references {
            Some(inferred) => inferred.split_ascii_whitespace().collect(),
            None => head.references.iter().map(MessageId::as_str).collect(),
        };
        // RFC 5537, 3.4.4: the first and the last ones stay.
        let mut room = LONGEST_REFERENCES.saturating_sub(references.first().map_or(0, |first| first.len()));
        let last_dropped = (1..references.len()).rev().find(|&place| {
            room = room.saturating_sub(references[place].len() + 1);
            room == 0
        });
        if let Some(last_dropped) = last_dropped {
            references.drain(1..=last_dropped);
        }
        Self {
            head,
            filing,
            references,
            is_translated: !format.is_as_posted(),
            kept: Default::default(),
            has_changed: false,
        }
    }

    fn copy(&mut self, field: Field, out: &mut Vec<u8>) {
        if let Some(place) = NEEDED.iter().position(|(_, name)| field.is(name)) {
            if self.kept[place] || !self.is_sound(NEEDED[place].0, field.value) {
                out.extend_from_slice(REPLACED);
                self.has_changed = true;
            } else {
                self.kept[place] = true;
            }
        }
        if self.is_translated
            && !field.value.is_ascii()
            && (field.is("Subject") || field.is("From"))
            && let Ok(text) = str::from_utf8(field.value)
        {
            let words = if field.is("From") { encoded::mailbox(text) } else { encoded::text(text) };
            self.has_changed = true;
            return write(field.name, words.as_bytes(), out);
        }
        copy(field, out);
    }

    fn is_sound(&self, header: Needed, value: &[u8]) -> bool {
        match header {
            Needed::Path | Needed::Subject => !value.is_empty(),
            Needed::From => !value.is_empty() && !value.ends_with(b" <>"),
            Needed::Newsgroups => !self.head.groups.is_empty(),
            // With no date to offer, whatever stands there is the best there is.
            Needed::Date => self.head.date.is_none_or(|date| read_rfc5322(value) == Some(date.timestamp())),
            Needed::MessageId => value == self.filing.message_id.as_str().as_bytes(),
            Needed::References => {
                let words = value.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
                words.eq(self.references.iter().map(|id| id.as_bytes()))
            }
        }
    }

    fn add_missing(&self, out: &mut Vec<u8>) {
        for ((header, name), _) in NEEDED.into_iter().zip(self.kept).filter(|(_, kept)| !kept) {
            if let Some(value) = self.replacement(header) {
                write(name, value.as_bytes(), out);
            }
        }
    }

    fn replacement(&self, header: Needed) -> Option<Cow<'a, str>> {
        let Head { subject, author, address, date, .. } = self.head;
        Some(match header {
            Needed::Path => "chancery!not-for-mail".into(),
            Needed::From => {
                let mailbox = if address.is_empty() { "unknown@unknown.invalid" } else { address };
                if author == address {
                    mailbox.into()
                } else {
                    encoded::mailbox(&format!("\"{}\" <{mailbox}>", author.replace(['"', '\\'], ""))).into()
                }
            }
            Needed::Newsgroups => {
                self.filing.groups.iter().map(GroupName::as_str).collect::<Vec<_>>().join(",").into()
            }
            Needed::Subject if subject.is_empty() => "(no subject)".into(),
            Needed::Subject => encoded::text(subject).into(),
            Needed::Date => date.as_ref()?.rfc5322().into(),
            Needed::MessageId => self.filing.message_id.as_str().into(),
            Needed::References if self.references.is_empty() => return None,
            Needed::References => {
                let line = self.references.join(" ");
                let fits = line.len() + "References: ".len() <= LONGEST_LINE;
                if fits { line } else { self.references.join("\n ") }.into()
            }
        })
    }
}

/// A date's timestamp, if it keeps to RFC 5322, obsolete forms included.
fn read_rfc5322(date: &[u8]) -> Option<i64> {
    const ZONES: [&str; 10] = ["GMT", "UT", "EST", "EDT", "CST", "CDT", "MST", "MDT", "PST", "PDT"];
    // jiff takes any other name for UTC, where a newsreader may give up.
    let before_comment = date.split(|&byte| byte == b'(').next()?.trim_ascii_end();
    let zone = before_comment.rsplit(u8::is_ascii_whitespace).next()?;
    let is_known = matches!(zone, [b'+' | b'-', ..])
        || ZONES.iter().any(|name| zone.eq_ignore_ascii_case(name.as_bytes()));
    DateTimeParser::new().parse_timestamp(date).ok().filter(|_| is_known).map(Timestamp::as_second)
}

fn copy(field: Field, out: &mut Vec<u8>) {
    if field.is("Xref") {
        out.extend_from_slice(REPLACED);
    }
    // Readers look for `Name: value`, and leafnode for a Message-ID on its first line.
    match field.lines.get(field.name.len()..).and_then(|rest| rest.strip_prefix(b": ")) {
        Some([value @ .., b'\n']) if *value == *field.value && is_printable(value) => {
            [field.name.as_bytes(), b": ", value, b"\r\n"]
                .iter()
                .for_each(|part| out.extend_from_slice(part));
        }
        Some(as_stored) if !matches!(as_stored, [b'\r' | b'\n', ..]) => write(field.name, as_stored, out),
        _ => write(field.name, field.value, out),
    }
}

/// As nearly every header is, which then needs none of the care of [`write`].
fn is_printable(value: &[u8]) -> bool {
    value.iter().fold(true, |all, &byte| all & (byte >= b' '))
}

/// Appends a header in such a way that nothing in its value can end it or start another.
fn write(name: &str, value: &[u8], out: &mut Vec<u8>) {
    let start = out.len();
    out.extend_from_slice(name.as_bytes());
    out.extend_from_slice(b": ");
    for (index, line) in block::lines(value).filter(|line| !line.iter().all(|&byte| byte <= b' ')).enumerate()
    {
        if index > 0 {
            out.extend_from_slice(if matches!(line, [b' ' | b'\t', ..]) { b"\r\n" } else { b"\r\n " });
        }
        out.extend_from_slice(line);
    }
    blank_controls(&mut out[start..]);
    out.extend_from_slice(b"\r\n");
}

fn blank_controls(header: &mut [u8]) {
    let is_control = |byte: u8| byte < b' ' && !matches!(byte, b'\t' | b'\r' | b'\n');
    if header.iter().fold(false, |found, &byte| found | is_control(byte)) {
        for place in 0..header.len() {
            // Japanese headers switch character sets with these escapes (RFC 1468).
            if is_control(header[place]) && !matches!(header[place..], [0x1b, b'$' | b'(', ..]) {
                header[place] = b' ';
            }
        }
    }
}

/// RFC 3977, 8.3.2: line ends vanish, and tabs become spaces.
fn unfold(value: &[u8], out: &mut Vec<u8>) {
    for line in block::lines(value) {
        out.extend(line.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte }));
    }
}
