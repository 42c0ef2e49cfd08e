//! Rolls and plays as text, and why one is illegal.

use plyworks_core::{BadInput, Rules};

use super::men::{BAR, HOME, Men, OFF};
use super::plays::{Mover, Play, Step};
use super::rules::Dice;
use super::{Backgammon, Move};

/// An error lists the legal plays if there are no more than this.
const MAX_LISTED: usize = 12;

pub(super) fn point_name(point: u8) -> String {
    match point {
        OFF => "off".into(),
        BAR => "bar".into(),
        _ => point.to_string(),
    }
}

impl Backgammon {
    pub(super) fn write_play(&self, play: Play) -> String {
        let (mut mover, mut steps) = (self.mover(), Vec::new());
        for step in play.steps() {
            let hit = if mover.hits(step) { "*" } else { "" };
            steps.push(format!("{}/{}{hit}", point_name(step.from), point_name(step.to())));
            mover = mover.after(step);
        }
        if steps.is_empty() { "pass".into() } else { steps.join(",") }
    }

    pub(super) fn read_roll(&self, text: &str) -> Result<[u8; 2], BadInput> {
        let dice = text.trim().trim_end_matches(':').replacen('-', "", 1);
        let &[one @ b'1'..=b'6', other @ b'1'..=b'6'] = dice.as_bytes() else {
            return Err(BadInput::new("the dice are to be rolled; write a roll as in 31 or 66"));
        };
        if one == other && self.dice == Dice::Opening {
            return Err(BadInput::new("the opening roll is never a double"));
        }
        Ok([one.max(other) - b'0', one.min(other) - b'0'])
    }

    /// The text may leave out the points on a man's way. It then hits there only if it must.
    pub(super) fn read_play(&self, text: &str) -> Result<Play, BadInput> {
        let (start, mut fitting) = (self.mover(), Vec::new());
        let wanted = follow(start, &read_hops(text)?)?;
        for play in self.legal_plays() {
            let end = play.steps().fold(start, Mover::after);
            if end == wanted {
                return Ok(play);
            } else if end.men == wanted.men && end.blots & !wanted.blots == 0 {
                fitting.push(play);
            }
        }
        match fitting[..] {
            [play] => Ok(play),
            [] => Err(self.refusal(wanted.men)),
            _ => Err(BadInput::new(format!(
                "it does not say which man it hits; write one of {}",
                self.list(&fitting)
            ))),
        }
    }

    pub(super) fn legal_plays(&self) -> Vec<Play> {
        let play = |mv| if let Move::Play(play) = mv { Some(play) } else { None };
        self.legal_moves().into_iter().filter_map(play).collect()
    }

    fn list(&self, plays: &[Play]) -> String {
        Vec::from_iter(plays.iter().map(|&play| self.write_play(play))).join(" ")
    }

    fn refusal(&self, wanted: Men) -> BadInput {
        let (plays, men) = (self.legal_plays(), self.of(self.on_roll));
        let cause = match self.dice {
            _ if plays == [Play::PASS] => return BadInput::new("no man can move, so write pass"),
            _ if wanted == men => "a side may pass only when no man can move".into(),
            _ if wanted.on(BAR) > 0 && wanted.on(BAR) == men.on(BAR) => {
                "a man on the bar must enter first".into()
            }
            _ if wanted.on(OFF) > men.on(OFF) && wanted.rearmost() > HOME => {
                "a man may be borne off only when all are home".into()
            }
            Dice::Rolled([high, low]) => format!("it is not a whole play of the roll {high}{low}"),
            _ => "the dice are to be rolled".into(),
        };
        let legal = format!("; the legal plays are {}", self.list(&plays));
        BadInput::new(cause + if plays.len() <= MAX_LISTED { &legal } else { "" })
    }
}

/// The board after some men have gone from point to point, whatever the dice show.
fn follow(mut mover: Mover, hops: &[[u8; 2]]) -> Result<Mover, BadInput> {
    for &[from, to] in hops {
        let [start, end] = [from, to].map(point_name);
        let fault = match from {
            _ if to >= from => format!("{start}/{end} does not go from a higher point to a lower"),
            BAR if mover.men.on(BAR) == 0 => "this side has no man on the bar".into(),
            _ if mover.men.on(from) == 0 => format!("this side has no man on its point {start}"),
            _ if mover.closed >> to & 1 != 0 => format!("the point {end} is closed"),
            _ => {
                mover = mover.after(Step { from, die: from - to });
                continue;
            }
        };
        return Err(BadInput::new(fault));
    }
    Ok(mover)
}

/// The moves from one named point to the next, the rearmost first.
fn read_hops(text: &str) -> Result<Vec<[u8; 2]>, BadInput> {
    let (text, mut hops) = (text.trim().to_lowercase().replace('*', ""), Vec::new());
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|it| !it.is_empty());
    for word in words.filter(|_| text != "pass") {
        let (way, count) = word.strip_suffix(')').and_then(|it| it.split_once('(')).unzip();
        let count = count.map_or(Some(1), |it| it.parse().ok()).filter(|it| (1..=4).contains(it));
        let points: Option<Vec<_>> = way.unwrap_or(word).split('/').map(read_point).collect();
        let (points, count) = points.filter(|it| it.len() > 1).zip(count).ok_or_else(|| {
            BadInput::new(format!(
                "{} is not a man's move; write a play as in 8/5,6/5 or bar/22,13/9* or 6/off(2)",
                BadInput::quote(word)
            ))
        })?;
        hops.extend(points.windows(2).flat_map(|hop| vec![[hop[0], hop[1]]; count]));
    }
    hops.sort_unstable_by(|one, other| other.cmp(one));
    Ok(hops)
}

fn read_point(text: &str) -> Option<u8> {
    match text {
        "bar" | "b" => Some(BAR),
        "off" | "o" => Some(OFF),
        _ => text.parse().ok().filter(|&point| point <= BAR),
    }
}
