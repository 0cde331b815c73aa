//! What is selected, and the properties of its objects and sectors.

use egui::RichText;
use strum::IntoEnumIterator;
use winze_map::{
    Habit, Item, Map, Pickup, PropKind, RobotKind, Role, Thing, Variant, limits, text,
};

use super::all_named;
use super::form::{Form, list, listed};
use crate::console::{BAD, GOOD};
use crate::edit::{Edit, Numbered, Property, angles};
use crate::pick::{self, Pick};
use crate::viewport::{Aim, WIRE, item_name};
use crate::workshop::Workshop;

/// Those that can be placed.
pub fn robots(map: &Map) -> impl Iterator<Item = Variant> {
    let has_guide = map.origin.as_ref().is_some_and(|origin| origin.edition.is_descent_2());
    map.variants().map(|own| own.1).filter(move |own| own.0 != RobotKind::Guide || has_guide)
}

pub fn pickups() -> impl Iterator<Item = Item> {
    all_named().filter(|&pickup| pickup != Pickup::Other).map(Item::Pickup)
}

fn robots_and_pickups(map: &Map) -> impl Iterator<Item = Numbered> {
    robots(map)
        .map(|(kind, number)| (Item::Robot(kind), number))
        .chain(pickups().map(|own| (own, None)))
}

/// What the lists call it. Descent's numbers have a row of their own.
fn as_listed(map: &Map, item: Item, number: Option<u8>) -> Numbered {
    (item, number.filter(|_| map.kinds_file.is_some()))
}

impl Workshop {
    pub(super) fn show_selection(&mut self, form: &mut Form) {
        let (map, picks) = (self.draft.map(), &self.draft.picks);
        let heading = match picks[..] {
            [] => "nothing is selected".into(),
            [only] if let Some(place) = only.place(map) => {
                format!("{}, in sector {}", only.name(), place.sector)
            }
            [only] => only.name(),
            ref many => format!("{} are selected", many.len()),
        };
        form.heading(&heading.to_uppercase());
        let things = Vec::from_iter(picks.iter().filter_map(|&own| {
            if let Pick::Thing(index) = own { Some(&map.things[index]) } else { None }
        }));
        self.show_things(form, &things);
        self.show_lamps_and_props(form);
        self.show_sectors(form);
        self.show_faces(form);

        let (map, picks) = (self.draft.map(), &self.draft.picks);
        if !picks.is_empty() {
            form.heading("PLACE");
        }
        let are_points =
            picks.iter().all(|own| matches!(own, Pick::Vertex(_)) || own.place(map).is_some());
        let centres = picks
            .chunks(if are_points { 1 } else { picks.len() })
            .filter_map(|own| pick::centre(map, own));
        let reach = (-limits::COORDINATE..=limits::COORDINATE, 0.2);
        form.numbers("x, y, z", centres.map(Into::into), reach, |axis, value| {
            Edit::Set(Property::Coordinate(axis, value))
        });
        for (which, (label, most)) in
            [("Heading", 180.0), ("Pitch", 90.0), ("Roll", 180.0)].into_iter().enumerate()
        {
            let values = picks.iter().filter_map(|own| Some(angles(own.pose(map)?)[which]));
            form.number(label, values, (-most..=most, 1.0), |degrees| {
                Edit::Set(Property::Angle(which, degrees))
            });
        }
    }

    fn show_things(&self, form: &mut Form, things: &[&Thing]) {
        let map = self.draft.map();
        let fixtures = [Item::Hostage, Item::Mine, Item::Reactor].map(|own| (own, None));
        let kinds = things.iter().map(|own| as_listed(map, own.item, own.ids.own));
        form.choice(
            "Kind",
            kinds,
            robots_and_pickups(map).chain(fixtures),
            |&own| item_name(map, own).into(),
            |own| Edit::Set(Property::Item(own)),
        );
        let ids = things
            .iter()
            .filter_map(|own| own.ids.own)
            .filter(|_| map.origin.is_some())
            .map(f32::from);
        form.number("Descent's id", ids, (0.0..=255.0, 1.0), |id| {
            Edit::Set(Property::DescentId(id as u8))
        });
        if things.iter().any(|own| own.item == Item::Reactor) {
            self.show_reactor(form);
        }
        let robots = || things.iter().filter(|own| matches!(own.item, Item::Robot(_)));
        if robots().next().is_none() {
            return;
        }
        form.choice(
            "Habit",
            robots().map(|own| own.habit),
            Habit::iter(),
            |own| <&str>::from(own).into(),
            |own| Edit::Set(Property::Habit(own)),
        );
        form.row("Route", |form| {
            form.aim(Aim::Route, self.viewport.aim);
            let routes = robots().map(|own| listed(own.route.stops()));
            form.field(routes, "sectors to patrol", 1, |typed| {
                Ok(Edit::Set(Property::Route(list(typed, text::whole)?)))
            });
        });
        let drops =
            robots().map(|own| own.drops.map(|(item, _)| as_listed(map, item, own.ids.dropped)));
        let name = |own: &Option<Numbered>| {
            own.map_or("nothing special", |own| item_name(map, own)).into()
        };
        form.choice(
            "Drops",
            drops,
            [None].into_iter().chain(robots_and_pickups(map).map(Some)),
            name,
            |own| Edit::Set(Property::Drops(own)),
        );
        let counts = robots().filter_map(|own| Some(own.drops?.1.into()));
        form.number("How many", counts, (1.0..=255.0, 1.0), |count| {
            Edit::Set(Property::DropCount(count as u8))
        });
        form.ui.horizontal(|ui| {
            for (words, colour) in [("What it sees", BAD), ("its call", WIRE), ("its patrol", GOOD)]
            {
                ui.label(RichText::new(words).color(colour));
            }
        });
    }

    fn show_lamps_and_props(&self, form: &mut Form) {
        let (map, picks) = (self.draft.map(), &self.draft.picks);
        let lamps = || {
            picks.iter().filter_map(|&own| {
                if let Pick::Lamp(index) = own { Some(&map.lamps[index]) } else { None }
            })
        };
        form.colour("Light", lamps().map(|own| Some(own.colour)), false, |own| {
            Edit::Set(Property::Colour(own))
        });
        form.number("Power", lamps().map(|own| own.power), (0.0..=20.0, 0.01), |own| {
            Edit::Set(Property::Power(own))
        });
        form.number("Range", lamps().map(|own| own.range), (1.0..=1000.0, 1.0), |own| {
            Edit::Set(Property::Range(own))
        });
        let props = || {
            picks.iter().filter_map(|&own| {
                if let Pick::Prop(index) = own { Some(&map.props[index]) } else { None }
            })
        };
        form.choice(
            "Prop",
            props().map(|own| own.kind),
            PropKind::iter(),
            |own| <&str>::from(own).into(),
            |own| Edit::Set(Property::PropKind(own)),
        );
        form.numbers(
            "Size",
            props().map(|own| own.size.into()),
            (limits::PROP_SIZE, 0.1),
            |axis, own| Edit::Set(Property::Size(axis, own)),
        );
        form.colour("Own colour", props().map(|own| own.colour), true, |own| {
            Edit::Set(Property::Colour(own))
        });
    }

    fn show_sectors(&self, form: &mut Form) {
        let (map, picks) = (self.draft.map(), &self.draft.picks);
        let sectors = || {
            picks.iter().filter_map(|&own| {
                if let Pick::Sector(id) = own { Some(&map.sectors[id as usize]) } else { None }
            })
        };
        form.choice(
            "Role",
            sectors().map(|own| own.role),
            all_named(),
            |own: &Role| <&str>::from(own).into(),
            |own| Edit::Set(Property::Role(own)),
        );
        if let Some(generator) = sectors().find(|own| own.role == Role::Generator) {
            let made = Vec::from_iter(generator.variants());
            for place in 0..=made.len() {
                let name = |own: &Option<Variant>| {
                    own.map_or("nothing more", |own| map.variant_name(own)).into()
                };
                let set = |own: Option<Variant>| {
                    Edit::Set(Property::Makes(
                        [&made[..place], own.as_slice(), made.get(place + 1..).unwrap_or_default()]
                            .concat(),
                    ))
                };
                let options = [None].into_iter().chain(robots(map).map(Some));
                form.choice(
                    &format!("Makes {}", place + 1),
                    [made.get(place).copied()],
                    options,
                    name,
                    set,
                );
            }
        }
        form.optional("Own light", sectors().map(|own| own.light), 1.0, (0.0..=4.0, 0.01), |own| {
            Edit::Set(Property::Light(own))
        });
    }
}
