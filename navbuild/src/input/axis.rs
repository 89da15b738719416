//! Converts the coordinates of a file to those of the game, which has Z up.

use a3dnav::Point;

/// Which axis of a file points up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Up {
    /// The file's (x, y, z) is the game's (x, -z, y)
    Y,
    /// As in the game
    Z,
}

impl Up {
    pub(super) fn to_game(self, [x, y, z]: [f32; 3]) -> Point {
        match self {
            Self::Y => Point::new(x, -z, y),
            Self::Z => Point::new(x, y, z),
        }
    }
}
