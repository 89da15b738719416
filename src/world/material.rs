//! What a shape is made of.

use super::face::Face;
use crate::area::Area;
use crate::geometry::Point;

/// An area, and whether the surface can be walked on and climbed at all. A plain [`Area`] converts into a material that
/// allows both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    area: Area,
    walkable: bool,
    climbable: bool,
}

impl From<Area> for Material {
    fn from(area: Area) -> Self {
        Self { area, walkable: true, climbable: true }
    }
}

impl Material {
    /// The material of one of the game's surface ids, which are the rows of its `surfinfo.dat`.
    pub fn of_game_surface(id: u8) -> Self {
        // The ids are listed because the game's own flags do not serve: none means "road", and those for pavement and
        // stairs mislead.
        let area = match id {
            // Cliffs that the game lets nobody climb, however gently a face of them slopes.
            17 | 18 => return Self { area: Area::DEFAULT, walkable: false, climbable: false },
            1..=3 => Area::ROAD,
            4 | 5 | 7 | 8 | 34 | 89 | 127 | 135..=139 | 144 | 165 => Area::PAVEMENT,
            9..=16 | 19 | 20 | 23 | 40 | 80..=82 | 87 | 111..=122 | 125 | 133 | 145..=153 | 160 => Area::GRASS,
            6 | 21 | 22 | 24..=27 | 83..=86 | 88 | 101 | 110 => Area::DIRT,
            123 | 124 | 126 | 128..=130 | 132 | 134 | 140..=143 => Area::DIRT,
            28..=33 | 74..=79 => Area::SAND,
            35..=37 | 109 | 131 => Area::ROCK,
            73 | 161..=163 => Area::STAIRS,
            178 => Area::RAILWAY,
            // Shallow water, and the beds of rivers and the sea, which are walked on only where they are shallow.
            38 | 39 | 96..=100 | 154..=157 => Area::WATER,
            _ => Area::DEFAULT,
        };
        // Glass, doors, poles, hydrants, wheels, people, benches, bin bags, barrels, cones and plastic bins.
        let climbable = !matches!(id, 45..=47 | 50 | 52 | 53 | 57 | 60 | 62 | 70 | 158 | 166 | 168..=170 | 175);
        Self { climbable, ..area.into() }
    }

    pub(super) fn face(self, corners: [Point; 3]) -> Face {
        Face { corners, area: self.area, walkable: self.walkable, climbable: self.climbable }
    }
}
