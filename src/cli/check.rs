use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use winze_map::{Report, printable};

use super::print_json;
use crate::app::Error;

#[derive(clap::Args)]
pub struct Args {
    /// Shipped maps' names, or files
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Check only this level of each, in any letter case
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Print one JSON object a line for each level
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Line<'a> {
    /// As it was given.
    map: &'a str,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    let mut status = ExitCode::SUCCESS;
    for map in &args.maps {
        for report in reports(map, args.level.as_deref())? {
            if args.json {
                print_json(&Line { map: &map.to_string_lossy(), report: &report })?;
            } else {
                let given = printable(&map.to_string_lossy());
                let name = match args.maps.len() {
                    1 => report.name.clone(),
                    _ if given.ends_with(&report.name) => given,
                    _ => format!("{given}, level {}", report.name),
                };
                print_plainly(&name, &report)?;
            }
            if !report.is_playable() {
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

fn reports(map: &Path, only: Option<&str>) -> Result<Vec<Report>, Error> {
    let mission = match super::data::open(super::args::seeded(map, 0)) {
        Ok(mission) => mission,
        Err(error) => {
            let name = map.file_name().unwrap_or(map.as_os_str()).to_string_lossy();
            return Ok(vec![Report::refusal(&printable(&name), &error)]);
        }
    };
    let only = only.map(|name| mission.find(name)).transpose()?;
    // A level goes by its path only where its name is ambiguous.
    let paths = mission.list_level_paths();
    let is_ambiguous = |name| mission.names().filter(|&other| other == name).count() > 1;
    let names = mission.names().zip(&paths);
    let names = names.map(|(name, path)| if is_ambiguous(name) { path.as_str() } else { name });
    let chosen = names.enumerate().filter(|&(index, _)| only.is_none_or(|only| only == index));
    let report = |(index, name)| match mission.load(index) {
        Ok(level) => {
            let mut report = Report::of(name, &level);
            if mission.is_anarchy() {
                report.mark_dogfight_only();
            }
            report.problems.extend(mission.unreached_secret(index));
            report
        }
        Err(error) => Report::refusal(name, &error),
    };
    let mut reports: Vec<Report> = chosen.map(report).collect();
    // A list has no line of its own in the output, so its faults go with the first level.
    if let Some(first) = reports.first_mut() {
        first.problems.extend(mission.warnings());
    }
    Ok(reports)
}

fn print_plainly(name: &str, report: &Report) -> io::Result<()> {
    let (mut out, counts) = (io::stdout().lock(), &report.counts);
    if report.kind == Some("arena") {
        writeln!(out, "{name}: an arena with {} cells of floor; can be played", counts.sectors)?;
    } else if report.is_playable() {
        let verdict = report.describe_verdict();
        let counted = [
            (counts.sectors, "sector"),
            (counts.portals, "portal"),
            (counts.robots, "robot"),
            (counts.hostages, "hostage"),
            (counts.reactors, "reactor"),
        ];
        let counted = counted
            .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        writeln!(out, "{name}: {}; {verdict}", counted.join(", "))?;
    } else {
        writeln!(out, "{name}: cannot be played")?;
    }
    for problem in &report.problems {
        writeln!(out, "  {}: {}", problem.severity, problem.message)?;
    }
    Ok(())
}
