//! Lists with an item on each line, as people type them and spreadsheets save them.

mod header;

use plyworks::BadInput;

use self::header::{DELIMITERS, Header};

/// A cell in quotes may go on over so many lines.
const MAX_ROW_LINES: usize = 100;

/// Reads an item from each line but for empty ones, comments, a title and a header, and gives its
/// line number with the item or its error. A header says which column holds the items.
pub fn items<T>(
    mut lines: impl Iterator<Item = (usize, Result<String, BadInput>)>,
    read: impl Fn(&str) -> Result<T, BadInput>,
) -> impl Iterator<Item = (usize, Result<T, BadInput>)> {
    let (mut begun, mut header) = (false, None::<Header>);
    std::iter::from_fn(move || {
        loop {
            let (number, line) = lines.next()?;
            let line = match line.and_then(|line| whole_row(line, header.as_ref(), &mut lines)) {
                Ok(line) => line,
                Err(error) => return Some((number, Err(error))),
            };
            // Files that were joined have a header each, but a row's cell may say `opening` too.
            let is_first = !begun && !header.as_ref().is_some_and(Header::names_items);
            let is_header = |next: &Header| {
                is_first || header.as_ref() == Some(next) || (next.is_usual() && next.names_items())
            };
            let fields = fields(&line);
            if let Some(next) = Header::read(&line).filter(is_header) {
                header = Some(next);
            } else if !is_ruling(&fields) {
                let item = header.as_ref().map_or_else(|| read(&line), |at| at.item(&line, &read));
                let is_title = || is_first && is_title(&line, &fields) && read(fields[0]).is_err();
                if item.is_ok() || !is_title() {
                    begun = true;
                    return Some((number, item));
                }
            }
        }
    })
}

/// A line, with the next ones if it ends within a table's quoted cell.
fn whole_row(
    mut row: String,
    header: Option<&Header>,
    lines: &mut impl Iterator<Item = (usize, Result<String, BadInput>)>,
) -> Result<String, BadInput> {
    let mut more = lines.take(MAX_ROW_LINES);
    while header.is_some_and(|header| header.ends_in_quotes(&row)) {
        let unclosed = || BadInput::new("a cell's `\"` is not closed");
        row.extend([" ", &more.next().ok_or_else(unclosed)?.1?]);
    }
    Ok(row)
}

/// A line's first column, in a game whose moves are digits. They may have been typed with
/// separators, or saved as a number in thousands.
pub fn first_column(line: &str) -> Result<String, BadInput> {
    let mut fields = fields(line);
    // pandas writes whole numbers so.
    fields.iter_mut().take(1).for_each(|first| *first = first.strip_suffix(".0").unwrap_or(first));
    if fields.is_empty() || line.trim_start().starts_with([',', ';']) {
        return Err(BadInput::new("the first column is empty; write `-` for the empty board"));
    }
    let is_number = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
    let is_moves = |field: &str| is_number(field) && !field.contains(['0', '8', '9']);
    // Two single digits are a position and its score.
    if fields.len() > 2 && fields.iter().all(|field| field.len() == 1 && is_number(field)) {
        return Ok(fields.concat());
    } else if fields[0].len() > 3 || !is_number(fields[0]) {
        return Ok(fields[0].into());
    }
    let first_cell = self::fields(line.trim().split(['\t', ';', '|']).next().unwrap_or(line));
    let is_thousands = |field: &&&str| field.len() == 3 && is_moves(field);
    let groups = first_cell.iter().skip(1).take_while(is_thousands).count();
    match fields.get(1) {
        Some(second) if groups == 0 && second.len() > 2 && is_moves(second) => {
            let [first, second] = [fields[0], second].map(BadInput::quote);
            let advice = "name their column in a header, as in `id,moves`";
            Err(BadInput::new(format!("{first} or {second} could be the moves; {advice}")))
        }
        _ => Ok(fields[..=groups].concat()),
    }
}

/// A line's fields, whatever separates them, up to any comment.
fn fields(line: &str) -> Vec<&str> {
    // A spreadsheet's errors, such as `#N/A`, are no comments.
    let is_error = |field: &str| field.ends_with(['!', '?']) || field == "#N/A";
    let is_comment =
        |field: &str| (field.starts_with('#') && !is_error(field)) || field.starts_with("```");
    let fields = line.split(|c: char| c.is_whitespace() || ",;|\"'".contains(c));
    fields.filter(|field| !field.is_empty()).take_while(|field| !is_comment(field)).collect()
}

/// Whether a line's fields only rule a table off, as `---` does.
fn is_ruling(fields: &[&str]) -> bool {
    fields != ["-"] && fields.iter().all(|field| field.chars().all(|c| "-=:".contains(c)))
}

/// Whether a line above the first item is words, and no item with a slip in it.
fn is_title(line: &str, fields: &[&str]) -> bool {
    let first = fields[0].to_lowercase();
    let is_heading =
        ["move", "position", "opening", "sep="].iter().any(|word| first.starts_with(word));
    let has_square = |field: &&&str| {
        let is_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
        field.len() <= 7 && field.as_bytes().windows(2).any(is_square)
    };
    let is_item =
        |field: &&str| field.matches('/').count() > 2 || field.eq_ignore_ascii_case("startpos");
    let words = fields.iter().filter(|field| field.starts_with(char::is_alphabetic)).count();
    let moves = fields.iter().filter(has_square).count();
    first.starts_with(char::is_alphabetic)
        && (is_heading || words > 1 || line.ends_with(DELIMITERS))
        && 2 * moves <= words
        && !fields.iter().any(is_item)
}
