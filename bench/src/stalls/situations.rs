//! The walkers, obstacles and links that ordinary scripts make, and what the scripts then ask.

use std::ops::RangeInclusive;

use a3dnav::{Area, Door, Link, Point, Profile, Shape, WORLD_EXTENT};

use super::request::Request::{self, NearestTarget, Path, Random, Reachable};
use crate::ours::{allow_moves, profile_with_costs};
use crate::places::Places;

/// Many links lead from the streets into few interiors, for which roofs stand in.
const LINKS: [usize; 2] = [500, 1000];
const INTERIORS: usize = 20;
/// For each metre between a link's ends.
const LINK_COST: f32 = 0.001;
const CARS: usize = 500;
const WORLDS: usize = 33;
const CARS_IN_A_WORLD: usize = 15;

pub struct Situation {
    pub name: String,
    pub profile: Profile,
    /// Each with its world.
    pub obstacles: Vec<(Shape, i32)>,
    pub links: Vec<Link>,
    /// All are prepared, and the requests of a series go to each in turn.
    pub worlds: RangeInclusive<i32>,
    /// The requests of each row, and the row's name.
    pub series: Vec<(&'static str, Vec<Request>)>,
}

pub fn all(places: &Places) -> Vec<Situation> {
    let walker = |name, change: &dyn Fn(&mut Profile)| {
        let mut situation = usual(name, places);
        change(&mut situation.profile);
        situation
    };
    let mut all = vec![
        bare(places),
        walker("Radius 0.2", &|profile| profile.radius = 0.2),
        walker("Radius 0.9", &|profile| profile.radius = 0.9),
        walker("Costs", &|profile| *profile = profile_with_costs()),
        walker("Avoiding grass", &|profile| profile.areas.set_avoided(Area::GRASS, true)),
        walker("Avoiding roads", &|profile| profile.areas.set_avoided(Area::ROAD, true)),
    ];
    all.extend(LINKS.map(|count| cheap_links(count, places)));
    all.extend([doors(places), among_cars(places), inside_cars(places), cut_in_two(places), many_worlds(places)]);
    let costs = walker("Costs", &|profile| *profile = profile_with_costs());
    all.extend([bare(places), costs, among_cars(places), cut_in_two(places)].map(with_moves));
    all
}

fn bare(places: &Places) -> Situation {
    let mut bare = usual("The default walker", places);
    bare.series.push(("far, to a roof", each(&places.far_to_roofs, Path)));
    bare.series.push(("the nearest of one far target", each(&places.far, NearestTarget)));
    bare
}

fn with_moves(mut situation: Situation) -> Situation {
    allow_moves(&mut situation.profile);
    Situation { name: format!("{}, with all moves", situation.name), ..situation }
}

fn each(pairs: &[[Point; 2]], request: fn([Point; 2]) -> Request) -> Vec<Request> {
    pairs.iter().copied().map(request).collect()
}

/// The default walker on the bare mesh, with walks near and far.
fn usual(name: &str, Places { near, far, .. }: &Places) -> Situation {
    Situation {
        name: name.into(),
        profile: Profile::default(),
        obstacles: Vec::new(),
        links: Vec::new(),
        worlds: 0..=0,
        series: walks(near, far),
    }
}

fn walks(near: &[[Point; 2]], far: &[[Point; 2]]) -> Vec<(&'static str, Vec<Request>)> {
    // Reachability comes first, or the paths would have built whatever it lacks.
    vec![("reachable", each(&[far, near].concat(), Reachable)), ("near", each(near, Path)), ("far", each(far, Path))]
}

fn cheap_links(count: usize, places: &Places) -> Situation {
    let link = |(&street, &interior)| {
        let mut link = Link::new(street, interior);
        link.cost = LINK_COST;
        link
    };
    let interiors = places.roofs.iter().take(INTERIORS).cycle();
    let links: Vec<_> = places.streets.iter().rev().zip(interiors).take(count).map(link).collect();
    Situation { name: format!("{} cheap links", links.len()), links, ..usual("", places) }
}

fn doors(places: &Places) -> Situation {
    let mut situation = cheap_links(LINKS[1], places);
    situation.links.iter_mut().for_each(|link| *link = Link::door(link.from, link.to, Door::default()));
    (situation.name, situation.profile.doors) = (format!("{} doors", situation.links.len()), true);
    let interiors = || places.roofs.iter().take(INTERIORS).cycle();
    let inwards: Vec<_> = places.far.iter().zip(interiors()).map(|(&[from, _], &to)| [from, to]).collect();
    situation.series.push(("into an interior", each(&inwards, Path)));
    situation.series.push(("out of one", inwards.iter().map(|&[to, from]| Path([from, to])).collect()));
    situation.series.push(("far, to a roof", each(&places.far_to_roofs, Path)));
    situation
}

/// Each number gives another heading.
fn car(centre: Point, number: usize) -> Shape {
    Shape::Box { centre, size: [2.0, 4.8, 3.0], heading: number as f32 * 37.0 }
}

fn cars<'a>(centres: impl Iterator<Item = &'a Point>) -> Vec<(Shape, i32)> {
    centres.take(CARS).enumerate().map(|(number, &centre)| (car(centre, number), 0)).collect()
}

fn among_cars(places: &Places) -> Situation {
    let obstacles = cars(places.streets.iter().rev());
    Situation { name: format!("Among {} cars", obstacles.len()), obstacles, ..usual("", places) }
}

/// A walk that starts in a car leaves tables behind, so each starts in a car of its own.
fn inside_cars(places: &Places) -> Situation {
    let Places { near, far, streets, .. } = places;
    let (asked, walked) = far.split_at(far.len() / 2);
    let near = &near[..near.len().min(CARS / 5)];
    let starts = || far.iter().chain(near).map(|[start, _]| start);
    let obstacles = cars(starts().chain(streets.iter().rev().filter(|street| starts().all(|start| start != *street))));
    Situation {
        name: format!("From inside one of {} cars, with costs", obstacles.len()),
        profile: profile_with_costs(),
        obstacles,
        series: vec![("reachable", each(asked, Reachable)), ("near", each(near, Path)), ("far", each(walked, Path))],
        ..usual("", places)
    }
}

/// A wall of the largest boxes runs from south to north.
fn cut_in_two(places: &Places) -> Situation {
    let Places { across, far, streets, .. } = places;
    let (side, mut obstacles) = (Shape::MAX_WIDTH, Vec::new());
    if let Some([west, east]) = across.first() {
        let (south, north) =
            streets.iter().fold((west.y, west.y), |(south, north), street| (south.min(street.y), north.max(street.y)));
        // The boxes overlap by a metre, and go on beyond the last street that was drawn.
        let middles =
            (0..).map(|number| south - side + number as f32 * (side - 1.0)).take_while(|&y| y < north + 2.0 * side);
        obstacles.extend(middles.filter(|y| y.abs() < WORLD_EXTENT - side).map(|y| {
            let centre = Point::new(west.x.midpoint(east.x), y, west.z);
            (Shape::Box { centre, size: [0.5, side, side], heading: 0.0 }, 0)
        }));
    }
    let series = vec![
        ("reachable, 10 m across the cut", each(across, Reachable)),
        (
            "a random point beside the cut",
            across.as_flattened().iter().zip(0..).map(|(&centre, seed)| Random(centre, seed)).collect(),
        ),
        ("10 m across the cut", each(across, Path)),
        ("far", each(far, Path)),
    ];
    Situation { obstacles, series, ..usual("Cut in two by boxes", places) }
}

fn many_worlds(places: &Places) -> Situation {
    let worlds = 1..=WORLDS as i32;
    let centres = places.streets.iter().rev().take(WORLDS * CARS_IN_A_WORLD).enumerate();
    Situation {
        obstacles: centres.map(|(number, &centre)| car(centre, number)).zip(worlds.clone().cycle()).collect(),
        worlds,
        series: vec![(
            "the first long path in each",
            places.far.iter().copied().cycle().take(WORLDS).map(Path).collect(),
        )],
        ..usual(&format!("{WORLDS} worlds with cars of their own"), places)
    }
}
