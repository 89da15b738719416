//! One square of the map's grid, with its ground and whatever stands on it.

use navbuild::town::builder::{ModelId, Position, Shapes, Surface, WorldBuilder};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::land::{self, PLOT, Place, mix};

/// Places in it are in nominal metres from its south-west corner, from 0 to [`PLOT`].
pub struct Plot<'a> {
    pub builder: &'a mut WorldBuilder,
    /// Column and row, from the middle of the map.
    pub index: [i32; 2],
    /// Its own, so that a plot is the same in a map of any size.
    random: Pcg32,
    corners: [Place; 4],
}

impl<'a> Plot<'a> {
    pub fn new(builder: &'a mut WorldBuilder, index @ [column, row]: [i32; 2]) -> Self {
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(east, north)| land::corner([column + east, row + north].map(|index| index as f32 * PLOT)));
        Self { builder, index, random: Pcg32::seed_from_u64((column * 1000 + row) as u64), corners }
    }

    pub fn on_map(&self, [east, north]: Place) -> Place {
        let [a, b, c, d] = self.corners;
        [0, 1].map(|axis| mix(mix(a[axis], b[axis], east / PLOT), mix(c[axis], d[axis], east / PLOT), north / PLOT))
    }

    pub fn middle(&self) -> Place {
        self.on_map([PLOT / 2.0; 2])
    }

    /// The ground at a place.
    pub fn ground(&self, place: Place) -> Position {
        let [x, y] = self.on_map(place);
        [x, y, land::height([x, y])]
    }

    /// The heading of its southern side.
    pub fn heading(&self) -> f32 {
        let [[x0, y0], [x1, y1], ..] = self.corners;
        libm::atan2f(y1 - y0, x1 - x0).to_degrees()
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        mix(low, high, self.random.random())
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn pick(&mut self, models: &[ModelId]) -> ModelId {
        models[self.random.random_range(0..models.len() as u32) as usize]
    }

    /// Stands one of the models at a place, unless that is wet. The heading is from the plot's own.
    pub fn stand(&mut self, models: &[ModelId], place: Place, heading: f32) {
        let (model, ground) = (self.pick(models), self.ground(place));
        if ground[2] > 1.0 {
            self.builder.place(model, ground, self.heading() + heading);
        }
    }

    /// Stands about `count` of the models anywhere but within `margin` of the sides.
    pub fn scatter(&mut self, models: &[ModelId], count: f32, margin: f32) {
        for _ in 0..(count + self.between(0.0, 1.0)) as u32 {
            let place = [(); 2].map(|()| self.between(margin, PLOT - margin));
            let heading = self.between(0.0, 360.0);
            self.stand(models, place, heading);
        }
    }

    /// Lays the ground as one model: a quadrilateral between each two `lines` each way, of a surface and lifted by a kerb.
    pub fn pave(&mut self, lines: &[f32], kind: impl Fn(Place, Position) -> (Surface, f32)) {
        // Whole metres, so that neighbours round the vertices that they share alike.
        let origin = self.ground([PLOT / 2.0; 2]).map(f32::round);
        let mut shapes = Shapes::default();
        for (xs, ys) in lines.windows(2).flat_map(|ys| lines.windows(2).map(move |xs| (xs, ys))) {
            let middle = [xs[0].midpoint(xs[1]), ys[0].midpoint(ys[1])];
            let (surface, kerb) = kind(middle, self.ground(middle));
            let places = [[xs[0], ys[0]], [xs[1], ys[0]], [xs[1], ys[1]], [xs[0], ys[1]]];
            let corners = places.map(|place| self.ground(place));
            let lifted = |lift: f32| corners.map(|[x, y, z]| [x - origin[0], y - origin[1], z - origin[2] + lift]);
            let (low, mut high) = (lifted(0.0), lifted(kerb));
            for side in (0..4).filter(|_| kerb > 0.0) {
                let next = (side + 1) % 4;
                let across = [0, 1].map(|axis| places[side][axis] + places[next][axis] - middle[axis]);
                if kind(across, self.ground(across)).1 < kerb {
                    shapes = shapes.face(&[low[side], low[next], high[next], high[side]], surface);
                }
            }
            high.rotate_left(usize::from(self.chance(0.5)));
            shapes = shapes.face(&high, surface);
        }
        self.builder.add(shapes, origin);
    }
}
