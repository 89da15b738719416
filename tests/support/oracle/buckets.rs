//! A uniform grid of bounding boxes, for the oracles' spatial queries.

use glam::DVec2;

use super::plane;

const SIDE: f64 = 1.0;

pub struct Buckets {
    low: DVec2,
    columns: usize,
    items: Vec<Vec<usize>>,
}

impl Buckets {
    /// Lists each box wherever it reaches when grown by `margin`.
    pub fn new(boxes: &[[DVec2; 2]], margin: f64) -> Self {
        let [low, high] = plane::bounds(boxes.iter().flat_map(|&[low, high]| [low - margin, high + margin]));
        let index = |place: DVec2| ((place - low) / SIDE).to_array().map(|value| value as usize);
        let [columns, rows] = index(high).map(|last| last + 1);
        let mut items = vec![Vec::new(); columns * rows];
        for (item, &[low, high]) in boxes.iter().enumerate() {
            let ([west, south], [east, north]) = (index(low - margin), index(high + margin));
            for row in south..=north {
                items[row * columns..][west..=east].iter_mut().for_each(|bucket| bucket.push(item));
            }
        }
        Self { low, columns, items }
    }

    /// Every box within the margin of a place, and some others.
    pub fn near(&self, place: DVec2) -> &[usize] {
        let cell = (place - self.low) / SIDE;
        if cell.x < 0.0 || cell.y < 0.0 || cell.x >= self.columns as f64 {
            return &[];
        }
        self.items.get(cell.y as usize * self.columns + cell.x as usize).map_or(&[], Vec::as_slice)
    }
}
