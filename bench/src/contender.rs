//! What both sides of the comparison can do.

use a3dnav::Point;

/// A baked mesh and its working memory. Points are in the game's axes, and each query snaps its own.
pub trait Contender {
    fn nearest(&mut self, point: Point) -> Option<Point>;
    fn random(&mut self, centre: Point, distance: f32, seed: u64) -> Option<Point>;
    /// Where the walker is stopped, if it is.
    fn ray(&mut self, from: Point, to: Point) -> Option<Point>;
    /// Finds the string-pulled path, and returns its length in plan if it is complete.
    ///
    /// In plan, because Detour's legs cut through hills and would seem shorter for it.
    fn path(&mut self, from: Point, to: Point) -> Option<f32>;
}

pub fn plan_distance(a: Point, b: Point) -> f32 {
    let (east, north) = (a.x - b.x, a.y - b.y);
    (east * east + north * north).sqrt()
}
