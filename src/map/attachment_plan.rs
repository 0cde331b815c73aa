//! Decides which textures and kinds a save has to write beside the mine.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::attachments::Attachments;
use super::{Map, MapError, files, names};

/// What to do where a texture or kinds file has the name of a different file in the target directory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CollisionPolicy {
    /// Writes the mine's version under another name.
    KeepBoth,
    ReplaceExisting,
    UseExisting,
}

#[derive(Default)]
pub struct AttachmentPlan {
    pub writes: Vec<(PathBuf, Arc<[u8]>)>,
    /// The old and the new name of each file that [`CollisionPolicy::KeepBoth`] renames.
    pub renames: Vec<(String, String)>,
    /// The name and content of each existing file that [`CollisionPolicy::UseExisting`] adopts.
    pub adopted: Vec<(String, Arc<[u8]>)>,
    /// The existing files with other content, if no policy has been chosen.
    pub unresolved_collisions: Vec<PathBuf>,
    /// The files that the mine's text refers to once the plan has been carried out.
    pub result: Attachments,
}

impl AttachmentPlan {
    /// Plans saving `map` at `mine_path`, and applies the renames to `map`. Nothing is written.
    pub fn new(
        map: &mut Map,
        mine_path: &Path,
        policy: Option<CollisionPolicy>,
    ) -> Result<Self, MapError> {
        let (mut plan, attachments) = (Self::default(), map.collect_attachments());
        for (mut name, mut bytes) in attachments.0.iter().cloned() {
            let existing = files::find_beside(mine_path, &name);
            let existing = existing.map(|path| files::read(&path).map(|content| (path, content)));
            match (existing.transpose()?, policy) {
                (None, _) => plan.writes.push((mine_path.with_file_name(&name), bytes.clone())),
                (Some((_, content)), _) if content == *bytes => {}
                (Some((path, _)), None) => plan.unresolved_collisions.push(path),
                (Some((path, _)), Some(CollisionPolicy::ReplaceExisting)) => {
                    plan.writes.push((path, bytes.clone()))
                }
                (Some((_, content)), Some(CollisionPolicy::UseExisting)) => {
                    bytes = content.into();
                    plan.adopted.push((name.clone(), bytes.clone()));
                }
                (Some(_), Some(CollisionPolicy::KeepBoth)) => {
                    // An identical copy from an earlier save is reused.
                    let new_name = find_numbered_name(&name, |candidate| {
                        attachments.get(candidate).or(plan.result.get(candidate)).is_none()
                            && files::find_beside(mine_path, candidate).is_none_or(|path| {
                                files::read(&path).is_ok_and(|content| content == *bytes)
                            })
                    });
                    if files::find_beside(mine_path, &new_name).is_none() {
                        plan.writes.push((mine_path.with_file_name(&new_name), bytes.clone()));
                    }
                    map.rename_attachment(&name, &new_name);
                    plan.renames.push((std::mem::replace(&mut name, new_name.clone()), new_name));
                }
            }
            plan.result.0.push((name, bytes));
        }
        Ok(plan)
    }
}

/// Returns the first of `name`, `STEM-2.EXTENSION`, `STEM-3.EXTENSION` and so on that `is_available`.
pub fn find_numbered_name(name: &str, is_available: impl Fn(&str) -> bool) -> String {
    let (stem, extension) = (names::stem(name), files::extension(name));
    let numbered = (2..).map(|index| format!("{stem}-{index}.{extension}"));
    std::iter::once(name.into()).chain(numbered).find(|name| is_available(name)).unwrap_or_default()
}
