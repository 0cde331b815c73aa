//! Files, jobs and the page, from the scripts in `web`.

pub mod files;
pub mod jobs;
pub mod log;
pub mod page;
