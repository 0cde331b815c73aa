//! The WGSL sources. `winze-render` concatenates them into shader modules.

pub const COMMON: &str = include_str!("common.wgsl");
pub const LIGHTING: &str = include_str!("lighting.wgsl");
pub const MODELS: &str = include_str!("models.wgsl");
pub const OVERLAY: &str = include_str!("overlay.wgsl");
pub const PICTURED: &str = include_str!("pictured.wgsl");
pub const PLAIN_MODELS: &str = include_str!("plain_models.wgsl");
pub const PLAIN_WALLS: &str = include_str!("plain_walls.wgsl");
pub const POSED: &str = include_str!("posed.wgsl");
pub const POST: &str = include_str!("post.wgsl");
pub const SKY: &str = include_str!("sky.wgsl");
pub const SPRITES: &str = include_str!("sprites.wgsl");
pub const TILES: &str = include_str!("tiles.wgsl");
pub const WALLS: &str = include_str!("walls.wgsl");
