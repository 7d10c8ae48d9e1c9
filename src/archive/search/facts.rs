//! What the archive knows of an article, beside its bytes.

use crate::archive::reader::Columns;
use crate::archive::{Archive, ArticleId, GroupId, Reader, Result};
use crate::article::{Body, Date, Head};
use crate::figures::Figure;
use crate::language::{self, PieceName};

/// Of a larger article further up a thread, only the subject and the figures are looked at.
const LARGEST_READ: u32 = 64 << 10;

pub struct Facts {
    pub id: ArticleId,
    pub date: Option<Date>,
    pub groups: Vec<GroupId>,
    in_chess_group: bool,
    pub figures: Vec<Figure>,
}

/// Which of an article's groups count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filing {
    Published,
    /// Also those in which it has no number yet.
    Stored,
}

impl Facts {
    pub fn read(reader: &Reader, id: ArticleId, figures: Vec<Figure>, filing: Filing) -> Result<Self> {
        let date =
            reader.first("SELECT date, day_only FROM articles WHERE id = ?", [id], |row| row.date(0))?;
        let placed = "SELECT id, name FROM placements JOIN groups ON id = group_id
                      WHERE article = ? AND (number OR ?)";
        let placed = reader.all(placed, (id, filing == Filing::Stored), |row| {
            Ok((row.get(0)?, language::is_group_of_chess(row.get_ref(1)?.as_str()?)))
        })?;
        Ok(Self {
            id,
            date: date.flatten(),
            in_chess_group: placed.iter().any(|&(_, is_chess)| is_chess),
            groups: placed.into_iter().map(|(group, _)| group).collect(),
            figures,
        })
    }

    /// By its group, its figures, its own words or its thread. The thread is slow to look at, so that is
    /// done only where a name hangs on it.
    pub fn is_about_chess(&self, head: &Head, text: &str, archive: &Archive) -> bool {
        let names_a_piece =
            || PieceName::all_in(text, archive.rulebook()).iter().any(|it| !it.name.ambiguous);
        let by_thread = || archive.read().and_then(|reader| reader.answers_talk_of_chess(self.id));
        self.in_chess_group
            || !self.figures.is_empty()
            || language::is_about_chess(&head.subject, text)
            || head.is_reply() && names_a_piece() && by_thread().unwrap_or(false)
    }
}

impl Reader<'_> {
    /// Whether its parent, or the article that opens its thread, is about chess.
    fn answers_talk_of_chess(&self, id: ArticleId) -> Result<bool> {
        let above = "SELECT parent FROM nodes WHERE article = ?1 AND parent
                     UNION SELECT top FROM nodes JOIN threads ON id = thread WHERE article = ?1 AND top != ?1";
        for other in self.all(above, [id], |row| row.get(0))? {
            if !self.is_visible(other)? {
                continue;
            }
            let summary = self.summary(other)?;
            let is_read = summary.size <= LARGEST_READ;
            let text = if is_read { Body::of(&self.raw(other)?).text } else { String::new() };
            if !summary.figures.is_empty() || language::is_about_chess(&summary.subject, &text) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
