//! What the player is doing. Menus and a load's progress are shown over any of these.

use super::tasks::Destination;
use crate::app::EditorSession;
use crate::app::play::Play;

#[derive(Default)]
pub enum Activity {
    /// At the title's menus, over the autopilot's flight.
    #[default]
    Title,
    Playing(Box<Play>),
    Editing(Editing),
    /// Trying out the editor's map, while the editor waits.
    TestFlight(Editing, Box<Play>),
}

pub struct Editing {
    pub session: Box<EditorSession>,
    /// Where closing the editor leads.
    pub destination: Destination,
}

impl Activity {
    pub fn play(&self) -> Option<&Play> {
        match self {
            Self::Playing(play) | Self::TestFlight(_, play) => Some(play),
            Self::Title | Self::Editing(_) => None,
        }
    }

    pub fn play_mut(&mut self) -> Option<&mut Play> {
        match self {
            Self::Playing(play) | Self::TestFlight(_, play) => Some(play),
            Self::Title | Self::Editing(_) => None,
        }
    }

    /// Also during a test flight.
    pub fn editing_mut(&mut self) -> Option<&mut Editing> {
        match self {
            Self::Editing(editing) | Self::TestFlight(editing, _) => Some(editing),
            Self::Title | Self::Playing(_) => None,
        }
    }

    pub fn has_editor(&self) -> bool {
        matches!(self, Self::Editing(_) | Self::TestFlight(..))
    }

    /// With the editor open, that is a test flight.
    pub fn start_playing(&mut self, play: Play) {
        *self = match std::mem::take(self) {
            Self::Editing(editing) | Self::TestFlight(editing, _) => {
                Self::TestFlight(editing, Box::new(play))
            }
            Self::Title | Self::Playing(_) => Self::Playing(Box::new(play)),
        };
    }

    pub fn end_test_flight(&mut self) {
        *self = match std::mem::take(self) {
            Self::TestFlight(editing, _) => Self::Editing(editing),
            other => other,
        };
    }

    /// The time until the next frame is not the player's to lose.
    pub fn stop_clock(&mut self) {
        if let Some(play) = self.play_mut() {
            play.is_clock_running = false;
        }
    }
}
