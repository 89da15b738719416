//! The highest floor at each pixel.

use a3dnav::{Area, Mesh, Point};

use super::view::{View, extent};

#[derive(Clone, Copy)]
pub struct Floor {
    pub height: f32,
    pub area: Area,
}

pub struct Floors<'a> {
    view: &'a View,
    pixels: Vec<Option<Floor>>,
}

impl<'a> Floors<'a> {
    pub fn of(mesh: &Mesh, view: &'a View) -> Self {
        let mut pixels = vec![None::<Floor>; view.width as usize * view.height as usize];
        for polygon in mesh.polygons() {
            let corners: Vec<_> = polygon.corners().map(|corner| view.project(corner)).collect();
            let [_, top, _, bottom] = extent(corners.iter().copied());
            for row in top.round() as usize..bottom.round() as usize {
                let down = row as f32 + 0.5;
                let [left, _, right, _] = extent(crossings(&corners, down).map(|right| [right, down]));
                for column in left.round() as usize..right.round() as usize {
                    let [x, y] = view.unproject([column as f32 + 0.5, down]);
                    let floor = Floor { height: polygon.height_at(x, y), area: polygon.area() };
                    let pixel = &mut pixels[row * view.width as usize + column];
                    if pixel.is_none_or(|seen| seen.height < floor.height) {
                        *pixel = Some(floor);
                    }
                }
            }
        }
        Self { view, pixels }
    }

    pub fn at(&self, column: i32, row: i32) -> Option<Floor> {
        let column = usize::try_from(column).ok().filter(|&column| column < self.view.width as usize)?;
        *self.pixels.get(usize::try_from(row).ok()? * self.view.width as usize + column)?
    }

    /// Whether a floor more than `clearance` above the point covers it and the pixels round it.
    pub fn hide(&self, point: Point, clearance: f32) -> bool {
        let [column, row] = self.view.project(point).map(|value| value as i32);
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().all(|(right, down)| {
            self.at(column + right, row + down).is_some_and(|top| top.height > point.z + clearance)
        })
    }
}

/// Where the sides of a polygon cross a row.
fn crossings(corners: &[[f32; 2]], down: f32) -> impl Iterator<Item = f32> {
    corners.iter().zip(corners.iter().cycle().skip(1)).filter_map(move |(&a, &b)| {
        // Neighbours list a side in opposite directions. Both must find the same crossing, or a pixel falls between.
        let (upper, lower) = if a[1] < b[1] { (a, b) } else { (b, a) };
        (upper[1] < down && down <= lower[1])
            .then(|| upper[0] + (lower[0] - upper[0]) * (down - upper[1]) / (lower[1] - upper[1]))
    })
}
