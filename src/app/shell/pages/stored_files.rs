//! The pages for the browser's store: every file in it, and what became of the files of an import.

use winze_map::printable;
use winze_platform::storage;

use super::{MenuAction, Page, Row, Screen, WIDE, WebPage, back};
use crate::app::shell::web::{ImportResult, ImportStatus, store};
use crate::ui::menu::Widget;
use crate::ui::{CAUTION, GOOD};

pub fn stored_files_row() -> Row {
    Row::button("STORED FILES", MenuAction::ListStoredFiles)
        .helped("Download or delete any file that this browser stores, or download them all")
}

impl WebPage {
    pub(in crate::app::shell) fn list_stored_files(&self) -> Screen {
        let paths = store::list_files(self.root()).into_iter();
        Screen::StoredFiles(paths.map(|path| (storage::length(&path).unwrap_or(0), path)).collect())
    }

    pub(super) fn stored_files_page(&self, files: &[(u64, std::path::PathBuf)]) -> Page {
        let mut rows = vec![
            Row::button("DOWNLOAD EVERYTHING", MenuAction::DownloadBackup)
                .helped("One zip. Drop it on Winze in any browser to restore it"),
            back(),
        ];
        rows.extend(files.iter().map(|(size, path)| {
            let label = printable(&store::format_relative_path(path, self.root()));
            Row::new(
                &label,
                Widget::Plain(format_size(*size)),
                MenuAction::StoredFile(path.clone()),
            )
            .helped("Choose it to download it. The Delete key or a right click removes it")
        }));
        let preface = format!(
            "{} in all. A browser may erase its storage when the disk is full, or after a week \
             without a visit, so download what matters.",
            format_size(files.iter().map(|(size, _)| size).sum())
        );
        Page::new("STORED FILES", WIDE, rows).prefaced(&preface)
    }
}

fn format_size(byte_count: u64) -> String {
    match byte_count {
        ..1_000_000 => format!("{} KB", byte_count.div_ceil(1000)),
        _ => format!("{:.1} MB", byte_count as f64 / 1e6),
    }
}

/// The preface has the messages that need attention. Each row has its file's message as its help.
pub fn import_report_page(results: &[ImportResult]) -> Page {
    let is_error = |result: &ImportResult| {
        matches!(result.status, ImportStatus::Rejected | ImportStatus::Unplayable)
    };
    let result_row = |result: &ImportResult| Row {
        is_warning: is_error(result),
        ..Row::new(
            &result.name,
            Widget::Plain(<&str>::from(result.status).into()),
            MenuAction::Back,
        )
        .helped(&result.message)
    };
    let rows =
        [Row::button("GO ON", MenuAction::Back)].into_iter().chain(results.iter().map(result_row));
    let notable = results.iter().filter(|result| result.status != ImportStatus::Stored);
    let preface = Vec::from_iter(notable.map(|result| result.message.as_str())).join("\n");
    let colour = if results.iter().any(is_error) { CAUTION } else { GOOD };
    Page::new("IMPORTED FILES", WIDE, rows.collect()).prefaced(&preface).coloured(colour)
}
