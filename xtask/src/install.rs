//! Installing the program as users do, and using it away from the checkout.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::{output, plain_cargo, root, run, target};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const PACKAGES: [&str; 8] = [
    "plyworks-cli",
    "plyworks-core",
    "plyworks-games",
    "plyworks-contest",
    "plyworks",
    "plyworks-lab",
    "plyworks-site",
    "plyworks-web",
];

pub(crate) fn check() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let install = |name: &str| {
        let mut command = Command::new("cargo");
        command.current_dir(folder).args(["install", "--quiet", "--root", name]);
        command.arg("--target-dir").arg(target().join("install"));
        command
    };
    let url = format!("file://{}", root().display());
    run(install("from-git").args(["--locked", "--git", &url, "plyworks-cli"]))?;
    try_out(&folder.join("from-git"), &[])?;

    // Installing from the packages verifies them.
    run(plain_cargo("package --quiet --no-verify").args(PACKAGES.map(|it| format!("-p{it}"))))?;
    let unpack = |name: &str| {
        let package = target().join(format!("package/{name}-{VERSION}.crate"));
        run(Command::new("tar").current_dir(folder).arg("-xf").arg(package))
            .map(|()| format!("{name}-{VERSION}"))
    };
    let patch = |name: &&str| {
        Ok(format!("--config=patch.crates-io.{name}.path={:?}", folder.join(unpack(name)?)))
    };
    let patches = PACKAGES.iter().map(patch).collect::<Result<Vec<_>>>()?;
    let program = format!("plyworks-cli-{VERSION}");
    run(install("from-packages").args(["--path", &program]).args(&patches))?;
    try_out(&folder.join("from-packages"), &patches)
}

/// `patches` tell Cargo where the packages are.
fn try_out(folder: &Path, patches: &[String]) -> Result<()> {
    let plyworks = |args: &str| {
        let mut command = Command::new(folder.join("bin/plyworks"));
        command.current_dir(folder).args(args.split(' '));
        command
    };
    let best = output(&mut plyworks("best bacteria --nodes 5000"))?;
    ensure!(best.contains("Best move") && best.contains("network"), "`best` says {best}");
    let play = output(&mut plyworks("play connect4 --first level:9 --second level:1"))?;
    ensure!(play.contains(" wins"), "`play` finishes no game");

    let mut server = plyworks("serve --port 0 --no-open").stdout(Stdio::piped()).spawn()?;
    let page = front_page(server.stdout.take().context("the server has no output")?);
    server.kill().and_then(|()| server.wait())?;
    ensure!(page?.contains("<script type=\"module\""), "`serve` gives no page");

    // A new crate must find Plyworks where the program came from.
    output(&mut plyworks("new mine"))?;
    run(Command::new("cargo")
        .current_dir(folder.join("mine"))
        .args(["test", "--quiet", "--target-dir"])
        .arg(target().join("install"))
        .args(patches))?;
    println!("{} runs best, play, serve and new", folder.display());
    Ok(())
}

fn front_page(announcement: impl Read) -> Result<String> {
    let line = BufReader::new(announcement).lines().next().context("the server ended")??;
    let (host, mut page) = (line.split('/').nth(2).context("it gave no address")?, String::new());
    let mut stream = TcpStream::connect(host)?;
    write!(stream, "GET / HTTP/1.0\r\nHost: {host}\r\n\r\n")?;
    stream.read_to_string(&mut page)?;
    Ok(page)
}
