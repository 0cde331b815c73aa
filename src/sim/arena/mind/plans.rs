//! When a soldier changes his intent, and to what.

use glam::{IVec2, Vec2};
use winze_map::tuning::{TACTICS, TimeRange};
use winze_map::{BERTH, Layout};

use super::{Belief, Cover, Intent, Mind, PathFollower, Route, Senses, cover};

/// He keeps to new cover for at least this many seconds before he doubts it.
const RESOLVE: f32 = 0.35;

/// Leaning out, he stops once the line to the other has this much room on each side, in cells.
const LANE: f32 = 0.05;

/// One tick's circumstances.
#[derive(Clone, Copy)]
struct Situation<'a> {
    layout: &'a Layout,
    at: Vec2,
    threat: Belief,
    distance: f32,
    loaded: bool,
}

impl Mind {
    pub(super) fn decide(&mut self, layout: &Layout, senses: &Senses, threat: Option<Belief>) {
        let at = senses.stance.at;
        let Some(threat) = threat else {
            if self.is_done() {
                self.search(layout, at);
            }
            return;
        };
        // He begins to aim as the rifle is coming ready.
        let loaded = senses.reload < self.skill.wind_up / 2.0;
        let now = Situation { layout, at, threat, distance: at.distance(threat.at), loaded };
        // He meets a rush with his rifle up, even before it has come round the corner.
        if self.is_rushed() && loaded && !matches!(self.intent, Intent::Aim | Intent::Recover) {
            self.aim();
        } else if !(self.has_noticed() && self.react(now)) {
            self.carry_on(now, senses);
        }
    }

    fn is_done(&self) -> bool {
        self.path.has_arrived() && self.wait <= 0.0
    }

    /// What seeing the other makes him do at once, whatever he was doing. False if nothing.
    fn react(&mut self, now: Situation) -> bool {
        // Once the fight is on, he knows that one who has just fired cannot fire again.
        let has_opening =
            now.threat.held_for > TACTICS.engaged && now.threat.since_shot < TACTICS.opening;
        let at_bay = has_opening
            || self.is_rushed()
            || self.harried_for > self.skill.reaction + TACTICS.harried;
        match self.intent {
            Intent::Aim if now.distance > TACTICS.too_near || at_bay || self.readiness > 0.5 => {
                return false;
            }
            _ if at_bay && now.loaded => self.aim(),
            Intent::Flee => return false,
            _ if now.distance < TACTICS.too_near => self.flee(now),
            _ if now.distance < TACTICS.near && now.loaded => self.aim(),
            _ => return false,
        }
        true
    }

    fn carry_on(&mut self, now: Situation, senses: &Senses) {
        let Situation { layout, at, threat, .. } = now;
        let is_flanked =
            |spot| self.busy_for > RESOLVE && !cover::is_hidden(layout, spot, threat.at);
        match self.intent {
            Intent::Roam if threat.was_seen => self.take_cover(now),
            Intent::Roam => self.press(now),
            Intent::Cover | Intent::Press if self.path.goal().is_some_and(is_flanked) => {
                self.take_cover(now)
            }
            Intent::Cover | Intent::Press | Intent::Flee if self.path.has_arrived() => {
                self.begin(Intent::Hide, None, self.skill.hiding);
            }
            Intent::Hide if self.path.goal().is_none_or(is_flanked) => {
                self.times_flanked = self.times_flanked.saturating_add(1);
                // Chased round and round one obstacle, he turns and waits for the other to come.
                if self.times_flanked > TACTICS.most_flanked && now.loaded {
                    self.aim()
                } else {
                    self.take_cover(now)
                }
            }
            Intent::Hide if self.wait <= 0.0 && senses.reload < self.skill.wind_up => {
                self.leave_cover(now)
            }
            Intent::Lean if self.sees && layout.first_obstacle(at, threat.at, LANE).is_none() => {
                self.aim()
            }
            Intent::Lean if self.is_done() && self.sees => self.aim(),
            Intent::Lean if self.is_done() => {
                self.empty_looks = self.empty_looks.saturating_add(1);
                self.take_cover(now);
            }
            Intent::Recover if self.wait <= 0.0 => self.carry_on_to_cover(now),
            Intent::Aim if !self.sees && self.wait <= 0.0 => self.take_cover(now),
            Intent::Dodge if self.has_noticed() && now.loaded => self.aim(),
            Intent::Dodge if self.is_done() && !self.sees => self.check(now),
            Intent::Dodge if self.is_done() => self.take_cover(now),
            Intent::Check if self.has_noticed() => self.take_cover(now),
            Intent::Check if threat.age == 0.0 && !self.sees && self.busy_for > 1.0 => {
                self.check(now)
            }
            Intent::Check if self.is_done() && threat.age > 0.0 => {
                (self.belief, self.pressed_at) = (None, 0.0);
                self.search(layout, at);
            }
            _ => {}
        }
    }

    /// `wait` is how long he lingers once he is there. With no route he stays.
    fn begin(&mut self, intent: Intent, route: Option<&Route>, wait: TimeRange) {
        (self.intent, self.busy_for, self.readiness) = (intent, 0.0, 0.0);
        self.wait = self.rng.between(wait.min, wait.max);
        if let Some(route) = route {
            (self.path, self.cover_line) = (PathFollower::on(route), None);
        }
    }

    fn run_to(&mut self, intent: Intent, cover: &Cover, threat: Vec2) {
        self.begin(intent, Some(&cover.route), TimeRange::NONE);
        self.cover_line = self.path.goal().map(|spot| [threat, cover.behind, spot]);
    }

    fn take_cover(&mut self, now: Situation) {
        match cover::take(now.layout, now.at, now.threat.at) {
            Some(cover) => self.run_to(Intent::Cover, &cover, now.threat.at),
            None => self.roam(now.layout, now.at, Intent::Dodge, |spot| {
                spot.distance(now.threat.at) > TACTICS.near
            }),
        }
    }

    fn carry_on_to_cover(&mut self, now: Situation) {
        let onward = self
            .interrupted
            .take()
            .filter(|&[.., spot]| cover::is_hidden(now.layout, spot, now.threat.at));
        let cover = onward.and_then(|[_, behind, spot]| {
            Some(Cover { route: Route::between(now.layout, now.at, spot)?, behind })
        });
        match cover {
            Some(cover) => self.run_to(Intent::Cover, &cover, now.threat.at),
            None => self.take_cover(now),
        }
    }

    fn flee(&mut self, now: Situation) {
        let threat = now.threat.at;
        match cover::flee(now.layout, now.at, threat, TACTICS.too_near + 1.5) {
            Some(cover) => self.run_to(Intent::Flee, &cover, threat),
            None => self.roam(now.layout, now.at, Intent::Flee, |spot| {
                (spot - now.at).dot(now.at - threat) > 0.0
            }),
        }
    }

    fn leave_cover(&mut self, now: Situation) {
        let camped_for = now.threat.camped_for();
        self.times_flanked = 0;
        self.pressed_at = self.pressed_at.min(camped_for);
        if self.empty_looks >= self.skill.looks {
            self.check(now);
        } else if std::mem::take(&mut self.is_marked)
            || now.distance > TACTICS.far
            || camped_for - self.pressed_at > self.skill.patience
        {
            // Each further move comes sooner than the first.
            self.pressed_at = (camped_for - self.skill.patience / 2.0).max(0.0);
            self.press(now);
        } else {
            self.lean(now);
        }
    }

    fn lean(&mut self, now: Situation) {
        let first = if self.rng.chance(TACTICS.change_sides) { -self.side } else { self.side };
        let way_out =
            |side| Some((side, cover::step_out(now.layout, now.at, now.threat.at, side)?));
        let Some((side, route)) = way_out(first).or_else(|| way_out(-first)) else {
            return self.press(now);
        };
        let line = self.cover_line;
        self.begin(Intent::Lean, Some(&route), TACTICS.watching);
        (self.side, self.cover_line) = (side, line);
    }

    fn aim(&mut self) {
        self.interrupted =
            self.cover_line.filter(|_| matches!(self.intent, Intent::Press | Intent::Lean));
        self.begin(Intent::Aim, None, TACTICS.watching);
        self.path.stop();
        self.error = self.rng.bell();
        let hurry = if self.is_rushed() { TACTICS.hurried_wind_up } else { 1.0 };
        self.wind_up = self.skill.wind_up * hurry * self.rng.between(0.7, 1.3);
    }

    pub(super) fn follow_through(&mut self) {
        (self.harried_for, self.empty_looks, self.times_flanked) = (0.0, 0, 0);
        self.begin(Intent::Recover, None, TACTICS.recovering);
    }

    fn press(&mut self, now: Situation) {
        match cover::advance(now.layout, now.at, now.threat.at, TACTICS.too_near + 1.0) {
            Some(cover) => self.run_to(Intent::Press, &cover, now.threat.at),
            // With no cover to press on to, he goes round to come at the other from a new side.
            None if now.distance < TACTICS.near
                && now.threat.camped_for() > self.skill.patience =>
            {
                let (threat, bearing) =
                    (now.threat.at, (now.at - now.threat.at).normalize_or_zero());
                let suits = |spot: Vec2| {
                    let (way, distance) = (spot - threat).normalize_and_length();
                    way.dot(bearing) < 0.8
                        && (TACTICS.too_near..TACTICS.far).contains(&distance)
                        && cover::is_hidden(now.layout, spot, threat)
                };
                self.roam(now.layout, now.at, Intent::Press, suits);
            }
            None => self.check(now),
        }
    }

    fn check(&mut self, now: Situation) {
        self.empty_looks = 0;
        self.path.stop();
        self.begin(
            Intent::Check,
            Route::between(now.layout, now.at, now.threat.at).as_ref(),
            TACTICS.looking_about,
        );
    }

    /// Long walks show him more of the arena than short ones.
    fn search(&mut self, layout: &Layout, at: Vec2) {
        let far = layout.size().max_element() as f32 / 2.0;
        self.roam(layout, at, Intent::Roam, |spot| spot.distance(at) > far);
    }

    /// Sets off for a random position, if possible one that `suits`. He cannot know whether the
    /// other stands there, so that changes nothing.
    fn roam(&mut self, layout: &Layout, at: Vec2, intent: Intent, suits: impl Fn(Vec2) -> bool) {
        let route = (0..32).find_map(|attempt| {
            let spot = random_position(layout, &mut self.rng);
            (attempt >= 24 || suits(spot)).then(|| Route::between(layout, at, spot))?
        });
        self.path.stop();
        self.begin(
            intent,
            route.as_ref(),
            if intent == Intent::Roam { TACTICS.pausing } else { TimeRange::NONE },
        );
    }
}

/// The middle of a random cell; or, if that holds an obstacle, a random corner of it.
pub fn random_position(layout: &Layout, rng: &mut winze_world::math::Rng) -> Vec2 {
    let cell = IVec2::from(layout.size().to_array().map(|side| rng.below(side as usize) as i32));
    match layout.obstacle_at(cell) {
        Some(obstacle) => obstacle.corners(BERTH)[rng.below(4)],
        None => cell.as_vec2() + 0.5,
    }
}
