//! Reads gamepads and joysticks through gilrs, in a job that sleeps until one moves.

mod devices;

use std::time::Duration;

use gilrs::{Axis, Button, EventType, Gamepad, GilrsBuilder, MappingSource};
use winze_platform::{IS_BROWSER, jobs};

use super::desktop::Desktop;
use crate::input::PadEvent;
use devices::{Description, Devices, Part};

/// A browser sends no events for a gamepad, and must be asked.
const POLL_INTERVAL: Duration = Duration::from_millis(8);

/// Calls `send` for each event, until that gives false. `bound` is the joysticks' names that the
/// settings use.
pub fn watch(
    desktop: Desktop,
    bound: Vec<String>,
    send: impl Fn(PadEvent) -> bool + Send + 'static,
) {
    jobs::spawn_detached(async move || {
        // Its own filters have a dead zone that could not be turned off.
        let built =
            GilrsBuilder::new().with_default_filters(false).with_force_feedback(false).build();
        let mut gilrs = match built {
            Ok(gilrs) => gilrs,
            Err(cause) => return super::print_error(format!("gamepads cannot be read: {cause}")),
        };
        let mut devices = Devices::new(desktop, bound);
        for (id, pad) in gilrs.gamepads() {
            send(devices.connect(id.into(), &describe(&pad)));
        }
        loop {
            let next =
                if IS_BROWSER { gilrs.next_event() } else { gilrs.next_event_blocking(None) };
            let Some(gilrs::Event { id, event, .. }) = next else {
                if IS_BROWSER {
                    jobs::sleep(POLL_INTERVAL).await;
                }
                continue;
            };
            let device = id.into();
            let events = match event {
                EventType::Connected => {
                    vec![devices.connect(device, &describe(&gilrs.gamepad(id)))]
                }
                EventType::Disconnected => vec![devices.disconnect(device)],
                EventType::AxisChanged(axis, reading, code) => {
                    devices.moved(device, Part::Axis(axis), code.into_u32(), reading)
                }
                EventType::ButtonChanged(button, reading, code) => {
                    devices.moved(device, Part::Button(button), code.into_u32(), reading)
                }
                _ => Vec::new(),
            };
            if !events.into_iter().all(&send) {
                return;
            }
        }
    });
}

fn describe<'a>(pad: &'a Gamepad) -> Description<'a> {
    Description {
        name: pad.name(),
        model: pad.vendor_id().zip(pad.product_id()),
        is_listed: pad.mapping_source() == MappingSource::SdlMappings,
        has_nil_uuid: pad.uuid() == [0; 16],
        has_pad_layout: pad.button_code(Button::South).is_some()
            && pad.axis_code(Axis::RightStickX).is_some(),
    }
}
