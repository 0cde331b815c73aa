//! Every option, once, for the file and the menus alike.

use strum::{EnumCount, EnumIter, IntoStaticStr};
use winze_map::tuning::Primary;
use winze_scene::Quality;
use winze_sim::game::LONGEST_NAME;
use winze_sim::{Flocking, SightRule};

use super::Settings;
use crate::input::Response;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Section {
    Game,
    Guns,
    Steering,
    Comfort,
    Display,
    Sound,
    Network,
    Descent,
}

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub least: f32,
    pub most: f32,
    /// How far one press moves it in a menu. The file may hold any value between.
    pub step: f32,
    /// It is shown as a percentage.
    pub is_percentage: bool,
}

/// How an option's value is reached in the `T` that holds it.
pub enum SettingValue<T> {
    Switch(fn(&mut T) -> &mut bool),
    Number(fn(&mut T) -> &mut f32, Range),
    /// With the most characters that it may have.
    Text(fn(&mut T) -> &mut String, usize),
    Choice {
        names: &'static [&'static str],
        get: fn(&T) -> usize,
        set: fn(&mut T, usize),
    },
}

pub struct Setting<T = Settings> {
    pub section: Section,
    /// Its name in the file, and with spaces for hyphens in the menu.
    pub key: &'static str,
    pub help: &'static str,
    pub value: SettingValue<T>,
}

const fn fraction(least: f32, most: f32, step: f32) -> Range {
    Range { least, most, step, is_percentage: true }
}

const fn plain(least: f32, most: f32, step: f32) -> Range {
    Range { least, most, step, is_percentage: false }
}

const fn option<T>(
    section: Section,
    key: &'static str,
    help: &'static str,
    value: SettingValue<T>,
) -> Setting<T> {
    Setting { section, key, help, value }
}

const RANK_NAMES: [&str; Primary::COUNT + 1] =
    ["first", "second", "third", "fourth", "fifth", "manual"];

/// The place of one gun in the player's order.
const fn gun_rank<const GUN: usize>(key: &'static str) -> Setting {
    let help = "A new gun is swapped to if it comes before the one in use. A manual one is never swapped to, nor from";
    let value = SettingValue::Choice {
        names: &RANK_NAMES,
        get: |s: &Settings| s.input_settings.gun_order.ranks[GUN].into(),
        set: |s, rank| s.input_settings.gun_order.ranks[GUN] = rank as u8,
    };
    option(Section::Guns, key, help, value)
}

pub const SENSITIVITY: Range = plain(0.05, 10.0, 0.05);
const LONGEST_ADDRESS: usize = 200;
const LONGEST_PATH: usize = 1000;
const TO_OFF: Range = fraction(0.0, 1.0, 0.1);
const VOLUME: Range = fraction(0.0, 1.0, 0.05);
const QUALITIES: [Option<Quality>; 5] =
    [None, Some(Quality::Plain), Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)];

#[rustfmt::skip]
pub static OPTIONS: &[Setting] = {
    use SettingValue::{Choice, Number, Switch, Text};
    use Section::{Comfort, Descent, Display, Game, Guns, Network, Sound, Steering};
    &[
        option(Game, "difficulty", "How quickly enemies react, how well they aim and how much they hurt, in the next new game", Choice {
            names: &["trainee", "miner", "pilot", "veteran", "ace"],
            get: |s| s.rules.difficulty.into(),
            set: |s, index| s.rules.difficulty = index as u8,
        }),
        option(Game, "robot-sight", "By spheres alone, robots see round some corners. A change in flight sets no record", Choice {
            names: &["exact", "spheres"],
            get: |s| s.rules.sight as usize,
            set: |s, index| s.rules.sight = [SightRule::Exact, SightRule::Spheres][index],
        }),
        option(Game, "robot-calls", "How far a call carries: near is 280 units. A change in flight sets no record", Choice {
            names: &["off", "near", "all"],
            get: |s| s.rules.flocking as usize,
            set: |s, index| s.rules.flocking = [Flocking::Off, Flocking::Near, Flocking::All][index],
        }),
        option(Game, "ghost", "The ghost of your best time flies each mine with you", Switch(|s| &mut s.ghost)),
        option(Game, "lessons", "The next flight teaches the controls", Switch(|s| &mut s.lessons)),
        option(Game, "ask-about-pitch", "The next lessons ask whether to invert the pitch", Switch(|s| &mut s.ask_about_pitch)),

        option(Guns, "swap-on-pickup", "Picking up a better gun swaps to it, unless you are firing", Switch(|s| &mut s.input_settings.gun_order.swaps)),
        gun_rank::<{ Primary::Plasma as usize }>("plasma"),
        gun_rank::<{ Primary::Spread as usize }>("spread"),
        gun_rank::<{ Primary::Rapid as usize }>("rapid-gun"),
        gun_rank::<{ Primary::Laser as usize }>("laser"),
        gun_rank::<{ Primary::Charge as usize }>("charge"),

        option(Steering, "mouse-sensitivity", "At 1, a full turn takes 3,500 counts of the mouse", Number(|s| &mut s.input_settings.sensitivity, SENSITIVITY)),
        option(Steering, "invert-pitch", "Pushing forward lowers the ship's nose, by mouse, key or stick", Switch(|s| &mut s.input_settings.invert_pitch)),
        option(Steering, "invert-pitch-on-foot", "Pushing forward looks down in the arena", Switch(|s| &mut s.input_settings.invert_pitch_on_foot)),
        option(Steering, "invert-mouse-turn", "Moving the mouse right turns left", Switch(|s| &mut s.input_settings.invert_turn)),
        option(Steering, "cap-mouse-turn", "The mouse turns the ship no faster than the keys do", Switch(|s| &mut s.input_settings.capped)),
        option(Steering, "auto-level", "How quickly the ship rolls itself level as it flies forward", Number(|s| &mut s.input_settings.auto_level, TO_OFF)),

        option(Comfort, "field-of-view", "From the top of the picture to the bottom, in degrees", Number(|s| &mut s.display.fov, plain(40.0, 120.0, 1.0))),
        option(Comfort, "bob", "The hovering ship's rise and fall, and the dip of each step on foot", Number(|s| &mut s.comfort.bob, TO_OFF)),
        option(Comfort, "bank", "How far the view leans into a turn", Number(|s| &mut s.comfort.bank, TO_OFF)),
        option(Comfort, "shake", "Recoil, the jolt of a hit, and the quaking of a doomed mine", Number(|s| &mut s.comfort.shake, TO_OFF)),
        option(Comfort, "flashes", "The flash of hits and blasts, and the pulse of the alarm", Number(|s| &mut s.comfort.flashes, TO_OFF)),
        option(Comfort, "canopy", "The ship's canopy and guns are in view", Switch(|s| &mut s.comfort.canopy)),
        option(Comfort, "captions", "Names the sounds that matter, and points to where they come from", Switch(|s| &mut s.captions)),

        option(Display, "fullscreen", "Fills the screen that the window is on", Switch(|s| &mut s.display.fullscreen)),
        option(Display, "brightness", "Raise it until the darkest rock can just be made out", Number(|s| &mut s.display.brightness, fraction(0.5, 3.0, 0.1))),
        option(Display, "ui-scale", "The size of the HUD and the menus", Number(|s| &mut s.display.ui_scale, fraction(0.6, 1.3, 0.05))),
        option(Display, "quality", "Smoothing, sharpness and light. Auto keeps the frame rate up, if need be with a smaller picture", Choice {
            names: &["auto", "plain", "low", "medium", "high"],
            get: |s| QUALITIES.iter().position(|&known| known == s.display.quality).unwrap_or(0),
            set: |s, index| s.display.quality = QUALITIES[index],
        }),
        option(Display, "render-scale", "A smaller picture is drawn faster. The HUD stays sharp", Number(|s| &mut s.display.render_scale, fraction(0.25, 2.0, 0.05))),
        option(Display, "vsync", "Waits for the screen, so that the picture never tears", Switch(|s| &mut s.display.vsync)),
        option(Display, "low-latency", "Finishes each frame before it begins the next. The picture is fresher, but the frame rate may halve", Switch(|s| &mut s.display.low_latency)),
        option(Display, "frame-cap", "The most frames a second; 0 is no limit", Number(|s| &mut s.display.frame_cap, plain(0.0, 500.0, 10.0))),

        option(Sound, "master", "All sound", Number(|s| &mut s.volumes.master, VOLUME)),
        option(Sound, "effects", "Weapons, blasts, doors and footsteps", Number(|s| &mut s.volumes.effects, VOLUME)),
        option(Sound, "voices", "Robots that spot you and call, and the opponent taking aim", Number(|s| &mut s.volumes.voices, VOLUME)),
        option(Sound, "signals", "Pickups, alarms and the menus", Number(|s| &mut s.volumes.signals, VOLUME)),
        option(Sound, "ambience", "The mine's machines, drips and wind, and the ship's engine", Number(|s| &mut s.volumes.ambience, VOLUME)),
        option(Sound, "music", "It follows the game: exploring, hunted, the countdown, the duel", Number(|s| &mut s.volumes.music, VOLUME)),

        option(Network, "name", "What other players call you", Text(|s| &mut s.network.name, LONGEST_NAME)),
        option(Network, "colour", "The paint on your wings, unless another player has it", Choice {
            names: &["any", "blue", "yellow", "red", "green", "violet", "orange", "pink", "indigo"],
            get: |s| s.network.colour.map_or(0, |colour| usize::from(colour) + 1),
            set: |s, index| s.network.colour = (index as u8).checked_sub(1),
        }),
        option(Network, "open-to-local-network", "Anyone on your local network sees the games that you host, and can join without a ticket", Switch(|s| &mut s.network.is_open_locally)),
        option(Network, "own-relay", "The address of a relay that you can choose when you host", Text(|s| &mut s.network.relay, LONGEST_ADDRESS)),
        option(Network, "site", "The address of Winze in a browser, for links to the games that you host", Text(|s| &mut s.network.site, LONGEST_ADDRESS)),

        option(Descent, "look", "Whose pictures, models and sounds Descent's levels have, where you own its data", Choice {
            names: &["descent", "winze"],
            get: |s| s.descent.keeps_our_look.into(),
            set: |s, index| s.descent.keeps_our_look = index == 1,
        }),
        option(Descent, "filtering", "From close by, Descent's pictures are either squares or blurred", Choice {
            names: &["crisp", "smooth"],
            get: |s| s.descent.smooths_pictures.into(),
            set: |s, index| s.descent.smooths_pictures = index == 1,
        }),
        option(Descent, "folder", "Where you have Descent or Descent II, or their shareware or demo", Text(|s| &mut s.descent.folders[0], LONGEST_PATH)),
        option(Descent, "second-folder", "Where you have the other game", Text(|s| &mut s.descent.folders[1], LONGEST_PATH)),
    ]
};

/// What each axis of a gamepad or joystick has.
#[rustfmt::skip]
pub static AXIS_OPTIONS: &[Setting<Response>] = &[
    option(Section::Steering, "dead-zone", "The share of its travel that does nothing", SettingValue::Number(|axis| &mut axis.dead_zone, fraction(0.0, 0.9, 0.01))),
    option(Section::Steering, "curve", "1 is straight, and more is gentler near the middle", SettingValue::Number(|axis| &mut axis.curve, plain(0.5, 4.0, 0.1))),
    option(Section::Steering, "inverted", "Its two ends change places", SettingValue::Switch(|axis| &mut axis.inverted)),
];

impl<T> Setting<T> {
    /// Moves it by presses of left or right. Switches and choices go round.
    pub fn step(&self, holder: &mut T, steps: i32) {
        match self.value {
            SettingValue::Switch(value) => *value(holder) ^= true,
            SettingValue::Text(..) => {}
            SettingValue::Number(value, range) => {
                let value = value(holder);
                *value = range.snap(*value + steps as f32 * range.step);
            }
            SettingValue::Choice { names, get, set } => {
                set(holder, (get(holder) as i32 + steps).rem_euclid(names.len() as i32) as usize)
            }
        }
    }

    /// Sets a number to a fraction of its range.
    pub fn slide(&self, holder: &mut T, fraction: f32) {
        if let SettingValue::Number(value, range) = self.value {
            *value(holder) = range.snap(range.least + (range.most - range.least) * fraction);
        }
    }
}

impl Range {
    fn snap(self, value: f32) -> f32 {
        let stepped = (value / self.step).round() * self.step;
        ((stepped * 100.0).round() / 100.0).clamp(self.least, self.most)
    }
}
