//! `.hog` archives: named members, one after another.

use super::bytes::{Fault, Reader};

pub struct Member<'a> {
    /// In the code page of the machine that the archive was made on.
    pub name: &'a [u8],
    pub content: Result<&'a [u8], Fault>,
}

pub struct Archive<'a> {
    pub members: Vec<Member<'a>>,
    /// What ended the list early. The members before it are whole.
    pub damage: Option<Fault>,
}

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"DHF") || bytes.starts_with(b"D2X")
}

pub fn read(bytes: &[u8]) -> Result<Archive<'_>, Fault> {
    let mut file = Reader::new(bytes, "the archive");
    if !is_archive(bytes) {
        return Err(file.fault("this is not a HOG archive, which starts with DHF"));
    }
    file.skip(3)?;
    let mut archive = Archive { members: Vec::new(), damage: None };
    while file.remaining() > 0 && archive.damage.is_none() {
        match read_member(&mut file) {
            Ok(member) => {
                archive.damage = member.content.clone().err();
                archive.members.push(member);
            }
            Err(fault) => archive.damage = Some(fault),
        }
    }
    Ok(archive)
}

/// Returns the content of the member called `name`, in any letter case, if it is intact.
pub fn find_member<'a>(bytes: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let mut members = read(bytes).ok()?.members.into_iter();
    members.find(|member| member.name.eq_ignore_ascii_case(name.as_bytes()))?.content.ok()
}

fn read_member<'a>(file: &mut Reader<'a>) -> Result<Member<'a>, Fault> {
    let mut name = file.name(13)?;
    let length = file.i32()?;
    // D2X-XL announces a long name by a negative length.
    if length < 0 {
        name = file.name(256)?;
    }
    Ok(Member { name, content: file.take(length.unsigned_abs() as usize) })
}
