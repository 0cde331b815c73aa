//! What the player has done since the last command was taken.

use glam::{Vec2, Vec3};
use strum::{EnumCount, IntoEnumIterator};
use winze_map::tuning::{Primary, SHIP, Secondary, TICK};
use winze_sim::{Command, GunOrder, Selection};

use super::{Action, Bindings, Context, Control, Input, Key, PadEvent, Pads, Responses};

/// Radians for each count that the mouse reports, at a sensitivity of 1.
const RADIANS_A_COUNT: f32 = 0.0018;
/// An axis presses an action beyond this fraction of its travel.
const PRESS_THRESHOLD: f32 = 0.4;
/// It lets go below this one.
const RELEASE_THRESHOLD: f32 = 0.25;
/// A capped turn goes on for at most this long after the mouse has stopped, in seconds.
const CAPPED_BACKLOG: f32 = 0.12;

/// How the player likes the controls to answer.
#[derive(Clone, Debug, PartialEq)]
pub struct InputSettings {
    pub bindings: Bindings,
    pub responses: Responses,
    pub sensitivity: f32,
    /// For the mouse, the keys and the sticks alike, in the ship and on foot.
    pub invert_pitch: bool,
    pub invert_pitch_on_foot: bool,
    /// For the mouse alone.
    pub invert_turn: bool,
    /// The mouse turns the ship no faster than the keys do.
    pub capped: bool,
    /// From 0, off, to 1.
    pub auto_level: f32,
    pub gun_order: GunOrder,
}

impl Default for InputSettings {
    fn default() -> Self {
        Self {
            bindings: Bindings::default(),
            responses: Responses::default(),
            sensitivity: 1.0,
            invert_pitch: false,
            invert_pitch_on_foot: false,
            invert_turn: false,
            capped: false,
            auto_level: 1.0,
            gun_order: GunOrder::DEFAULT,
        }
    }
}

impl InputSettings {
    /// Those that have a binding or a response of their own.
    pub fn joystick_names(&self) -> Vec<String> {
        let inputs = Action::iter().flat_map(|action| self.bindings.inputs(action));
        let bound = inputs.filter_map(|input| {
            if let Input::Pad(control, _) = input { Some(control) } else { None }
        });
        bound.chain(self.responses.0.keys()).filter_map(Control::joystick).map(Into::into).collect()
    }

    /// What pitch and turn are multiplied by.
    fn signs(&self, context: Context) -> Vec2 {
        let sign = |inverted| if inverted { -1.0 } else { 1.0 };
        let on_foot = context == Context::OnFoot;
        let pitch = if on_foot { self.invert_pitch_on_foot } else { self.invert_pitch };
        Vec2::new(sign(pitch), sign(self.invert_turn))
    }

    fn cap(&self, look: Vec2, context: Context, seconds: f32) -> Vec2 {
        let most = Vec2::splat(SHIP.turn_rate.to_radians() * seconds);
        if self.capped && context == Context::Flying { look.clamp(-most, most) } else { look }
    }
}

/// One action's state.
#[derive(Clone, Copy, Default)]
struct ActionState {
    /// How hard it is worked, from 0 to 1.
    fraction: f32,
    is_down: bool,
    /// It has gone down since the last command: a tap shorter than a tick still counts for one.
    was_pressed: bool,
    /// It was down when play went on, and counts for nothing until it has been let go.
    is_stale: bool,
}

pub struct Controls {
    pub pads: Pads,
    keys: Vec<Key>,
    /// Cmd on macOS, and elsewhere the Windows key. It cannot be bound, so it is not in `keys`.
    pub holds_super: bool,
    states: [ActionState; Action::COUNT],
    /// In radians of pitch and turn.
    look: Vec2,
}

impl Default for Controls {
    fn default() -> Self {
        let states = [ActionState::default(); Action::COUNT];
        Self {
            pads: Pads::default(),
            keys: Vec::new(),
            holds_super: false,
            states,
            look: Vec2::ZERO,
        }
    }
}

impl Controls {
    /// Gives the actions, of any context, that this has pressed.
    pub fn key(&mut self, input_settings: &InputSettings, key: Key, is_down: bool) -> Vec<Action> {
        self.keys.retain(|&held| held != key);
        self.keys.extend(is_down.then_some(key));
        self.update(input_settings)
    }

    pub fn pad(&mut self, input_settings: &InputSettings, event: &PadEvent) -> Vec<Action> {
        self.pads.handle_event(event);
        self.update(input_settings)
    }

    fn update(&mut self, input_settings: &InputSettings) -> Vec<Action> {
        let fraction = |input: &Input| match input {
            Input::Key(key) => f32::from(self.keys.contains(key)),
            Input::Pad(control, travel) => (self.pads.reading(control)).map_or(0.0, |reading| {
                input_settings.responses.of(control).fraction(reading, *travel)
            }),
        };
        let mut pressed = Vec::new();
        for (action, state) in Action::iter().zip(&mut self.states) {
            let was_down = state.is_down;
            state.fraction =
                input_settings.bindings.inputs(action).map(fraction).fold(0.0, f32::max);
            state.is_down =
                state.fraction > if was_down { RELEASE_THRESHOLD } else { PRESS_THRESHOLD };
            state.is_stale &= state.is_down;
            if state.is_down && !was_down {
                state.was_pressed = true;
                pressed.push(action);
            }
        }
        pressed
    }

    /// For a window without the focus, which would miss their release.
    pub fn release_keys(&mut self, input_settings: &InputSettings) {
        self.keys.clear();
        self.holds_super = false;
        self.update(input_settings);
        self.forget_presses();
    }

    /// Drops what was meant for a menu or another view. The button that chose "resume" fires no
    /// shot, but a stick or a key that steers goes on doing so.
    pub fn forget_presses(&mut self) {
        const ONE_SHOTS: [Action; 4] =
            [Action::Fire, Action::Missile, Action::Flare, Action::Shoot];
        self.look = Vec2::ZERO;
        for (action, state) in Action::iter().zip(&mut self.states) {
            (state.was_pressed, state.is_stale) =
                (false, state.is_down && ONE_SHOTS.contains(&action));
        }
    }

    pub fn holds(&self, action: Action) -> bool {
        self.states[action as usize].is_down
    }

    /// Whether Ctrl or Super is down, which makes a letter key a shortcut.
    pub fn holds_control_key(&self) -> bool {
        self.holds_super
            || self.keys.iter().any(|key| matches!(key, Key::LeftCtrl | Key::RightCtrl))
    }

    /// `counts` runs right and down.
    pub fn move_mouse(&mut self, input_settings: &InputSettings, context: Context, counts: Vec2) {
        let turn = Vec2::new(counts.y, counts.x) * input_settings.signs(context) * RADIANS_A_COUNT;
        self.look = input_settings.cap(
            self.look - turn * input_settings.sensitivity,
            context,
            CAPPED_BACKLOG,
        );
    }

    /// The mouse's turn that no command has taken yet, `alpha` of the way to the next tick.
    pub fn look(&self, input_settings: &InputSettings, context: Context, alpha: f32) -> Vec2 {
        input_settings.cap(self.look, context, TICK * alpha)
    }

    pub fn take_command(&mut self, input_settings: &InputSettings, context: Context) -> Command {
        use Action::*;
        // What is less than a step waits for the next command.
        let look = Command::quantised_look(input_settings.cap(self.look, context, TICK));
        self.look -= look;
        let states = self.states;
        for state in &mut self.states {
            state.was_pressed = false;
        }
        let state = |action: Action| match states[action as usize] {
            state if action.works_in(context) && !state.is_stale => state,
            _ => ActionState::default(),
        };
        let fraction = |action| match state(action) {
            ActionState { was_pressed: true, is_down: false, .. } => 1.0,
            state => state.fraction,
        };
        let axis = |plus: [Action; 2], minus: [Action; 2]| {
            fraction(plus[0]).max(fraction(plus[1])) - fraction(minus[0]).max(fraction(minus[1]))
        };
        let works = |action| state(action).is_down || state(action).was_pressed;
        Command {
            thrust: Vec3::new(
                axis([SlideRight, StepRight], [SlideLeft, StepLeft]),
                fraction(SlideUp) - fraction(SlideDown),
                axis([Back, WalkBack], [Forward, WalkForward]),
            ),
            turn: Vec3::new(
                axis([PitchUp, LookUp], [PitchDown, LookDown]) * input_settings.signs(context).x,
                axis([TurnLeft, LookLeft], [TurnRight, LookRight]),
                fraction(RollLeft) - fraction(RollRight),
            ),
            look,
            fire: works(Fire) || works(Shoot),
            run: works(Afterburner) || works(Run),
            launch: works(Missile),
            flare: works(Flare),
            headlight: state(Headlight).was_pressed,
            select: Action::iter().filter(|&action| state(action).was_pressed).find_map(selection),
            auto_level_off: 1.0 - input_settings.auto_level,
            gun_order: input_settings.gun_order,
            ..Command::default()
        }
    }
}

/// The action that chooses each [`Primary`], and each [`Secondary`], in the order of those.
const GUN_ACTIONS: [Action; Primary::COUNT] =
    [Action::Laser, Action::RapidGun, Action::Spread, Action::Plasma, Action::Charge];
const MISSILE_ACTIONS: [Action; Secondary::COUNT] =
    [Action::Rocket, Action::Homing, Action::Mine, Action::Splitter, Action::HeavyMissile];

fn selection(action: Action) -> Option<Selection> {
    let gun = GUN_ACTIONS.iter().position(|&other| other == action);
    let missile = MISSILE_ACTIONS.iter().position(|&other| other == action);
    match action {
        Action::NextGun => Some(Selection::NextPrimary),
        Action::NextMissile => Some(Selection::NextSecondary),
        _ if gun.is_some() => Primary::iter().nth(gun?).map(Selection::Primary),
        _ => Secondary::iter().nth(missile?).map(Selection::Secondary),
    }
}
