//! The `pokecorpus` command.

fn main() -> std::process::ExitCode {
    pokecorpus::cli::run(std::env::args_os()).into()
}
