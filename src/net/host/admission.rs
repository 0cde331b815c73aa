//! Admits, rejects and removes guests, by the keys that their connections have proved.

use std::collections::BTreeSet;

use winze_sim::game::{ChatLine, parse_name};
use winze_sim::{Mode, PlayerId};
use xxhash_rust::xxh3::Xxh3;

use super::{Host, Order};
use crate::PlayerKey;
use crate::protocol::{Identity, ToGuest};

const MAX_WATCHERS: usize = 4;

#[derive(Default)]
pub struct AccessList {
    /// The keys that have had a player slot in this game.
    members: BTreeSet<PlayerKey>,
    banned: BTreeSet<PlayerKey>,
    /// Whether only `members` are admitted.
    is_locked: bool,
}

impl AccessList {
    fn check_key(&self, key: PlayerKey) -> Result<(), &'static str> {
        if self.banned.contains(&key) {
            Err("the host has removed you from this game")
        } else if self.is_locked && !self.members.contains(&key) {
            Err("the host is letting nobody else in")
        } else {
            Ok(())
        }
    }

    /// Identifies the set of members, whatever their order of arrival, without revealing a key. It
    /// differs for each `key`, because two guests may share one directory of saves.
    fn compute_group_id(&self, key: PlayerKey) -> u64 {
        let mut hasher = Xxh3::new();
        self.members.iter().chain([&key]).for_each(|key| hasher.update(&key.0));
        hasher.digest()
    }
}

impl Host {
    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Lock(is_locked) => self.access.is_locked = is_locked,
            Order::Remove(slot) if self.slots.roster.get(slot).is_some() => {
                self.playthrough.game.set_pilot(slot, None);
                self.access.banned.extend(self.slots.remove_occupant(slot));
                for peer in self.peers.iter_mut().filter(|peer| peer.seat == Some(slot)) {
                    peer.dismiss("the host has removed you from the game", "has been removed");
                }
            }
            Order::Remove(_) => {}
        }
    }

    /// Admits `peers[index]`, whose greeting has been validated. The error is the reason to send it.
    pub(super) fn admit_peer(
        &mut self,
        index: usize,
        identity: &Identity,
    ) -> Result<(), &'static str> {
        let key = self.peers[index].key;
        self.access.check_key(key)?;
        let name = parse_name(&identity.name).ok_or("the name has no visible character")?;
        // A guest that has crashed reconnects before its previous link has timed out.
        for peer in self.peers.iter_mut().filter(|peer| peer.key == key && peer.is_guest()) {
            peer.dismiss("another connection with your key has replaced this one", "");
        }
        self.update_abandoned_slots();
        let (slot, announcement) = self.assign_slot(key, &name, identity)?;
        let name = match slot.and_then(|slot| self.slots.roster.get(slot)) {
            Some(occupant) => occupant.name.clone(),
            None => self.slots.make_unique_name(&name),
        };
        tracing::info!(name, slot, "guest {announcement}");
        self.say(ChatLine { speaker: None, text: format!("{name} {announcement}") });
        self.publish_roster();
        let peer = &mut self.peers[index];
        (peer.name, peer.seat, peer.needs_state) = (Some(name), slot, true);
        let (seat, mission) = (slot.map(|slot| slot as u8), self.mission.clone());
        peer.tell(&ToGuest::Welcome { seat, mission });
        peer.tell(&ToGuest::Roster(self.slots.roster.clone()));
        if slot.is_some() {
            self.access.members.insert(key);
            for peer in self.peers.iter_mut().filter(|peer| peer.is_guest()) {
                peer.tell(&ToGuest::GroupId(self.access.compute_group_id(peer.key)));
            }
        }
        Ok(())
    }

    /// Returns the slot of `key`, or `None` for a spectator, and the text that announces the guest.
    fn assign_slot(
        &mut self,
        key: PlayerKey,
        name: &str,
        identity: &Identity,
    ) -> Result<(Option<PlayerId>, &'static str), &'static str> {
        if identity.only_watches {
            let watchers = self.peers.iter().filter(|peer| peer.is_guest() && peer.seat.is_none());
            return (watchers.count() < MAX_WATCHERS)
                .then_some((None, "is watching"))
                .ok_or("too many are watching already");
        }
        if let Some(slot) = self.slots.find_owned_slot(key) {
            self.slots.rename_occupant(slot, name);
            return Ok((Some(slot), "is back"));
        }
        let slot = self.slots.assign_player(key, name, identity.colour);
        let slot = slot.ok_or("the game is full")?;
        self.apply_new_occupant(slot);
        Ok((Some(slot), "has joined"))
    }

    fn update_abandoned_slots(&mut self) {
        self.slots.update_abandonment(self.now, |slot| {
            self.peers.iter().any(|peer| peer.is_guest() && peer.seat == Some(slot))
        });
    }

    /// Returns displaced bots to the slots that have become free.
    pub(super) fn restore_bots(&mut self) {
        self.update_abandoned_slots();
        while let Some(slot) = self.slots.assign_missing_bot(self.now) {
            tracing::info!(slot, "bot has returned");
            self.apply_new_occupant(slot);
        }
    }

    /// Sets the pilot of `slot`. A duel that has a score restarts.
    fn apply_new_occupant(&mut self, slot: PlayerId) {
        self.update_pilot(slot);
        let game = &self.playthrough.game;
        let has_score =
            game.views().any(|player| player.deaths > 0 || player.health < player.full_health);
        if game.rules().mode == Mode::Duel && has_score {
            self.playthrough.restart();
            self.begin_epoch();
        }
    }
}
