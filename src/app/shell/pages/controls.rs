//! The pages that list and change the bindings and the axes.

use strum::IntoEnumIterator;

use super::options::dial_row;
use super::{MEDIUM, MenuAction, Page, Row, Screen, Shell, WIDE, asks, back, opens};
use crate::app::play::Role;
use crate::input::{Action, Control, Device, Group, Input};
use crate::settings::AXIS_OPTIONS;
use crate::ui::CAUTION;
use crate::ui::menu::{SidePanel, Widget};

pub fn capture_page(action: Action, device: Device) -> Page {
    let request = match device {
        Device::Keyboard => {
            "Press a key or a mouse button, or turn the wheel. Esc leaves it as it is."
        }
        Device::Pad => {
            "Press a button, or push an axis the way that should do it. Any key leaves it as it is."
        }
    };
    Page::new(
        &format!("BIND: {}", action.label()),
        MEDIUM,
        vec![Row::button("CLICK HERE TO LEAVE IT", MenuAction::Back)],
    )
    .prefaced(request)
    .coloured(CAUTION)
}

impl Shell {
    pub(super) fn bindings_page(&self, device: Device) -> Page {
        let mut rows = Vec::new();
        for group in Group::iter() {
            rows.push(Row::heading(group.label()));
            rows.extend(
                Action::iter()
                    .filter(|action| action.group() == group)
                    .map(|action| self.binding_row(action, device)),
            );
        }
        let clashes = rows.iter().filter(|row| row.is_warning).count();
        rows.extend([
            Row::heading(""),
            asks(
                "RESET ALL OF THESE",
                "Every binding on this page goes back to what it was at first.",
                MenuAction::ResetBindings(device),
            ),
            back(),
        ]);
        let heading = if device == Device::Keyboard { "KEYS" } else { "GAMEPAD AND JOYSTICK" };
        let preface = match (clashes, device) {
            (1.., _) => format!("{clashes} actions share a binding. They are marked with !"),
            (0, Device::Keyboard) => {
                "Each action has two bindings. A key is bound by its position.".into()
            }
            (0, Device::Pad) => self.plugged_in(),
        };
        Page::new(heading, WIDE, rows).prefaced(&preface)
    }

    fn binding_row(&self, action: Action, device: Device) -> Row {
        let (bindings, mut warnings) = (&self.settings.input_settings.bindings, Vec::new());
        let slots = bindings.slots(action, device).each_ref().map(|slot| {
            let Some(input) = slot else { return ("-".into(), false) };
            let (name, others) =
                (input.label(&self.input.keycaps), bindings.clashes(action, input));
            warnings.extend(
                others.iter().map(|other| format!("{name} is also bound to {}.", other.label())),
            );
            (name, !others.is_empty())
        });
        let row = Row::new(&action.label(), Widget::Slots(slots), MenuAction::Bind(action, device));
        Row { is_warning: !warnings.is_empty(), ..row.helped(&warnings.join(" ")) }
    }

    fn plugged_in(&self) -> String {
        match self.input.controls.pads.names().collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => "Nothing is plugged in. You can plug one in now.".into(),
            names => format!("Plugged in: {names}"),
        }
    }

    pub(super) fn axes_page(&self) -> Page {
        let (pads, responses) =
            (&self.input.controls.pads, &self.settings.input_settings.responses);
        let mut axes: Vec<Control> = Control::pad_axes().collect();
        for axis in pads.axes().chain(responses.0.keys()) {
            if !axes.contains(axis) {
                axes.push(axis.clone());
            }
        }
        let row = |axis: Control| {
            let reading = pads.reading(&axis).unwrap_or(0.0);
            let meter = Widget::Meter(reading, responses.of(&axis).shape(reading));
            let help = "The mark is what it reads, and the bar what the game takes. A joystick's axis is listed once it moves";
            Row::new(&axis.label(), meter, MenuAction::Open(Screen::Axis(axis))).helped(help)
        };
        Page::new("AXES", MEDIUM, axes.into_iter().map(row).chain([back()]).collect())
            .prefaced(&self.plugged_in())
    }

    pub(super) fn axis_page(&self, axis: &Control) -> Page {
        let response = self.settings.input_settings.responses.of(axis);
        let rows = AXIS_OPTIONS
            .iter()
            .map(|option| dial_row(option, response, MenuAction::SetAxis(axis.clone(), option)));
        let graph =
            SidePanel::Graph(response, self.input.controls.pads.reading(axis).unwrap_or(0.0));
        Page {
            side: Some(graph),
            ..Page::new(&axis.label(), MEDIUM, rows.chain([back()]).collect())
        }
    }

    /// The bindings of the mode that is being played, on the device that is in use.
    pub(super) fn help_page(&self) -> Page {
        use Action::*;
        const FLYING: &[(&str, &[Action])] = &[
            ("FORWARD, BACK", &[Forward, Back]),
            ("SLIDE LEFT, RIGHT", &[SlideLeft, SlideRight]),
            ("SLIDE UP, DOWN", &[SlideUp, SlideDown]),
            ("ROLL", &[RollLeft, RollRight]),
            ("FIRE THE GUN", &[Fire]),
            ("FIRE A MISSILE", &[Missile]),
            ("NEXT GUN, MISSILE", &[NextGun, NextMissile]),
            ("CHOOSE A GUN", &[Laser, RapidGun, Spread, Plasma, Charge]),
            ("CHOOSE A MISSILE", &[Rocket, Homing, Mine, Splitter, HeavyMissile]),
            ("AFTERBURNER", &[Afterburner]),
            ("FLARE, HEADLIGHT", &[Flare, Headlight]),
            ("LOOK BEHIND", &[RearView]),
            ("MAP, SHOW THE WAY", &[Automap, Guide]),
        ];
        const ON_FOOT: &[(&str, &[Action])] = &[
            ("FORWARD, BACK", &[WalkForward, WalkBack]),
            ("STEP LEFT, RIGHT", &[StepLeft, StepRight]),
            ("RUN, LOUDLY", &[Run]),
            ("FIRE", &[Shoot]),
        ];
        const REPLAY: &[(&str, &[Action])] = &[
            ("PAUSE, PLAY", &[RunPlay]),
            ("SEEK BACK, AHEAD", &[Rewind, SkipAhead]),
            ("PREVIOUS, NEXT MARK", &[PreviousMark, NextMark]),
            ("SLOWER, FASTER", &[Slower, Faster]),
            ("ONE TICK BACK, AHEAD", &[TickBack, OneTick]),
        ];
        const SPECTATING: &[(&str, &[Action])] = &[
            ("NEXT PLAYER", &[NextPlayer]),
            ("FOLLOW FROM BEHIND", &[Follow]),
            ("BIRD'S EYE", &[BirdsEye]),
        ];
        const SOLO: &[(&str, &[Action])] = &[
            ("BIRD'S EYE: SETS NO RECORD", &[BirdsEye]),
            ("QUICK SAVE, LOAD", &[QuickSave, QuickLoad]),
        ];
        const ONLINE: &[(&str, &[Action])] = &[("CHAT, SCOREBOARD", &[Chat, Scoreboard])];
        const EVERYWHERE: &[(&str, &[Action])] =
            &[("SCREENSHOT, FULLSCREEN", &[Screenshot, Fullscreen]), ("MENU", &[Menu])];
        let legend = &self.composer.ui.legend;
        let on_foot = self.activity.play().is_some_and(|play| play.game().duel().is_some());
        let (turning, movement) =
            if on_foot { (legend.looking(), ON_FOOT) } else { (legend.turning(), FLYING) };
        let role = self.activity.play().map_or(Role::Solo, |play| play.role);
        let sections: &[_] = match role {
            Role::Solo => &[movement, SOLO, ONLINE, EVERYWHERE],
            Role::Seated => &[movement, ONLINE, EVERYWHERE],
            Role::Watcher => &[SPECTATING, ONLINE, EVERYWHERE],
            Role::ReplayViewer => &[REPLAY, SPECTATING, EVERYWHERE],
        };
        let row = |(label, actions): &(&str, &[Action])| {
            let slots = |action| {
                self.settings
                    .input_settings
                    .bindings
                    .slots(action, self.input.device)
                    .iter()
                    .flatten()
            };
            let names = match actions {
                [only] => slots(*only)
                    .map(|input: &Input| input.label(&self.input.keycaps))
                    .collect::<Vec<_>>()
                    .join(" OR "),
                _ => legend.names(actions),
            };
            actions
                .iter()
                .any(|&action| slots(action).next().is_some())
                .then(|| Row::fact(label, &names))
        };
        let rows = [back(), opens("CHANGE THEM", Screen::Bindings(self.input.device))]
            .into_iter()
            .chain((!role.only_watches()).then(|| Row::fact("LOOK", &turning)))
            .chain(sections.iter().copied().flatten().filter_map(row));
        Page::new("CONTROLS", WIDE * 0.85, rows.collect())
    }
}
