use glam::{Vec2, Vec3};
use strum::IntoEnumIterator;
use winze_map::tuning::{SHIP, TICK};
use winze_sim::Command;

use super::*;

#[derive(Default)]
struct Hands {
    input_settings: InputSettings,
    controls: Controls,
}

impl Hands {
    fn key(&mut self, key: Key, is_down: bool) {
        self.controls.key(&self.input_settings, key, is_down);
    }

    fn push(&mut self, device: usize, control: &str, reading: f32) {
        let control = control.parse().unwrap();
        self.controls.pad(&self.input_settings, &PadEvent::Moved { device, control, reading });
    }

    fn bind(&mut self, action: Action, input: &str) {
        self.input_settings.bindings.slots_mut(action, Device::Pad)[1] =
            Input::parse(Device::Pad, input);
    }

    fn mouse(&mut self, x: f32, y: f32) {
        self.controls.move_mouse(&self.input_settings, Context::Flying, Vec2::new(x, y));
    }

    fn command(&mut self) -> Command {
        self.controls.take_command(&self.input_settings, Context::Flying)
    }
}

#[test]
fn a_tap_between_two_ticks_fires_once() {
    let mut hands = Hands::default();
    [true, false].into_iter().for_each(|is_down| hands.key(Key::LeftButton, is_down));
    assert_eq!([hands.command().fire, hands.command().fire], [true, false]);
}

#[test]
fn keys_on_three_axes_each_give_full_thrust() {
    let mut hands = Hands::default();
    [Key::W, Key::D, Key::R].into_iter().for_each(|key| hands.key(key, true));
    assert_eq!(hands.command().thrust, Vec3::new(1.0, 1.0, -1.0));
}

#[test]
fn at_first_every_action_has_a_key_and_none_clashes() {
    let bindings = Bindings::default();
    for action in Action::iter() {
        assert!(bindings.slots(action, Device::Keyboard)[0].is_some(), "{action:?}");
        assert_eq!(
            bindings.slots(action, Device::Pad)[0].is_some(),
            !action.default_bindings(false).1.is_empty()
        );
        for input in bindings.inputs(action) {
            assert_eq!(bindings.clashes(action, input), [], "{action:?}");
        }
    }
    assert_eq!(bindings.clashes(Action::Flare, &Input::Key(Key::W)), [Action::Forward]);
}

#[test]
fn the_mouse_is_linear_however_its_motion_is_divided() {
    let turn = |sensitivity, pieces: u32| {
        let mut hands = Hands::default();
        hands.input_settings.sensitivity = sensitivity;
        (0..pieces).for_each(|_| hands.mouse(960.0 / pieces as f32, 0.0));
        // One command holds at most half a turn, and the next has the rest.
        hands.command().look.y + hands.command().look.y
    };
    assert!((turn(1.0, 1) + 1.728).abs() < 1e-4);
    assert!((turn(1.0, 240) - turn(1.0, 1)).abs() < 1e-4);
    assert!((turn(2.5, 30) + 2.5 * 1.728).abs() < 1e-4);
}

#[test]
fn inverting_the_pitch_turns_over_mouse_key_and_stick_in_the_ship_only() {
    let mut hands = Hands::default();
    hands.input_settings.invert_pitch = true;
    hands.mouse(0.0, -10.0);
    hands.push(0, "right-y", 1.0);
    let command = hands.command();
    assert!(command.look.x < 0.0 && command.turn.x == -1.0);
    assert_eq!(hands.controls.take_command(&hands.input_settings, Context::OnFoot).turn.x, 1.0);
}

#[test]
fn a_capped_mouse_turns_at_the_ships_rate_and_soon_stops() {
    let mut hands = Hands::default();
    hands.input_settings.capped = true;
    hands.mouse(-5000.0, 0.0);
    let turns = [(); 10].map(|()| hands.command().look.y);
    let rate = Command::quantised_look(Vec2::Y * SHIP.turn_rate.to_radians() * TICK).y;
    assert_eq!((turns[0], turns[9]), (rate, 0.0));
}

#[test]
fn an_axis_has_a_dead_zone_down_to_zero_a_curve_and_inversion() {
    let thrust = |dead_zone, curve, inverted, reading| {
        let mut hands = Hands::default();
        let response = Response { dead_zone, curve, inverted };
        hands.input_settings.responses.0.insert(Control::of_pad("left-x"), response);
        hands.push(0, "left-x", reading);
        hands.command().thrust.x
    };
    assert_eq!(thrust(0.5, 1.0, false, 0.45), 0.0);
    assert_eq!([0.75, 1.0].map(|reading| thrust(0.5, 1.0, false, reading)), [0.5, 1.0]);
    assert_eq!(thrust(0.0, 1.0, false, 0.001), 0.001);
    assert_eq!(thrust(0.0, 2.0, true, 0.5), -0.25);
}

#[test]
fn a_stick_a_throttle_and_a_pad_work_together_and_an_unplugged_one_lets_go() {
    let mut hands = Hands::default();
    hands.bind(Action::RollRight, "Stick: axis-0+");
    hands.bind(Action::Forward, "Throttle: axis-0*");
    assert_eq!(hands.command(), Command::IDLE, "a throttle that has not reported is not half open");
    hands.push(1, "Throttle: axis-0", -1.0);
    assert_eq!(hands.command(), Command::IDLE);
    hands.push(0, "Stick: axis-0", 1.0);
    hands.push(1, "Throttle: axis-0", 1.0);
    hands.push(2, "right-trigger", 0.7);
    hands.push(3, "right-trigger", 0.0);
    let all = Command { thrust: Vec3::NEG_Z, turn: Vec3::NEG_Z, fire: true, ..Command::IDLE };
    assert_eq!(hands.command(), all);
    hands.controls.pad(&hands.input_settings, &PadEvent::Disconnected { device: 1 });
    assert_eq!(hands.command(), Command { thrust: Vec3::ZERO, ..all });
}

#[test]
fn one_key_tells_azerty_and_its_labels_follow() {
    let mut keycaps = Keycaps::default();
    keycaps.learn(Key::Digit1, '&');
    keycaps.learn(Key::W, 'z');
    assert_eq!(
        [Key::W, Key::A, Key::S, Key::Digit1].map(|key| keycaps.label(key)),
        ["Z", "Q", "S", "1"]
    );
}

#[test]
fn in_a_browser_no_usual_key_makes_a_shortcut_of_another_and_none_clashes() {
    use strum::IntoEnumIterator;
    let bindings = Bindings::usual(true);
    let browsers_own =
        [Key::LeftCtrl, Key::RightCtrl, Key::LeftAlt, Key::RightAlt, Key::BackButton];
    for action in Action::iter() {
        for input in bindings.inputs(action) {
            assert!(!browsers_own.map(Input::Key).contains(input), "{action:?}");
            assert_eq!(bindings.clashes(action, input), []);
        }
    }
}
