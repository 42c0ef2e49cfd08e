//! `plyworks new`

use std::path::{Path, PathBuf};

use plyworks::BadInput;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::output::Output;

/// Where the templates say the game's name.
const PLACEHOLDER: &str = "my-game";
/// Cargo or the page has a use for each of these.
const TAKEN: [&str; 12] = [
    "alloc",
    "build",
    "core",
    "deps",
    "examples",
    "incremental",
    "library",
    "plyworks",
    "plyworks-cli",
    "std",
    "test",
    "towers",
];
const CRATES: [(&str, &str); 2] = [("plyworks", "plyworks"), ("plyworks-cli", "cli")];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The new folder. Its name, in lower case, is the game's and the program's
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// The game to start from
    #[arg(long, default_value = "board", ignore_case = true)]
    template: Template,
    /// Take Plyworks from this git repository [default: from where this program came]
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
    /// Take it from this checkout
    #[arg(long, value_name = "FOLDER")]
    path: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Template {
    /// Five in a row, for two sides
    Board,
    /// A race with a die, for two to four
    Dice,
    /// Tricks with hidden cards, for two to four
    Cards,
}

/// Where a new crate gets Plyworks from.
enum Origin {
    /// A URL, and perhaps a commit.
    Git(String, Option<String>),
    Checkout(PathBuf),
    Packages,
}

impl Origin {
    fn checkout(folder: &Path) -> Option<Self> {
        let folder = folder.canonicalize().ok()?;
        folder.join("crates/plyworks/Cargo.toml").is_file().then_some(Self::Checkout(folder))
    }

    /// `cargo install` notes each program's source in a file beside its `bin`.
    fn installed_from_git() -> Option<Self> {
        let notes = std::env::current_exe().ok()?.parent()?.parent()?.join(".crates2.json");
        let notes: Value = serde_json::from_slice(&std::fs::read(notes).ok()?).ok()?;
        let entry =
            notes["installs"].as_object()?.keys().find(|key| key.starts_with("plyworks-cli "))?;
        let (url, commit) = entry.split_once("(git+")?.1.strip_suffix(')')?.rsplit_once('#')?;
        Some(Self::Git(url.split('?').next()?.into(), Some(commit.into())))
    }

    fn of(args: &Args) -> Result<Self, BadInput> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR"));
        let own = || {
            let packaged = || source.join("Cargo.toml.orig").exists().then_some(Self::Packages);
            Self::installed_from_git()
                .or_else(|| Self::checkout(&source.join("../..")))
                .or_else(packaged)
        };
        match (&args.git, &args.path) {
            (Some(url), _) if url.contains("://") => Ok(Self::Git(url.clone(), None)),
            (Some(url), _) => Err(BadInput::new("--git takes a URL, which begins with https://, ssh:// or file://; for a folder, give --path").within(BadInput::quote(url))),
            (_, Some(path)) => Self::checkout(path).ok_or_else(|| BadInput::new(format!("{} is no checkout of Plyworks", path.display()))),
            _ => own().ok_or_else(|| BadInput::new("the source that this program was built from is gone; give --git URL or --path FOLDER")),
        }
    }

    /// The lines of `[dependencies]`. JSON's strings are TOML's too.
    fn dependencies(&self) -> String {
        let line = |(name, folder): (&str, &str)| {
            let source = match self {
                Self::Git(url, None) => format!("git = {}", json!(url)),
                Self::Git(url, Some(commit)) => {
                    format!("git = {}, rev = {}", json!(url), json!(commit))
                }
                Self::Checkout(root) => {
                    format!("path = {}", json!(root.join("crates").join(folder).to_string_lossy()))
                }
                Self::Packages => format!("version = {}", json!(env!("CARGO_PKG_VERSION"))),
            };
            format!("{name} = {{ {source}, default-features = false }}\n")
        };
        CRATES.map(line).concat()
    }
}

fn name_of(folder: &Path) -> Result<String, BadInput> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let cause =
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_allowed) {
            "a game's name begins with a letter, and has only a-z, 0-9, `-` and `_`"
        } else if TAKEN.contains(&&*name) {
            "Cargo or Plyworks has a use for that name; choose another"
        } else if folder.exists()
            && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none())
        {
            "it is there already; choose another name"
        } else {
            return Ok(name);
        };
    Err(BadInput::new(cause).within(BadInput::quote(&folder.to_string_lossy())))
}

pub(crate) fn run(args: &Args, out: &Output) -> Result<(), Failure> {
    let (name, origin) = (name_of(&args.folder)?, Origin::of(args)?);
    let game = match args.template {
        Template::Board => include_str!("../../templates/board.rs"),
        Template::Dice => include_str!("../../templates/dice.rs"),
        Template::Cards => include_str!("../../templates/cards.rs"),
    };
    let named = |text: &str| text.replace(PLACEHOLDER, &name);
    let dependencies = format!("[dependencies]\n{}", origin.dependencies());
    let files = [
        (
            "Cargo.toml",
            named(include_str!("../../templates/manifest.toml"))
                .replace("[dependencies]\n", &dependencies),
        ),
        ("README.md", named(include_str!("../../templates/README.md"))),
        (".gitignore", "/target\n".into()),
        ("src/main.rs", named(game)),
    ];
    let folder = args.folder.display().to_string();
    std::fs::create_dir_all(args.folder.join("src"))
        .and_then(|()| {
            files.iter().try_for_each(|(file, text)| std::fs::write(args.folder.join(file), text))
        })
        .map_err(|error| Failure::Other(format!("cannot write {folder}: {error}")))?;
    out.result(
        || json!({"folder": folder, "name": name}),
        || format!("The rules are in {folder}/src/main.rs, and its README.md has the next steps. To play:\n  cd {folder}\n  cargo run --release -- serve"),
    )
}
