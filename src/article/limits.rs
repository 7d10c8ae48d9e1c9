//! Whether an article may be stored.

use super::html::Page;
use super::{Format, Head, LARGEST_ARTICLE, LARGEST_HEAD, OverLimit, Raw};

pub fn check_limits(raw: &Raw, head: &Head) -> Result<(), OverLimit> {
    if raw.bytes.len() > LARGEST_ARTICLE {
        Err(OverLimit::Article)
    } else if head.outline.length > LARGEST_HEAD {
        Err(OverLimit::Head)
    } else if raw.format.is_mail() && head.outline.entity(&raw.headed()).is_too_deep(0) {
        Err(OverLimit::Mime)
    } else if raw.format == Format::Html {
        Page::decode(&raw.bytes, raw.charset).over_limit.map_or(Ok(()), Err)
    } else {
        Ok(())
    }
}
