//! Real hosts and guests, on loopback. `scripts/soak` and `scripts/nat` go further.

use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

use crate::support::{Folder, Run, command, cube, run, winze};

const LOOPBACK: [&str; 3] = ["--headless", "--bind", "127.0.0.1"];

struct Host {
    process: Child,
    lines: std::io::Lines<BufReader<ChildStdout>>,
    ticket: String,
}

impl Host {
    fn start(args: &[&str]) -> Self {
        Self::from_command(command().stderr(Stdio::null()), args)
    }

    fn from_command(host: &mut Command, args: &[&str]) -> Self {
        host.arg("host").args(LOOPBACK).args(args).stdout(Stdio::piped());
        let mut process = host.spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut host = Self { process, lines, ticket: String::new() };
        host.ticket = host.line()["ticket"].as_str().unwrap().into();
        host
    }

    fn line(&mut self) -> Value {
        serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn join(ticket: &str, args: &[&str]) -> Run {
    run(command().args(["join", ticket]).args(LOOPBACK).args(args), "")
}

#[test]
#[cfg(unix)]
fn guests_are_sent_the_map_agree_with_the_host_and_are_told_when_it_ends() {
    let folder = Folder::new();
    let [mine, hosts, lagged, replay] =
        ["a.mine", "host", "lagged", "a.replay"].map(|name| folder.path(name));
    winze(&["generate", "--seed", "3", "--sectors", "150", "--out", &mine]);
    let mut host = Host::start(&[&mine, "--mode", "dogfight", "--bots", "2", "--hashes", &hosts]);
    std::fs::remove_file(&mine).unwrap();
    let ticket = &host.ticket.clone();
    let (stayer, leaver) = std::thread::scope(|scope| {
        let flags = [
            "--name", "Stayer", "--lag", "150", "--loss", "5", "--hashes", &lagged, "--record",
            &replay,
        ];
        let stayer = scope.spawn(move || join(ticket, &flags));
        let leaver = join(ticket, &["--seconds", "5", "--differ-after", "1", "--pilot", "random"]);
        // However slow the machine is, the other has got in by the time that he has a hash.
        while !stayer.is_finished()
            && std::fs::read_to_string(&lagged).unwrap_or_default().lines().count() < 3
        {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        crate::support::signal(&host.process, "TERM");
        (stayer.join().unwrap(), leaver.json())
    });
    let (result, own) = (host.line(), stayer.json());
    assert!(stayer.errors.contains("the host has ended the game"), "{}", stayer.errors);
    assert_eq!([&result["resyncs"], &leaver["resyncs"], &own["resyncs"]], [1, 1, 0]);
    assert!(
        result["players"].as_array().unwrap().len() == 4
            && own["bytes_down"].as_u64() > Some(10_000)
    );

    let [hosts, lagged] = [hosts, lagged].map(|path| std::fs::read_to_string(path).unwrap());
    assert!(
        lagged.lines().count() >= 3
            && lagged.lines().all(|line| hosts.lines().any(|same| same == line))
    );
    assert_eq!(winze(&["sim", "--replay", &replay]).json()["hash"], own["hash"]);
}

/// A guest that is killed when it is dropped.
struct GuestProcess(Child);

impl Drop for GuestProcess {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn guests_with_one_data_directory_get_separate_slots_and_killed_guest_regains_its_slot() {
    let directory = Folder::new();
    let mine = directory.write("cube.mine", cube(80.0).to_text());
    let create_command = |home_name| {
        let mut command = command();
        command.env("WINZE_HOME", directory.path(home_name)).env_remove("WINZE_LOG");
        command
    };
    let mut host = Host::from_command(
        create_command("host").stderr(Stdio::piped()),
        &[&mine, "--players", "2", "--seconds", "120"],
    );
    let ticket = host.ticket.clone();
    let spawn_guest = || {
        let mut guest = create_command("guests");
        guest.args(["join", &ticket, "--pilot", "idle"]).args(LOOPBACK);
        GuestProcess(guest.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    };
    let mut lines = BufReader::new(host.process.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut read_announcement = || {
        let is_announcement =
            |line: &String| line.starts_with("winze: Pilot") || line.contains("rejected");
        lines.find(is_announcement).unwrap()
    };
    let _first_guest = spawn_guest();
    assert_eq!(read_announcement(), "winze: Pilot has joined");
    let second_guest = spawn_guest();
    assert_eq!(read_announcement(), "winze: Pilot 2 has joined");
    drop(second_guest);

    let join_from = |home_name| {
        let flags = ["join", &ticket, "--pilot", "idle", "--seconds", "1"];
        run(create_command(home_name).args(flags).args(LOOPBACK), "")
    };
    let players = &join_from("guests").json()["players"];
    assert_eq!([&players[0]["name"], &players[1]["name"]], ["Pilot", "Pilot 2"]);
    assert_eq!(read_announcement(), "winze: Pilot 2 is back");
}

#[test]
fn guest_that_never_gets_ship_names_cause_and_fails() {
    let directory = Folder::new();
    let host = Host::start(&[&directory.write("cube.mine", cube(80.0).to_text())]);
    let guest = join(&host.ticket, &["--lag", "3000", "--pilot", "idle"]);
    assert!(guest.status == Some(1) && guest.errors.contains("round trip"), "{}", guest.errors);
}

#[test]
fn hosts_anarchy_mission_as_dogfight_by_default() {
    let directory = Folder::new();
    directory.write("cube.mine", cube(80.0).to_text());
    let mission = directory.write("a.msn", "type = anarchy\nnum_levels = 1\ncube.mine");
    // The error gives the number of slots, which is 16 in a dogfight and 8 in co-op.
    for (mode_flags, expected) in [(&[][..], "16 seats"), (&["--mode", "coop"], "8 seats")] {
        let flags = [&["host", &mission, "--bots", "17"], &LOOPBACK[..], mode_flags].concat();
        let errors = winze(&flags).errors;
        assert!(errors.contains(expected), "{errors}");
    }
}

#[test]
fn a_damaged_ticket_is_refused_in_words() {
    let host = Host::start(&["crosscut"]);
    let damaged = join(&host.ticket[..host.ticket.len() - 3], &[]);
    assert!(damaged.status == Some(1) && damaged.errors.contains("damaged or incomplete"));
}

#[test]
fn a_hosts_flags_that_cannot_be_used_are_named() {
    for (args, cause) in [
        (&["crucible", "--bots", "3"][..], "there are 2 seats"),
        (&["crucible", "--mode", "coop"], "need a mine"),
        (&["crosscut", "--relay", "pubilc"], "is neither `public` nor an address"),
    ] {
        let refused = winze(&[&["host"], &LOOPBACK[..], args].concat());
        assert!(refused.status == Some(1) && refused.errors.contains(cause), "{}", refused.errors);
    }
}

#[test]
fn sixteen_bots_fight_in_each_mine_that_is_made_for_dogfights() {
    let listed = winze(&["maps", "--dogfight"]).out;
    assert_eq!(listed.lines().count(), 3);
    for name in listed.lines().filter_map(|line| line.split('\t').next()) {
        let checked = winze(&["check", name]);
        assert_eq!((checked.status, &checked.errors[..]), (Some(0), ""));
        let fight =
            winze(&["sim", name, "--mode", "dogfight", "--players", "16", "--seconds", "60"])
                .json();
        let players = fight["players"].as_array().unwrap();
        assert!(
            players
                .iter()
                .all(|one| one["kills"].as_u64() > Some(0) || one["deaths"].as_u64() > Some(0)),
            "{fight}"
        );
    }
}
