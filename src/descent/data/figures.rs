//! Takes from the games' data what changes play, and nothing that is seen or heard.

use winze_map::descent::{Edition, Figures, Gun, RobotType, TextureTraits};

use super::{GameData, MIDDLE, Robot};

impl GameData {
    /// By the numbers of a level of this edition.
    pub fn figures(&self, edition: Edition) -> Figures {
        let robots = (0..=u8::MAX).filter_map(|id| Some(self.robot_type(id, self.robot(id)?)));
        let traits = |number| {
            let own = self.find_texture_index(edition, number)?;
            let (bitmap, mut traits) = (self.texture_bitmap(own)?, TextureTraits::KNOWN);
            traits.set(TextureTraits::HOLES, bitmap.has_holes());
            traits.set(TextureTraits::CUTS, bitmap.cuts());
            traits.set(TextureTraits::HARMS, self.textures[own].harms);
            traits.set(TextureTraits::BREAKS, self.broken(own).is_some());
            Some(traits.bits())
        };
        let textures = (0..edition.texture_count()).map(|number| traits(number).unwrap_or(0));
        let reactor_radius = |model: &Option<usize>| Some(self.model((*model)?)?.radius);
        Figures {
            robots: robots.collect(),
            textures: if self.edition.is_some() { textures.collect() } else { Vec::new() },
            secret_doors: self.doors.iter().map(|door| door.is_secret).collect(),
            reactor_radii: self.reactors.iter().map(reactor_radius).collect(),
        }
    }

    fn robot_type(&self, id: u8, robot: &Robot) -> RobotType {
        let weapon = robot.weapon.and_then(|weapon| self.weapons.get(weapon));
        let gun = weapon.filter(|weapon| weapon.speed[MIDDLE] > 0.0).map(|weapon| Gun {
            damage: weapon.damage[MIDDLE],
            speed: weapon.speed[MIDDLE],
            explodes: weapon.blast_radius > 0.0,
            homes: weapon.homes,
        });
        RobotType {
            id,
            job: robot.job,
            strength: robot.strength,
            score: robot.score,
            radius: robot.model.and_then(|model| self.model(model)).map(|model| model.radius),
            mass: robot.mass,
            speed: robot.speed[MIDDLE],
            turn_time: robot.turn_time[MIDDLE],
            view_cosine: robot.view_cosine[MIDDLE],
            standoff: robot.standoff[MIDDLE],
            reload: robot.reload[MIDDLE],
            burst: robot.burst[MIDDLE],
            gun,
            drops: robot.drops,
        }
        .within_limits()
    }
}
