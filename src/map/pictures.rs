//! Materials that are PNG or JPEG files beside a map.

use std::sync::Arc;

use super::attachments::{AttachmentKind, Attachments};
use super::raster::Raster;
use super::{Map, Problem, ProblemKind, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub name: String,
    /// The content of its file. `None` until that has been read.
    pub bytes: Option<Arc<[u8]>>,
    /// `None` until `bytes` has been decoded.
    pub image: Option<Arc<Image>>,
}

/// A picture at the one size that all are kept at.
#[derive(Debug, PartialEq)]
pub struct Image {
    /// Red, green, blue and opacity, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
    /// Its file's width over its height.
    pub aspect: f32,
}

impl Image {
    pub const SIDE: usize = 512;

    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let raster = Raster::decode(bytes)?;
        let [width, height] = raster.get_size();
        let span = |at: usize, length: usize| {
            at * length / Self::SIDE..((at + 1) * length).div_ceil(Self::SIDE)
        };
        let average = |index: usize| {
            let (across, down) =
                (span(index % Self::SIDE, width), span(index / Self::SIDE, height));
            let pixels = down.clone().flat_map(|y| across.clone().map(move |x| (x, y)));
            let sum: glam::UVec4 =
                pixels.map(|(x, y)| glam::U8Vec4::from(raster.get_pixel(x, y)).as_uvec4()).sum();
            (sum / (across.len() * down.len()) as u32).as_u8vec4().into()
        };
        let pixels = (0..Self::SIDE * Self::SIDE).map(average).collect();
        Ok(Self { pixels, aspect: width as f32 / height as f32 })
    }
}

/// Whether a word of a `.mine` file can name a picture.
pub fn is_name(word: &str) -> bool {
    AttachmentKind::of(word) == Some(AttachmentKind::Picture)
}

impl Map {
    /// Gives a warning for each picture that cannot be had. It is drawn as plain concrete.
    pub fn attach_pictures(&mut self, attachments: &Attachments) -> Vec<Problem> {
        let attach = |picture: &mut Picture| {
            let file = attachments.get(&picture.name);
            picture.bytes = file.cloned();
            let image =
                file.ok_or("is not beside the map".into()).and_then(|bytes| Image::decode(bytes));
            image.map(|image| picture.image = Some(image.into())).err().map(|cause| {
                Problem::warning(
                    ProblemKind::MissingPicture,
                    format!("the picture {} {cause}", picture.name),
                )
            })
        };
        self.pictures.iter_mut().filter_map(attach).collect()
    }

    /// As [`picture_surface`](Self::picture_surface), for one that has been read.
    pub fn adopt_picture(&mut self, picture: &Picture) -> Result<super::Surface, String> {
        let surface = self.picture_surface(&picture.name)?;
        for own in self.pictures.iter_mut().filter(|own| own.name == picture.name) {
            own.clone_from(picture);
        }
        Ok(surface)
    }

    /// The surface that shows the picture of this name.
    pub(crate) fn picture_surface(&mut self, name: &str) -> Result<super::Surface, String> {
        let number = self
            .pictures
            .iter()
            .position(|known| known.name == name)
            .unwrap_or(self.pictures.len());
        if number == limits::PICTURES {
            return Err(format!("a mine may have at most {} pictures", limits::PICTURES));
        } else if number == self.pictures.len() {
            self.pictures.push(Picture { name: name.into(), bytes: None, image: None });
        }
        Ok(super::Surface { picture: Some(number as u8), ..super::Material::Concrete.into() })
    }
}
