//! The mine's supplies, hazards, machines and score.

#[derive(Debug)]
pub struct SupplyTuning {
    /// Energy at the start, which is also what a recharge room fills up to.
    pub energy: f32,
    pub max_energy: f32,
    /// Energy a second in a recharge room.
    pub recharge: f32,
    /// Energy a second for the headlight.
    pub headlight: f32,
    pub afterburner_time: f32,
    pub afterburner_refill_time: f32,
    /// How long a cloak or invulnerability lasts.
    pub power_up_time: f32,
    /// Counting the one being flown.
    pub ships: u32,
    pub respawn_wait: f32,
    /// How long nothing can hurt a new ship.
    pub spawn_protection: f32,
    pub rockets: u16,
    /// The chance that a robot with nothing of its own leaves energy, and that it leaves shields.
    pub energy_drop_chance: f32,
    pub shield_drop_chance: f32,
}

pub const SUPPLY: SupplyTuning = SupplyTuning {
    energy: 100.0,
    max_energy: 200.0,
    recharge: 25.0,
    headlight: 0.35,
    afterburner_time: 3.0,
    afterburner_refill_time: 8.0,
    power_up_time: 30.0,
    ships: 3,
    respawn_wait: 3.0,
    spawn_protection: 3.0,
    rockets: 4,
    energy_drop_chance: 0.3,
    shield_drop_chance: 0.15,
};

/// Touching lava or a force field.
#[derive(Debug)]
pub struct HazardTuning {
    pub damage: f32,
    /// The speed at which it throws the ship back.
    pub bounce: f32,
    /// The least time between two burns.
    pub interval: f32,
}

pub const HAZARD: HazardTuning = HazardTuning { damage: 6.0, bounce: 22.0, interval: 0.3 };

#[derive(Debug)]
pub struct ReactorTuning {
    /// Unless the map says otherwise.
    pub hit_points: f32,
    pub radius: f32,
    pub sight_range: f32,
    /// Between volleys, and the bolts in one.
    pub reload: f32,
    pub volley: usize,
    /// From its end to the mine's, for each difficulty, unless the map says otherwise.
    pub countdown: [f32; 5],
}

pub const REACTOR: ReactorTuning = ReactorTuning {
    hit_points: 350.0,
    radius: 8.5,
    sight_range: 200.0,
    reload: 1.3,
    volley: 3,
    countdown: [50.0, 45.0, 40.0, 35.0, 30.0],
};

#[derive(Debug)]
pub struct GeneratorTuning {
    /// How often triggers can start one.
    pub starts: u8,
    /// The robots for each start at the easiest difficulty; each harder one adds one.
    pub batch: u8,
    pub interval: f32,
    /// The scouts that a boss releases in a fight, and the wait for each.
    pub boss_scouts: u8,
    pub boss_scout_interval: f32,
}

pub const GENERATOR: GeneratorTuning = GeneratorTuning {
    starts: 3,
    batch: 2,
    interval: 3.5,
    boss_scouts: 4,
    boss_scout_interval: 15.0,
};

#[derive(Debug)]
pub struct ScoreTuning {
    /// For each hit point of a robot.
    pub robot: u32,
    pub reactor: u32,
    /// For a ship in a dogfight.
    pub rival: u32,
    pub miner: u32,
    /// At the exit: for each miner on board, twice that if all are; and for each point of shields.
    pub rescue: u32,
    pub shields: u32,
    /// Another ship comes with each multiple of this.
    pub extra_ship: u32,
}

pub const SCORE: ScoreTuning = ScoreTuning {
    robot: 5,
    reactor: 5000,
    rival: 100,
    miner: 1000,
    rescue: 1000,
    shields: 10,
    extra_ship: 50_000,
};

#[derive(Debug)]
pub struct DogfightTuning {
    /// The usual limits: kills by one player or team, and seconds.
    pub kill_limit: u32,
    pub time_limit: u32,
    /// From a pickup of the map's being taken until it is back.
    pub pickup_respawn: f32,
    /// How long a wreck's weapons lie about. Otherwise they would heap up without end.
    pub dropped_lifetime: f32,
}

pub const DOGFIGHT: DogfightTuning = DogfightTuning {
    kill_limit: 20,
    time_limit: 600,
    pickup_respawn: 20.0,
    dropped_lifetime: 30.0,
};

/// The figures of Descent's rules, where they are not ours.
#[derive(Debug)]
pub struct DescentTuning {
    /// As in [`GeneratorTuning`].
    pub generator_batch: u8,
    /// From one start of a generator until it can be started again, for each difficulty.
    pub generator_rest: [f32; 5],
    /// What the first game's ship does to a blastable wall that it meets at this speed or more.
    pub ram_damage: f32,
    pub ram_speed: f32,
    /// The items that a thief takes at a touch, the most that it carries, and how long it then flees.
    pub theft: usize,
    pub most_stolen: usize,
    pub thiefs_flight: f32,
    /// The guide robot's speed, and how far ahead of the ship it flies before it turns back.
    pub guide_speed: f32,
    pub guide_lead: f32,
}

pub const DESCENT: DescentTuning = DescentTuning {
    generator_batch: 3,
    generator_rest: [30.0, 28.0, 26.0, 24.0, 22.0],
    ram_damage: 20.0,
    ram_speed: 10.0,
    theft: 2,
    most_stolen: 10,
    thiefs_flight: 20.0,
    guide_speed: 62.0,
    guide_lead: 60.0,
};
