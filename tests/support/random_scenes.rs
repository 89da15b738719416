//! Seeded scenes made of slabs.

use a3dnav::Area;
use glam::{DVec2, DVec3};

use super::{Rng, Scene, Site, Slab, at, direction};

/// Half the side of a yard's main bank.
const BANK: f64 = 15.0;
/// The thickness of a deck.
const DECK: f64 = 0.25;

/// Three storeys on about 30 by 38 m, anywhere in the world: two banks and a trench, decks, bridges, ramps, stairs,
/// kerbs, fences with doors, rows of clutter with gaps of nearly one width, and loose poles, boxes and beams.
pub fn yard(seed: u64) -> Scene {
    let mut yard = Yard { rng: Rng::new(seed), slabs: Vec::new() };
    let site = Site::random(&mut yard.rng);
    let storey = yard.rng.within(2.65..3.1);
    yard.banks();
    yard.decks(storey);
    yard.kerbs();
    for _ in 0..=yard.rng.below(3) {
        yard.barrier();
    }
    for _ in 0..yard.rng.below(60) {
        yard.clutter(storey);
    }
    Scene::default().with(yard.slabs).moved_to(site)
}

/// Tall buildings, fences and poles at least 3 m apart, on a field that reaches `half` from the origin.
/// The field is the first slab.
pub fn suburb(seed: u64, half: f64) -> Scene {
    let mut rng = Rng::new(seed);
    let mut scene = Scene::field(half, half);
    for attempt in 0..(half * half / 40.0) as u32 {
        let size = match attempt % 4 {
            0 => [rng.within(6.0..20.0), 0.1],
            1 => [0.3, 0.3],
            _ => [rng.within(7.0..22.0), rng.within(6.0..16.0)],
        };
        let building = Slab::new(rng.in_square(half - 17.0), size, rng.heading(), [-0.5, 9.0]);
        if scene.slabs[1..].iter().all(|other| other.gap_to(&building) >= 3.0) {
            scene.slabs.push(building);
        }
    }
    scene
}

/// Squares and the causeways between them, 1.2 km across: many clusters, with little ground to bake. Some causeways are
/// missing, some of sand, and some fenced but for a gap. The causeways are the first slabs.
pub fn causeways(seed: u64) -> Scene {
    const SIDE: usize = 9;
    let mut rng = Rng::new(seed);
    let place = |index: usize| DVec2::new((index % SIDE) as f64 - 4.0, (index / SIDE) as f64 - 4.0) * 140.0;
    let squares: Vec<DVec2> = (0..SIDE * SIDE).map(|index| place(index) + rng.in_square(40.0)).collect();
    let (mut ground, mut clutter) = (Vec::new(), Vec::new());
    for (from, step) in (0..SIDE * SIDE).flat_map(|from| [1, SIDE, SIDE + 1].map(|step| (from, step))) {
        let is_within = from + step < SIDE * SIDE && (step == SIDE || from % SIDE + 1 < SIDE);
        if is_within && rng.chance(0.62) {
            let (along, width) = (squares[from + step] - squares[from], rng.within(2.5..7.0));
            let (middle, heading) = (squares[from] + along / 2.0, libm::atan2(along.y, along.x).to_degrees());
            let area = if rng.chance(0.05) { Area::SAND } else { Area::DEFAULT };
            ground.push(Slab { area, ..Slab::new(middle, [along.length() - 12.0, width], heading, [-1.0, -0.1]) });
            let aside = along.normalize().perp() * rng.within(0.3..2.6);
            clutter.extend(rng.chance(0.3).then(|| Slab::new(middle + aside, [0.2, width], heading, [-1.0, 9.0])));
        }
    }
    for square in squares {
        ground.push(Slab::new(square, [24.0, 24.0], rng.heading(), [-1.0, 0.0]));
        clutter.extend([(); 4].map(|()| Slab::new(square + rng.in_square(8.0), [2.5, 0.8], rng.heading(), [0.0, 9.0])));
    }
    Scene::default().with(ground).with(clutter)
}

/// A place a metre above the top of one of the slabs, more often a large one. It may be inside another slab.
pub fn spot_over(scene: &Scene, rng: &mut Rng) -> DVec3 {
    // Weighted by the square root of the area. By the area itself, the upper storeys would get few spots.
    let weight = |slab: &Slab| if slab.size.min_element() > 0.25 { slab.size.element_product().sqrt() } else { 0.0 };
    let weight = |slab: &Slab| weight(slab) * if slab.top[0] - slab.bottom > 5.0 { 0.05 } else { 1.0 };
    let mut left = rng.within(0.0..scene.slabs.iter().map(weight).sum());
    let slab = scene.slabs.iter().find(|slab| {
        left -= weight(slab);
        left < 0.0
    });
    let (slab, offset) = (slab.unwrap_or(&scene.slabs[0]), rng.in_square(0.5));
    let top = slab.top[0] + (slab.top[1] - slab.top[0]) * (offset.x + 0.5);
    (slab.centre + direction(slab.heading).rotate(offset * slab.size)).extend(top + 1.0)
}

struct Yard {
    rng: Rng,
    slabs: Vec<Slab>,
}

impl Yard {
    fn banks(&mut self) {
        let far = -BANK - self.rng.within(0.8..3.0);
        self.slabs.push(Slab::between(at(-BANK, -BANK, -1), at(BANK, BANK, 0)));
        self.slabs.push(Slab { area: Area::GRASS, ..Slab::between(at(-BANK, far - 5.0, -1), at(BANK, far, 0)) });
        for side in [-1.0, 1.0] {
            let (x, half) = (side * self.rng.within(3.0..12.0), self.rng.within(0.2..1.3));
            self.slabs.push(Slab::between(at(x - half, far, -DECK), at(x + half, -BANK, 0)));
        }
    }

    /// Two decks with a bridge between them, and a gallery that doubles back above the bridge.
    fn decks(&mut self, storey: f64) {
        let deck = |low: [f64; 2], high: [f64; 2], top: f64| {
            Slab::between(DVec2::from(low).extend(top - DECK), DVec2::from(high).extend(top))
        };
        let (run, bridge) = (self.rng.within(5.5..7.0), self.rng.within(0.3..1.4));
        let mut slabs = vec![
            deck([-6.0, -8.0], [0.0, -2.5], storey),
            deck([-6.0, 2.5], [0.0, 8.0], storey),
            deck([-3.0 - bridge, -2.5], [-3.0 + bridge, 2.5], storey),
            deck([run, -2.0], [run + 4.0, 7.5], 2.0 * storey),
            deck([-5.0, -2.0], [run, self.rng.within(-1.0..2.0)], 2.0 * storey),
        ];
        let half_turn = Site { origin: DVec3::ZERO, heading: 180.0 };
        slabs.extend(self.flight(at(-run, 3.5, 0), storey).into_iter().map(|slab| slab.moved_to(half_turn)));
        let shift = Site { origin: at(run, 0, 0), heading: 0.0 };
        slabs.extend(self.flight(at(-run, 3.5, storey), storey).into_iter().map(|slab| slab.moved_to(shift)));

        let heading = if self.rng.chance(0.25) { 0.0 } else { self.rng.heading() };
        let site = Site { origin: self.rng.in_square(0.5).extend(0.0), heading };
        self.slabs.extend(slabs.into_iter().map(|slab| slab.moved_to(site)));
    }

    /// A ramp or stairs from `foot` to X = 0.
    fn flight(&mut self, foot: DVec3, rise: f64) -> Vec<Slab> {
        let head = at(0, foot.y + self.rng.within(1.0..3.5), foot.z + rise);
        if self.rng.chance(0.5) { vec![Slab::ramp(foot, head)] } else { Slab::stairs(foot, head, 16).collect() }
    }

    fn kerbs(&mut self) {
        for _ in 0..self.rng.below(6) {
            let (size, top) = ([self.rng.within(0.5..5.0), self.rng.within(0.5..5.0)], self.rng.within(0.05..0.41));
            let kerb = Slab::new(self.rng.in_square(BANK - 4.2), size, self.rng.heading(), [-0.5, top]);
            if !self.slabs[1..].iter().any(|other| is_borderline(&kerb, other)) {
                self.slabs.push(Slab { area: Area::PAVEMENT, ..kerb });
            }
        }
    }

    /// A line right across the yard, with a few gaps of nearly the same width.
    fn barrier(&mut self) {
        let heading = if self.rng.chance(0.25) { f64::from(self.rng.below(2)) * 90.0 } else { self.rng.heading() };
        let (through, along) = (self.rng.in_square(11.0), direction(heading));
        let (widest, is_fence, is_low) = (self.rng.within(0.4..2.4), self.rng.chance(0.5), self.rng.chance(0.6));
        let thickness = self.rng.within(0.02..0.4);
        let mut reached = -40.0;
        while reached < 40.0 {
            let (size, turn) = if is_fence {
                ([self.rng.within(2.0..9.0), thickness], 0.0)
            } else {
                ([self.rng.within(0.05..2.5), self.rng.within(0.05..1.5)], self.rng.heading())
            };
            let length = direction(turn).abs().dot(size.into());
            let centre = through + along * (reached + length / 2.0);
            if centre.abs().cmplt(DVec2::new(BANK + 4.0, BANK + 12.0)).all() {
                let top = if is_low { self.rng.within(0.7..1.9) } else { self.rng.within(8.0..30.0) };
                self.stand(Slab::new(centre, size, heading + turn, [-0.5, top]));
            }
            let gap = if self.rng.chance(0.3) { -0.02 } else { widest * self.rng.within(0.9..1.0) };
            if is_fence && self.rng.chance(0.5) {
                let centre = through + along * (reached + length + gap / 2.0);
                self.stand(Slab::new(centre, [gap + 0.3, thickness], heading, [2.0, 40.0]));
            }
            reached += length + gap;
        }
    }

    fn clutter(&mut self, storey: f64) {
        let size = match self.rng.below(3) {
            0 => [self.rng.within(0.03..0.4); 2],
            1 => [self.rng.within(1.0..7.0), self.rng.within(0.02..0.3)],
            _ => [self.rng.within(0.4..3.0), self.rng.within(0.4..3.0)],
        };
        let (spread, heights) = match self.rng.below(5) {
            0 => (BANK, [-0.5, self.rng.within(8.0..30.0)]),
            1 => (BANK, [self.rng.within(0.6..2.3), self.rng.within(8.0..30.0)]),
            2 => (9.0, [storey, storey + self.rng.within(0.7..1.9)]),
            _ => (BANK, [0.0, self.rng.within(0.65..1.9)]),
        };
        let slab = Slab::new(self.rng.in_square(spread), size, self.rng.heading(), heights);
        self.stand(slab);
    }

    /// Adds a slab, made taller if that settles a borderline case, or else leaves it out.
    fn stand(&mut self, mut slab: Slab) {
        for _ in 0..4 {
            if !self.slabs.iter().any(|other| is_borderline(&slab, other)) {
                return self.slabs.push(slab);
            }
            slab.top = [self.rng.within(8.0..50.0); 2];
        }
    }
}

/// Whether two slabs would make ground that a bake may rightly read in either way: a crack that a foot spans, or a
/// step or headroom close to the walker's limit. The tests of `ground.rs` check those limits.
fn is_borderline(a: &Slab, b: &Slab) -> bool {
    let reaches = |slab: &Slab, low: f64, high: f64| {
        let blur = slab.incline * 0.3;
        slab.top[0].min(slab.top[1]) - blur < high && slab.top[0].max(slab.top[1]) + blur > low
    };
    let cramps = |roof: &Slab, floor: &Slab| reaches(floor, roof.bottom - 1.92, roof.bottom - 1.7);
    (reaches(b, a.top[0] - 0.6, a.top[0] + 0.6) || cramps(a, b) || cramps(b, a)) && a.gap_to(b) < 0.6
}
