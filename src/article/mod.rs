//! What do these bytes say?

mod author;
mod body;
mod bytes;
pub mod charset;
mod corrected;
mod date;
mod drawing;
pub mod export;
mod expression;
mod fields;
mod format;
mod group_name;
mod head;
pub mod html;
mod limits;
mod message_id;
mod mime;
mod over_limit;
mod pages;
mod provenance;
pub mod quoting;
mod raw;
mod references;
mod repair;
pub mod served;
mod subject;
#[cfg(test)]
pub mod tests;
mod transfer;
mod words;

pub use body::{Attachment, Body, body_digest};
pub use corrected::Amendment;
pub use date::Date;
pub use expression::Expression;
pub use fields::{Field, Fields, stray_opening};
pub use format::Format;
pub use group_name::GroupName;
pub use head::Head;
pub use limits::check_limits;
pub use message_id::MessageId;
pub use over_limit::{DEEPEST_MIME, LARGEST_ARTICLE, LARGEST_HEAD, OverLimit};
pub use pages::{Markup, Post, mhtml, opens_with_headers};
pub use provenance::{Provenance, web_address};
pub use raw::Raw;
pub use repair::{Repair, RepairCounts, Repairs};
pub use words::tidy;

#[derive(Clone, Debug)]
pub struct Article {
    pub head: Head,
    pub body: Body,
}

impl Article {
    pub fn parse(raw: &Raw) -> Self {
        let head = Head::parse(raw);
        Self { body: Body::under(head.outline, raw), head }
    }

    pub fn repairs(&self) -> Repairs {
        self.head.repairs.union(self.body.repairs)
    }
}
