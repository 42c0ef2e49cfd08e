//! A game of tower defence, as it happens.

use std::io::{self, Write};
use std::time::Duration;

use crossterm::event::KeyCode;
use plyworks::games::towers::{Battle, CELL, COLUMNS, ROWS, Tower, WAYPOINTS};
use ratatui::Frame;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;

use super::screen::{Input, Screen, has_colour, is_available};
use crate::failure::Failure;
use crate::output::unwritten;

/// Two ticks of the game.
const FRAME: Duration = Duration::from_millis(33);
const MAX_SPEED: u32 = 64;
const HELP: &str = "\
Slow, Regular or Fast,
with tenths of health

Space: pause
+ -: speed
r: again  q: quit";

pub(crate) fn run(plan: &[Tower]) -> Result<Battle, Failure> {
    if !is_available() {
        return narrate(plan);
    }
    let (mut screen, mut battle, mut speed, mut paused) =
        (Screen::open()?, Battle::new(plan), 4, false);
    loop {
        let is_over = !paused && !(0..2 * speed).all(|_| battle.tick());
        let state = match (is_over, paused) {
            (true, _) => "the end".into(),
            (_, true) => "paused".into(),
            _ => format!("{speed}× speed"),
        };
        let key = match screen.show(|frame| draw(frame, &battle, &state), FRAME)? {
            Input::Key(key) => key,
            Input::Nothing => continue,
            Input::Quit => KeyCode::Esc,
        };
        match key {
            KeyCode::Char(' ') => paused = !paused,
            KeyCode::Char('+' | '=') | KeyCode::Right => speed = (speed * 2).min(MAX_SPEED),
            KeyCode::Char('-') | KeyCode::Left => speed = speed.div_ceil(2),
            KeyCode::Char('r') => battle = Battle::new(plan),
            KeyCode::Char('q') | KeyCode::Esc => return Ok(Battle::finished(plan)),
            _ => {}
        }
    }
}

fn figures(battle: &Battle) -> [String; 5] {
    let tally = battle.tally();
    [
        format!("wave {}", tally.wave),
        format!("{} kills", tally.kills),
        format!("{} towers", tally.towers),
        format!("{} money", battle.money()),
        format!("{} lives", battle.lives().max(0)),
    ]
}

/// A line as each wave begins.
fn narrate(plan: &[Tower]) -> Result<Battle, Failure> {
    let (mut battle, mut wave) = (Battle::new(plan), 0);
    while battle.tick() {
        if std::mem::replace(&mut wave, battle.tally().wave) != wave {
            writeln!(io::stdout(), "{}", figures(&battle).join(", ")).map_err(unwritten)?;
        }
    }
    Ok(battle)
}

fn draw(frame: &mut Frame, battle: &Battle, state: &str) {
    let area = frame.area();
    // A cell is two characters wide.
    let mut put = |(x, y): (i32, i32), text: &str, [ink, ground]: [u8; 2]| {
        let (x, y) = (2 * x / CELL, y / CELL);
        let style = Style::new().fg(Color::Indexed(ink)).bg(Color::Indexed(ground));
        if (0..area.width.into()).contains(&x) && (0..area.height.into()).contains(&y) {
            let style = if has_colour() { style } else { Style::new() };
            frame.buffer_mut().set_string(x as u16, y as u16, text, style);
        }
    };
    let pixel = |x: i32, y: i32| (CELL * x, CELL * y);
    (0..=ROWS as i32).for_each(|row| put(pixel(0, row), &"  ".repeat(COLUMNS + 1), [16, 22]));
    for ends in WAYPOINTS.windows(2) {
        let [(left, top), (right, bottom)] = [ends[0].min(ends[1]), ends[0].max(ends[1])];
        (top..=bottom).for_each(|row| {
            put(pixel(left, row), &"::".repeat((right - left + 1) as usize), [138, 137])
        });
    }
    for tower in battle.built().0 {
        let (top, bottom, ground) =
            [("[SL]", "[__]", 25), ("(SW)", "(__)", 124), ("/TH\\", "\\__/", 30)]
                [tower.kind() as usize];
        put(tower.pixel(), top, [231, ground]);
        put((tower.pixel().0, tower.pixel().1 + CELL), bottom, [231, ground]);
    }
    for shot in battle.shots() {
        put((shot.at.0 as i32, shot.at.1 as i32), "*", [226, 22]);
    }
    for monster in battle.monsters() {
        let tenths = (10 * monster.health / monster.full_health()).min(9);
        let text = format!("{}{tenths}", ["S", "R", "F"][monster.kind() as usize]);
        put((monster.at.0 + CELL / 2, monster.at.1 + CELL), &text, [231, 16]);
    }
    let title = Line::from(format!("Score {}", battle.tally().score())).bold();
    let help = ["", state, ""].into_iter().chain(HELP.lines()).map(|line| Line::from(line).dim());
    let lines = [title].into_iter().chain(figures(battle).map(Line::from)).chain(help);
    let left = 2 * (COLUMNS as u16 + 2);
    let beside = area.intersection(ratatui::layout::Rect { x: left, ..area });
    frame.render_widget(ratatui::text::Text::from_iter(lines), beside);
}
