fn main() -> std::process::ExitCode {
    winze::cli::run()
}
