//! Bytes to text: the declared charset, else chardetng's guess, with valid UTF-8 left as it is.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use oem_cp::code_table::DECODING_TABLE_CP_MAP;

/// The detector is slow. It learns nothing from a line of plain ASCII, or after this many bytes.
const SAMPLE: usize = 64 << 10;
const ESCAPE: u8 = 0x1b;
/// Shifts ISO-2022-JP, which is otherwise ASCII, into kanji.
const SHIFT: &str = "\x1b$";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Charset {
    /// Those of the web, and UTF-7.
    Mime(::charset::Charset),
    /// A code page, by its number.
    Dos(u16),
}

impl Eq for Charset {}

impl Charset {
    /// None for a label that is unknown, or that says nothing about bytes above 127.
    pub fn named(label: &[u8]) -> Option<Self> {
        let label = String::from_utf8_lossy(label).trim_matches([' ', '"', '\'']).to_ascii_lowercase();
        let label = match label.as_str() {
            "us-ascii" | "ascii" | "ansi_x3.4-1968" | "x-user-defined" => return None,
            "unicode-1-1-utf-7" => "utf-7",
            "ibmpc" => "cp437",
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            other => other,
        };
        let spellings = [label.to_owned(), label.replace('_', "-"), label.replace('-', "")];
        let known =
            spellings.iter().find_map(|label| ::charset::Charset::for_label_no_replacement(label.as_bytes()));
        known.map(Self::Mime).or_else(|| {
            let number = label.trim_start_matches("cp").trim_start_matches("ibm").trim_start_matches('-');
            number.parse().ok().filter(|page| DECODING_TABLE_CP_MAP.contains_key(page)).map(Self::Dos)
        })
    }

    /// What [`Self::named`] reads back as this charset.
    pub fn label(self) -> String {
        match self {
            Self::Mime(charset) => charset.name().to_ascii_lowercase(),
            Self::Dos(page) => format!("ibm-{page}"),
        }
    }

    pub fn guess(bytes: &[u8]) -> Self {
        let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        let is_telling = |line: &&[u8]| !line.is_ascii() || line.contains(&ESCAPE);
        for line in bytes[..end].split_inclusive(|&byte| byte == b'\n').filter(is_telling) {
            detector.feed(line, false);
        }
        detector.feed(&[], end == bytes.len());
        detector.guess(None, Utf8Detection::Deny).into()
    }

    pub fn is_utf8(self) -> bool {
        self == UTF_8.into()
    }

    /// Whether bytes below 128 always stand for ASCII, as they do not in UTF-7 and UTF-16.
    pub fn extends_ascii(self) -> bool {
        match self {
            Self::Mime(charset) => charset.is_ascii_compatible(),
            Self::Dos(_) => true,
        }
    }

    /// The text, and whether some bytes did not fit.
    fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        match self {
            Self::Mime(charset) => {
                let (text, _, has_errors) = charset.decode(bytes);
                (text, has_errors)
            }
            Self::Dos(page) => {
                let text = DECODING_TABLE_CP_MAP.get(&page).map(|table| table.decode_string_lossy(bytes));
                (text.unwrap_or_default().into(), false)
            }
        }
    }
}

impl From<&'static Encoding> for Charset {
    fn from(encoding: &'static Encoding) -> Self {
        Self::Mime(::charset::Charset::for_encoding(encoding))
    }
}

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Whether it is not, or not wholly, in a charset that was declared.
    pub guessed: bool,
}

/// A byte-order mark overrules what is declared.
pub fn decode(bytes: &[u8], declared: Option<Charset>) -> Decoded<'_> {
    let declared = Encoding::for_bom(bytes).map(|(encoding, _)| encoding.into()).or(declared);
    if let Ok(text) = str::from_utf8(bytes) {
        let is_seven_bit_code =
            declared.map_or_else(|| text.contains(SHIFT), |charset| !charset.extends_ascii());
        if !(is_seven_bit_code && text.is_ascii()) {
            let guessed = !declared.is_some_and(Charset::is_utf8) && !text.is_ascii();
            return Decoded { text: text.trim_start_matches('\u{feff}').into(), guessed };
        }
    }
    let (text, has_errors) = declared.unwrap_or_else(|| Charset::guess(bytes)).decode(bytes);
    Decoded { text, guessed: declared.is_none() || has_errors }
}

/// With every line end as LF.
pub fn with_newlines(text: Cow<'_, str>) -> Cow<'_, str> {
    if memchr::memchr(b'\r', text.as_bytes()).is_none() {
        return text;
    }
    // Text that was converted twice has CR CR LF.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
}
