//! One square of the map's grid, and the means to lay its ground and build on it.

use navbuild::town::builder::{ModelId, Position, Shapes, Surface, WorldBuilder};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::land::{self, Index, PLOT, Place, mix};
use super::lot::{Lot, Side};
use super::models::{FOOTING, Models, ring, walls};

/// Places in it are in nominal metres from its south-west corner, and heights are over the streets.
pub struct Plot<'a> {
    builder: &'a mut WorldBuilder,
    pub models: &'a Models,
    pub index: Index,
    /// Its own, so that a plot is the same in a map of any size.
    random: Pcg32,
    corners: [Place; 4],
    /// Its ground and buildings, about `origin`.
    shapes: Shapes,
    /// In whole metres, so that neighbours round the vertices that they share alike.
    origin: Position,
}

impl<'a> Plot<'a> {
    pub fn new(builder: &'a mut WorldBuilder, models: &'a Models, index @ [column, row]: Index) -> Self {
        let corners =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, north)| land::crossing([column + east, row + north]));
        let origin = [corners[0][0].round(), corners[0][1].round(), 0.0];
        let random = Pcg32::seed_from_u64((column * 1000 + row) as u64);
        Self { builder, models, index, random, corners, shapes: Shapes::default(), origin }
    }

    pub fn finish(self) {
        self.builder.add(self.shapes, self.origin);
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        mix(low, high, self.random.random())
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len() as u32) as usize]
    }

    pub fn anywhere(&mut self, lot: Lot) -> Place {
        lot.at([(); 2].map(|()| self.random.random()))
    }

    pub fn on_map(&self, [east, north]: Place) -> Place {
        let [a, b, c, d] = self.corners;
        [0, 1].map(|axis| mix(mix(a[axis], b[axis], east / PLOT), mix(c[axis], d[axis], east / PLOT), north / PLOT))
    }

    /// The point of the model at a height over a place.
    fn over(&self, place: Place, height: f32) -> Position {
        let [x, y] = self.on_map(place);
        [x - self.origin[0], y - self.origin[1], land::height([x, y]) + height]
    }

    /// Stands one of the models at a height over a place. The heading is from that of the plot's southern side.
    pub fn stand(&mut self, models: &[ModelId], place: Place, height: f32, heading: f32) {
        let (model, [x, y], [[x0, y0], [x1, y1], ..]) = (self.pick(models), self.on_map(place), self.corners);
        let heading = libm::atan2f(y1 - y0, x1 - x0).to_degrees() + heading;
        self.builder.place(model, [x, y, land::height([x, y]) + height], heading);
    }

    /// Stands the models anywhere in a lot, about `density` of them on each 1,000 square metres.
    pub fn scatter(&mut self, models: &[ModelId], lot: Lot, height: f32, density: f32) {
        for _ in 0..(density * lot.size(0) * lot.size(1) / 1000.0 + self.between(0.0, 1.0)) as u32 {
            let (place, heading) = (self.anywhere(lot), self.between(0.0, 360.0));
            self.stand(models, place, height, heading);
        }
    }

    /// Lays ground with a height of its own at each corner.
    pub fn slope(&mut self, lot: Lot, surface: Surface, height: impl Fn(Place) -> f32) {
        let corners = lot.corners().map(|place| self.over(place, height(place)));
        self.shapes = std::mem::take(&mut self.shapes).face(&corners, surface);
    }

    pub fn pave(&mut self, lot: Lot, surface: Surface, height: f32) {
        self.slope(lot, surface, |_| height);
    }

    /// Walls from `bottom` up to a top that runs anticlockwise, and that top.
    fn extrude(&mut self, top: &[Position], bottom: f32, surface: Surface) {
        let foot: Vec<_> = top.iter().map(|&[x, y, _]| [x, y, bottom]).collect();
        self.shapes = walls(std::mem::take(&mut self.shapes), &foot, top, Surface::Plain).face(top, surface);
    }

    /// A shell with a level roof and no floor, like most of the game's buildings.
    pub fn building(&mut self, lot: Lot, [bottom, top]: [f32; 2]) {
        let ground = self.over(lot.middle(), 0.0)[2];
        let roof = lot.corners().map(|place| self.over(place, 0.0)).map(|[x, y, _]| [x, y, ground + top]);
        self.extrude(&roof, ground + bottom, Surface::Plain);
    }

    /// A round bed, or a patch of another surface if it is low.
    pub fn bed(&mut self, middle: Place, radius: f32, height: f32, surface: Surface) {
        let top: Vec<_> = ring(8, 0.0, || radius)
            .into_iter()
            .map(|[x, y, _]| self.over([middle[0] + x, middle[1] + y], height))
            .collect();
        self.extrude(&top, top[0][2] - height + FOOTING, surface);
    }

    /// A wall along one side of a lot, with a gap of this width somewhere in it.
    pub fn wall(&mut self, mut lot: Lot, side: Side, [bottom, top]: [f32; 2], gap: f32) {
        let line = lot.cut(side, self.pick(&[0.1, 0.3, 0.8]));
        let [first, _, second] = line.split(self.between(0.1, 0.9), gap.min(line.length() / 2.0));
        for piece in [first, second] {
            let corners = piece.corners().map(|place| self.over(place, top));
            self.extrude(&corners, corners[0][2] - top + bottom, Surface::Plain);
        }
    }

    /// Walls round a lot, each of which has a gate with this probability.
    pub fn enclose(&mut self, lot: Lot, heights: [f32; 2], gates: f32) {
        for side in Side::ALL {
            let gap = if self.chance(gates) { self.between(1.4, 6.0) } else { 0.0 };
            self.wall(lot, side, heights, gap);
        }
    }
}
