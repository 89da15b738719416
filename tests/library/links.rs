//! Links, and the options of a path.

use a3dnav::{EditError, Id, Link, Mesh, PathStatus, Point, Settings};
use glam::DVec3;

use crate::support::{Rng, Scene, Site, Slab, Walker, assert_near, at, at_every_site, plan_length};

const STREET: DVec3 = DVec3::new(-8.0, -8.0, 1.0);
const ROOM: DVec3 = DVec3::new(-85.0, 5.0, 1001.0);
const DOOR: DVec3 = DVec3::new(9.95, 0.0, 0.0);
const HALL: DVec3 = DVec3::new(-90.0, 0.0, 1000.0);

fn street_and_room() -> Scene {
    Scene::field(10, 10).with_box(at(-95, -8, 999), at(-80, 8, 1000))
}

fn taken(walker: &Walker, from: DVec3, to: DVec3) -> Vec<Id> {
    walker.crossings(from, to).iter().map(|crossing| crossing.link).collect()
}

#[test]
fn a_door_leads_one_way_in_one_world_and_the_path_names_it() {
    at_every_site(|site| {
        let walker = street_and_room().bake(site).in_world(3);
        let id = walker.link(DOOR, HALL, |link| (link.one_way, link.world) = (true, 3));
        for radius in [0.0, 1.0] {
            let walker = walker.with_radius(radius);
            let (points, crossings) = (walker.route(STREET, ROOM), walker.crossings(STREET, ROOM));
            assert_eq!((crossings.len(), crossings[0].link, crossings[0].from, points.len()), (1, id, 1, 4));
            assert_near(points[1], DOOR, radius + 0.45);
            assert!(points[1].x <= 10.0 - radius && walker.is_walkable(&points, &crossings, 0));
            assert_near(points[2], HALL, 0.01);
        }
        assert!(walker.arrives(STREET, ROOM) && !walker.arrives(ROOM, STREET));
        assert!(!walker.in_world(0).arrives(STREET, ROOM) && !walker.with(|it| it.links = false).arrives(STREET, ROOM));
        let nearest = |from, to| walker.ask(|query| query.nearest_target(walker.point(from), &[walker.point(to)]));
        assert_eq!((nearest(STREET, ROOM), nearest(ROOM, STREET)), (Some(0), None));
        assert!((0..50).any(|seed| walker.random(STREET, 0.0..=200.0, seed).is_some_and(|point| point.z > 900.0)));
        assert!((0..50).all(|seed| walker.random(ROOM, 0.0..=200.0, seed).is_some_and(|point| point.z > 900.0)));
    });
}

#[test]
fn a_link_is_shut_by_an_obstacle_that_it_passes_through_and_by_its_switch() {
    at_every_site(|site| {
        let walker = Scene::field(5, 5).with_box(at(65, -5, -1), at(75, 5, 0)).bake(site);
        let (id, from, to) = (walker.link(at(4, 0, 0), at(66, 0, 0), |_| ()), at(70, 2, 1), at(0, 0, 1));
        let (points, crossings) = (walker.route(from, to), walker.crossings(from, to));
        for ([bottom, top], is_open) in
            [([0.0, 3.0], false), ([0.3, 3.0], true), ([-2.0, 0.0], true), ([-1.0, 1.0], false)]
        {
            let post = walker.block(Slab::between(at(33, -1, bottom), at(34, 1, top)));
            assert_eq!(
                [walker.arrives(from, to), walker.is_walkable(&points, &crossings, 0)],
                [is_open; 2],
                "{bottom}"
            );
            walker.edit(|overlay| overlay.remove(post)).unwrap();
        }
        walker.edit(|overlay| overlay.set_enabled(id, false)).unwrap();
        assert!(!walker.arrives(from, to) && !walker.is_walkable(&points, &crossings, 0));
    });
}

#[test]
fn a_link_is_taken_just_when_it_pays_even_if_it_lies_behind_the_walker() {
    let walker = Scene::field(100, 10).bake(Site::CENTRE);
    let (from, to) = (at(-60, 0, 1), at(60, 0, 1));
    // The walks to and from the link are 60 m, the link is 180 m long, and the straight way is 120 m.
    for (cost, pays) in [(1.0, false), (0.35, false), (0.3, true), (1e-6, true)] {
        let id = walker.link(at(-90, 0, 0), at(90, 0, 0), |link| link.cost = cost);
        assert_eq!(taken(&walker, from, to), Vec::from_iter(pays.then_some(id)), "at a cost of {cost}");
        walker.edit(|overlay| overlay.remove(id)).unwrap();
    }
}

#[test]
fn ways_over_many_links_are_as_cheap_as_a_search_of_all_their_ends_finds() {
    let islands = (0..6).map(|index| Slab::between(at(index * 30, 0, -1), at(index * 30 + 24, 24, 0)));
    let (walker, mut rng) = (Scene::default().with(islands).bake(Site::CENTRE), Rng::new(3));
    let spot = |rng: &mut Rng| at(rng.below(6) * 30 + 12, 12, 0) + rng.in_square(10.0).extend(0.0);
    let mut links = Vec::new();
    for _ in 0..120 {
        let (ends, cost, one_way) =
            ([spot(&mut rng), spot(&mut rng)], *rng.pick(&[0.01, 0.5, 1.0, 3.0]), rng.chance(0.6));
        let id = walker.link(ends[0], ends[1], |link| (link.cost, link.one_way) = (cost as f32, one_way));
        links.push((id, ends, cost * ends[0].distance(ends[1]), one_way));
        let (from, to) = (spot(&mut rng), spot(&mut rng));
        let walk = |a: DVec3, b: DVec3| {
            if (a.x / 30.0).floor() == (b.x / 30.0).floor() { a.distance(b) } else { f64::INFINITY }
        };
        let ways = links
            .iter()
            .flat_map(|&(_, [a, b], toll, one_way)| [Some((a, b, toll)), (!one_way).then_some((b, a, toll))]);
        let mut ways: Vec<_> = ways.flatten().map(|(a, b, toll)| (a, b, toll, walk(from, a) + toll)).collect();
        let mut best = walk(from, to);
        while let Some(index) = (0..ways.len()).min_by(|&a, &b| ways[a].3.total_cmp(&ways[b].3)) {
            let (_, exit, _, paid) = ways.swap_remove(index);
            best = best.min(paid + walk(exit, to));
            ways.iter_mut().for_each(|way| way.3 = way.3.min(paid + walk(exit, way.0) + way.2));
        }
        assert_eq!(walker.arrives(from, to), best.is_finite());
        let ((_, points), crossings) = (walker.path(from, to), walker.crossings(from, to));
        let toll =
            |id| links.iter().find(|link| link.0 == id).map(|link| link.2 - link.1[0].distance(link.1[1])).unwrap();
        let paid = plan_length(&points) + crossings.iter().map(|crossing| toll(crossing.link)).sum::<f64>();
        assert!(best.is_infinite() || paid <= 1.15 * best + 0.1, "{paid:.2} where {best:.2} would do");
    }
}

#[test]
fn baked_links_are_saved_and_a_bad_one_says_which_end() {
    let mut mesh = street_and_room().to_mesh(&Settings::default());
    let [door, hall, void] = [[9.0, 0.0, 1.0], [-90.0, 0.0, 1000.0], [50.0, 0.0, 0.0]].map(Point::from);
    for (link, complaint) in
        [(Link::new(void, hall), "the start of the link, (50.00"), (Link::new(door, void), "the end of")]
    {
        assert!(mesh.add_link(link).is_err_and(|error| error.to_string().contains(complaint)));
    }
    let mut link = Link::new(door, hall);
    link.cost = 0.0;
    assert_eq!(mesh.add_link(link), Err(EditError::Cost(0.0)));
    (link.cost, link.one_way, link.world) = (2.5, true, 9);
    let id = mesh.add_link(link).unwrap();

    let read = Mesh::from_bytes(&mesh.to_bytes()).unwrap();
    assert_eq!((Vec::from_iter(read.links()), id), (vec![(id, link)], Id(Id::BAKED + 1)));
    assert_eq!(taken(&Walker::new(read, Site::CENTRE).in_world(9), STREET, ROOM), [id]);
}

#[test]
fn a_path_with_too_many_points_is_cut_and_says_so() {
    let walker = street_and_room().bake(Site::CENTRE);
    let id = walker.link(DOOR, HALL, |_| ());
    let whole = walker.route(STREET, ROOM);
    for (most, status, links) in
        [(4, PathStatus::Complete, vec![id]), (3, PathStatus::Truncated, vec![id]), (2, PathStatus::Truncated, vec![])]
    {
        let walker = walker.with(|profile| profile.max_points = Some(most as u32));
        assert_eq!(
            (walker.path(STREET, ROOM), taken(&walker, STREET, ROOM)),
            ((status, whole[..most].to_vec()), links)
        );
    }
}

#[test]
fn without_pulling_a_path_goes_by_the_middles_of_the_edges() {
    // Only the tiles' borders cross this lane, at x = 0 and 38.4.
    let walker =
        Scene::default().with_box(at(-10, 2, -1), at(45, 8, 0)).bake_with(Site::CENTRE, |it| it.simplify_length = 0.0);
    let points = walker.with(|profile| profile.simplify = false).route(at(-5, 3, 1), at(42, 3, 1));
    assert_eq!(points.len(), 4);
    for (point, wanted) in points.into_iter().zip([at(-5, 3, 0), at(0, 5, 0), at(38.4, 5, 0), at(42, 3, 0)]) {
        assert_near(point, wanted, 0.05);
    }
}

#[test]
fn a_link_of_any_cost_is_taken_when_there_is_no_other_way() {
    let walker = street_and_room().bake(Site::CENTRE);
    walker.block(Slab::between(at(-1, -6, 0), at(1, 0, 2)));
    let cheap = walker.link(DOOR, HALL, |_| ());
    let length = plan_length(&walker.route(STREET, ROOM));
    walker.edit(|overlay| overlay.remove(cheap)).unwrap();
    for cost in [1e7, f32::MAX] {
        let id = walker.link(DOOR, HALL, |link| link.cost = cost);
        assert!((plan_length(&walker.route(STREET, ROOM)) - length).abs() < 3.0 && walker.reachable(ROOM, STREET));
        walker.edit(|overlay| overlay.remove(id)).unwrap();
    }
}

#[test]
fn a_walker_that_has_left_an_obstacle_takes_no_link_back_through_it() {
    let walker = Scene::field(10, 5).with_box(at(14, -5, -1), at(20, 5, 0)).bake(Site::CENTRE);
    walker.link(at(-5, 0, 0), at(15, 0, 0), |_| ());
    walker.block(Slab::between(at(1, -1, 0), at(3, 1, 2)));
    assert!(!walker.arrives(at(2, 0, 1), at(17, 0, 1)));
}
