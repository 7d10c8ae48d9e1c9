//! Output that is safe to look at: what posters wrote must not be able to drive a terminal.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

use serde::Serialize;

const DELETE: u8 = 0x7f;

/// Control characters, and those that reverse the text around them.
fn is_unsafe(character: char) -> bool {
    let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || character.is_control() && !matches!(character, '\n' | '\t')
}

/// Keeps line ends and tabs, and shows other controls as their pictures: `␛` for an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    let picture = |character: char| match u32::from(character) {
        code @ 0..0x20 => char::from_u32(0x2400 + code),
        _ => None,
    };
    if !text.contains(is_unsafe) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_unsafe(c) { picture(c).unwrap_or(char::REPLACEMENT_CHARACTER) } else { c })
        .collect()
}

/// Prints text, and a line end after it.
pub fn print(text: &str) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{}", printable(text))
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let json = serde_json::to_string_pretty(value)?;
    // JSON leaves DEL and the C1 controls as they are. They can only be inside strings.
    let mut escaped = String::with_capacity(json.len());
    let mut rest = json.as_str();
    while let Some(at) = rest.bytes().position(|byte| byte >= DELETE) {
        escaped.push_str(&rest[..at]);
        let mut others = rest[at..].chars();
        match others.next() {
            Some(character) if is_unsafe(character) => _ = write!(escaped, "\\u{:04x}", u32::from(character)),
            character => escaped.extend(character),
        }
        rest = others.as_str();
    }
    writeln!(io::stdout().lock(), "{escaped}{rest}")
}

/// Prints a message to standard error. There is nowhere to report a failure to do so.
pub fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "chancery: {}", printable(message));
}

/// As `1 article` or `5,358 articles`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", indicatif::HumanCount(number), if number == 1 { "" } else { "s" })
}
