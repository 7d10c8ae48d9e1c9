//! The figures that a query asks for, in the formats that people's tools read.

use std::io::Write;

use super::search::Query;
use super::{ArticleId, Error, Reader, Result};
use crate::article::{Body, MessageId};
use crate::chess::Rulebook;
use crate::figures::export::{Citation, Counts, Exporter, Format};
use crate::figures::{Figure, Kind};

/// Gives the address of an article's figure from the two ids.
type Linker = dyn Fn(&MessageId, &str) -> String + Send;

pub struct FigureExport {
    exporter: Exporter,
    query: Option<Query>,
    rulebook: &'static Rulebook,
    link: Box<Linker>,
}

impl FigureExport {
    /// With no query, it takes every figure.
    pub fn new(format: Format, query: Option<Query>, rulebook: &'static Rulebook, link: Box<Linker>) -> Self {
        let positions_as_games = query.as_ref().is_some_and(Query::asks_for_positions);
        Self { exporter: Exporter::new(format, rulebook, positions_as_games), query, rulebook, link }
    }

    pub fn begin(&self, out: &mut dyn Write) -> Result<()> {
        self.exporter.begin(out).map_err(Error::Output)
    }

    /// Articles must come oldest first, so that a figure is written with its earliest source.
    pub fn write(&mut self, reader: &Reader, id: ArticleId, out: &mut dyn Write) -> Result<()> {
        let mut figures = if reader.is_visible(id)? { reader.figures(id)? } else { Vec::new() };
        figures
            .retain(|figure| self.query.as_ref().is_none_or(|query| query.asks_for(figure, self.rulebook)));
        if figures.is_empty() {
            return Ok(());
        }
        let article = reader.summary(id)?;
        // Only a game's comments are in the text.
        let has_game = figures.iter().any(|figure: &Figure| matches!(figure.kind, Kind::Game(_)));
        let text = if has_game { Body::of(&reader.raw(id)?).text } else { String::new() };
        for figure in &figures {
            let citation = Citation {
                message_id: &article.message_id,
                subject: &article.subject,
                author: &article.author,
                date: article.date,
                link: (self.link)(&article.message_id, &figure.id()),
            };
            self.exporter.write(figure, &text, &citation, out).map_err(Error::Output)?;
        }
        Ok(())
    }

    pub fn counts(&self) -> Counts {
        self.exporter.counts
    }
}

impl Reader<'_> {
    /// The articles that have figures, oldest first and the undated last.
    pub fn with_figures(&self) -> Result<Vec<ArticleId>> {
        let oldest_first = "SELECT a.id FROM figures f JOIN articles a ON a.id = f.article
                            WHERE f.kinds ORDER BY a.date NULLS LAST, a.id";
        self.all(oldest_first, [], |row| row.get(0))
    }
}
