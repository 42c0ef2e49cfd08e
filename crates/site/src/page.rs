//! The page's files, for a server or for a static site.

use std::borrow::Cow;
use std::path::Path;

use include_dir::{Dir, DirEntry, File, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// The media type and the contents of the file at a URL's path, such as `/` or `/js/main.js`.
pub fn page_file(path: &str) -> Option<(&'static str, &'static [u8])> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((media_type, PAGE.get_file(name)?.contents()))
}

/// What a static site's page is told of its games, since it has no server to ask.
#[derive(Default)]
pub struct Listing<'a> {
    /// Their names, in the order of the menu.
    pub kinds: Vec<&'a str>,
    /// Those that Plyworks ships.
    pub standard: Vec<&'a str>,
    /// Those that have a file in `networks`.
    pub networks: Vec<&'a str>,
    /// Those that also have a smaller engine of their own.
    pub alone: Vec<&'a str>,
}

/// The paths and the contents of the page's files in a static site. The boards of our games come only with those.
pub fn site_files(listing: &Listing) -> Vec<(&'static Path, Cow<'static, [u8]>)> {
    const SERVED: &str = r#"<meta name="engine" content="served">"#;
    let Listing { kinds, standard, networks, alone } = listing;
    let lists = [
        ("engine", &vec!["workers"]),
        ("kinds", kinds),
        ("standard", standard),
        ("networks", networks),
        ("alone", alone),
    ];
    let tags =
        lists.map(|(name, list)| format!(r#"<meta name="{name}" content="{}">"#, list.join(" ")));
    let for_site = |file: &'static File| {
        let path = file.path();
        Some(match path.strip_prefix("js/standard") {
            _ if path == "index.html" => (
                path,
                file.contents_utf8()?.replace(SERVED, &tags.join("\n  ")).into_bytes().into(),
            ),
            Ok(name) if name == "none.js" && standard.is_empty() => {
                ("js/standard/index.js".as_ref(), file.contents().into())
            }
            Ok(name) if name == "none.js" || standard.is_empty() => return None,
            _ => (path, file.contents().into()),
        })
    };
    files_in(&PAGE).into_iter().filter_map(for_site).collect()
}

fn files_in(folder: &'static Dir) -> Vec<&'static File<'static>> {
    let files = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(folder) => files_in(folder),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(files).collect()
}
