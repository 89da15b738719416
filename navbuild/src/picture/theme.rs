//! The colours and pens of a picture.

use a3dnav::Area;

pub type Colour = [u8; 3];

pub const BACKGROUND: Colour = [24, 34, 48];
pub const FRAME: Colour = [14, 20, 30];
pub const TEXT: Colour = [222, 228, 236];
pub const WALL: Colour = [12, 16, 24];
pub const WHITE: Colour = [255, 255, 255];
pub const PATH: Colour = [226, 36, 58];
pub const LINK: Colour = [255, 214, 10];
pub const OBSTACLE: Colour = [255, 122, 0];
pub const AGENT: Colour = [88, 200, 255];
pub const ARRIVED: Colour = [255, 176, 208];
pub const CUT_OFF: Colour = [178, 122, 232];
pub const TOO_NEAR: Colour = [104, 44, 84];
pub const TOO_NEAR_OPACITY: f32 = 0.75;
/// From the lowest ground to the highest.
pub const RAMP: [Colour; 6] =
    [[64, 132, 178], [96, 186, 172], [166, 212, 140], [240, 224, 138], [240, 168, 104], [250, 232, 224]];
/// The colours of the named areas, by area number.
const AREAS: [Colour; 10] = [
    [196, 184, 164],
    [104, 110, 122],
    [214, 216, 220],
    [132, 186, 112],
    [164, 124, 84],
    [236, 214, 156],
    [144, 134, 132],
    [236, 150, 96],
    [128, 92, 104],
    [88, 156, 214],
];
const LARGEST_ISLAND: Colour = [168, 190, 172];
/// Colours that are easy to distinguish, for islands and for areas without a name.
const DISTINCT: [Colour; 9] = [
    [244, 162, 76],
    [84, 160, 232],
    [240, 128, 168],
    [244, 222, 96],
    [52, 190, 176],
    [140, 204, 72],
    [190, 120, 84],
    [160, 220, 244],
    [214, 92, 76],
];

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    /// In pixels.
    pub width: f32,
    pub opacity: f32,
    /// Pixels from one dot to the next, for a dotted line.
    pub dots: Option<f32>,
}

impl Pen {
    pub fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, width, opacity: 1.0, dots: None }
    }

    /// The pen for the edges of polygons. They fade as `scale`, in pixels to the metre, falls.
    pub fn edge(scale: f32) -> Self {
        Self { opacity: (scale / 60.0).min(0.18), ..Self::solid(BACKGROUND, 0.8) }
    }

    pub fn wall(scale: f32) -> Self {
        Self::solid(WALL, (scale / 5.0).clamp(0.3, 2.0))
    }
}

pub fn of_area(area: Area) -> Colour {
    let number = usize::from(area.number());
    AREAS.get(number).copied().unwrap_or(DISTINCT[number % DISTINCT.len()])
}

/// How many colours islands have. The smaller islands repeat all but the first.
pub const ISLAND_COLOURS: usize = 1 + DISTINCT.len();

/// The colour of an island by its rank in size within the picture; 0 is the largest.
pub fn of_island(rank: usize) -> Colour {
    rank.checked_sub(1).map_or(LARGEST_ISLAND, |other| DISTINCT[other % DISTINCT.len()])
}

/// Tints roads, pavements, sand and water. They make a place recognisable, and height alone would not show them.
pub fn tinted(colour: Colour, area: Area) -> Colour {
    match area {
        Area::ROAD | Area::PAVEMENT | Area::SAND | Area::WATER => mix(colour, of_area(area), 0.5),
        _ => colour,
    }
}

pub fn mix(from: Colour, to: Colour, fraction: f32) -> Colour {
    // Adding a half rounds a value that is not negative, without the library call that `round` is on x86.
    let blend = |channel: usize| f32::from(from[channel]) * (1.0 - fraction) + f32::from(to[channel]) * fraction + 0.5;
    [blend(0) as u8, blend(1) as u8, blend(2) as u8]
}
