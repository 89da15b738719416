//! Scenes of floors and blocks whose dimensions are known.

use crate::test_folder::TestFolder;

/// An OBJ file with Z up.
#[derive(Default)]
pub struct Plan(String);

impl Plan {
    /// A lawn from (0, 0) to (30, 20), with a wall from x = 14.5 to 15.5 that is open between each pair of Ys.
    pub fn walled(doors: &[[f64; 2]]) -> Self {
        let ends: Vec<_> = [-1.0].into_iter().chain(doors.iter().flatten().copied()).chain([21.0]).collect();
        let lawn = Self::default().floor("grass", [0.0, 0.0, 30.0, 20.0], 0.0);
        ends.chunks(2).fold(lawn, |plan, ends| plan.block([14.5, ends[0], 15.5, ends[1]], 3.0))
    }

    /// The rectangle is west, south, east and north.
    pub fn floor(self, area: &str, [west, south, east, north]: [f64; 4], z: f64) -> Self {
        self.face(area, [[west, south, z], [east, south, z], [east, north, z], [west, north, z]])
    }

    /// Four walls from the ground up, with no top.
    pub fn block(self, [west, south, east, north]: [f64; 4], top: f64) -> Self {
        let corners = [[west, south], [east, south], [east, north], [west, north], [west, south]];
        corners.windows(2).fold(self, |plan, side| {
            let ([x, y], [to_x, to_y]) = (side[0], side[1]);
            plan.face("default", [[x, y, 0.0], [to_x, to_y, 0.0], [to_x, to_y, top], [x, y, top]])
        })
    }

    pub fn face(mut self, area: &str, corners: [[f64; 3]; 4]) -> Self {
        self.0 += &format!("usemtl {area}\n");
        self.0.extend(corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")));
        self.0 += "f -4 -3 -2 -1\n";
        self
    }

    /// The mesh is `plan.db`.
    pub fn bake(self) -> TestFolder {
        let dir = TestFolder::new();
        dir.write("plan.obj", self.0);
        dir.succeed("plan.obj plan.db --up z --region 25");
        dir
    }
}
