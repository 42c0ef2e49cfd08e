fn main() -> std::process::ExitCode {
    plyworks_cli::run(&tabletop::registry())
}
