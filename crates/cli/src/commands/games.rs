//! `plyworks games`

use plyworks::{GameInfo, PlayerInfo, Registry, Setting};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::output::{Output, table};

pub(crate) fn run(registry: &Registry, out: &Output) -> Result<(), Failure> {
    out.result(|| json(registry), || text(registry))
}

fn json(registry: &Registry) -> Value {
    let options = |settings: &[Setting]| -> Vec<_> {
        let default =
            |setting: &Setting| Some(setting.default).filter(|default| !default.is_empty());
        settings.iter().map(|setting| json!({"key": setting.key, "default": default(setting), "about": setting.about})).collect()
    };
    let player = |player: &PlayerInfo| json!({"name": player.name, "about": player.about, "options": options(&player.settings)});
    let game = |game: &GameInfo| {
        let players: Vec<_> =
            game.players.iter().chain(registry.outside_players()).map(player).collect();
        json!({"name": game.name, "about": game.about, "sides": game.sides, "options": options(game.settings), "players": players})
    };
    json!({"games": registry.games().map(game).collect::<Vec<_>>(), "player_options": options(Registry::PLAYER_SETTINGS)})
}

fn text(registry: &Registry) -> String {
    let row =
        |option: &Setting| vec![format!("{}={}", option.key, option.default), option.about.into()];
    let options = |settings: &[Setting]| table("      ", "<<", settings.iter().map(row).collect());
    let player = |player: &PlayerInfo| {
        format!("  {}: {}\n{}", player.name, player.about, options(&player.settings))
    };
    let first = registry.games().next().map_or(&[][..], |game| &game.players);
    let is_shared = |player| registry.games().all(|game| game.players.contains(player));
    let shared: Vec<_> = first.iter().filter(|&player| is_shared(player)).collect();

    let mut text = String::from("Games\n");
    for game in registry.games() {
        let title = format!("  {}: {}", game.name, game.about);
        text += &format!("{}\n{}", title.trim_end_matches([':', ' ']), options(game.settings));
    }
    text += "\nPlayers of every game (write NAME:KEY=VALUE,KEY=VALUE; the defaults are shown)\n";
    text.extend(shared.iter().copied().chain(registry.outside_players()).map(player));
    for game in registry.games().filter(|game| game.players.len() > shared.len()) {
        text += &format!("\nPlayers of {}\n", game.name);
        text.extend(game.players.iter().filter(|player| !shared.contains(player)).map(player));
    }
    text + "\nOptions of every player\n" + &options(Registry::PLAYER_SETTINGS)
}
