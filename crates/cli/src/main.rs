//! The `plyworks` command.

fn main() -> std::process::ExitCode {
    plyworks_cli::run(&plyworks::Registry::standard())
}
