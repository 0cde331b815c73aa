//! Who is kept out, and what a guest who misbehaves cannot do.

use winze_sim::{Flocking, RuleChange, SeatChange, packing};

use super::*;
use crate::protocol::GuestDatagram;

fn message(value: &impl serde::Serialize) -> Packet {
    Packet::Message(protocol::encode(value))
}

fn hello(version: &str) -> Packet {
    message(&ToHost::Hello(
        Greeting { secret: SECRET, version: version.into() },
        Identity::default(),
    ))
}

/// All the messages that have come.
fn messages(link: &mut dyn Link) -> Vec<ToGuest> {
    let packets = std::iter::from_fn(|| link.receive(0.0).ok().flatten());
    packets
        .filter_map(|packet| {
            if let Packet::Message(bytes) = packet { protocol::decode(&bytes) } else { None }
        })
        .collect()
}

#[test]
fn without_the_secret_or_with_another_version_a_guest_is_told_why_and_nothing_else() {
    let mut party = Party::new(small_mine(), Mode::Coop, 0);
    party.join_as(Identity::default(), [8; 16], None);
    let (mut newer, mut silent) = (party.connect(), party.connect());
    // What follows the greeting may be anything in another version.
    let Packet::Message(greeting) = hello("9.0.0") else { unreachable!() };
    newer.send(Packet::Message([greeting, vec![255; 9]].concat()));
    party.run(11.0);
    assert_eq!(party.people[0].reason(), "that is not the ticket to this game");
    assert!(
        party.people[0].guest.confirmed().is_none()
            && party.people[0].wire.lock().unwrap().bytes_down == 0
    );
    let told = messages(&mut *newer);
    assert!(
        matches!(&told[..], [ToGuest::Farewell(why)] if why.contains("9.0.0") && why.contains(protocol::version()))
    );
    assert!(silent.receive(0.0).is_err());
}

#[test]
fn a_bot_gives_up_its_seat_and_the_host_can_remove_a_player_and_lock_the_game() {
    let mut party = Party::new(shipped("crucible"), Mode::Duel, 2);
    for name in ["Ann", "Ann", "Cy"] {
        party.join(name, None);
    }
    party.run(1.0);
    let names = |party: &Party| {
        Vec::from_iter(party.game().roster.seats.iter().flatten().map(|one| one.name.clone()))
    };
    assert_eq!(
        (names(&party), party.people[2].reason()),
        (vec!["Ann".into(), "Ann 2".into()], "the game is full")
    );
    assert_eq!([0, 1].map(|seat| party.game().pilot_kind(seat)), [None; 2]);

    party.host.obey(Order::Remove(1));
    let removed = party.join_with_key(1, "Ann");
    party.run(1.0);
    assert!([1, removed].iter().all(|&person| party.people[person].reason().contains("removed")));
    assert_eq!(party.people[0].heard().last().unwrap(), "Ann 2 has been removed");
    party.host.obey(Order::Lock(true));
    let late = party.join("Di", None);
    party.run(1.0);
    assert!(party.people[late].reason().contains("nobody else"));
    assert_eq!(names(&party), ["Ann", "Adit"]);

    party.host.close("closing time");
    party.people[0].frame(party.now + 0.1);
    party.people[0].frame(party.now + 0.2);
    assert_eq!(
        (party.people[0].reason(), party.people[0].guest.tick()),
        ("closing time", party.host.tick())
    );
}

#[test]
fn rubbish_floods_and_stalls_cost_the_others_nothing() {
    type Abuse = fn(&mut dyn Link, u32);
    let abuses: [(Abuse, &str); 7] = [
        (|_, _| (), ""),
        (|link, _| link.send(Packet::Datagram(vec![255; 40])), "cannot read"),
        (|link, _| link.send(Packet::Message(vec![9; 5])), "cannot read"),
        (|link, _| link.send(hello(protocol::version())), "cannot read"),
        (
            |link, _| (0..50).for_each(|_| link.send(message(&ToHost::Chat("spam".into())))),
            "too much",
        ),
        (|link, _| link.send(message(&ToHost::Reload { epoch: 1 })), ""),
        (|link, tick| link.send(message(&ToHost::Resend { epoch: 1, ticks: 0..tick })), ""),
    ];
    let mut hashes = Vec::new();
    for (abuse, reason) in abuses {
        let mut party = Party::new(small_mine(), Mode::Coop, 0);
        party.impairment = (0.15, 0.0);
        party.join("Honest", Some(PilotKind::Random));
        party.run(1.0);
        let mut link = party.connect();
        link.send(hello(protocol::version()));
        for _ in 0..480 {
            abuse(&mut *link, party.host.tick());
            party.frame();
        }
        let (told, honest) = (messages(&mut *link), &party.people[0]);
        let farewell = told
            .iter()
            .find_map(|one| if let ToGuest::Farewell(why) = one { Some(why) } else { None });
        assert!(
            farewell.map_or(reason.is_empty(), |why| !reason.is_empty() && why.contains(reason)),
            "{farewell:?}"
        );
        assert!(told.iter().filter(|one| matches!(one, ToGuest::State { .. })).count() <= 5);
        assert!(honest.heard().len() <= 8 && honest.guest.statistics().late_commands == 0);
        hashes.push((party.host.tick(), party.game().hash()));
    }
    assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:?}");
}

#[test]
fn a_guest_cannot_change_the_rules_or_give_himself_a_new_ship() {
    let mut party = Party::new(small_mine(), Mode::Coop, 0);
    let mut link = party.connect();
    link.send(hello(protocol::version()));
    let (rule_change, seat_change) =
        (Some(RuleChange::Flocking(Flocking::Off)), Some(SeatChange::Join));
    let commands =
        packing::pack([&[Command { fire: true, rule_change, seat_change, ..Command::IDLE }][..]]);
    for sent_at in 0..240 {
        let first_tick = party.host.tick();
        let datagram = GuestDatagram { sent_at, epoch: 1, first_tick, commands: commands.clone() };
        link.send(Packet::Datagram(protocol::encode(&datagram)));
        party.frame();
    }
    let energy = party.game().mine().unwrap().players[0].ship.inventory.energy;
    assert!(party.game().rules().flocking == Flocking::Near && energy < 98.0, "{energy}");
}

/// It runs again in a network namespace of its own, so that no other machine hears it.
#[test]
#[cfg(all(feature = "network", target_os = "linux"))]
fn a_game_that_is_open_to_the_local_network_is_found_with_its_ticket() {
    use super::transport::{Advertisement, Listener, Search};
    if std::env::var_os("WINZE_IN_NAMESPACE").is_none() {
        let script = "ip link add one type veth peer name other && ip address add 192.168.7.1/24 dev one \
            && for device in lo one other; do ip link set $device up; done && exec \"$0\" open_to_the_local_network";
        let mut command = std::process::Command::new("unshare");
        command.args(["-rn", "sh", "-c", script]).arg(std::env::current_exe().unwrap());
        command.env("PATH", std::env::var("PATH").unwrap() + ":/usr/sbin:/sbin");
        let output = command.env("WINZE_IN_NAMESPACE", "1").output().unwrap();
        return assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    }
    let listener = Listener::open(Route::default()).unwrap();
    let (_advertisement, mut search) =
        (Advertisement::new(&listener.ticket, "Zoë:\u{7}duel").unwrap(), Search::new().unwrap());
    let found = (0..1200).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        search.games().pop().filter(|(_, ticket)| {
            listener.ticket.addresses.iter().any(|own| ticket.addresses.contains(own))
        })
    });
    let (title, ticket) = found.unwrap();
    assert_eq!(
        (&title[..], ticket.key, ticket.secret),
        ("Zoë:?duel", listener.ticket.key, listener.ticket.secret)
    );
}

/// In real time, over iroh on loopback.
#[test]
#[cfg(feature = "network")]
fn over_a_real_link_rubbish_and_floods_are_cut_off_and_the_others_play_on() {
    use super::transport::{Listener, dial};
    let route = || Route { bind: Some(([127, 0, 0, 1], 0).into()), relay: None };
    let (listener, mut party) =
        (Listener::open(route()).unwrap(), Party::new(small_mine(), Mode::Coop, 0));
    let (ticket, start) = (&listener.ticket, std::time::Instant::now());
    party.join("Honest", Some(PilotKind::Random));
    party.people[0].guest =
        Guest::new(dial(ticket, route(), &[0; 32]).unwrap(), ticket.secret, Identity::default());

    let idle = GuestDatagram { sent_at: 0, epoch: 1, first_tick: 0, commands: Vec::new() };
    let abuses = [
        (Packet::Datagram(protocol::encode(&idle)), 100),
        (Packet::Datagram(vec![255; 900]), 1),
        (Packet::Message(vec![0; 1 << 20]), 1),
    ];
    let mut key_byte = 0;
    let mut abusers = Vec::from(abuses.map(|abuse| {
        key_byte += 1;
        let (mut link, version) =
            (dial(ticket, route(), &[key_byte; 32]).unwrap(), protocol::version().into());
        link.send(message(&ToHost::Hello(
            Greeting { secret: ticket.secret, version },
            Identity::default(),
        )));
        (link, abuse, false)
    }));
    while !abusers.is_empty() || party.people[0].guest.journal.hashes.len() < 4 {
        std::thread::sleep(std::time::Duration::from_millis(4));
        std::iter::from_fn(|| listener.accept())
            .for_each(|(link, key)| party.host.accept(link, key, ticket.secret));
        party.now = start.elapsed().as_secs_f64();
        assert!(party.now < 120.0, "{} have not been cut off", abusers.len());
        party.frame();
        abusers.retain_mut(|(link, (packet, count), is_in)| {
            (0..*count).filter(|_| *is_in).for_each(|_| link.send(packet.clone()));
            loop {
                match link.receive(0.0) {
                    Ok(Some(_)) => *is_in = true,
                    received => return received.is_ok(),
                }
            }
        });
    }
    let statistics = party.people[0].guest.statistics();
    println!("{} of his {} commands were late", statistics.late_commands, statistics.commands);
    assert!(party.differences(0).is_empty() && party.people[0].reason().is_empty());
}
