//! The editor's keys, on one page.

use egui::{Key, Modifiers, RichText, Ui};

use super::action::{EditorAction, shortcut_name};
use super::console::INK;
use super::panels::heading;

fn group(ui: &mut Ui, title: &str, rows: &[(String, &str)]) {
    heading(ui, title);
    egui::Grid::new(title).min_col_width(92.0).show(ui, |ui| {
        for (keys, meaning) in rows {
            ui.label(RichText::new(keys).color(INK));
            ui.label(*meaning);
            ui.end_row();
        }
    });
}

pub fn show(ui: &mut Ui) {
    use EditorAction::*;
    let keys = |actions: &[EditorAction]| {
        Vec::from_iter(actions.iter().map(EditorAction::key_name)).join("  ")
    };
    let ctrl = |keys: &[Key]| {
        Vec::from_iter(keys.iter().map(|&own| shortcut_name(Modifiers::COMMAND, own))).join("  ")
    };
    ui.columns(2, |columns| {
        group(&mut columns[0], "LOOK", &[
            ("Right drag".into(), "turn; with Shift or the middle, slide"),
            ("Wheel".into(), "zoom"),
            ("W A S D R F".into(), "fly"),
            (keys(&[NextView]), "top, front, side and perspective"),
            (keys(&[Frame, FrameAll]), "fly to the selection; see it all"),
            (keys(&[Hide, Isolate, ShowAll]), "hide; isolate; show all"),
            (keys(&[GoTo]), "go to a sector, a face or an object"),
        ]);
        group(&mut columns[0], "SELECT", &[
            ("1 to 7".into(), "wall, portal, sector, edge, vertex, object, prop"),
            ("Click, drag".into(), "select one, or a box; Shift adds"),
            (keys(&[SelectAll, SelectNone]), "all; none"),
            ("M  T  G".into(), "the handles move, turn or size"),
        ]);
        group(&mut columns[0], "FILE", &[
            (ctrl(&[Key::N, Key::O, Key::S]), "new; open; save"),
            (ctrl(&[Key::Z, Key::Y]), "undo; redo"),
            (ctrl(&[Key::P, Key::E]), "pack; write for Descent"),
            ("F2  Shift+F2".into(), "fly from the camera; from the start"),
        ]);
        group(&mut columns[1], "DIG", &[
            ("E, the arrows".into(), "dig on from a wall, straight or bending"),
            (keys(&[AddRoom]), "add a room"),
            (keys(&[Join]), "join two walls by a tunnel"),
            (keys(&[Split(None)]), "split a sector"),
            (keys(&[Copy, Paste]), "copy; paste"),
            (keys(&[Delete]), "delete"),
        ]);
        group(&mut columns[1], "FIT OUT", &[
            (keys(&[Paint, Decorate, Sample]), "paint; decal; pick up the paint"),
            (keys(&[Robot, Item, Lamp]), "place a robot; an item; a lamp"),
            (keys(&[Door, KeyDoor]), "a door; the chosen key's door"),
            (keys(&[Exit]), "the exit"),
        ]);
        heading(&mut columns[1], "CHANGE");
        columns[1].label("The panel on the right changes all that is selected. Drag a number, or click it and type. Under it, the checker says what is amiss: click a line to fly there.");
    });
}
