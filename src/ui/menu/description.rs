//! A page as text, for a screen reader.

use super::{Cursor, Page, Row, SidePanel, Widget};

impl<D> Page<D> {
    /// The heading and the selected row with its value and help; then the preface, the rows that
    /// cannot be selected, and the side panel's text.
    pub fn describe(&self, cursor: &Cursor) -> String {
        let selected_row = cursor.row().and_then(|index| self.rows.get(index));
        let mut parts = match selected_row {
            Some(row) => {
                vec![format!("{}: {}", self.heading, row.describe(cursor.column)), row.help.clone()]
            }
            None => vec![self.heading.clone()],
        };
        parts.extend(self.preface.lines().map(String::from));
        // With no selection, as on the cards between rounds, every row is read.
        let static_rows = self.rows.iter().enumerate().filter(|&(index, row)| {
            selected_row.is_none() || (row.on_choose.is_none() && Some(index) != cursor.row())
        });
        parts.extend(static_rows.flat_map(|(_, row)| [row.describe(0), row.help.clone()]));
        if let Some(SidePanel::Picture(_, lines)) = &self.side {
            parts.extend_from_slice(lines);
        }
        let sentences = parts.iter().flat_map(|part| part.lines());
        let sentences = sentences.map(|sentence| sentence.trim().trim_end_matches('.'));
        Vec::from_iter(sentences.filter(|sentence| !sentence.is_empty())).join(". ")
    }
}

impl<D> Row<D> {
    /// The label and the value. `column` selects one of two bindings.
    fn describe(&self, column: usize) -> String {
        let value = match &self.widget {
            Widget::Heading => String::new(),
            Widget::Plain(text) | Widget::Choice(text) | Widget::Slider { text, .. } => {
                text.clone()
            }
            Widget::Columns(columns) => join_non_empty(columns),
            Widget::Slots(slots) => {
                let (binding, has_conflict) = &slots[column.min(slots.len() - 1)];
                let binding = if binding.is_empty() { "unbound" } else { binding };
                let conflict = if *has_conflict { ", in conflict" } else { "" };
                format!("binding {} of {}, {binding}{conflict}", column + 1, slots.len())
            }
            Widget::Meter(_, shaped) => format!("{:.0}%", shaped * 100.0),
            Widget::Typing => "text field".into(),
        };
        join_non_empty(&[self.label.clone(), value])
    }
}

fn join_non_empty(parts: &[String]) -> String {
    Vec::from_iter(parts.iter().map(String::as_str).filter(|part| !part.is_empty())).join(", ")
}
