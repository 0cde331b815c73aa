//! The guide: the way to the next goal, on demand.

use glam::{Vec2, Vec4, vec2};
use winze_map::reach::Goal;
use winze_platform::jobs::{self, Job};
use winze_sim::Mode;
use winze_sim::game::PlayerView;
use winze_sim::mine::Navigator;
use winze_world::{Camera, Place};

use super::canvas::{Align, CAUTION, Canvas};
use super::emblems;

pub const GUIDE_INK: Vec4 = Vec4::new(1.0, 0.95, 0.8, 1.0);
/// The trail is shown this many portals ahead.
const SHOWN: usize = 40;
/// The arrow points at the first way-point that is this far from the ship, in units.
const POINTS_BEYOND: f32 = 18.0;

#[derive(Default)]
pub struct Guide {
    pub is_on: bool,
    /// It keeps the old way while a job finds the new, so that no frame waits for that.
    navigator: Navigator,
    finding: Option<Job<Navigator>>,
    has_looked: bool,
}

impl Guide {
    /// An arena and a dogfight have no goals to be guided to.
    fn is_shown(&self, viewer: &PlayerView) -> bool {
        self.is_on && !viewer.is_on_foot() && viewer.game.rules().mode != Mode::Dogfight
    }

    pub fn update(&mut self, viewer: &PlayerView) {
        if let Some(found) = self.finding.take_if(|job| job.is_finished()).and_then(Job::join) {
            (self.navigator, self.has_looked) = (found, true);
        }
        if self.is_shown(viewer)
            && self.finding.is_none()
            && let Some(mine) = viewer.game.mine()
            && self.navigator.take_note(viewer.game.level(), mine, viewer.id)
        {
            let (mut navigator, level) =
                (self.navigator.clone(), std::sync::Arc::clone(viewer.game.level()));
            self.finding = Some(jobs::spawn(async move || {
                level.prepare_waypoints().await;
                navigator.find_way(&level);
                navigator
            }));
        }
    }

    /// From the ship to the goal. Each place is in the sector that the way goes on from.
    pub fn way<'a>(&'a self, viewer: &PlayerView<'a>) -> impl Iterator<Item = Place> + use<'a> {
        let (level, ship, is_shown) = (&**viewer.game.level(), viewer.eye, self.is_shown(viewer));
        let world = level.world();
        let onward = self
            .navigator
            .ahead(level, ship)
            .map(|(place, _)| world.move_through_portals(world.centre(place.sector), place.at));
        let goal = self.navigator.goal().filter(|goal| {
            self.navigator.distance(ship).is_some() && !matches!(goal, Goal::Cross(..))
        });
        [ship]
            .into_iter()
            .chain(onward)
            .chain(goal.map(|goal| goal.place(level)))
            .filter(move |_| is_shown)
    }

    pub fn trail(&self, viewer: &PlayerView) -> Vec<Place> {
        self.way(viewer).take(SHOWN).collect()
    }

    /// The goal's name, and an arrow when the way lies out of view.
    pub fn draw(&self, canvas: &mut Canvas, viewer: &PlayerView, camera: Option<&Camera>) {
        if !self.is_shown(viewer) {
            return;
        }
        let (ship, y) = (viewer.eye, canvas.corner().y - 96.0);
        if !self.has_looked {
            return canvas.plated("FINDING THE WAY", Vec2::Y * y, Align::Centre, 11.0, GUIDE_INK);
        }
        let Some(goal) = self.navigator.goal().filter(|_| self.navigator.distance(ship).is_some())
        else {
            return canvas.centred(
                "NO WAY LEADS OUT FROM HERE. RESTART OR SKIP FROM THE MENU",
                y,
                11.0,
                CAUTION,
            );
        };
        let way: Vec<Place> = self.way(viewer).collect();
        let distance: f32 = way.windows(2).map(|leg| leg[0].at.distance(leg[1].at)).sum();
        let text = format!("{}   {distance:.0}", emblems::name(goal.objective()));
        canvas.plated(&text, Vec2::Y * y, Align::Centre, 11.0, GUIDE_INK);

        let next =
            way.iter().find(|place| place.at.distance(ship.at) > POINTS_BEYOND).or(way.last());
        let Some((camera, next)) = camera.zip(next) else { return };
        let local = (camera.orientation.inverse() * (next.at - ship.at)).normalize_or_zero();
        if local.z > -0.85 {
            let way = vec2(local.x, -local.y).normalize_or(Vec2::X);
            canvas.path(
                &[way * 62.0 + way.perp() * 9.0, way * 74.0, way * 62.0 - way.perp() * 9.0],
                2.5,
                GUIDE_INK,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use winze_mission::Mission;
    use winze_sim::game::Game;

    use super::*;

    #[test]
    fn no_frame_waits_for_the_way_and_a_later_one_has_it() {
        let level = Mission::open("lantern-well").unwrap().load(0).unwrap();
        let (game, mut guide) = (
            Game::new(level.into(), Default::default()),
            Guide { is_on: true, ..Guide::default() },
        );
        guide.update(&game.view(0));
        assert_eq!(guide.trail(&game.view(0)).len(), 1);
        while guide.finding.is_some() {
            guide.update(&game.view(0));
        }
        assert!(guide.trail(&game.view(0)).len() > 10);
    }
}
