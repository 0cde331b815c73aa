//! Menus. A page is plain data, made anew whenever it is needed, and only the cursor lasts. `D` is
//! what a row does, which is the caller's business.

mod cursor;
mod description;
mod draw;
mod layout;
mod side;

use std::sync::Arc;

use glam::Vec4;
use winze_scene::assets::Picture;

use super::canvas::INK;
use crate::input::Response;

pub use cursor::{Cursor, Gesture};

pub struct Page<D> {
    pub heading: String,
    pub colour: Vec4,
    /// Stands under the heading.
    pub preface: String,
    pub rows: Vec<Row<D>>,
    /// What it would like, in the canvas's units.
    pub width: f32,
    pub style: Style,
    pub side: Option<SidePanel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    List,
    /// With the game's name, large.
    Title,
    /// The preface is shown whole, and scrolls. The rows stand under it, and do not.
    Reading,
    /// Each row is one of the cards between two rounds, which the caller draws.
    Cards,
}

/// Shown beside the rows.
pub enum SidePanel {
    Picture(Option<Arc<Picture>>, Vec<String>),
    /// An axis's response, and what the axis reads now.
    Graph(Response, f32),
}

pub struct Row<D> {
    pub label: String,
    /// Shown while the cursor is on it.
    pub help: String,
    pub is_warning: bool,
    pub widget: Widget,
    pub on_choose: Option<D>,
}

pub enum Widget {
    Heading,
    /// With a remark or a figure on its right.
    Plain(String),
    Choice(String),
    Slider {
        fraction: f32,
        text: String,
    },
    /// With two remarks, each in a column of its own.
    Columns([String; 2]),
    /// Each binding's name, and whether it clashes.
    Slots([(String, bool); 2]),
    /// An axis, from -1 to 1: as it reads, and as it is shaped.
    Meter(f32, f32),
    /// Its label is being typed.
    Typing,
}

impl<D> Page<D> {
    pub fn new(heading: &str, width: f32, rows: Vec<Row<D>>) -> Self {
        let (heading, preface) = (heading.into(), String::new());
        Self { heading, colour: INK, preface, rows, width, style: Style::List, side: None }
    }

    pub fn prefaced(self, preface: &str) -> Self {
        Self { preface: preface.into(), ..self }
    }

    pub fn coloured(self, colour: Vec4) -> Self {
        Self { colour, ..self }
    }
}

impl<D> Row<D> {
    pub fn new(label: &str, widget: Widget, on_choose: D) -> Self {
        Self { on_choose: Some(on_choose), widget, ..Self::heading(label) }
    }

    pub fn button(label: &str, on_choose: D) -> Self {
        Self::new(label, Widget::Plain(String::new()), on_choose)
    }

    pub fn fact(label: &str, value: &str) -> Self {
        Self { widget: Widget::Plain(value.into()), ..Self::heading(label) }
    }

    pub fn heading(label: &str) -> Self {
        let (label, help) = (label.into(), String::new());
        Self { label, help, is_warning: false, widget: Widget::Heading, on_choose: None }
    }

    pub fn helped(self, help: &str) -> Self {
        Self { help: help.into(), ..self }
    }
}
