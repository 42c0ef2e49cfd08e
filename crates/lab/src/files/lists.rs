//! Lists with an item on each line, as people type them and spreadsheets save them.

use std::path::Path;

use plyworks::BadInput;

use super::at_line;

/// A line's fields, whatever separates them, up to any comment.
pub fn fields(line: &str) -> Vec<&str> {
    // A spreadsheet's errors, such as `#N/A`, are no comments.
    let is_error = |field: &str| field.ends_with(['!', '?']) || field == "#N/A";
    let is_comment =
        |field: &str| (field.starts_with('#') && !is_error(field)) || field.starts_with("```");
    let fields = line.split(|c: char| c.is_whitespace() || ",;|\"'".contains(c));
    fields.filter(|field| !field.is_empty()).take_while(|field| !is_comment(field)).collect()
}

/// Whether the fields of a line above the first position are a title or a header, not a mistake.
pub fn is_title(fields: &[&str]) -> bool {
    let first = fields.first().map(|first| first.to_lowercase()).unwrap_or_default();
    let heading =
        ["move", "position", "opening", "sep="].iter().any(|word| first.starts_with(word));
    let words = fields.iter().filter(|field| field.starts_with(char::is_alphabetic)).count();
    let is_position = first == "start" || first.matches('/').count() > 2;
    first.starts_with(char::is_alphabetic) && !is_position && (heading || words > 1)
}

/// Reads an item from each line but for empty ones, comments and a title, and gives `take` its line
/// number and the item or its error. An error of `take`'s ends the reading, and gets the place in front.
pub fn for_each_item<T>(
    path: &Path,
    lines: impl Iterator<Item = (usize, Result<String, BadInput>)>,
    read: impl Fn(&str) -> Result<T, BadInput>,
    mut take: impl FnMut(usize, Result<T, BadInput>) -> Result<(), BadInput>,
) -> Result<(), BadInput> {
    let mut begun = false;
    for (number, line) in lines {
        let fields = line.as_deref().map(fields);
        if fields.as_ref().is_ok_and(Vec::is_empty) {
            continue;
        }
        let may_be_title = !begun && fields.is_ok_and(|fields| is_title(&fields));
        let item = line.and_then(|line| read(&line));
        if item.is_ok() || !may_be_title {
            begun = true;
            take(number, item).map_err(|error| at_line(path, number, error))?;
        }
    }
    Ok(())
}
