//! How the autopilot finds rivals in a dogfight. It knows the mine's layout, and of a rival only
//! what a player would see or hear.

use winze_map::tuning::{LONGEST_SIGHT, NOISE, TICK};
use winze_world::{Body, CollisionMask, Place};

use super::{Autopilot, Cockpit};
use crate::Archive;
use crate::mine::Player;

/// The cosine of the angle from its nose to the edge of its view: about a wide screen's.
const VIEW_COSINE: f32 = 0.55;
/// It has arrived once its way is this short, in units.
const ARRIVED: f32 = 15.0;
/// It gives up on a destination after this many seconds.
const PATIENCE: f32 = 30.0;

#[derive(Clone, Debug, Default)]
pub(super) struct RivalSearch {
    /// Where the rival that it is fighting was a tick ago.
    last_seen: Option<Place>,
    destination: Option<Place>,
    /// The seconds since it set out for that.
    travelled_for: f32,
    /// The seconds for which it has had a rival in view, up to its reaction time.
    seen_for: f32,
}

impl RivalSearch {
    pub fn serialise(&mut self, archive: &mut Archive) {
        archive.optional_place("last_seen", &mut self.last_seen);
        archive.optional_place("destination", &mut self.destination);
        archive.field("travelled_for", &mut self.travelled_for);
        archive.field("seen_for", &mut self.seen_for);
    }
}

impl Cockpit<'_> {
    /// A rival who is firing close by is noticed even from behind.
    fn perceives(&self, rival: &Player) -> bool {
        let (towards, distance) =
            (rival.ship.body.place.at - self.place().at).normalize_and_length();
        let is_in_view = towards.dot(self.ship.forward()) > VIEW_COSINE && distance < LONGEST_SIGHT;
        let is_heard = rival.ship.guns.primary > 0.0 && distance < NOISE.shot;
        rival.is_visible()
            && (is_in_view || is_heard)
            && self.has_clear_line(rival.ship.body.place, CollisionMask::SIGHT)
    }
}

impl Autopilot {
    /// The nearest rival that it perceives. Without one, it heads for where it last saw one, and
    /// then from start to start.
    pub(super) fn seek_rival(&mut self, cockpit: Cockpit) -> Option<Body> {
        let Cockpit { level, mine, player, .. } = cockpit;
        if !mine.players[player].is_flying() {
            self.rivals = RivalSearch::default();
            return None;
        }
        let rivals = mine.players.iter().filter(|other| mine.rules.are_rivals(player, other.id));
        let seen = rivals.filter(|rival| cockpit.perceives(rival)).map(|rival| rival.ship.body);
        let nearest = seen.min_by_key(|body| body.place.at.distance(cockpit.place().at).to_bits());

        let seen_for = self.rivals.seen_for + if nearest.is_some() { TICK } else { -TICK };
        self.rivals.seen_for = seen_for.clamp(0.0, mine.rules.difficulty().reaction);
        self.rivals.travelled_for += TICK;
        let is_done = self.rivals.destination.is_none()
            || self.rivals.travelled_for > PATIENCE
            || self.navigator.distance(cockpit.place()).is_none_or(|left| left < ARRIVED);
        if let Some(place) = self.rivals.last_seen
            && nearest.is_none()
        {
            self.set_destination(place);
        } else if is_done {
            let starts = level.dogfight_starts(mine.players.len());
            let place = starts[self.rng.below(starts.len())].place;
            self.set_destination(place);
        }
        self.rivals.last_seen = nearest.map(|body| body.place);
        if let Some(destination) = self.rivals.destination {
            self.navigator.head_for(level, mine, player, destination);
        }
        nearest.filter(|body| cockpit.can_hit(body.place))
    }

    /// Where it aims at a rival. As with a robot, the difficulty sets how far off that is.
    pub(super) fn misjudge(&self, cockpit: Cockpit, rival: Body) -> Body {
        let difficulty = cockpit.mine.rules.difficulty();
        let stray = self.jink * difficulty.scatter * rival.place.at.distance(cockpit.place().at);
        let place = Place { at: rival.place.at + stray, ..rival.place };
        Body { place, velocity: rival.velocity * difficulty.lead, ..rival }
    }

    pub(super) fn has_reacted(&self, cockpit: Cockpit) -> bool {
        self.rivals.seen_for >= cockpit.mine.rules.difficulty().reaction
    }

    fn set_destination(&mut self, place: Place) {
        self.rivals.destination = Some(place);
        self.rivals.travelled_for = 0.0;
        self.reset_progress();
        // Pickups come back, and a ship that had no room for one may have by now.
        self.given_up.clear();
        self.navigator.forget_avoided();
    }
}
