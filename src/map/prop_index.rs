//! Which props reach into each sector.

use winze_platform::jobs;
use winze_platform::jobs::parallel::*;
use winze_world::{CollisionMask, Gates, SectorId, World};

use super::{Map, Problem, ProblemKind, Prop, limits};

/// Each sector with the number of each prop that reaches it, in order.
#[derive(Debug)]
pub struct PropIndex(Vec<(SectorId, u32)>);

impl PropIndex {
    /// Also gives the world the solid props, as obstacles.
    pub async fn new(map: &Map, world: &mut World) -> Result<Self, Problem> {
        const BATCH: usize = 4096;
        let (mut pairs, mut obstacles) = (Vec::new(), Vec::new());
        let mut counts = vec![0; world.sector_count()];
        for (first, props) in (0..).step_by(BATCH).zip(map.props.chunks(BATCH)) {
            let touched = jobs::map(props, |prop| reach(world, prop)).await;
            for ((number, prop), sectors) in (first..).zip(props).zip(touched) {
                for &sector in &sectors {
                    pairs.push((sector, number));
                    counts[sector as usize] += 1;
                    if counts[sector as usize] > limits::PROPS_IN_SECTOR {
                        return Err(too_many(sector));
                    }
                }
                obstacles.extend(prop.solid_parts().map(|rings| (rings, sectors.clone())));
            }
        }
        world.set_obstacles(obstacles);
        pairs.par_sort_unstable();
        Ok(Self(pairs))
    }

    pub fn of(&self, sector: SectorId) -> impl Iterator<Item = u32> + '_ {
        let first = self.0.partition_point(|&(own, _)| own < sector);
        self.0[first..].iter().take_while(move |&&(own, _)| own == sector).map(|&(_, prop)| prop)
    }
}

fn reach(world: &World, prop: &Prop) -> Vec<SectorId> {
    let bounds = prop.bounds();
    let middle = world.move_through_portals(prop.pose.place, bounds.centre);
    let radius = bounds.radius + middle.at.distance(bounds.centre);
    world.sectors_touched(middle, radius, &Gates::default(), CollisionMask::empty()).into_vec()
}

fn too_many(sector: SectorId) -> Problem {
    let most = limits::PROPS_IN_SECTOR;
    let cause = format!("more than {most} props reach into sector {sector}, which is the limit");
    Problem::error(ProblemKind::Misplaced, cause).in_sector(sector)
}
