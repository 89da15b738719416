//! `navbuild info`.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use a3dnav::{Id, Link, LinkKind, Mesh, Point};
use anyhow::Result;
use serde::Serialize;

use super::files::open_mesh;
use super::stdout::{print, print_json};

/// How many islands the text lists. JSON lists them all.
const ISLANDS_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// A baked mesh
    mesh: PathBuf,
    /// Print one JSON object, with every island
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let report = Report::of(&open_mesh(&arguments.mesh)?);
    if arguments.json { print_json(&report) } else { print(report) }
}

#[derive(Serialize)]
struct Report {
    settings: SettingsReport,
    tiles: usize,
    polygons: usize,
    memory: usize,
    areas: Vec<AreaReport>,
    islands: Vec<IslandReport>,
    links: Vec<LinkReport>,
    /// The stretches along which each kind of move can be taken.
    moves: BTreeMap<&'static str, usize>,
}

/// The mesh's settings, named as the command-line options are.
#[derive(Serialize)]
struct SettingsReport {
    cell: f32,
    height: f32,
    step: f32,
    slope: f32,
    max_radius: f32,
    margin: f32,
    detail: [f32; 2],
    simplify: [f32; 2],
    region: u32,
    area: Option<[f32; 4]>,
    no_areas: bool,
    climb: f32,
    drop: f32,
    jump: f32,
}

#[derive(Serialize)]
struct LinkReport {
    id: u32,
    from: [f32; 3],
    to: [f32; 3],
    oneway: bool,
    cost: f32,
    world: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    door: Option<DoorReport>,
}

#[derive(Serialize)]
struct DoorReport {
    to_world: i32,
    interior: i32,
    to_interior: i32,
}

#[derive(Serialize)]
struct AreaReport {
    name: String,
    size: f64,
    polygons: usize,
}

#[derive(Serialize)]
struct IslandReport {
    size: f64,
    polygons: usize,
    runs_on: bool,
    min: [f32; 3],
    max: [f32; 3],
}

impl Report {
    fn of(mesh: &Mesh) -> Self {
        let (settings, counts) = (mesh.settings(), mesh.statistics());
        let settings = SettingsReport {
            cell: settings.cell,
            height: settings.height,
            step: settings.step,
            slope: settings.slope,
            max_radius: settings.max_radius,
            margin: settings.margin,
            detail: [settings.detail_distance, settings.detail_error],
            simplify: [settings.simplify_error, settings.simplify_length],
            region: settings.region,
            area: settings.bounds,
            no_areas: !settings.areas,
            climb: settings.climb,
            drop: settings.drop,
            jump: settings.jump,
        };
        let mut areas = BTreeMap::<_, (f64, usize)>::new();
        for polygon in mesh.polygons() {
            let (size, polygons) = areas.entry(polygon.area()).or_default();
            *size += polygon.size();
            *polygons += 1;
        }
        let rounded = |size: f64| (size * 100.0).round() / 100.0;
        let areas = areas
            .into_iter()
            .map(|(area, (size, polygons))| AreaReport { name: area.to_string(), size: rounded(size), polygons })
            .collect();
        let islands = mesh.islands().into_iter().map(|island| IslandReport {
            size: rounded(island.size),
            polygons: island.polygons,
            runs_on: island.runs_on,
            min: island.min.into(),
            max: island.max.into(),
        });
        let (tiles, polygons, memory) = (counts.tiles, counts.polygons, counts.memory);
        let links = mesh.links().map(|(Id(id), Link { from, to, one_way, cost, world, door, .. })| LinkReport {
            id,
            from: from.into(),
            to: to.into(),
            oneway: one_way,
            cost,
            world,
            door: door.map(|it| DoorReport {
                to_world: it.world,
                interior: it.interiors[0],
                to_interior: it.interiors[1],
            }),
        });
        let count = |kind| mesh.moves().filter(|it| it.kind == kind || it.back == Some(kind)).count();
        let moves = LinkKind::MOVES.into_iter().map(|kind| (kind.name(), count(kind))).collect();
        Self { settings, tiles, polygons, memory, areas, islands: islands.collect(), links: links.collect(), moves }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SettingsReport {
            cell,
            height,
            step,
            slope,
            max_radius,
            margin,
            detail,
            simplify,
            region,
            area,
            no_areas,
            ..
        } = self.settings;
        writeln!(out, "Walker    --height {height} --step {step} --slope {slope} --max-radius {max_radius}")?;
        if margin > 0.0 {
            writeln!(out, "Margin    {margin} m of each radius is kept by the ground itself")?;
        }
        write!(out, "Bake      --cell {cell} --detail {} {} ", detail[0], detail[1])?;
        write!(out, "--simplify {} {} --region {region}", simplify[0], simplify[1])?;
        if no_areas {
            write!(out, " --no-areas")?;
        }
        if let Some([min_x, min_y, max_x, max_y]) = area {
            write!(out, " --area {min_x} {min_y} {max_x} {max_y}")?;
        }
        writeln!(out, "\nTiles     {}\nPolygons  {}\nMemory    {} bytes", self.tiles, self.polygons, self.memory)?;
        let doors = self.links.iter().filter(|link| link.door.is_some()).count();
        writeln!(out, "Links     {}\nDoors     {doors}", self.links.len() - doors)?;
        let SettingsReport { climb, drop, jump, .. } = self.settings;
        let counts: Vec<_> = self.moves.iter().map(|(kind, count)| format!("{count} {kind}s")).collect();
        writeln!(out, "Moves     --climb {climb} --drop {drop} --jump {jump}: {}", counts.join(", "))?;

        writeln!(out, "\nArea      Square metres  Polygons")?;
        for AreaReport { name, size, polygons } in &self.areas {
            writeln!(out, "{name:<9} {size:>13.1} {polygons:>9}")?;
        }
        write!(out, "\nIsland    Square metres  Polygons  Bounds")?;
        for (number, &IslandReport { size, polygons, runs_on, min, max }) in (1..=ISLANDS_SHOWN).zip(&self.islands) {
            write!(out, "\n{number:<9} {size:>13.1} {polygons:>9}  {} to {}", Point::from(min), Point::from(max))?;
            out.write_str(if runs_on { ", and on beyond the baked area" } else { "" })?;
        }
        if self.islands.len() > ISLANDS_SHOWN {
            write!(out, "\nand {} smaller, which --json lists", self.islands.len() - ISLANDS_SHOWN)?;
        }
        Ok(())
    }
}
