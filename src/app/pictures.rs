//! Copies a mine's textures and kinds file to the directory that it is written to.

use std::path::Path;

use winze_map::Map;
use winze_map::attachment_plan::{AttachmentPlan, CollisionPolicy};
use winze_platform::storage::replace_file;

use super::Error;

/// Writes the attachments of `map` beside `mine_path`. No file is replaced: on a name collision the
/// attachment gets another name, in `map` too. Returns a warning for each such rename.
pub fn copy_attachments(map: &mut Map, mine_path: &Path) -> Result<Vec<String>, Error> {
    let plan = AttachmentPlan::new(map, mine_path, Some(CollisionPolicy::KeepBoth))?;
    for (path, bytes) in &plan.writes {
        replace_file(path, bytes).map_err(Error::writing(path))?;
    }
    let describe = |(old_name, new_name): &(String, String)| {
        format!("{old_name} is another file in the output directory, so the mine uses {new_name}")
    };
    Ok(plan.renames.iter().map(describe).collect())
}
