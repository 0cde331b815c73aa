//! A link to the browser's game that names what to play.

use winze_map::printable;
use winze_maps as shipped;
use winze_mission::Mission;

/// The sizes that a mine is generated in from the menu, with their sectors.
pub const MINE_SIZES: [(&str, usize); 4] =
    [("small", 200), ("middling", 450), ("large", 900), ("vast", 2000)];
pub const USUAL_SIZE: usize = 1;

pub enum Link {
    Shipped(Box<Mission>),
    Generated(GeneratedMine),
    /// With what follows `#join=`.
    Join(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GeneratedMine {
    pub seed: u64,
    /// Its place in [`MINE_SIZES`].
    pub size: usize,
}

impl Link {
    /// `None` if the address names nothing. What others add to a link, to track it, is passed over.
    pub fn read(address: &str) -> Result<Option<Self>, String> {
        if let Some((_, ticket)) = address.split_once("#join=") {
            return Ok(Some(Self::Join(ticket.into())));
        }
        let before_fragment = address.split('#').next().unwrap_or_default();
        let query = before_fragment.split_once('?').unwrap_or_default().1;
        let value = |key: &str| {
            let found = form_urlencoded::parse(query.as_bytes()).find(|(own, _)| own == key);
            found.map(|(_, value)| printable(value.trim()).to_lowercase())
        };
        let link = match (value("mine"), value("arena"), value("seed")) {
            (None, None, None) => return Ok(None),
            (Some(name), None, None) => {
                Self::shipped("mine", &name, &[shipped::MINES, shipped::DOGFIGHT_MINES].concat())
            }
            (None, Some(name), None) => Self::shipped("arena", &name, shipped::ARENAS),
            (None, None, Some(seed)) => Self::generated(&seed, value("size")),
            _ => Err("it may name only one of a mine, an arena and a seed".into()),
        };
        link.map(Some).map_err(|cause| format!("The link is wrong: {cause}"))
    }

    fn shipped(kind: &str, name: &str, maps: &[shipped::Shipped]) -> Result<Self, String> {
        let names = Vec::from_iter(maps.iter().map(|map| map.0));
        let is_known = names.contains(&name) || (kind == "arena" && name.starts_with("random-"));
        let mission = is_known.then(|| Mission::open(name).ok()).flatten();
        let unknown = || format!("there is no {kind} \"{name}\". There are {}", names.join(", "));
        mission.map(|mission| Self::Shipped(Box::new(mission))).ok_or_else(unknown)
    }

    fn generated(seed: &str, size: Option<String>) -> Result<Self, String> {
        let seed =
            seed.parse().map_err(|_| format!("the seed \"{seed}\" is not a whole number"))?;
        let names = MINE_SIZES.map(|size| size.0);
        let size = size.map_or(Ok(USUAL_SIZE), |size| {
            let unknown = || format!("there is no size \"{size}\". There are {}", names.join(", "));
            names.iter().position(|&name| name == size).ok_or_else(unknown)
        })?;
        Ok(Self::Generated(GeneratedMine { seed, size }))
    }
}

impl GeneratedMine {
    pub fn sectors(self) -> usize {
        MINE_SIZES[self.size].1
    }

    /// The name of its mission, which saves and scores keep.
    pub fn name(self) -> String {
        format!("seed-{}-{}", self.seed, self.sectors())
    }

    pub fn of_name(name: &str) -> Option<Self> {
        let (seed, sectors) = name.strip_prefix("seed-")?.split_once('-')?;
        let size = MINE_SIZES.iter().position(|size| Ok(size.1) == sectors.parse())?;
        Some(Self { seed: seed.parse().ok()?, size })
    }

    /// `address` is that of the page.
    pub fn link(self, address: &str) -> String {
        let page = address.split(['?', '#']).next().unwrap_or_default();
        format!("{page}?seed={}&size={}", self.seed, MINE_SIZES[self.size].0)
    }
}
