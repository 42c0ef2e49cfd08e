//! The line that names a table's columns, and finding a row's item by it.

use plyworks::BadInput;

pub(super) const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];
/// What a header calls the column of positions, and that of moves.
const POSITIONS: &str = "position positions fen epd";
const MOVES: &str = "moves pgn uci san sequence movetext";
/// What it calls either, unless it has one of those.
const ITEMS: &str = "opening openings line start board state pos columns";
/// What it calls a column that may only number the rows.
const ROW_NUMBERS: &str = "id no nr num number index idx row n game rank";
/// The columns that are operations of EPD.
const OPERATIONS: &str = "bm am dm";
/// What it calls columns that hold no items.
const REMARKS: &str = "score value eval result best move name eco";

#[derive(PartialEq)]
pub(super) struct Header {
    /// `None` for spaces.
    delimiter: Option<char>,
    /// In small letters, without spaces or signs.
    names: Vec<String>,
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|other| other == name)
}

impl Header {
    /// The header that a line may be.
    pub(super) fn read(line: &str) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter));
        let has_digit = line.contains(|c: char| c.is_ascii_digit());
        if line.matches('/').count() > 2 || (has_digit && delimiter.is_none()) {
            return None;
        }
        let name = |cell: &String| cell.to_lowercase().matches(char::is_alphanumeric).collect();
        let header = Self { delimiter, names: cells(line, delimiter).iter().map(name).collect() };
        let numbers_rows = header.column(ROW_NUMBERS) == Some(0);
        let is_no_title = match delimiter {
            // A header may look like a comment, as `#,moves` does.
            Some(_) if line.trim_start().starts_with('#') => header.is_usual(),
            Some(_) => header.names.iter().all(|name| name.parse::<u128>().is_err()),
            None => header.is_usual() && numbers_rows,
        };
        let has_columns = header.names.len() > 1 && (header.names_items() || numbers_rows);
        (is_no_title && has_columns).then_some(header)
    }

    /// Whether we know all its names.
    pub(super) fn is_usual(&self) -> bool {
        let known = [POSITIONS, MOVES, ITEMS, ROW_NUMBERS, OPERATIONS, REMARKS];
        self.names.iter().all(|name| name.is_empty() || known.iter().any(|all| is_among(all, name)))
    }

    pub(super) fn names_items(&self) -> bool {
        [POSITIONS, MOVES, ITEMS].iter().any(|names| self.column(names).is_some())
    }

    fn column(&self, names: &str) -> Option<usize> {
        self.names.iter().position(|name| is_among(names, name))
    }

    /// Whether a row's last cell has opened its quotes and not closed them.
    pub(super) fn ends_in_quotes(&self, row: &str) -> bool {
        let opens = |delimiter| row.starts_with('"') || row.contains(&format!("{delimiter}\""));
        row.matches('"').count() % 2 == 1 && self.delimiter.is_some_and(opens)
    }

    /// Reads a row's item. A FEN takes the row's moves or its operations with it.
    pub(super) fn item<T>(
        &self,
        row: &str,
        read: impl Fn(&str) -> Result<T, BadInput>,
    ) -> Result<T, BadInput> {
        let [position, moves] = [POSITIONS, MOVES].map(|names| self.column(names));
        let is_lone = self.names[1..].iter().all(|name| is_among(REMARKS, name));
        let column = position.into_iter().chain(moves).min().or(self.column(ITEMS));
        let column = column.or(is_lone.then_some(0));

        let (mut cells, last) = (cells(row, self.delimiter), self.names.len() - 1);
        let overflows = cells.iter().skip(last + 1).any(|cell| !cell.is_empty());
        let column = match column {
            None | Some(0) if cells.len() == 1 => return read(row),
            None => return Err(BadInput::new("the header names no column `moves` or `position`")),
            Some(0) if overflows => return read(row),
            Some(column) if overflows && column < last => {
                return Err(BadInput::new("it has more columns than the header"));
            }
            Some(column) => column,
        };
        if overflows {
            cells[last] = cells[last..].join(if self.delimiter == Some(',') { "," } else { " " });
        }

        let cell = |column: Option<usize>| cells.get(column?).filter(|cell| !cell.is_empty());
        match (cell(position).filter(|board| board.contains('/')), cell(moves)) {
            // Moves that stand before a position may be those that lead to it.
            (Some(board), Some(line)) => read(&format!("{board} moves {line}"))
                .or_else(|error| if moves < position { read(line) } else { Err(error) }),
            (Some(board), None) => {
                let operation = |name| Some(format!("; {name} {}", cell(self.column(name))?));
                let operations: String = OPERATIONS.split(' ').filter_map(operation).collect();
                read(&format!("{board}{operations}"))
            }
            (None, line) => match cell(Some(column)).or(line) {
                Some(text) if text.chars().all(|c| c.is_ascii_digit() || " ,".contains(c)) => {
                    read(&text.replace([' ', ','], ""))
                }
                Some(text) => read(text),
                None => Err(BadInput::new(format!("its column `{}` is empty", self.names[column]))),
            },
        }
    }
}

/// A row's cells, without their quotes and the spaces round them.
fn cells(line: &str, delimiter: Option<char>) -> Vec<String> {
    let Some(delimiter) = delimiter else {
        return line.split_whitespace().map(String::from).collect();
    };
    // Making a reader takes far longer than reading a row.
    if !line.contains('"') {
        return line.split(delimiter).map(|cell| cell.trim().into()).collect();
    }
    let mut row = csv::ReaderBuilder::new().delimiter(delimiter as u8).from_reader(line.as_bytes());
    let unquoted = |cell: &str| {
        let inside = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
        inside.unwrap_or(cell).into()
    };
    row.headers().into_iter().flatten().map(str::trim).map(unquoted).collect()
}
