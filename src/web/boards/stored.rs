//! The stored figure that an address names.

use super::asked::refusal;
use crate::archive::Summary;
use crate::article::Body;
use crate::figures::{Figure, Kind};
use crate::web::{Error, Result, Site, lookup};

pub struct StoredFigure {
    pub article: Summary,
    pub figure: Figure,
    /// The article's text, which the figure's spans are in.
    pub text: String,
}

impl StoredFigure {
    /// `rules` names a variant to play a game under, in place of the one that was found.
    pub fn read(site: &Site, id: &str, name: &str, rules: Option<&str>) -> Result<Self> {
        let reader = site.archive.read()?;
        let article = lookup::find(&reader, id)?;
        let mut figures = reader.figures(article.id)?;
        let index = lookup::figure_index(&figures, name)
            .ok_or_else(|| Error::NotFound(format!("That article has no figure called {name}.")))?;
        let mut figure = figures.swap_remove(index);
        if let (Kind::Game(game), Some(name)) = (&mut figure.kind, rules) {
            let start = site.archive.rulebook().position(name, Some(&game.start)).map_err(refusal)?;
            let chosen = Some(start.variant().name.clone());
            if chosen != game.rules {
                (game.variant, game.rules, game.checked) = (chosen.clone(), chosen, false);
            }
        }
        let text = Body::of(&reader.raw(article.id)?).text;
        Ok(Self { article, figure, text })
    }
}
