use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::app::{self, Error, Home};

#[derive(clap::Args)]
pub struct Args {
    /// A settings file [default: yours]
    file: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    let (settings, problems) = match &args.file {
        Some(file) => app::read_settings(file),
        None => {
            let home = Home::of_user();
            app::print_unlogged(format!("settings are kept in {}", home.settings_file().display()));
            home.read_settings()
        }
    };
    problems.iter().for_each(app::print_error);
    io::stdout().write_all(settings.to_text().as_bytes())?;
    Ok(if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
