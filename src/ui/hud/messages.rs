//! What the pilot is told in words.

use glam::{Vec2, Vec4};
use winze_map::tuning::ShotKind;
use winze_map::{Action, Latch, Pickup};
use winze_scene::MINER_GREEN;
use winze_sim::game::PlayerView;
use winze_sim::{Cause, Collectible, Event, Gain, Notice, Owner, PlayerId};
use winze_world::math::smoothstep;

use super::Hud;
use crate::ui::canvas::{Align, CAUTION, Canvas, DANGER, GOOD, INK};
use crate::ui::emblems::key_ink;
use crate::ui::text::wrap;

/// How long a message stays, in seconds, and how many do.
const MESSAGE_TIME: f32 = 3.5;
const MAX_MESSAGES: usize = 3;
/// The same for the kill feed.
const FEED_TIME: f32 = 6.0;
const FEED_LINES: usize = 5;

/// What the HUD calls a player.
pub fn player_name(viewer: &PlayerView, player: PlayerId) -> String {
    match viewer.game.roster.get(player) {
        Some(occupant) => occupant.name.clone(),
        None if player == viewer.id => "YOU".into(),
        None => format!("PLAYER {}", player.saturating_add(1)),
    }
}

/// What ended the viewer's last ship.
pub fn cause_of_death(viewer: &PlayerView) -> Option<String> {
    let (mine, player) = viewer.in_mine()?;
    // The robot may have been destroyed while its shot flew.
    let robot = |id| {
        let def = mine
            .robots
            .iter()
            .find(|robot| robot.id == id)
            .map(|robot| &viewer.game.level().robot_kinds()[robot.kind]);
        match def.map(|def| (def.tuning.boss, def.label())) {
            Some((Some(boss), _)) => boss.title.into(),
            Some((None, name)) if name.starts_with(['a', 'e', 'i', 'o', 'u']) => {
                format!("an {name}")
            }
            Some((None, name)) => format!("a {name}"),
            None => "a robot".into(),
        }
    };
    let text = match player.death?.cause {
        Cause::Rammed(id) => format!("rammed by {}", robot(id)),
        Cause::Shot(weapon, Owner::Robot(id)) => match weapon {
            ShotKind::Missile | ShotKind::RobotRocket => {
                format!("hit by a missile from {}", robot(id))
            }
            ShotKind::RobotMine => format!("blown up by a mine from {}", robot(id)),
            ShotKind::Shell => format!("caught in a blast from {}", robot(id)),
            _ => format!("shot by {}", robot(id)),
        },
        Cause::Shot(_, Owner::Player(by)) if by == viewer.id => "caught in your own blast".into(),
        Cause::Shot(_, Owner::Player(by)) => {
            return Some(format!("SHOT BY {}", player_name(viewer, by)));
        }
        Cause::Shot(ShotKind::LaidMine, Owner::Level) => "blown up by a mine".into(),
        Cause::Shot(_, Owner::Level) => "shot by the reactor".into(),
        Cause::Burn => "burnt up".into(),
        Cause::Crash => "smashed on the rock".into(),
        Cause::Trap => "caught in a trap".into(),
        Cause::Countdown => "buried with the mine".into(),
    };
    Some(text.to_uppercase())
}

fn words(viewer: &PlayerView, event: Event) -> Option<(String, Vec4)> {
    let (text, colour) = match event {
        Event::Collected { player, item, gain } if player == viewer.id => describe_item(item, gain),
        Event::Told(player, notice) if player == viewer.id => describe_notice(notice)?,
        Event::Announced(notice) => describe_notice(notice)?,
        Event::SwitchThrown { .. } => ("SWITCH THROWN".into(), INK),
        _ => return None,
    };
    Some((text.replace('-', " ").to_uppercase(), colour))
}

/// A line of the kill feed. Names stay as they were typed.
fn news_of_players(viewer: &PlayerView, event: Event) -> Option<(String, Vec4)> {
    let name = |player| player_name(viewer, player);
    Some(match event {
        Event::Collected { player, item: Collectible::Pickup(pickup), .. }
            if player != viewer.id =>
        {
            let key = pickup.key()?;
            (
                format!("{} HAS FOUND THE {} KEY", name(player), <&str>::from(key).to_uppercase()),
                key_ink(key),
            )
        }
        Event::Escaped { player } if player != viewer.id => {
            (format!("{} IS OUT", name(player)), GOOD)
        }
        Event::ShipDestroyed { player, by: Some(by), .. } if by != player => (
            format!("{} DESTROYED {}", name(by), name(player)),
            if by == viewer.id {
                GOOD
            } else if player == viewer.id {
                CAUTION
            } else {
                INK
            },
        ),
        Event::ShipDestroyed { player, .. } if player != viewer.id => {
            (format!("{} IS DOWN", name(player)), CAUTION)
        }
        _ => return None,
    })
}

fn describe_item(item: Collectible, gain: Option<Gain>) -> (String, Vec4) {
    let Collectible::Pickup(pickup) = item else {
        return ("MINER ON BOARD".into(), MINER_GREEN.extend(1.0));
    };
    let text = match pickup {
        Pickup::Life => "EXTRA SHIP",
        Pickup::Laser => "LASER UPGRADE",
        Pickup::Charge => "CHARGE GUN: CHOOSE IT, HOLD FIRE AND RELEASE",
        Pickup::Afterburner => "THE AFTERBURNER REFILLS FASTER",
        Pickup::Headlight => "THE HEADLIGHT TAKES NO ENERGY",
        _ => pickup.into(),
    };
    let text = match gain {
        Some(Gain::Shields(amount)) => format!("SHIELDS +{amount}"),
        // A weapon that he has already gives energy too.
        Some(Gain::Energy(amount)) => format!("ENERGY +{amount}"),
        Some(Gain::Rounds(amount)) => format!("{text}: +{amount} ROUNDS"),
        Some(Gain::Missiles(amount)) => format!("{} +{amount}", text.trim_end_matches("-pack")),
        None => text.into(),
    };
    (text, pickup.key().map_or(INK, key_ink))
}

fn describe_notice(notice: Notice) -> Option<(String, Vec4)> {
    let (text, colour) = match notice {
        Notice::Refused(Latch::Key(key)) => {
            return Some((format!("THIS DOOR NEEDS THE {} KEY", <&str>::from(key)), key_ink(key)));
        }
        Notice::Stolen(pickup) => {
            return Some((format!("THE THIEF HAS TAKEN: {}", <&str>::from(pickup)), DANGER));
        }
        Notice::Guiding(objective) => {
            return Some((
                format!("THE GUIDE LEADS TO {}", crate::ui::emblems::name(objective)),
                GOOD,
            ));
        }
        Notice::SecretDestroyed => ("THE SECRET LEVEL HAS BEEN DESTROYED", CAUTION),
        Notice::Worked(Action::LightsOff) => ("LIGHTS OFF", CAUTION),
        Notice::Worked(Action::LightsOn) => ("LIGHTS ON", GOOD),
        Notice::Refused(_) => ("LOCKED: IT OPENS FROM SOMEWHERE ELSE", CAUTION),
        Notice::ExitSealed => ("THE EXIT IS SEALED WHILE THE MINE HAS POWER", CAUTION),
        Notice::CountdownStarted => ("THE MINE IS GOING TO BLOW: GET TO THE EXIT", DANGER),
        Notice::ExtraShip => ("EXTRA SHIP", GOOD),
        Notice::Worked(Action::OpenDoors | Action::UnlockDoors) => {
            ("A DOOR HAS BEEN RELEASED", GOOD)
        }
        Notice::Worked(Action::RemoveWalls | Action::MakeIllusions) => ("A WALL HAS OPENED", GOOD),
        Notice::Worked(Action::CloseDoors | Action::LockDoors | Action::RestoreWalls) => {
            ("SOMETHING HAS SHUT", CAUTION)
        }
        Notice::SecretFound => ("A SECRET", GOOD),
        Notice::BossShielded => ("IT HAS CALLED AN ESCORT: DESTROY THAT FIRST", CAUTION),
        Notice::Worked(_) | Notice::Message(_) | Notice::AlarmRaised | Notice::GotAway => {
            return None;
        }
    };
    Some((text.into(), colour))
}

impl Hud {
    pub(super) fn tell(&mut self, viewer: &PlayerView, event: Event, now: f32) {
        if let Some((text, colour)) = news_of_players(viewer, event) {
            self.feed.insert(0, (text, colour, now));
            self.feed.truncate(FEED_LINES);
        }
        if let Event::Told(player, Notice::Message(number)) = event
            && let Some(trigger) = viewer
                .game
                .level()
                .map()
                .triggers
                .get(number as usize)
                .filter(|_| player == viewer.id)
        {
            self.story = Some((trigger.message.clone(), now));
        }
        let Some((text, colour)) = words(viewer, event) else { return };
        self.messages.retain(|(old, _, when)| *old != text && now - when < MESSAGE_TIME);
        self.messages.insert(0, (text, colour, now));
        self.messages.truncate(MAX_MESSAGES);
    }

    /// It goes on while the viewer is a wreck.
    pub fn draw_feed(&self, canvas: &mut Canvas, now: f32) {
        let corner = canvas.hud_corner();
        for (row, (text, colour, when)) in self.feed.iter().enumerate() {
            let opacity = smoothstep(FEED_TIME, FEED_TIME - 0.8, now - when);
            if opacity > 0.0 {
                let at = Vec2::new(corner.x - super::MARGIN, 160.0 - corner.y + 20.0 * row as f32);
                canvas.plated(
                    text,
                    at,
                    Align::Right,
                    10.0,
                    colour.lerp(Vec4::ONE, 0.15).with_w(opacity),
                );
            }
        }
    }

    /// Below the sight, as it was typed, for as long as it takes to read.
    fn draw_story(&self, canvas: &mut Canvas, now: f32) {
        const HEIGHT: f32 = 13.0;
        const LETTERS_A_SECOND: f32 = 15.0;
        let Some((text, when)) = &self.story else { return };
        let lasts = MESSAGE_TIME + text.chars().count() as f32 / LETTERS_A_SECOND;
        let (opacity, corner) = (smoothstep(lasts, lasts - 0.8, now - when), canvas.hud_corner());
        let lines =
            if opacity > 0.0 { wrap(text, corner.x.min(640.0), HEIGHT, 8) } else { Vec::new() };
        for (row, line) in lines.iter().enumerate() {
            let at = Vec2::new(0.0, corner.y * 0.3 + 24.0 * row as f32);
            canvas.plated(line, at, Align::Centre, HEIGHT, Vec4::ONE.with_w(opacity));
        }
    }

    pub(super) fn draw_messages(&self, canvas: &mut Canvas, now: f32) {
        self.draw_story(canvas, now);
        for (row, (text, colour, when)) in self.messages.iter().enumerate() {
            let opacity = smoothstep(MESSAGE_TIME, MESSAGE_TIME - 0.8, now - when);
            if opacity > 0.0 {
                // Under the alert, well clear of the sight.
                let corner = canvas.hud_corner();
                let at = Vec2::new(
                    super::MARGIN - corner.x,
                    corner.y * -0.55 + 32.0 + 23.0 * row as f32,
                );
                canvas.plated(
                    text,
                    at,
                    Align::Left,
                    12.0,
                    colour.lerp(Vec4::ONE, 0.15).with_w(opacity),
                );
            }
        }
    }
}
