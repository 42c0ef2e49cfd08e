//! A game of tower defence as an SVG map.

use plyworks::games::towers::{Battle, CELL, COLUMNS, Fate, ROWS, TowerKind, WAYPOINTS};

/// Each kind has a shape as well as a colour.
fn symbol(kind: TowerKind, (x, y): (i32, i32)) -> String {
    match kind {
        TowerKind::Slammer => {
            let (x, y) = (x - 48, y - 48);
            format!(r##"<rect x="{x}" y="{y}" width="96" height="96" rx="12" fill="#0b5cad"/>"##)
        }
        TowerKind::Swinger => format!(r##"<circle cx="{x}" cy="{y}" r="52" fill="#b3261e"/>"##),
        TowerKind::Thrower => {
            format!(r##"<path d="M{x} {}l57 57l-57 57l-57 -57z" fill="#00795c"/>"##, y - 57)
        }
    }
}

/// The road, and the towers that were built, each with its place in the order and its kills.
pub fn tower_map(battle: &Battle) -> String {
    let (width, height, tally) =
        (CELL * (COLUMNS as i32 + 1), CELL * (ROWS as i32 + 1), battle.tally());
    let middle = |(x, y): &(i32, i32)| format!("{},{}", CELL * x + CELL / 2, CELL * y + CELL / 2);
    let road = WAYPOINTS.iter().map(middle).collect::<Vec<_>>().join(" ");
    let mut parts = vec![
        format!(
            r##"<rect width="{width}" height="{}" fill="#fff"/><rect width="{width}" height="{height}" fill="#e6efdc"/>"##,
            height + 130
        ),
        format!(
            r##"<polyline points="{road}" fill="none" stroke="#cdb88c" stroke-width="{CELL}" stroke-linejoin="round" stroke-linecap="square"/>"##
        ),
        format!(r##"<path d="M{} 20h36l-18 32z" fill="#6b5a34"/>"##, CELL * WAYPOINTS[0].0 + 12),
    ];
    let built = battle.entries().iter().filter_map(|&(tower, fate)| match fate {
        Fate::Built { kills, wave, .. } => Some((tower, kills, wave)),
        _ => None,
    });
    for ((tower, kills, wave), order) in built.zip(1..) {
        let (x, y) = (tower.pixel().0 + CELL, tower.pixel().1 + CELL);
        parts.push(format!(
            r##"<g fill="#fff" text-anchor="middle"><title>{tower}, built in wave {wave}</title>{}<text x="{x}" y="{}" font-size="38" font-weight="bold">{order}</text><text x="{x}" y="{}" font-size="24">{kills}</text></g>"##,
            symbol(tower.kind(), (x, y)),
            y + 4,
            y + 32
        ));
    }
    for (kind, x) in TowerKind::ALL.into_iter().zip([0, 230, 460]) {
        parts.push(format!(r#"<g transform="translate({} {}) scale(0.4)">{}</g><text x="{}" y="{}" font-size="32">{}</text>"#, x + 40, height + 65, symbol(kind, (0, 0)), x + 74, height + 76, kind.name()));
    }
    parts.push(format!(
        r#"<g text-anchor="end" font-size="32"><text x="{0}" y="{1}" font-weight="bold">Score {3}: wave {4}, {5} kills</text><text x="{0}" y="{2}">each tower shows its place in the order, and its kills</text></g>"#,
        width - 20, height + 54, height + 98, tally.score(), tally.wave, tally.kills
    ));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {}\" width=\"{}\" font-family=\"sans-serif\">\n{}\n</svg>\n",
        height + 130,
        width / 2,
        parts.join("\n")
    )
}
