//! The properties of the selected faces: their doors, their triggers and their pictures.

use winze_map::alignment::Layer;
use winze_map::{Action, BarrierKind, Latch, Map, Surface, text};
use winze_world::FaceId;

use super::all_named;
use super::form::{Form, list, listed};
use crate::edit::{self, Align, Edit, Property, Sides, TriggerProperty, latch_of};
use crate::pick;
use crate::viewport::Aim;
use crate::workshop::Workshop;

pub fn listed_faces(faces: &[FaceId]) -> String {
    listed(faces.iter().map(|own| format!("{}/{}", own.sector, own.face)))
}

/// A generator can be named by its sector alone.
fn target(word: &str) -> Result<FaceId, String> {
    text::face_id(word)
        .or_else(|cause| Ok(FaceId { sector: text::whole(word).or(Err(cause))?, face: 0 }))
}

fn surface_name(map: &Map, surface: Surface) -> &str {
    surface
        .picture
        .map_or(surface.material.into(), |number| &map.pictures[usize::from(number)].name[..])
}

fn latch_name(latch: &Latch) -> String {
    match latch {
        Latch::Key(key) => format!("needs the {} key", <&str>::from(key)),
        Latch::Locked => "is locked".into(),
        Latch::Free | Latch::Fixed => "opens freely".into(),
    }
}

/// What a side of the first face's portal is called.
fn side_name(map: &Map, faces: &[FaceId], sides: Sides) -> String {
    match (sides, faces) {
        (Sides::Both, _) => "both sides".into(),
        (_, &[only]) => format!("sector {}", sides.of(map, only).next().unwrap_or(only).sector),
        (Sides::This, _) => "this side".into(),
        (Sides::Other, _) => "the other".into(),
    }
}

fn show_barriers(form: &mut Form, map: &Map, faces: &[FaceId]) {
    let on = |sides: Sides| {
        faces
            .iter()
            .flat_map(move |&own| sides.of(map, own))
            .filter_map(|own| map.face(own).barrier)
    };
    if on(Sides::Both).next().is_none() {
        return;
    }
    form.choice(
        "Barrier",
        on(Sides::Both).map(|own| own.kind),
        all_named(),
        |own: &BarrierKind| <&str>::from(own).into(),
        |own| Edit::Set(Property::BarrierKind(own)),
    );
    let doors = |sides| on(sides).filter(|own| own.kind == BarrierKind::Door);
    for sides in [Sides::Both, Sides::This, Sides::Other] {
        let label = if sides == Sides::Both {
            "Lock".into()
        } else {
            format!("  {}", side_name(map, faces, sides))
        };
        let latches =
            [Latch::Free].into_iter().chain(all_named().map(Latch::Key)).chain([Latch::Locked]);
        form.choice(&label, doors(sides).map(latch_of), latches, latch_name, |own| {
            Edit::Set(Property::Latch(sides, own))
        });
    }
    let strengths =
        on(Sides::Both).filter(|own| own.kind == BarrierKind::Blastable).map(|own| own.strength);
    form.number("Strength", strengths, (1.0..=30_000.0, 1.0), |own| {
        Edit::Set(Property::Strength(own))
    });
    form.row("", |form| {
        form.tick("starts open", on(Sides::Both).map(|own| own.open), |own| {
            Edit::Set(Property::StartsOpen(own))
        });
        form.tick("stays open", doors(Sides::Both).map(|own| own.stays_open), |own| {
            Edit::Set(Property::StaysOpen(own))
        });
    });
}

fn show_triggers(form: &mut Form, map: &Map, faces: &[FaceId], aim: Option<Aim>) {
    use TriggerProperty::*;
    form.heading("TRIGGER");
    let all = Vec::from_iter(
        faces.iter().map(|&own| edit::trigger_of(map, own).map(|own| &map.triggers[own as usize])),
    );
    let (triggers, set) = (|| all.iter().flatten(), Edit::SetTrigger);
    let first = triggers().next().map_or(&[][..], |own| &own.actions);
    let works =
        |own: &Action| map.origin.is_some() || !matches!(own, Action::LightsOff | Action::LightsOn);
    for place in 0..=first.len() {
        let actions = all.iter().map(|own| own.and_then(|own| own.actions.get(place).copied()));
        let options = [None].into_iter().chain(all_named().filter(works).map(Some));
        let with = |own: Option<Action>| {
            set(Actions(
                [&first[..place], own.as_slice(), first.get(place + 1..).unwrap_or_default()]
                    .concat(),
            ))
        };
        let label = if place == 0 { "Action".into() } else { format!("Action {}", place + 1) };
        form.choice(&label, actions, options, |own| own.map_or("none", Into::into).into(), with);
    }
    if triggers().flat_map(|own| &own.actions).any(|own| own.has_targets()) {
        form.row("Targets", |form| {
            form.aim(Aim::Targets, aim);
            let targets = triggers().map(|own| listed_faces(&own.targets));
            form.field(targets, "sector/face, …", 1, |typed| {
                Ok(set(Targets(list(typed, target)?)))
            });
        });
    }
    let amounts = triggers()
        .filter(|own| own.actions.iter().any(|own| own.has_amount()))
        .map(|own| own.amount);
    form.number("Amount", amounts, (0.0..=1000.0, 1.0), |own| set(Amount(own)));
    let messages = all.iter().map(|own| own.map(|own| own.message.clone()).unwrap_or_default());
    form.text("Message", messages, "shown when it fires", |typed| Ok(set(Message(typed.into()))));
    let sides = faces.iter().filter_map(|&own| {
        match [own, map.back_of(own)?].map(|side| map.face(side).trigger.is_some()) {
            [true, true] => Some(Sides::Both),
            [true, false] => Some(Sides::This),
            [false, true] => Some(Sides::Other),
            [false, false] => None,
        }
    });
    form.choice(
        "Fires from",
        sides,
        [Sides::Both, Sides::This, Sides::Other],
        |&own| side_name(map, faces, own),
        |own| set(FiresFrom(own)),
    );
    if triggers().next().is_some() {
        form.row("", |form| {
            form.tick("once", triggers().map(|own| own.once), |own| set(Once(own)));
            form.tick("silent", triggers().map(|own| own.is_silent), |own| set(Silent(own)));
            form.tick("off", triggers().map(|own| own.is_disabled), |own| set(Disabled(own)));
        });
    }
}

fn show_alignment(form: &mut Form, map: &Map, faces: &[FaceId], layer: Layer) {
    let (all, set) =
        (Vec::from_iter(faces.iter().filter_map(|&own| edit::placement(map, own, layer))), |own| {
            Edit::Align(layer, own)
        });
    form.numbers(
        "Offset",
        all.iter().map(|own| own.offset.into()),
        (-64.0..=64.0, 0.005),
        |axis, own| set(Align::Offset(axis, own)),
    );
    form.numbers(
        "Scale",
        all.iter().map(|own| own.scale.into()),
        (0.02..=50.0, 0.005),
        |axis, own| set(Align::Scale(axis, own)),
    );
    form.row("Turn", |form| {
        form.drag(all.iter().map(|own| own.turn), (-180.0..=180.0, 1.0), |own| {
            set(Align::Turn(own))
        });
        form.tick("flip", all.iter().map(|own| own.is_flipped), |own| set(Align::Flip(own)));
    });
    form.ui.horizontal(|ui| { let form = &mut Form { ui, actions: form.actions }; form.button("Fit", set(Align::Fit), "One repeat fills each wall. A decal keeps its shape");
        form.button("Span", set(Align::Span), "One repeat fills all the selected walls together");
form.button("Carry", set(Align::Carry), "The first selected wall's picture runs on over the others; or, with no others, over its neighbours of the same paint");
        form.button("Reset", set(Align::Reset), "It lies as it usually does");
    });
}

fn show_looks(form: &mut Form, map: &Map, faces: &[FaceId], layer: &mut Layer) {
    let all = || faces.iter().map(|&own| map.face(own));
    let Some(first) = all().next() else { return };
    form.heading("PICTURE");
    let decal = all().find_map(|own| own.decal);
    form.row("Line up", |form| {
        form.ui.selectable_value(layer, Layer::Surface, surface_name(map, first.surface));
        decal.into_iter().for_each(|own| {
            _ = form.ui.selectable_value(layer, Layer::Decal, surface_name(map, own))
        });
    });
    let layer = if decal.is_some() { *layer } else { Layer::Surface };
    show_alignment(form, map, faces, layer);
    let surfaces =
        all().filter_map(|own| if layer == Layer::Decal { own.decal } else { Some(own.surface) });
    let tints = surfaces.filter(|own| own.picture.is_none()).map(|own| own.colour);
    form.colour("Tint", tints, true, |own| {
        Edit::Set(if layer == Layer::Decal {
            Property::DecalColour(own)
        } else {
            Property::Colour(own)
        })
    });
    form.row("", |form| {
        form.tick("burns", all().map(|own| own.surface.burns()), |own| {
            Edit::Set(Property::Burns(own))
        });
        let in_portals =
            all().filter(|own| own.link.is_some()).map(|own| own.surface.is_see_through());
        form.tick("see-through", in_portals, |own| Edit::Set(Property::SeeThrough(own)));
    });
    let lights = all().map(|own| own.light.iter().copied().reduce(f32::max));
    form.optional("Own light", lights, 1.0, (0.0..=2.0, 0.01), |own| {
        Edit::Set(Property::Light(own))
    });
    let skins = || all().filter_map(|own| own.skin.as_deref()).filter(|_| map.origin.is_some());
    let numbers = (
        0.0..=map.origin.as_ref().map_or(0.0, |own| f32::from(own.edition.texture_count() - 1)),
        1.0,
    );
    form.number("Texture", skins().map(|own| own.base.into()), numbers.clone(), |own| {
        Edit::Set(Property::Texture(own as u16))
    });
    form.number("Overlay", skins().map(|own| own.overlay.into()), numbers, |own| {
        Edit::Set(Property::Overlay(own as u16))
    });
    form.number(
        "Its turns",
        skins().filter(|own| own.overlay != 0).map(|own| own.turns.into()),
        (0.0..=3.0, 1.0),
        |own| Edit::Set(Property::OverlayTurns(own as u8)),
    );
}

impl Workshop {
    pub(super) fn show_faces(&mut self, form: &mut Form) {
        let (map, faces) = (self.draft.map(), pick::faces(&self.draft.picks));
        if !faces.is_empty() {
            show_barriers(form, map, &faces);
            show_triggers(form, map, &faces, self.viewport.aim);
            let drawn =
                Vec::from_iter(faces.into_iter().filter(|&own| edit::is_drawn(map.face(own))));
            show_looks(form, map, &drawn, &mut self.panels.layer);
        }
    }
}
