//! Where the bake puts the border between two areas, and how many polygons a border costs.

use a3dnav::{Area, Baker, Mesh, Settings};
use glam::DVec2;

use crate::support::oracle::checks::{self, STAND_BACK, TRUE_SLACK};
use crate::support::oracle::{Ambiguity, Baked, Truth};
use crate::support::{Rng, Scene, Site, Slab, TILE, Walker, at, at_every_site};

fn patch(area: Area, [west, south, east, north]: [f64; 4]) -> Slab {
    Slab { area, ..Slab::between(at(west, south, -1), at(east, north, 0)) }
}

/// The middle of one tile, at headings that meet the cells in different ways.
fn sites_in_one_tile() -> impl Iterator<Item = Site> {
    [0.0, 3.0, 17.0, 45.0, 61.0, 118.0, 200.0]
        .map(|heading| Site { origin: at(TILE / 2.0 + 0.07, TILE / 2.0 + 0.12, 0), heading })
        .into_iter()
}

fn polygons(walker: &Walker) -> usize {
    walker.mesh.statistics().polygons
}

fn has_area(mesh: &Mesh, area: Area) -> bool {
    mesh.polygons().any(|polygon| polygon.area() == area)
}

/// A road and a pavement, with a strip of another area between them.
fn street_with_strip(area: Area, width: f64) -> Scene {
    Scene::default().with([
        patch(Area::ROAD, [-10.0, -5.0, 10.0, 0.0]),
        patch(area, [-10.0, 0.0, 10.0, width]),
        patch(Area::PAVEMENT, [-10.0, width, 10.0, 5.0]),
    ])
}

#[test]
fn a_fence_between_two_areas_leaves_no_specks_of_one_on_the_side_of_the_other() {
    for (site, offset) in sites_in_one_tile().flat_map(|site| [0.0, 0.06, 0.15].map(|offset| (site, offset))) {
        let lawn_and_yard =
            [patch(Area::GRASS, [-12.0, -6.0, 12.0, offset]), patch(Area::DIRT, [-12.0, offset, 12.0, 6.0])];
        let scene = Scene::default().with(lawn_and_yard).with_box(at(-12, -0.01, 0), at(12, 0.01, 2));
        let (walker, plain) = (scene.bake(site), scene.bake_with(site, |settings| settings.areas = false));
        assert_eq!(polygons(&walker), polygons(&plain), "{site:?}, {offset}");
        for polygon in walker.mesh.polygons() {
            let is_south = polygon.corners().all(|corner| site.to_local(corner).y < 0.0);
            assert_eq!(polygon.area(), if is_south { Area::GRASS } else { Area::DIRT }, "{site:?}, {offset}");
        }
    }
}

#[test]
fn a_strip_of_under_a_cell_joins_a_neighbour_and_one_of_half_a_metre_stays_unbroken() {
    for site in sites_in_one_tile() {
        let thin = street_with_strip(Area::GRASS, 0.15).bake(site);
        assert!(!has_area(&thin.mesh, Area::GRASS) && thin.arrives(at(0, -3, 1), at(0, 3, 1)), "{site:?}");
    }
    at_every_site(|site| {
        let wide = street_with_strip(Area::GRASS, 0.5).bake(site);
        assert!(
            wide.arrives(at(0, -3, 1), at(0, 3, 1)) && !wide.avoiding(Area::GRASS).arrives(at(0, -3, 1), at(0, 3, 1))
        );
    });
}

#[test]
fn a_strip_of_two_cells_is_kept_where_a_tile_border_halves_it() {
    let walker = street_with_strip(Area::GRASS, 0.4).bake(Site { origin: at(0, -0.2, 0), heading: 0.0 });
    assert!(!walker.avoiding(Area::GRASS).arrives(at(0, -3, 1), at(0, 3, 1)));
}

#[test]
fn a_thin_strip_is_kept_when_it_is_the_users_area_or_a_volume_or_the_bake_is_exact() {
    let (site, own) = (Site { origin: at(19, 19, 0), heading: 0.0 }, Area::from_number(12).unwrap());
    let is_barrier = |walker: Walker, area| !walker.avoiding(area).arrives(at(0, -3, 1), at(0, 3, 1));
    let verge = street_with_strip(Area::GRASS, 0.2);
    assert!(!is_barrier(verge.bake(site), Area::GRASS));
    assert!(is_barrier(verge.bake_with(site, |settings| settings.simplify_error = 0.9), Area::GRASS));
    assert!(is_barrier(street_with_strip(own, 0.2).bake(site), own));

    let mut world = verge.moved_to(site).to_world();
    let line = verge.bake(site).shape(Slab::between(at(-11, 1, -1), at(11, 1.2, 1)));
    world.add_volume(line, Area::SAND).unwrap();
    assert!(is_barrier(Walker::new(Baker::new(&world, &Settings::default()).run().unwrap(), site), Area::SAND));
}

#[test]
fn the_top_of_a_wall_that_has_only_slivers_gets_one_area() {
    let top = Scene::default()
        .with([patch(Area::ROCK, [-12.0, 0.0, 12.0, 0.35]), patch(Area::DIRT, [-12.0, 0.35, 12.0, 0.6])]);
    let site = Site { origin: at(19, 19, 0), heading: 17.0 };
    let walker = top.bake_with(site, |settings| settings.region = 4);
    assert!(has_area(&walker.mesh, Area::ROCK) && !has_area(&walker.mesh, Area::DIRT));
}

#[test]
fn eight_stripes_that_end_at_slanted_ledges_need_at_most_ten_polygons() {
    let stripes = (-4..4).map(|stripe| {
        let west = 3.0 * f64::from(stripe);
        patch(if stripe % 2 == 0 { Area::ROAD } else { Area::PAVEMENT }, [west, -4.0, west + 3.0, 4.0])
    });
    let scene = Scene::default().with(stripes);
    let counts: Vec<usize> = sites_in_one_tile().map(|site| polygons(&scene.bake(site))).collect();
    assert!(counts.iter().all(|&count| count <= 10), "{counts:?}");
}

#[test]
fn a_door_stays_open_where_the_area_changes_in_it() {
    let mut rng = Rng::new(5);
    for _ in 0..40 {
        let (site, sill) = (Site::random(&mut rng), rng.within(-0.4..0.4));
        let floors = [patch(Area::ROAD, [-4.0, -4.0, 4.0, sill]), patch(Area::PAVEMENT, [-4.0, sill, 4.0, 4.0])];
        let scene = Scene::default().with(floors).with_box(at(-4, -0.15, 0), at(-0.6, 0.15, 3));
        let walker = scene.with_box(at(0.6, -0.15, 0), at(4, 0.15, 3)).bake(site);
        assert!(walker.arrives(at(-2, -2, 1), at(2, 2, 1)), "{site:?}, {sill}");
    }
}

#[test]
fn on_a_patchwork_with_walls_areas_and_outlines_lie_near_the_truth() {
    /// Half a cell's diagonal, and the error of simplifying.
    const STRAY: f64 = 0.47;
    for seed in 0..12 {
        let mut rng = Rng::new(seed);
        let site = Site { origin: rng.in_square(40.0).extend(0.0), heading: rng.heading() };
        let mut scene = Scene::default();
        for (x, y) in (-3..3).flat_map(|y| (-3..3).map(move |x| (3.0 * f64::from(x), 3.0 * f64::from(y)))) {
            scene.slabs.push(patch(*rng.pick(&[Area::ROAD, Area::GRASS, Area::SAND]), [x, y, x + 3.0, y + 3.0]));
        }
        let floors = scene.moved_to(site).slabs;
        for (x, y) in [(-4.0, -4.0), (4.0, -4.0), (4.0, 4.0), (-4.0, 4.0)] {
            let size = [rng.within(1.0..4.0), rng.within(0.1..1.0)];
            scene.slabs.push(Slab::new(DVec2::new(x, y) + rng.in_square(1.0), size, rng.heading(), [0.0, 2.0]));
        }
        let scene = scene.moved_to(site);
        let (mesh, truth) = (scene.to_mesh(&Settings::default()), Truth::new(&scene, Ambiguity::IsWall));
        checks::stands_back_at_most(&Baked::new(&mesh), &truth, STAND_BACK + TRUE_SLACK).unwrap();

        let plan = |point: a3dnav::Point| DVec2::new(point.x.into(), point.y.into());
        for polygon in mesh.polygons() {
            for wall in polygon.walls().map(|wall| wall.map(plan)) {
                let is_in = |slab: &Slab| slab.distance_to(wall) == 0.0;
                let shrunk =
                    scene.slabs[floors.len()..].iter().map(|slab| Slab { size: slab.size - 2.0 * TRUE_SLACK, ..*slab });
                assert!(!shrunk.into_iter().any(|slab| is_in(&slab)), "seed {seed}: {wall:?} is in a wall");
            }
            let corners: Vec<DVec2> = polygon.corners().map(plan).collect();
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            for place in edges.flat_map(|(&a, &b)| (0..16).map(move |step| a.lerp(b, f64::from(step) / 16.0))) {
                let own = floors.iter().filter(|floor| floor.area == polygon.area());
                let distance = own.map(|floor| floor.distance_to([place; 2])).fold(f64::INFINITY, f64::min);
                assert!(distance <= STRAY, "seed {seed}: {place} is {distance} from {:?}", polygon.area());
            }
        }
    }
}
