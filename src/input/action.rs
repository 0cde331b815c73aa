//! All that can be bound, and what it is bound to at first.

use strum::{EnumCount, EnumIter, EnumString, IntoStaticStr};

use super::Key;

/// What the controls are moving. One key may do something else in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Context {
    Flying,
    OnFoot,
    BirdsEye,
    Automap,
    /// Through a player's eyes or from behind him, in a replay or with no seat in a network game.
    Watching,
}

/// How a list of actions is divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Group {
    Flight,
    Weapons,
    Equipment,
    OnFoot,
    General,
    BirdsEye,
    Watching,
}

impl Group {
    pub fn label(self) -> &'static str {
        ["FLYING", "WEAPONS", "EQUIPMENT", "ON FOOT", "EVERYWHERE", "THE BIRD'S EYE", "WATCHING"]
            [self as usize]
    }
}

/// The names are those of the settings file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(EnumCount, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[rustfmt::skip]
pub enum Action {
    Forward, Back, SlideLeft, SlideRight, SlideUp, SlideDown,
    PitchUp, PitchDown, TurnLeft, TurnRight, RollLeft, RollRight,
    Fire, Missile, NextGun, NextMissile,
    Laser, RapidGun, Spread, Plasma, Charge, Rocket, Homing, Mine, Splitter, HeavyMissile,
    Afterburner, Flare, Headlight, RearView, Guide, Automap,
    WalkForward, WalkBack, StepLeft, StepRight, LookUp, LookDown, LookLeft, LookRight, Shoot, Run,
    Menu, Help, QuickSave, QuickLoad, Screenshot, Fullscreen, Chat, Scoreboard, BirdsEye,
    Recentre, RunPlay, SlowMotion, OneTick, SelectRobot, Follow, CutLower, CutHigher,
    ShowSectors, ShowPortals, ShowSpheres, ShowView, ShowMinds,
    NextPlayer, Rewind, SkipAhead, PreviousMark, NextMark, Slower, Faster, TickBack,
}

impl Action {
    pub fn group(self) -> Group {
        match self {
            _ if self <= Self::RollRight => Group::Flight,
            _ if self <= Self::HeavyMissile => Group::Weapons,
            _ if self <= Self::Automap => Group::Equipment,
            _ if self <= Self::Run => Group::OnFoot,
            _ if self <= Self::BirdsEye => Group::General,
            _ if self <= Self::ShowMinds => Group::BirdsEye,
            _ => Group::Watching,
        }
    }

    pub fn works_in(self, context: Context) -> bool {
        match (self, self.group()) {
            (Self::Guide | Self::Automap | Self::Recentre, _) if context == Context::Automap => {
                true
            }
            (Self::RunPlay | Self::OneTick | Self::Follow, _) if context == Context::Watching => {
                true
            }
            (_, Group::General) => true,
            (_, Group::Flight) => context != Context::OnFoot,
            (_, Group::Weapons | Group::Equipment) => context == Context::Flying,
            (_, Group::OnFoot) => context == Context::OnFoot,
            (_, Group::BirdsEye) => context == Context::BirdsEye,
            (_, Group::Watching) => matches!(context, Context::BirdsEye | Context::Watching),
        }
    }

    /// How many places after `first` it comes, if it is one of the `count` from there.
    pub fn counted_from(self, first: Self, count: usize) -> Option<usize> {
        (self as usize).checked_sub(first as usize).filter(|&index| index < count)
    }

    pub fn label(self) -> String {
        match self {
            Self::Fire => "FIRE THE GUN".into(),
            Self::Missile => "FIRE A MISSILE".into(),
            Self::Guide => "SHOW THE WAY".into(),
            Self::Help => "LIST THE KEYS".into(),
            Self::BirdsEye => "BIRD'S EYE".into(),
            _ => <&str>::from(self).replace('-', " ").to_ascii_uppercase(),
        }
    }

    /// Its keys, and its place on a gamepad, as the settings file writes that.
    pub(super) fn default_bindings(self, is_browser: bool) -> (&'static [Key], &'static str) {
        match self {
            Self::Forward | Self::WalkForward => (&[Key::W], "left-y+"),
            Self::Back | Self::WalkBack => (&[Key::S, Key::X], "left-y-"),
            Self::SlideLeft | Self::StepLeft => (&[Key::A], "left-x-"),
            Self::SlideRight | Self::StepRight => (&[Key::D], "left-x+"),
            Self::SlideUp => (&[Key::R], "right-bumper"),
            Self::SlideDown => (&[Key::F], "left-bumper"),
            Self::PitchUp | Self::LookUp => (&[Key::Up], "right-y+"),
            Self::PitchDown | Self::LookDown => (&[Key::Down], "right-y-"),
            Self::TurnLeft | Self::LookLeft => (&[Key::Left], "right-x-"),
            Self::TurnRight | Self::LookRight => (&[Key::Right], "right-x+"),
            Self::RollLeft => (&[Key::Q], "x"),
            Self::RollRight => (&[Key::E], "b"),
            Self::Fire => (&[Key::LeftButton, Key::LeftShift], "right-trigger+"),
            // Ctrl with W, the key for forward, closes a tab.
            Self::Missile if is_browser => (&[Key::RightButton, Key::V], "left-trigger+"),
            Self::Missile => (&[Key::RightButton, Key::LeftCtrl], "left-trigger+"),
            Self::NextGun => (&[Key::WheelUp], "dpad-left"),
            Self::NextMissile => (&[Key::WheelDown], "dpad-right"),
            Self::Laser | Self::ShowSectors => (&[Key::Digit1], ""),
            Self::RapidGun | Self::ShowPortals => (&[Key::Digit2], ""),
            Self::Spread | Self::ShowSpheres => (&[Key::Digit3], ""),
            Self::Plasma | Self::ShowView => (&[Key::Digit4], ""),
            Self::Charge | Self::ShowMinds => (&[Key::Digit5], ""),
            Self::Rocket => (&[Key::Digit6], ""),
            Self::Homing => (&[Key::Digit7], ""),
            Self::Mine => (&[Key::Digit8], ""),
            Self::Splitter => (&[Key::Digit9], ""),
            Self::HeavyMissile => (&[Key::Digit0], ""),
            Self::Afterburner => (&[Key::Z], "left-stick"),
            Self::Flare => (&[Key::T], "a"),
            Self::Headlight => (&[Key::H], "right-stick"),
            Self::RearView => (&[Key::B], "y"),
            Self::Guide => (&[Key::G], "dpad-up"),
            Self::Automap => (&[Key::Tab], "select"),
            Self::Shoot => (&[Key::LeftButton], "right-trigger+"),
            Self::Run => (&[Key::LeftShift, Key::RightShift], "left-trigger+"),
            Self::Menu => (&[Key::Escape, Key::MiddleButton], "start"),
            Self::Help => (&[Key::F1], ""),
            Self::QuickSave => (&[Key::F5], ""),
            Self::QuickLoad => (&[Key::F9], ""),
            Self::Screenshot => (&[Key::F12], ""),
            Self::Fullscreen => (&[Key::F11], ""),
            Self::BirdsEye => (&[Key::Space], "dpad-down"),
            Self::Recentre => (&[Key::C], "y"),
            Self::RunPlay => (&[Key::P], "a"),
            Self::SlowMotion => (&[Key::M], "left-trigger+"),
            Self::OneTick => (&[Key::N], "right-trigger+"),
            Self::SelectRobot => (&[Key::Tab], "select"),
            Self::Follow => (&[Key::L], "dpad-up"),
            Self::CutLower => (&[Key::LeftBracket], "dpad-left"),
            Self::CutHigher => (&[Key::RightBracket], "dpad-right"),
            Self::Chat => (&[Key::Enter], ""),
            Self::Scoreboard => (&[Key::O], ""),
            Self::NextPlayer => (&[Key::V], "right-stick"),
            Self::Rewind => (&[Key::Comma], ""),
            Self::SkipAhead => (&[Key::Period], ""),
            Self::PreviousMark => (&[Key::PageUp], ""),
            Self::NextMark => (&[Key::PageDown], ""),
            Self::Slower => (&[Key::Minus], ""),
            Self::Faster => (&[Key::Equals], ""),
            Self::TickBack => (&[Key::B], "left-stick"),
        }
    }
}
