//! What a piece looks like and is called. Both follow what it is in its variant, not its letter.

use std::fmt::{self, Display, Write};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::chess::{Color, Family, Man, Piece, Role, Setup, Size, Square, VariantRef};
use crate::web::Site;

pub const INK: &str = "#221d19";
const RED: &str = "#b3261e";
const BLUE: &str = "#14508c";
/// The role of the one piece that a move diagram is about.
pub const SUBJECT: Role = Role::letter(b'X');

/// The id in `pieces.svg` of the art for a piece, by its name in the catalogue.
fn figurine(piece: &str) -> Option<&'static str> {
    Some(match piece {
        "pawn" | "shatranj pawn" | "xiangqi soldier" => "pawn",
        "knight" | "mao" => "knight",
        "bishop" => "bishop",
        "rook" => "rook",
        "queen" => "queen",
        "king" => "king",
        "chancellor" => "chancellor",
        "archbishop" => "archbishop",
        "amazon" => "amazon",
        "centaur" | "royal knight" => "centaur",
        "nightrider" => "nightrider",
        "banshee" => "unicorn",
        "zebra" => "zebra",
        "camel" => "camel",
        "giraffe" => "giraffe",
        "alfil" | "modern elephant" | "xiangqi elephant" | "korean elephant" => "alfil",
        "ferz" => "ferz",
        "wazir" | "xiangqi general" => "wazir",
        "dabbaba" => "dabbaba",
        "commoner" => "man",
        "silver general" => "silver",
        "berolina pawn" => "berolina",
        "grasshopper" => "grasshopper",
        "cannon" | "korean cannon" => "cannon",
        "dragon king" => "dragon-king",
        "dragon horse" => "dragon-horse",
        "lion" => "lion",
        _ => return None,
    })
}

/// The characters on a shogi piece of this name.
fn characters(name: &str) -> Option<&'static str> {
    static BY_NAME: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        include_str!("characters.tsv").lines().filter_map(|line| line.split_once('\t')).collect()
    });
    BY_NAME.get(name).copied()
}

/// Red's character and Black's.
fn xiangqi_characters(role: Role) -> Option<[&'static str; 2]> {
    Some(match role.as_char()? {
        'K' => ["帥", "將"],
        'A' => ["仕", "士"],
        'B' => ["相", "象"],
        'N' => ["傌", "馬"],
        'R' => ["俥", "車"],
        'C' => ["炮", "砲"],
        'P' => ["兵", "卒"],
        _ => return None,
    })
}

/// Cho's character and Han's.
fn janggi_characters(role: Role) -> Option<[&'static str; 2]> {
    Some(match role.as_char()? {
        'K' => ["楚", "漢"],
        'A' => ["士"; 2],
        'B' => ["象"; 2],
        'N' => ["馬"; 2],
        'R' => ["車"; 2],
        'C' => ["包"; 2],
        'P' => ["卒", "兵"],
        _ => return None,
    })
}

/// What the six orthodox letters mean where no variant says otherwise.
fn orthodox(role: Role) -> Option<&'static str> {
    Some(match role {
        Role::KING => "king",
        Role::QUEEN => "queen",
        Role::ROOK => "rook",
        Role::BISHOP => "bishop",
        Role::KNIGHT => "knight",
        Role::PAWN => "pawn",
        _ => return None,
    })
}

/// How one board's pieces are drawn.
#[derive(Clone)]
pub struct Look<'a> {
    /// The address of `pieces.svg`; empty in a file that holds its own copy.
    pub sprite: String,
    pub variant: Option<VariantRef>,
    /// The catalogue name or Betza string of [`SUBJECT`].
    pub subject: Option<&'a str>,
}

impl<'a> Look<'a> {
    pub fn new(site: &Site, variant: Option<VariantRef>) -> Self {
        Self { sprite: site.asset("boards/pieces.svg").to_string(), variant, subject: None }
    }

    pub fn family(&self) -> Family {
        self.variant.as_ref().map_or(Family::Chess, |variant| variant.family)
    }

    /// The river is there to stop the elephants.
    pub fn has_river(&self) -> bool {
        self.has_piece("xiangqi elephant")
    }

    fn is_janggi(&self) -> bool {
        self.has_piece("korean cannon")
    }

    fn has_piece(&self, piece: &str) -> bool {
        self.variant.iter().flat_map(|variant| variant.men()).any(|man| man.piece == piece)
    }

    pub fn side(&self, color: Color) -> &'static str {
        match self.family() {
            Family::Chess => color.pick("White", "Black"),
            Family::Shogi => color.pick("Sente", "Gote"),
            Family::Xiangqi if self.is_janggi() => color.pick("Cho", "Han"),
            Family::Xiangqi => color.pick("Red", "Black"),
        }
    }

    pub fn is_large_shogi(&self) -> bool {
        self.family() == Family::Shogi
            && self.variant.as_ref().and_then(|variant| variant.size()).is_some_and(|size| size.files > 9)
    }

    /// What players call a cell. Shogi counts files from the right, and letters its ranks from the top.
    pub fn cell_name(&self, setup: &Setup, square: Square) -> String {
        let Size { files, ranks } = setup.size();
        match self.family() {
            Family::Shogi => {
                format!("{}{}", files - square.file(), char::from(b'a' + ranks - 1 - square.rank()))
            }
            Family::Chess | Family::Xiangqi => setup.shape().name(square),
        }
    }

    pub fn man(&self, role: Role) -> Option<&Man> {
        self.variant.as_ref()?.man(role)
    }

    /// The role's name in the catalogue, and in this game.
    fn names(&self, role: Role) -> Option<(&str, &str)> {
        match (self.subject, self.man(role)) {
            (Some(subject), _) if role == SUBJECT => Some((subject, subject)),
            (_, Some(man)) => Some((&man.piece, &man.name)),
            _ => orthodox(role).map(|name| (name, name)),
        }
    }

    pub fn name(&self, role: Role) -> impl Display {
        let names = self.names(role);
        fmt::from_fn(move |f| match names {
            Some((_, name)) => f.write_str(name),
            None => write!(f, "piece {role}"),
        })
    }

    /// Draws a piece in the square whose top left corner is given.
    pub fn draw(&self, out: &mut impl Write, piece: Piece, flipped: bool, (x, y): (i32, i32)) -> fmt::Result {
        let (kind, name) = self.names(piece.role).unwrap_or_default();
        let family = self.family();
        // Knightmate's king is a knight, and must not look like one that can be taken.
        let kind = if name == "royal knight" { name } else { kind };
        if let Some(art) = figurine(kind).filter(|_| family == Family::Chess) {
            return self.figurine(out, art, piece.color, (x, y));
        }
        write!(out, r#"<g transform="translate({x} {y})" text-anchor="middle">"#)?;
        let is_subject = self.subject.is_some() && piece.role == SUBJECT;
        let kanji = characters(name).or_else(|| characters(kind));
        match family {
            Family::Xiangqi => self.disc(out, piece)?,
            Family::Shogi => self.tile(out, piece, kanji, (piece.color == Color::Black) != flipped)?,
            Family::Chess if is_subject && kanji.is_some() => self.tile(out, piece, kanji, false)?,
            Family::Chess if is_subject => self.token(out, piece.color, &initials(name))?,
            Family::Chess => self.token(out, piece.color, piece.role.as_str())?,
        }
        out.write_str("</g>")
    }

    /// Nearly every piece on every page comes through here, so it avoids `write!`.
    fn figurine(&self, out: &mut impl Write, art: &str, color: Color, (x, y): (i32, i32)) -> fmt::Result {
        let paint =
            color.pick(r##"" fill="#fffdf6" color="#221d19"/>"##, r##"" fill="#37312c" color="#efe6d4"/>"##);
        let (mut x_digits, mut y_digits) = (itoa::Buffer::new(), itoa::Buffer::new());
        let (x, y) = (x_digits.format(x), y_digits.format(y));
        [r#"<use href=""#, &self.sprite, "#", art, r#"" x=""#, x, r#"" y=""#, y, paint]
            .into_iter()
            .try_for_each(|text| out.write_str(text))
    }

    fn token(&self, out: &mut impl Write, color: Color, letters: &str) -> fmt::Result {
        self.figurine(out, "token", color, (0, 0))?;
        let size = (72 / letters.len().max(1)).min(42);
        label(out, letters, 40, size, color.pick(INK, "#efe6d4"), "sans-serif")
    }

    fn tile(&self, out: &mut impl Write, piece: Piece, kanji: Option<&str>, faces_down: bool) -> fmt::Result {
        let turn = if faces_down { r#" transform="rotate(180 50 50)""# } else { "" };
        let wood = if faces_down { "#ecd3a0" } else { "#fcefcf" };
        write!(out, r##"<g{turn}><use href="{}#tile" fill="{wood}"/>"##, self.sprite)?;
        let ink = if piece.role.is_promoted() { RED } else { INK };
        let id = piece.role.as_str();
        // Few readers know the characters of the large games, so those pieces carry their letters too.
        match kanji {
            Some(kanji) if self.is_large_shogi() => {
                out.write_str(r#"<g class="kanji">"#)?;
                label(out, kanji, 43, if kanji.chars().count() > 1 { 31 } else { 44 }, ink, "serif")?;
                write!(out, r#"</g><g class="letters{}">"#, if id.len() > 2 { " long" } else { "" })?;
                label(out, id, 79, 24, ink, "sans-serif")?;
                out.write_str("</g>")?;
            }
            Some(kanji) => label(out, kanji, 55, 58 / kanji.chars().count(), ink, "serif")?,
            None => label(out, id, 56, (84 / id.len()).min(50), ink, "sans-serif")?,
        }
        out.write_str("</g>")
    }

    fn disc(&self, out: &mut impl Write, Piece { color, role }: Piece) -> fmt::Result {
        let (ink, characters) = match self.is_janggi() {
            true => (color.pick(BLUE, RED), janggi_characters(role)),
            false => (color.pick(RED, INK), xiangqi_characters(role)),
        };
        write!(out, r##"<use href="{}#disc" fill="#fcefcf" color="{ink}"/>"##, self.sprite)?;
        let character = characters.map_or(role.as_str(), |both| both[color.index()]);
        label(out, character, 49, 52, ink, "serif")
    }
}

/// `text` must need no escaping, as ids and characters do not.
fn label(out: &mut impl Write, text: &str, middle: u8, size: usize, ink: &str, font: &str) -> fmt::Result {
    write!(
        out,
        r#"<text x="50" y="{middle}" dy=".37em" font-size="{size}" font-family="{font}" font-weight="700" fill="{ink}" stroke="none">{text}</text>"#
    )
}

/// `SR` for "short rook"; a short Betza string stands for itself.
fn initials(name: &str) -> String {
    if name.len() <= 4 && name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return name.into();
    }
    let firsts = name.split([' ', '-']).filter_map(|word| word.chars().find(char::is_ascii_alphabetic));
    firsts.take(3).map(|first| first.to_ascii_uppercase()).collect()
}
