//! Drawing pieces, each round the origin in a cell that is 100 wide.

use super::colours::Colour;
use super::element::Element;
use crate::{Look, Piece, Place, Seat};

pub(super) const CARD: [i32; 2] = [88, 124];
const OUTLINE: &str = "#1c1c1e";
/// The seats differ in these as well as in their colours.
const EMBLEMS: [&str; Seat::MAX] = [
    "M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0",
    "M0-21 21 0 0 21-21 0z",
    "M0-20 19 14h-38z",
    "M-14-14h28v28h-28z",
    "M-6-19h12v13h13v12H6v13H-6V6h-13V-6h13z",
    "M-20-6h40v12h-40z",
    "M0 20 19-14h-38z",
    "M-6-20h12v40H-6z",
];
/// The most pieces of a stack that are drawn. A number tells of the rest.
const STACK_SHOWN: usize = 4;

/// What drawing a piece depends on.
pub(super) struct Painter<'a> {
    pub(super) colours: &'a [Colour],
    pub(super) names: &'a [&'a str],
    pub(super) is_flipped: bool,
}

impl Painter<'_> {
    pub(super) fn colour(&self, seat: Seat) -> Colour {
        self.colours[seat.index() % self.colours.len()]
    }

    pub(super) fn stack(&self, pieces: &[Piece]) -> Option<Element> {
        let shown = &pieces[pieces.len().saturating_sub(STACK_SHOWN)..];
        let [_, _, ..] = shown else { return Some(self.piece(shown.first()?)) };
        let layer = |(height, piece): (i32, _)| {
            let rise = 5 * (shown.len() as i32 - 1) - 10 * height;
            Element::group([self.piece(piece)])
                .with("transform", format!("translate(0 {rise}) scale(.8)"))
        };
        let count = Element::group([
            Element::circle(17).fill(OUTLINE),
            Element::text(pieces.len(), 22).fill("#fff"),
        ]);
        Some(
            Element::group((0..).zip(shown).map(layer).chain([count.at([31, 31])]))
                .with("class", "stack"),
        )
    }

    /// What belongs on a place: faint while that is empty, and a frame once it is there.
    pub(super) fn goal(&self, place: &Place) -> Option<Element> {
        let goal = place.goal.as_ref()?;
        let drawing = match (place.pieces.last(), goal.seat) {
            (None, Some(seat)) if goal.look == Look::Block => {
                Element::circle(28).fill("none").stroke(self.colour(seat), 9)
            }
            (None, _) => Element::group([self.piece(goal)])
                .with("opacity", 0.25)
                .with("transform", "scale(.7)"),
            (Some(top), _) if top == goal => {
                Element::square(90, 10).fill("#3d9c6233").stroke("#23744599", 4)
            }
            _ => return None,
        };
        Some(drawing.with("class", "goal"))
    }

    pub(super) fn piece(&self, piece: &Piece) -> Element {
        let colour = piece.seat.map(|seat| self.colour(seat));
        let (fill, ink) =
            colour.map_or(("#c9c6be".into(), "#6d6a63"), |it| (it.to_string(), it.ink()));
        let stone = |radius| Element::circle(radius).fill(&fill).stroke("#0006", 2);
        let emblem =
            piece.seat.filter(|&seat| !self.colour(seat).is_plain() && piece.facing.is_none());
        let emblem =
            emblem.map(|seat| Element::path(EMBLEMS[seat.index()]).fill(ink).with("opacity", 0.3));
        let (class, mut parts): (_, Vec<_>) = match &piece.look {
            Look::Stone if colour.is_none() => ("neutral", vec![stone(27)]),
            Look::Block => {
                let size = if piece.facing.is_some() { 70 } else { 98 };
                (
                    "block",
                    [Element::square(size, 10).fill(&fill)].into_iter().chain(emblem).collect(),
                )
            }
            Look::Man(letter) => (
                "man",
                vec![stone(40), Element::text(letter, 46).fill(ink).with("font-weight", 700)],
            ),
            Look::Figure(figure) => {
                let parts = figure.parts.iter().map(Element::path);
                let lines = Element::path(figure.lines).fill("none").with("stroke", ink);
                let man = Element::group(parts.chain([lines])).fill(&fill).stroke(OUTLINE, 3);
                ("man", vec![man.at([-50, -50])])
            }
            Look::Card(text) => ("playing-card", card(text)),
            Look::FaceDown => ("face-down", vec![card_shape("#fff", 0), card_shape("#2d5fa3", 12)]),
            Look::Die(pips) => ("die", die(*pips)),
            Look::Text(text) => {
                ("glyph", vec![Element::text(text, fitting(text, 64, 150)).fill("currentColor")])
            }
            _ => ("stone", [stone(41)].into_iter().chain(emblem).collect()),
        };
        if let Some(quarters) = piece.facing {
            let angle = if self.is_flipped { 180 } else { 0 } - 90 * i32::from(quarters);
            let (data, width) =
                if colour.is_some() { ("M-7-17 11 0-7 17", 9) } else { ("M-5-11 7 0-5 11", 6) };
            parts.push(
                Element::path(data)
                    .fill("none")
                    .stroke(ink, width)
                    .with("transform", format!("rotate({angle})")),
            );
        }
        Element::group(parts).with("class", class)
    }

    /// What is on a place, for a screen reader.
    pub(super) fn words(&self, pieces: &[Piece]) -> String {
        let describe = |piece: &Piece| {
            let owner =
                piece.seat.and_then(|seat| self.names.get(seat.index())).unwrap_or(&"neutral");
            let kind = match &piece.look {
                Look::Man(letter) => format!("{owner} {letter}"),
                Look::Figure(figure) => format!("{owner} {}", figure.name),
                Look::Card(text) | Look::Text(text) => text.clone(),
                Look::FaceDown => "a card, face down".into(),
                Look::Die(pips) => format!("a die showing {pips}"),
                _ => owner.to_string(),
            };
            let way = piece.facing.map(|way| ["right", "up", "left", "down"][usize::from(way % 4)]);
            way.map_or(kind.clone(), |way| format!("{kind}, facing {way}"))
        };
        pieces
            .iter()
            .rev()
            .map(describe)
            .reduce(|top, below| top + " on " + &below)
            .unwrap_or("empty".into())
    }
}

/// A size of type, at which a text takes about three fifths of `room`.
pub(super) fn fitting(text: &str, largest: i32, room: i32) -> i32 {
    largest.min(room / text.chars().count().clamp(1, 1000) as i32)
}

fn card_shape(colour: &str, margin: i32) -> Element {
    let [width, height] = CARD.map(|length| length - margin);
    Element::rectangle([-width / 2, -height / 2, width, height], 9 - margin / 3)
        .fill(colour)
        .stroke("#0005", 2)
}

/// A playing card's rank and suit are in its corner too, since the cards of a hand overlap.
fn card(text: &str) -> Vec<Element> {
    const SUITS: [(&str, &str, &str); 4] = [
        (
            "C♣",
            OUTLINE,
            "M-4 2A5.6 5.6 0 1 1-5-4A5.8 5.8 0 1 1 5-4A5.6 5.6 0 1 1 4 2L1 1 4 12h-8l3-11z",
        ),
        ("D♦", "#c8271f", "M0-13 10 0 0 13-10 0z"),
        ("H♥", "#c8271f", "M0 12C-20-3-8-17 0-6 8-17 20-3 0 12z"),
        ("S♠", OUTLINE, "M0-13C-19 2-9 12-1 5l-3 8h8L1 5C9 12 19 2 0-13z"),
    ];
    let playing = SUITS.iter().find_map(|&(letters, colour, pip)| {
        let rank = text.strip_suffix(|last| letters.contains(last))?;
        let is_rank = rank == "10" || (rank.len() == 1 && "23456789TJQKA".contains(rank));
        is_rank.then_some((if rank == "T" { "10" } else { rank }, colour, pip))
    });
    let face = match playing {
        None => Element::text(text, fitting(text, 40, 130)).fill(OUTLINE),
        Some((rank, colour, pip)) => Element::group([
            Element::text(rank, fitting(rank, 38, 62)).with("font-weight", 700).at([-22, -39]),
            Element::path(pip).at([-22, -6]),
            Element::path(pip).with("transform", "translate(14 30) scale(1.8)"),
        ])
        .fill(colour),
    };
    vec![card_shape("#fff", 0), face]
}

fn die(pips: u8) -> Vec<Element> {
    // Each pair lies opposite, and the middle pip makes a number odd.
    let pairs = [[21, -21], [21, 21], [21, 0]].into_iter().take(usize::from(pips / 2));
    let places =
        pairs.flat_map(|[x, y]| [[x, y], [-x, -y]]).chain((pips % 2 == 1).then_some([0, 0]));
    let face = match pips {
        ..=6 => Element::group(places.map(|at| Element::circle(8).at(at))),
        _ => Element::text(pips, 44),
    };
    vec![Element::square(84, 14).fill("#fff").stroke("#0005", 2), face.fill(OUTLINE)]
}
