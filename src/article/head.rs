//! What the headers say.

use std::borrow::Cow;
use std::collections::HashSet;

use super::bytes::{after_prefix, at_most, has_prefix};
use super::charset::Charset;
use super::mime::Entity;
use super::provenance::{CAPTURED, GROUP, LICENCE, Original, URL, WAYBACK};
use super::{
    Date, Fields, Format, GroupName, LARGEST_HEAD, MessageId, Raw, Repair, Repairs, author, date, references,
    subject, words,
};

/// The date that the operator gave, which is believed however early it is.
pub(super) const CORRECTED_DATE: &str = "X-Corrected-Date";
pub(super) const CORRECTED_PARENT: &str = "X-Corrected-Parent";

#[derive(Clone, Debug, Default)]
pub struct Head {
    pub message_id: Option<MessageId>,
    /// Each run of white space is one space, and there are no control characters. May be empty.
    pub subject: String,
    /// The display name, else the address. May be empty.
    pub author: String,
    /// May be empty.
    pub address: String,
    pub date: Option<Date>,
    /// The groups that the article names, without repeats.
    pub groups: Vec<GroupName>,
    /// The group for list mail or a post that names none, where the operator names none either.
    pub list: Option<GroupName>,
    /// Oldest first, with In-Reply-To folded in; bounded, without repeats or the article's own ID.
    pub references: Vec<MessageId>,
    /// Whether the operator has said what it answers, so that nothing is to be inferred.
    pub has_corrected_parent: bool,
    pub no_archive: bool,
    /// Where it was published on the web. Always an HTTP or HTTPS address.
    pub url: Option<String>,
    /// The address under which the Wayback Machine would hold a copy of that page.
    pub wayback: Option<String>,
    /// When that page was saved, which is all that is known of an undated one.
    pub captured: Option<Date>,
    /// The licence that its source states.
    pub licence: Option<String>,
    pub original: Option<Original>,
    pub repairs: Repairs,
    /// The message up to its body.
    block: Vec<u8>,
    pub(super) outline: Outline,
}

/// All that a reader of the body needs to know of the headers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outline {
    /// The bytes before the body.
    pub length: usize,
    /// Of header bytes that are neither ASCII nor UTF-8. The body's undeclared text shares it.
    pub charset: Option<Charset>,
    is_mime: bool,
}

impl Outline {
    pub fn of(raw: &Raw) -> Self {
        Self::read(raw, &raw.headed()).0
    }

    fn read<'a>(raw: &Raw, message: &'a [u8]) -> (Self, Common<'a>, Fields<'a>) {
        // Enough to tell that the headers are over the limit, without reading all that there may be.
        let message = at_most(message, 2 * LARGEST_HEAD);
        let mut fields = Fields::of(message);
        let common = Common::gather(&mut fields);
        let length = message.len() - fields.body().len();
        let is_unicode = str::from_utf8(&message[..length]).is_ok();
        let charset = (!is_unicode).then(|| raw.charset.unwrap_or_else(|| header_charset(message)));
        (Self { length, charset, is_mime: common.content.is_some() }, common, fields)
    }

    /// The message that these headers came from, as the top of its MIME tree.
    pub fn entity<'a>(&self, message: &'a [u8]) -> Entity<'a> {
        if self.is_mime {
            Entity::parse(message)
        } else {
            Entity::plain(message.get(self.length..).unwrap_or_default())
        }
    }
}

/// The first value of each header that most articles are read by. The rest are looked up when needed.
#[derive(Default)]
struct Common<'a> {
    from: Option<&'a [u8]>,
    date: Option<&'a [u8]>,
    subject: Option<&'a [u8]>,
    message_id: Option<&'a [u8]>,
    newsgroups: Option<&'a [u8]>,
    references: Option<&'a [u8]>,
    in_reply_to: Option<&'a [u8]>,
    injected: Option<&'a [u8]>,
    archive: Option<&'a [u8]>,
    no_archive: Option<&'a [u8]>,
    content: Option<&'a [u8]>,
}

impl<'a> Common<'a> {
    fn gather(fields: &mut Fields<'a>) -> Self {
        let mut common = Self::default();
        for field in fields.filter(|field| !field.value.is_empty()) {
            let slot = match field.name.len() {
                4 if field.is("From") => &mut common.from,
                4 if field.is("Date") => &mut common.date,
                7 if field.is("Subject") => &mut common.subject,
                7 if field.is("Archive") => &mut common.archive,
                10 if field.is("Message-ID") => &mut common.message_id,
                10 if field.is("Newsgroups") => &mut common.newsgroups,
                10 if field.is("References") => &mut common.references,
                11 if field.is("In-Reply-To") => &mut common.in_reply_to,
                12 if field.is("X-No-Archive") => &mut common.no_archive,
                _ if field.is("Injection-Date") || field.is("NNTP-Posting-Date") => &mut common.injected,
                _ if field.is("Content-Type") || field.is("Content-Transfer-Encoding") => &mut common.content,
                _ => continue,
            };
            slot.get_or_insert(field.value);
        }
        common
    }
}

impl Head {
    pub fn parse(raw: &Raw) -> Self {
        let message = raw.headed();
        let has_stray_opening = raw.format == Format::Mail && message.len() < raw.bytes.len();
        let (outline, common, fields) = Outline::read(raw, &message);
        let ((block, body), charset) = (message.split_at(outline.length), outline.charset);
        let first_of = |names: &[&str]| names.iter().find_map(|name| Fields::value(block, name));
        let text = |value: Option<&[u8]>| words::tidy(&words::decode(value.unwrap_or_default(), charset));

        let message_id = (common.message_id.and_then(|id| MessageId::from_header(&words::decode_ids(id))))
            .or_else(|| MessageId::from_article_id(first_of(&["Article-I.D."])?));
        let [cited, replied_to] =
            [common.references, common.in_reply_to].map(|ids| ids.map(words::decode_ids));
        let (references, references_damaged) =
            references::ancestors(cited.as_deref(), replied_to.as_deref(), message_id.as_ref());
        let from = common.from.or_else(|| first_of(&["Sender", "Reply-To", "Author"]));
        let (author, address) = author::parse(&text(from.or_else(|| author::in_path(first_of(&["Path"])?))));
        let dated = date::settle(common.date, common.injected, block, raw.arrived);
        let groups = groups(common.newsgroups, block, charset);

        let id_intact =
            message_id.as_ref().is_some_and(|id| Some(id.as_str().as_bytes()) == common.message_id);
        let repairs = Repairs::from_iter([
            (Repair::Date, dated.is_some_and(|dated| dated.mended)),
            (Repair::Charset, charset.is_some() && raw.charset.is_none()),
            (Repair::MessageId, !id_intact),
            (Repair::References, references_damaged),
            (Repair::Headers, fields.is_damaged() || has_stray_opening),
        ]);
        let is_ours = raw.format.tells_its_source();
        let corrected = |name| {
            (raw.format == Format::Corrected)
                .then(|| first_of(&[name]))
                .flatten()
                .map(|value| text(Some(value)))
        };
        let source = |name| is_ours.then(|| text(first_of(&[name]))).filter(|value| !value.is_empty());
        let web_address =
            |name| source(name).filter(|url| url.starts_with("http://") || url.starts_with("https://"));
        Self {
            message_id,
            subject: text(common.subject.or_else(|| first_of(&["Title"]))),
            author,
            address,
            date: corrected(CORRECTED_DATE)
                .map_or(dated.map(|dated| dated.date), |date: String| Date::parse_iso(&date)),
            list: if groups.is_empty() {
                list(block).or_else(|| GroupName::parse(&source(GROUP)?))
            } else {
                None
            },
            groups,
            references,
            has_corrected_parent: corrected(CORRECTED_PARENT).is_some(),
            no_archive: asks_no_archive(&common, body),
            url: web_address(URL),
            wayback: web_address(WAYBACK),
            captured: source(CAPTURED).and_then(|date| Date::parse(date.as_bytes())),
            licence: source(LICENCE),
            original: is_ours.then(|| Original::in_headers(block)).flatten(),
            repairs,
            block: block.to_vec(),
            outline,
        }
    }

    /// Every header in order, unfolded and decoded.
    pub fn headers(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        Fields::of(&self.block).map(|field| (field.name, words::decode(field.value, self.outline.charset)))
    }

    /// The first header of this name, in any case.
    pub fn header(&self, name: &str) -> Option<Cow<'_, str>> {
        Fields::value(&self.block, name).map(|value| words::decode(value, self.outline.charset))
    }

    /// Whether the subject opens with `Re:` or one of its translations.
    pub fn is_reply(&self) -> bool {
        subject::stripped(&self.subject).1
    }

    /// The subject less `Re:`, list tags and case.
    pub fn topic(&self) -> String {
        subject::stripped(&self.subject).0.to_lowercase()
    }
}

/// Posters who put raw bytes in a header wrote the body in the same charset.
fn header_charset(message: &[u8]) -> Charset {
    let declared = Entity::parse(message).charset();
    declared
        .filter(|charset| charset.extends_ascii() && !charset.is_utf8())
        .unwrap_or_else(|| Charset::guess(message))
}

fn groups(newsgroups: Option<&[u8]>, block: &[u8], charset: Option<Charset>) -> Vec<GroupName> {
    let names = |value| words::decode(value, charset);
    let mut groups: Vec<GroupName> = match newsgroups.or_else(|| Fields::value(block, "Newsgroup")) {
        Some(value) => names(without_stray_lines(value))
            .split([',', ';', ' ', '\t'])
            .filter_map(GroupName::parse)
            .collect(),
        None => Vec::new(),
    };
    if groups.is_empty()
        && let Some(xref) = Fields::value(block, "Xref")
    {
        groups.extend(
            names(xref).split_whitespace().filter_map(|entry| GroupName::parse(entry.split_once(':')?.0)),
        );
    }
    if groups.len() > 2 {
        let mut seen = HashSet::new();
        groups.retain(|group| seen.insert(group.clone()));
    }
    groups.dedup();
    groups
}

/// A line that is not indented belongs to the list only after a comma.
fn without_stray_lines(list: &[u8]) -> &[u8] {
    let is_stray = |&end: &usize| {
        !matches!(list.get(end + 1), Some(b' ' | b'\t' | b','))
            && !list[..end].trim_ascii_end().ends_with(b",")
    };
    &list[..memchr::memchr_iter(b'\n', list).find(is_stray).unwrap_or(list.len())]
}

/// RFC 2919's List-Id, or the list's address in the same shape.
fn list(block: &[u8]) -> Option<GroupName> {
    ["List-Id", "List-Post", "X-Mailing-List", "X-BeenThere"].iter().find_map(|name| {
        let value = words::decode(Fields::value(block, name)?, None);
        let id = value.rsplit('<').next()?.split(['>', '?']).next()?.trim().trim_start_matches("mailto:");
        GroupName::parse(&id.replace('@', ".")).filter(|_| *name == "List-Id" || id.contains('@'))
    })
}

/// Posters whose software could not add the header put it on the body's first line.
fn asks_no_archive(common: &Common, body: &[u8]) -> bool {
    let asked =
        common.no_archive.or_else(|| after_prefix(at_most(body, 100).trim_ascii_start(), "X-No-Archive:"));
    asked.is_some_and(|value| has_prefix(value.trim_ascii_start(), "yes"))
        || common.archive.is_some_and(|value| value.eq_ignore_ascii_case(b"no"))
}
