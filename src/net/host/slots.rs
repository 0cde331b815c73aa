//! Assigns player slots. A person's slot belongs to a [`PlayerKey`], never to a name.

use winze_map::tuning::MAX_PLAYERS;
use winze_sim::PlayerId;
use winze_sim::game::{LONGEST_NAME, Occupant, Roster, iter_visible_characters};

use crate::PlayerKey;

const BOT_NAMES: [&str; MAX_PLAYERS] = [
    "Adit", "Banksman", "Collier", "Drift", "Firedamp", "Gad", "Hewer", "Jumper", "Kibble", "Lode",
    "Mucker", "Nipper", "Putter", "Raise", "Stope", "Trammer",
];
/// Seconds for which an abandoned slot is reserved before a displaced bot may return to it.
const BOT_RETURN_DELAY: f64 = 10.0;

#[derive(Clone, Copy)]
struct SlotOwner {
    key: PlayerKey,
    /// When the owner's link ended, in seconds. `None` while it is open.
    abandoned_at: Option<f64>,
}

pub struct PlayerSlots {
    pub roster: Roster,
    /// Per slot: whether its occupant has yet to be given a new ship.
    pub needs_new_ship: Vec<bool>,
    /// Per slot: `None` if it is empty or a bot's.
    owners: Vec<Option<SlotOwner>>,
    /// The number of bots that play when enough slots are free.
    requested_bot_count: usize,
}

impl PlayerSlots {
    /// Bots take the last slots, so that people have the first.
    pub fn new(slot_count: usize, requested_bot_count: usize) -> Self {
        let mut slots = Self {
            roster: Roster { seats: vec![None; slot_count] },
            needs_new_ship: vec![false; slot_count],
            owners: vec![None; slot_count],
            requested_bot_count,
        };
        while slots.assign_missing_bot(0.0).is_some() {}
        slots.needs_new_ship.fill(false);
        slots
    }

    pub fn is_bot(&self, slot: PlayerId) -> bool {
        self.roster.get(slot).is_some_and(|occupant| occupant.is_bot)
    }

    pub fn find_owned_slot(&self, key: PlayerKey) -> Option<PlayerId> {
        self.owners.iter().position(|owner| owner.is_some_and(|owner| owner.key == key))
    }

    /// Records `now` as the time of abandonment of each slot whose owner has just disconnected.
    pub fn update_abandonment(&mut self, now: f64, is_connected: impl Fn(PlayerId) -> bool) {
        for (slot, owner) in self.owners.iter_mut().enumerate() {
            let Some(owner) = owner else { continue };
            owner.abandoned_at = (!is_connected(slot)).then(|| owner.abandoned_at.unwrap_or(now));
        }
    }

    /// Returns the slot that was abandoned first, if that was no later than `deadline`.
    fn find_abandoned_slot(&self, deadline: f64) -> Option<PlayerId> {
        (self.owners.iter().enumerate())
            .filter_map(|(slot, owner)| Some((slot, owner.as_ref()?.abandoned_at?)))
            .filter(|&(_, abandoned_at)| abandoned_at <= deadline)
            .min_by(|left, right| left.1.total_cmp(&right.1))
            .map(|(slot, _)| slot)
    }

    /// Assigns to `key` an empty slot, or else an abandoned one, or else a bot's.
    pub fn assign_player(
        &mut self,
        key: PlayerKey,
        name: &str,
        colour: Option<u8>,
    ) -> Option<PlayerId> {
        let slot = (self.roster.seats.iter().position(Option::is_none))
            .or_else(|| self.find_abandoned_slot(f64::INFINITY))
            .or_else(|| (0..self.owners.len()).find(|&slot| self.is_bot(slot)))?;
        self.set_occupant(slot, name, colour, Some(key));
        Some(slot)
    }

    /// If a requested bot is missing, assigns it an empty slot, or else one that has been abandoned
    /// for [`BOT_RETURN_DELAY`].
    pub fn assign_missing_bot(&mut self, now: f64) -> Option<PlayerId> {
        let bot_count = (0..self.owners.len()).filter(|&slot| self.is_bot(slot)).count();
        if bot_count >= self.requested_bot_count {
            return None;
        }
        let slot = (self.roster.seats.iter().rposition(Option::is_none))
            .or_else(|| self.find_abandoned_slot(now - BOT_RETURN_DELAY))?;
        let name = BOT_NAMES.into_iter().find(|name| !self.is_name_in_use(name));
        self.set_occupant(slot, name.unwrap_or(BOT_NAMES[0]), None, None);
        Some(slot)
    }

    /// `key` is `None` for a bot.
    fn set_occupant(
        &mut self,
        slot: PlayerId,
        name: &str,
        colour: Option<u8>,
        key: Option<PlayerKey>,
    ) {
        self.roster.seats[slot] = None;
        let requested_colour = colour.map_or(slot, usize::from);
        let colour = (requested_colour..requested_colour + MAX_PLAYERS)
            .map(|colour| (colour % MAX_PLAYERS) as u8)
            .find(|&colour| self.iter_occupants().all(|occupant| occupant.colour != colour));
        self.roster.seats[slot] = Some(Occupant {
            name: self.make_unique_name(name),
            colour: colour.unwrap_or(0),
            is_bot: key.is_none(),
            is_present: key.is_none(),
        });
        self.owners[slot] = key.map(|key| SlotOwner { key, abandoned_at: None });
        self.needs_new_ship[slot] = true;
    }

    /// Gives the occupant of `slot` the name that he has rejoined with.
    pub fn rename_occupant(&mut self, slot: PlayerId, name: &str) {
        if let Some(occupant) = self.roster.seats[slot].take() {
            let name = self.make_unique_name(name);
            self.roster.seats[slot] = Some(Occupant { name, ..occupant });
        }
    }

    /// Empties `slot`, and returns its owner's key. A bot that is removed does not return.
    pub fn remove_occupant(&mut self, slot: PlayerId) -> Option<PlayerKey> {
        self.requested_bot_count -= usize::from(self.is_bot(slot));
        self.roster.seats[slot] = None;
        self.owners[slot].take().map(|owner| owner.key)
    }

    /// Returns `name`, with a number appended if it is displayed like an occupant's.
    pub fn make_unique_name(&self, name: &str) -> String {
        let stem = String::from_iter(name.chars().take(LONGEST_NAME - 3));
        let numbered_names = (2..).map(|suffix| format!("{stem} {suffix}"));
        let mut candidates = [name.to_owned()].into_iter().chain(numbered_names);
        candidates.find(|candidate| !self.is_name_in_use(candidate)).unwrap_or_default()
    }

    fn is_name_in_use(&self, name: &str) -> bool {
        self.iter_occupants().any(|occupant| {
            iter_visible_characters(&occupant.name).eq(iter_visible_characters(name))
        })
    }

    fn iter_occupants(&self) -> impl Iterator<Item = &Occupant> {
        self.roster.seats.iter().flatten()
    }
}
