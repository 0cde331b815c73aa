//! The automap's marks: doors, ways on, and the goals that the pilot has seen.

use glam::{Vec3, Vec4};
use winze_map::{Latch, Material, Role};
use winze_scene::{ENERGY_YELLOW, MINER_GREEN};
use winze_sim::Collectible;
use winze_sim::mine::{ExploredSet, MineState};
use winze_world::math::polygon;
use winze_world::{CollisionMask, FaceId, Place};

use super::Projector;
use crate::ui::canvas::{CAUTION, DANGER, GOOD, INK, QUIET};
use crate::ui::emblems::{draw_key, key_ink};
use crate::ui::guide::GUIDE_INK;

impl Projector<'_, '_> {
    pub fn automap(&mut self, way: impl Iterator<Item = Place>) {
        let Some((mine, own)) = self.viewer.in_mine() else { return };
        let level = self.game.level();
        let explored = || level.world().sector_ids().filter(|&sector| own.explored.shows(sector));
        for (face, _) in explored().flat_map(|sector| level.world().numbered_faces(sector)) {
            self.opening(mine, &own.explored, face);
        }
        let way: Vec<Vec3> = way.map(|place| place.at).collect();
        let legs: Vec<_> = way.windows(2).filter_map(|leg| self.line(leg[0], leg[1])).collect();
        self.canvas.lines(legs, 2.0, GUIDE_INK);

        let mut goals: Vec<(Place, String, Vec4)> = Vec::new();
        goals.extend(
            level
                .exits()
                .filter(|&exit| !level.is_secret_exit(exit))
                .map(|exit| (level.in_front_of(exit), "EXIT".into(), GOOD)),
        );
        goals.extend(
            mine.reactors.iter().map(|reactor| (reactor.body.place, "REACTOR".into(), DANGER)),
        );
        // Where it was posted: the map does not follow robots.
        let lairs = level
            .guardians()
            .filter(|_| mine.robots.iter().any(|robot| level.robot_kinds()[robot.kind].is_boss()));
        goals.extend(lairs.map(|boss| (boss.pose.place, "BOSS".into(), DANGER)));
        goals.extend(mine.loot.items.iter().filter_map(|loot| match loot.item {
            Collectible::Miner => Some((loot.body.place, "MINER".into(), MINER_GREEN.extend(1.0))),
            Collectible::Pickup(pickup) => pickup.key().map(|key| {
                (loot.body.place, format!("{} KEY", <&str>::from(key).to_uppercase()), key_ink(key))
            }),
        }));
        goals.extend(own.last_wreck.map(|place| (place, "YOUR WRECK".into(), INK)));
        let switches = level.map().all_faces().filter(|&(id, face)| {
            level.is_switch(id)
                && face
                    .trigger
                    .is_some_and(|trigger| !mine.objectives.spent_triggers[trigger as usize])
        });
        goals.extend(switches.map(|(id, _)| (level.in_front_of(id), "SWITCH".into(), CAUTION)));
        let recharges = explored()
            .filter(|&sector| level.map().sectors[sector as usize].role == Role::Recharge);
        goals.extend(recharges.map(|sector| {
            (level.world().centre(sector), "ENERGY".into(), ENERGY_YELLOW.extend(1.0))
        }));
        for (place, name, colour) in
            goals.into_iter().filter(|(place, ..)| own.explored.shows(place.sector))
        {
            if let Some(at) = self.point(place.at).filter(|&at| self.claim(at, 90.0)) {
                self.canvas.lines([[at; 2]], 8.0, colour);
                self.label(at, &name, colour);
            }
        }
        for player in &mine.players {
            if player.id == own.id || (player.is_flying() && !self.viewer.fights(player.id)) {
                self.player(player.id, player.ship.body.place.at, player.ship.forward());
            }
        }
    }

    /// Outlines a door, or a portal to what has not been seen. What is disguised stays so.
    fn opening(&mut self, mine: &MineState, explored: &ExploredSet, id: FaceId) {
        let (level, face) = (self.game.level(), self.game.level().world().face(id));
        let Some(beyond) = face.link.map(|link| link.sector) else { return };
        let is_new = !explored.shows(beyond);
        let door =
            level.gate_side(id).filter(|_| level.map().face(id).surface.material == Material::Door);
        let latch = door
            .map(|(gate, side)| (mine.doors.state(gate), side))
            .filter(|(state, _)| !state.held_open)
            .map(|(state, side)| state.latches[side]);
        let (width, colour) = match latch {
            Some(Latch::Key(key)) => (3.0, key_ink(key)),
            Some(Latch::Locked) => (2.0, CAUTION),
            Some(_) => (1.4, if is_new { Vec4::ONE } else { QUIET }),
            None if is_new
                && face
                    .passage(mine.doors.gates(), CollisionMask::LIGHT.union(CollisionMask::BODIES))
                    .is_some() =>
            {
                (1.0, Vec4::ONE.with_w(0.7))
            }
            None => return,
        };
        let edges: Vec<_> = polygon::edges(level.world().corners(face))
            .filter_map(|(a, b)| self.line(a, b))
            .collect();
        self.canvas.lines(edges, width, colour);
        match (latch, self.point(face.centre)) {
            (Some(Latch::Key(key)), Some(at)) => draw_key(self.canvas, key, at, 6.0, 2.2, colour),
            (Some(Latch::Locked), _) => self.cross(face.centre, colour),
            _ => {}
        }
    }
}
