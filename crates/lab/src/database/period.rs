//! Dates as people and files write them, whole or in part.

use std::str::FromStr;

use plyworks::BadInput;

const DAYS: [u16; 12] = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/// A year, a month or a day, as in `2024`, `2024-03` or `2024.03.15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub(super) first: [u16; 3],
    pub(super) last: [u16; 3],
}

impl FromStr for Period {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let parts = text.trim().split(['-', '.', '/']).take_while(|part| !part.starts_with('?'));
        let (first, last) = match parts
            .map(|part| part.parse().ok())
            .collect::<Option<Vec<u16>>>()
            .as_deref()
        {
            Some(&[year @ 1000..=9999]) => ([year, 1, 1], [year, 12, 31]),
            Some(&[year @ 1000..=9999, month @ 1..=12]) => ([year, month, 1], [year, month, 31]),
            Some(&[year @ 1000..=9999, month @ 1..=12, day])
                if (1..=DAYS[usize::from(month) - 1]).contains(&day) =>
            {
                ([year, month, day], [year, month, day])
            }
            _ => {
                return Err(BadInput::new(
                    "a date begins with its year, and is on the calendar, as in 2024, 2024-03 or 2024-03-15",
                ));
            }
        };
        Ok(Self { first, last })
    }
}
