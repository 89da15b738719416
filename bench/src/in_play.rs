//! Our long paths under what a script may ask for, beside Detour's plain ones: it has no counterpart for most.

use std::sync::Arc;

use a3dnav::{Area, Link, Mesh, Point};
use anyhow::Result;

use crate::measure::{paths, time};
use crate::obstacles::gate;
use crate::ours::{Ours, VALID};
use crate::queries::LongWalks;
use crate::report::Table;
use crate::workload::{MIDDLING, Workload};

const WIDE: f32 = 0.9;
const COSTS: [(Area, f32); 6] = [
    (Area::ROAD, 1.5),
    (Area::GRASS, 2.0),
    (Area::DIRT, 2.0),
    (Area::SAND, 3.0),
    (Area::ROCK, 3.0),
    (Area::WATER, 5.0),
];
const GATES: usize = 1000;
const LINKS: usize = 200;
const TELEPORTS: usize = 10;
/// For each metre between its ends.
const TELEPORT_COST: f32 = 0.05;

type Change<'a> = &'a dyn Fn(&mut Ours) -> Result<()>;

/// The mesh has areas.
pub fn measure(mesh: &Arc<Mesh>, workload: &Workload, walks: &LongWalks, rounds: usize) -> Result<()> {
    let (plain, judge) = (&mut Ours::new(mesh), &mut Ours::new(mesh));
    let mut corners: Vec<Point> = Vec::new();
    for &[from, to] in &walks.pairs {
        corners.extend(plain.query().path(from, to).expect(VALID).points.iter().skip(1).rev().skip(1));
    }
    let shortcuts = workload.walks(&MIDDLING, LINKS, plain, judge);

    let wide: Change = &|ours| {
        ours.profile.radius = WIDE;
        Ok(())
    };
    let costs: Change =
        &|ours| Ok(COSTS.iter().try_for_each(|&(area, cost)| ours.profile.areas.set_cost(area, cost))?);
    let gates: Change = &|ours| {
        let mut on_the_way = corners.iter().step_by((corners.len() / GATES).max(1)).take(GATES).enumerate();
        Ok(on_the_way.try_for_each(|(index, &centre)| ours.overlay.add_obstacle(gate(centre, index), 0).map(drop))?)
    };
    let links: Change = &|ours| {
        Ok(shortcuts.iter().try_for_each(|&[from, to]| ours.overlay.add_link(Link::new(from, to)).map(drop))?)
    };
    let teleports: Change = &|ours| {
        // Between the ends of different walks, so that none is simply replaced.
        for walks in walks.pairs.chunks_exact(2).take(TELEPORTS) {
            let mut link = Link::new(walks[0][0], walks[1][1]);
            link.cost = TELEPORT_COST;
            ours.overlay.add_link(link)?;
        }
        Ok(())
    };
    let cases: [(String, &[Change]); 7] = [
        ("Nothing but areas".into(), &[]),
        (format!("A radius of {WIDE} m"), &[wide]),
        ("Costs from 1 to 5".into(), &[costs]),
        (format!("{GATES} gates across the paths"), &[gates]),
        (format!("{LINKS} links {}", MIDDLING.name), &[links]),
        (format!("{TELEPORTS} teleports"), &[teleports]),
        ("All of these".into(), &[wide, costs, gates, links, teleports]),
    ];
    let mut table = Table::of_timings("Path of 2-5 km with", ["a3dnav", "Detour with none"]);
    for (name, changes) in cases {
        let mut ours = Ours::new(mesh);
        changes.iter().try_for_each(|change| change(&mut ours))?;
        let [timing] = time(&paths(&walks.pairs), [&mut ours], rounds);
        table.timings(&name, [timing, walks.peer]);
    }
    Ok(())
}
