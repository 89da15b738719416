//! The rows about the cost of long paths: how area costs slow the search, and how near it comes to the cheapest path.

use std::sync::Arc;

use a3dnav::{Mesh, PathStatus, Point, Profile, Scratch};

use crate::contender::plan_distance;
use crate::measure::{paths, time};
use crate::ours::{Ours, VALID, profile_with_costs};
use crate::report::{Table, judged};
use crate::targets;
use crate::workload::LONG;

/// Metres between the places at which the area under a leg is looked up.
const SPACING: f32 = 0.25;
/// A cheap path hugs the border of a dear area, so the cheaper of two places this many metres to either side counts.
const ASIDE: f32 = 0.02;

fn prepared(mesh: &Arc<Mesh>, profile: Profile) -> Ours {
    let ours = Ours { profile, ..Ours::new(mesh) };
    ours.prepare();
    ours
}

pub fn measure_time(mesh: &Arc<Mesh>, pairs: &[[Point; 2]], rounds: usize) {
    let [mut with, mut without] = [profile_with_costs(), Profile::default()].map(|profile| prepared(mesh, profile));
    let timings = time(&paths(pairs), [&mut with, &mut without], rounds);
    let mut table = Table::of_timings("a3dnav alone", ["Road costs 4 and grass 2", "No costs"]);
    table.judged_timings(&format!("Path {}", LONG.name), timings, &[targets::COSTS]);
}

/// Compares each path with that of A* over all polygons.
pub fn measure_excess(mesh: &Arc<Mesh>, pairs: &[[Point; 2]]) {
    let subject = format!("Cost of a path {} over the plain search's", LONG.name);
    let mut table = Table::new(&[&subject, "Both finish", "Only the plain search does", "Mean, %", "Worst, %"]);
    for (name, profile) in [("No costs", Profile::default()), ("Road costs 4 and grass 2", profile_with_costs())] {
        let mut plain = Ours { profile: profile.clone(), scratch: Scratch::for_plain_searches(), ..Ours::new(mesh) };
        let mut usual = prepared(mesh, profile);
        let costs: Vec<_> =
            pairs.iter().filter_map(|&pair| Some((pair, cost(&mut plain, pair)?, cost(&mut usual, pair)))).collect();
        let excess: Vec<_> =
            costs.iter().filter_map(|&(pair, plain, usual)| Some((pair, 100.0 * (usual? / plain - 1.0)))).collect();
        let mean = excess.iter().map(|(_, excess)| excess).sum::<f64>() / excess.len() as f64;
        let Some(&(dearest, worst)) = excess.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else { continue };
        if targets::EXCESS[1].is_missed_by(worst) {
            eprintln!("The dearest is {dearest:?}");
        }
        let counts = [excess.len(), costs.len() - excess.len()].map(|count| count.to_string());
        table.cells(
            name,
            counts.into_iter().chain([judged(mean, targets::EXCESS[0]), judged(worst, targets::EXCESS[1])]),
        );
    }
}

/// The area costs integrated along the path, if that is complete.
fn cost(ours: &mut Ours, [from, to]: [Point; 2]) -> Option<f64> {
    let mut query = ours.query();
    let points = query
        .path(from, to)
        .map(|path| (path.status == PathStatus::Complete).then(|| path.points.to_vec()))
        .expect(VALID)?;
    // With no width, snapping leaves each place where it is.
    let mut point_walker = Profile::default();
    point_walker.radius = 0.0;
    let mut ground = ours.overlay.query(&point_walker, &mut ours.scratch).expect(VALID);
    let mut total = 0.0;
    for &[a, b] in points.array_windows() {
        let (steps, aside) = ((a.distance(b) / SPACING).ceil(), ASIDE / plan_distance(a, b).max(ASIDE));
        for along in (0..steps as u32).map(|step| (step as f32 + 0.5) / steps) {
            let (east, north, up) = (b.x - a.x, b.y - a.y, b.z - a.z);
            let [left, right] = [aside, -aside].map(|aside| {
                let place = Point::new(
                    a.x + east * along - north * aside,
                    a.y + north * along + east * aside,
                    a.z + up * along,
                );
                ground.area(place).expect(VALID).map_or(1.0, |area| ours.profile.areas.cost(area))
            });
            total += f64::from(left.min(right) * a.distance(b) / steps);
        }
    }
    Some(total)
}
