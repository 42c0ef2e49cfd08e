//! The flags that choose some of a database's games.

use plyworks::{BadInput, Registry, Spec};
use plyworks_lab::{Database, Filter, Period};

use crate::args::PositionArgs;
use crate::failure::Failure;

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub(super) struct FilterArgs {
    /// Only the games in which the player had this seat, such as white or first
    #[arg(long, alias = "color", value_name = "SEAT")]
    colour: Option<String>,
    /// Only this result: win or loss for the player or the colour, draw, unfinished, 1-0 or 0-1
    #[arg(long)]
    result: Option<String>,
    /// Only the games from this date on, such as 2024, 2024-03 or 2024-03-15
    #[arg(long, value_name = "DATE")]
    since: Option<Period>,
    /// Only the games up to the end of this date
    #[arg(long, value_name = "DATE")]
    until: Option<Period>,
}

impl FilterArgs {
    pub(super) fn filter(&self, player: Option<&str>) -> Filter {
        let mut filter = Filter::default();
        (filter.player, filter.colour) = (player.map(String::from), self.colour.clone());
        (filter.result, filter.since, filter.until) = (self.result.clone(), self.since, self.until);
        filter
    }
}

/// Those, and the flags for a game and for a position that it must reach.
#[derive(clap::Args)]
pub(super) struct SelectionArgs {
    #[command(flatten)]
    filters: FilterArgs,
    /// Only the games of this name, such as chess
    #[arg(long, value_name = "GAME")]
    only: Option<String>,
    #[command(flatten, next_help_heading = "A position that the games must reach")]
    position: PositionArgs,
}

impl SelectionArgs {
    pub(super) fn filter(
        &self,
        player: Option<&str>,
        database: &Database,
        registry: &Registry,
    ) -> Result<Filter, Failure> {
        let mut filter = self.filters.filter(player);
        if self.only.is_none() && !self.position.is_given() {
            return Ok(filter);
        }
        let held = Vec::from_iter(database.holdings()?.into_iter().map(|held| held.game));
        let spec = match (&self.only, &held[..]) {
            (Some(spec), _) | (None, [spec]) => spec,
            _ => return Err(Failure::input("a position needs --only, to say which game it is of")),
        };
        let name = Spec::name_in(spec).to_lowercase();
        if !held.contains(&name) {
            let error = BadInput::unknown("game", &name, held.iter().map(String::as_str));
            return Err(error.within(database.path().display()).into());
        }
        filter.position =
            self.position.is_given().then(|| self.position.set_up(registry, spec)).transpose()?;
        filter.game = Some(name);
        Ok(filter)
    }
}
