//! When a boss makes its great attacks. Between them it fights as any robot does.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use winze_map::tuning::{BOSS_FIGHT, BossAttack, FLOCK, TICK};

use super::{Context, Intent, Mind, seconds_between};

/// How far up a line of fire it shells a shooter that it cannot see, in units.
const BLIND_RANGE: f32 = 450.0;
/// A charge ends at rock that faces it within the angle of this cosine.
const HEAD_ON: f32 = -0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BossStage {
    #[default]
    Fighting,
    Announcing(BossAttack),
    Charging,
    /// It lies still, with its mouth open.
    Recovering,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct BossFight {
    pub stage: BossStage,
    /// Since the stage began.
    pub seconds: f32,
    pub attacks_made: u32,
    /// The offset to the target of the attack.
    pub aim: Vec3,
    /// This charge has hit a ship.
    pub has_struck: bool,
}

impl BossFight {
    fn begin(&mut self, stage: BossStage) {
        (self.stage, self.seconds, self.has_struck) = (stage, 0.0, false);
    }
}

impl Mind {
    pub fn boss_stage(&self) -> BossStage {
        self.boss.stage
    }

    /// The attack that is coming, how near it is from 0 to 1, and the offset to its target.
    pub fn announced(&self) -> Option<(BossAttack, f32, Vec3)> {
        let BossStage::Announcing(attack) = self.boss.stage else { return None };
        Some((attack, (self.boss.seconds / BOSS_FIGHT.warning).min(1.0), self.boss.aim))
    }

    /// `None` leaves the tick to its ordinary state.
    pub(super) fn fight_as_boss(&mut self, context: &Context) -> Option<Intent> {
        let (senses, phase) = (context.senses, &context.tuning.boss?.phases[context.senses.phase]);
        let belief =
            self.belief.filter(|belief| seconds_between(belief.tick, senses.tick) < FLOCK.stale);
        let target = belief.map(|belief| {
            belief.bearing.map_or(belief.at - senses.place.at, |bearing| bearing * BLIND_RANGE)
        });
        let boss = &mut self.boss;
        boss.seconds += TICK;
        let mut intent = Intent { face: boss.aim.try_normalize(), ..Intent::default() };
        match boss.stage {
            BossStage::Fighting => {
                boss.aim = target.filter(|_| boss.seconds > phase.rest)?;
                let in_turn = phase.attacks[boss.attacks_made as usize % phase.attacks.len()];
                boss.attacks_made += u32::from(self.sees);
                // What it has only lost from view, heard or been told of, it shells.
                boss.begin(BossStage::Announcing(if self.sees {
                    in_turn
                } else {
                    BossAttack::Shell
                }));
                return None;
            }
            BossStage::Announcing(_)
                if boss.seconds < BOSS_FIGHT.warning - BOSS_FIGHT.fixed_aim =>
            {
                boss.aim = target.unwrap_or(boss.aim)
            }
            BossStage::Announcing(_) if boss.seconds < BOSS_FIGHT.warning => {}
            BossStage::Announcing(BossAttack::Charge) => boss.begin(BossStage::Charging),
            BossStage::Announcing(attack) => {
                intent.attack = Some((attack, boss.aim));
                boss.begin(BossStage::Recovering);
            }
            BossStage::Charging => {
                let heading = boss.aim.normalize_or(senses.forward);
                intent.velocity = heading * BOSS_FIGHT.charge_speed;
                let has_hit_rock =
                    senses.touch.rock.is_some_and(|normal| normal.dot(heading) < HEAD_ON);
                if has_hit_rock || boss.seconds > BOSS_FIGHT.charge_time {
                    intent.attack = has_hit_rock.then_some((BossAttack::Charge, heading));
                    boss.begin(BossStage::Recovering);
                }
            }
            BossStage::Recovering if boss.seconds > BOSS_FIGHT.recovery => {
                boss.begin(BossStage::Fighting)
            }
            BossStage::Recovering => {}
        }
        Some(intent)
    }
}
