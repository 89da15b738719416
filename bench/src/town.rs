//! A generated town: streets, kerbs, turned houses, roofs with stairs, hilly parks and footbridges.

use a3dnav::{Area, Model, ModelId, Point, Pose, World, WorldError};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// From one street's middle to the next. Not a multiple of a tile, so blocks meet tile borders in every way.
const BLOCK: f32 = 64.0;
/// Half the side of the ground between streets.
const PLOT: f32 = 26.0;
const KERB: f32 = 0.15;

/// The same town for the same number of blocks on a side.
pub fn generate(blocks: u16) -> Result<World, WorldError> {
    let mut town = Town { world: World::new(), random: Pcg32::seed_from_u64(2004), centre: [0.0; 2] };
    let street = town.world.add_model(street())?;
    let lamp =
        town.world.add_model(boxes(&[[-0.12, -0.12, 0.0, 0.12, 0.12, 6.0], [-0.2, -0.2, 6.0, 1.4, 0.2, 6.2]]))?;
    let bench = town.world.add_model(boxes(&[[-1.0, -0.3, 0.0, 1.0, 0.3, 0.6]]))?;
    let bridge = town.world.add_model(footbridge())?;
    let mut tree = boxes(&[[-0.25, -0.25, -2.0, 0.25, 0.25, 4.0]]);
    tree.add_sphere(Point::new(0.0, 0.0, 5.0), 1.6, Area::DEFAULT);
    let tree = town.world.add_model(tree)?;

    for (column, row) in (0..blocks).flat_map(|row| (0..blocks).map(move |column| (column, row))) {
        town.centre = [column, row].map(|index| (f32::from(index) - f32::from(blocks - 1) / 2.0) * BLOCK);
        town.place(street, [0.0; 3], 0.0)?;
        if town.random.random_bool(0.25) {
            town.park(tree)?;
        } else {
            town.houses()?;
        }
        for along in [-18.0, 0.0, 18.0] {
            town.place(lamp, [PLOT - 0.6, along, KERB], 0.0)?;
            town.place(lamp, [along, PLOT - 0.6, KERB], 90.0)?;
        }
        let along = town.random.random_range(-15.0..15.0);
        town.place(bench, [along, 1.0 - PLOT, KERB], 0.0)?;
        if column + 1 < blocks && town.random.random_bool(0.2) {
            town.place(bridge, [BLOCK / 2.0, 2.0 - BLOCK / 2.0, 0.0], 0.0)?;
        }
    }
    Ok(town.world)
}

struct Town {
    world: World,
    random: Pcg32,
    /// The middle of the block being built.
    centre: [f32; 2],
}

impl Town {
    fn place(&mut self, model: ModelId, [x, y, z]: [f32; 3], heading: f32) -> Result<(), WorldError> {
        self.world.place(model, Pose::with_heading(Point::new(self.centre[0] + x, self.centre[1] + y, z), heading))
    }

    fn place_once(&mut self, model: Model, at: [f32; 3], heading: f32) -> Result<(), WorldError> {
        let model = self.world.add_model(model)?;
        self.place(model, at, heading)
    }

    fn park(&mut self, tree: ModelId) -> Result<(), WorldError> {
        let (peak, wave) = (self.random.random_range(2.0..6.0_f32), self.random.random_range(4.0..8.0_f32));
        let height = |x: f32, y: f32| {
            let dome = (1.0 - (x / PLOT).powi(2)) * (1.0 - (y / PLOT).powi(2));
            KERB + dome * (peak + (x / wave).sin() * (y / wave).cos())
        };
        let mut lawn = Model::new();
        let lines = || (0..13).map(|index| index as f32 * 4.0 - PLOT);
        for (x, y) in lines().flat_map(|y| lines().map(move |x| (x, y))) {
            let corners = [(x, y), (x + 4.0, y), (x + 4.0, y + 4.0), (x, y + 4.0)];
            add_quad(&mut lawn, corners.map(|(x, y)| [x, y, height(x, y)]), Area::GRASS);
        }
        self.place_once(lawn, [0.0; 3], 0.0)?;
        for _ in 0..20 {
            let [x, y, heading] = [22.0, 22.0, 180.0].map(|most| self.random.random_range(-most..most));
            self.place(tree, [x, y, height(x, y)], heading)?;
        }
        Ok(())
    }

    fn houses(&mut self) -> Result<(), WorldError> {
        let mut pavement = Model::new();
        pavement.add_box(Point::new(-PLOT, -PLOT, -0.5), Point::new(PLOT, PLOT, KERB), Area::PAVEMENT);
        self.place_once(pavement, [0.0; 3], 0.0)?;
        for (x, y) in [(-12.5, -12.5), (12.5, -12.5), (12.5, 12.5), (-12.5, 12.5)] {
            let [east, north] = [(); 2].map(|()| self.random.random_range(4.5..8.0_f32));
            let shapes = match self.random.random_range(0..4) {
                0 => hall(east, north),
                1 => terrace(east, north),
                _ => vec![[-east, -north, 0.0, east, north, self.random.random_range(4.0..30.0)]],
            };
            let heading = if self.random.random_bool(0.5) { 0.0 } else { self.random.random_range(0.0..360.0) };
            self.place_once(boxes(&shapes), [x, y, KERB], heading)?;
        }
        let heading = self.random.random_range(-4.0..4.0);
        self.place_once(boxes(&[[-20.0, -0.05, 0.0, 12.0, 0.05, 1.6]]), [0.0, 0.0, KERB], heading)
    }
}

/// A box's lowest corner, then its highest.
type Extent = [f32; 6];

fn boxes(extents: &[Extent]) -> Model {
    let mut model = Model::new();
    for &[x0, y0, z0, x1, y1, z1] in extents {
        model.add_box(Point::new(x0, y0, z0), Point::new(x1, y1, z1), Area::DEFAULT);
    }
    model
}

fn add_quad(model: &mut Model, corners: [[f32; 3]; 4], area: Area) {
    let [a, b, c, d] = corners.map(Point::from);
    model.add_triangle([a, b, c], area);
    model.add_triangle([a, c, d], area);
}

/// The half of each street that belongs to one block.
fn street() -> Model {
    let mut model = Model::new();
    let directions = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
    for side in directions.windows(2) {
        let at = |end: usize, half: f32| [side[end].0 * half, side[end].1 * half, 0.0];
        add_quad(&mut model, [at(0, BLOCK / 2.0), at(1, BLOCK / 2.0), at(1, PLOT), at(0, PLOT)], Area::ROAD);
    }
    model
}

/// One room, with a door that is wide enough for Recast too.
fn hall(east: f32, north: f32) -> Vec<Extent> {
    vec![
        [-east, -north, 0.0, -0.9, 0.3 - north, 3.0],
        [0.9, -north, 0.0, east, 0.3 - north, 3.0],
        [-east, north - 0.3, 0.0, east, north, 3.0],
        [-east, -north, 0.0, 0.3 - east, north, 3.0],
        [east - 0.3, -north, 0.0, east, north, 3.0],
        [-east, -north, 3.0, east, north, 3.3],
    ]
}

/// A low house with stairs up its east side to the roof.
fn terrace(east: f32, north: f32) -> Vec<Extent> {
    let steps = (1..=16).map(|step| [east, step as f32 * 0.35 - north, 0.0, east + 2.0, north, step as f32 * 0.2]);
    steps.chain([[-east, -north, 0.0, east, north, 3.2]]).collect()
}

/// A deck over a crossing, with a ramp at each end.
fn footbridge() -> Model {
    let mut model = boxes(&[[-7.0, -1.5, 4.2, 7.0, 1.5, 4.5]]);
    for (x0, z0, x1, z1) in [(-22.0, 0.0, -7.0, 4.5), (7.0, 4.5, 22.0, 0.0)] {
        add_quad(&mut model, [[x0, -1.5, z0], [x1, -1.5, z1], [x1, 1.5, z1], [x0, 1.5, z0]], Area::DEFAULT);
    }
    model
}
