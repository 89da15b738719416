//! The kinds of ground.

use std::fmt;

const NAMES: [&str; 10] =
    ["default", "road", "pavement", "grass", "dirt", "sand", "rock", "stairs", "railway", "water"];

/// A kind of ground. Numbers 0 to 9 have names; 10 to 31 are the user's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Area(u8);

impl Area {
    /// Ground of no particular kind.
    pub const DEFAULT: Self = Self(0);
    /// Tarmac.
    pub const ROAD: Self = Self(1);
    /// Pavement and concrete.
    pub const PAVEMENT: Self = Self(2);
    /// Grass and plants.
    pub const GRASS: Self = Self(3);
    /// Dirt, gravel and forest floor.
    pub const DIRT: Self = Self(4);
    /// Sand.
    pub const SAND: Self = Self(5);
    /// Rock.
    pub const ROCK: Self = Self(6);
    /// Stairs.
    pub const STAIRS: Self = Self(7);
    /// Railway track.
    pub const RAILWAY: Self = Self(8);
    /// Ground under shallow water.
    pub const WATER: Self = Self(9);

    /// How many areas there are.
    pub const COUNT: usize = 32;

    /// The area with this number, if it is below [`Area::COUNT`].
    pub fn from_number(number: u8) -> Option<Self> {
        (usize::from(number) < Self::COUNT).then_some(Self(number))
    }

    /// The area called `road`, `area12` and so on, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        if let Some(number) = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            return Some(Self(number as u8));
        }
        let (word, digits) = name.split_at_checked(4)?;
        let well_formed = word.eq_ignore_ascii_case("area") && digits.bytes().all(|byte| byte.is_ascii_digit());
        Self::from_number(digits.parse().ok().filter(|_| well_formed)?)
    }

    /// The area's number, from 0 to 31.
    pub fn number(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Area {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMES.get(usize::from(self.0)) {
            Some(name) => out.pad(name),
            None => out.pad(&format!("area{}", self.0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_area_is_found_by_its_printed_name() {
        for area in (0..32).filter_map(Area::from_number) {
            assert_eq!(Area::from_name(&area.to_string().to_uppercase()), Some(area));
        }
    }

    #[test]
    fn other_names_are_no_area() {
        for name in ["", "lava", "area", "area32", "area+1", "areé1"] {
            assert_eq!(Area::from_name(name), None, "{name}");
        }
    }
}
