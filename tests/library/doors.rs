//! Doors between streets and interiors.

use a3dnav::{Door, Id, Link, LinkKind, Mesh, PathStatus};
use glam::DVec3;

use crate::support::{Scene, Site, Walker, at};

const SHOP: DVec3 = DVec3::new(0.0, 0.0, 500.0);
const BACK_ROOM: DVec3 = DVec3::new(0.0, 0.0, 600.0);
const WEST: DVec3 = DVec3::new(-45.0, 0.0, 0.0);
const EAST: DVec3 = DVec3::new(45.0, 0.0, 0.0);
const ISLAND: DVec3 = DVec3::new(0.0, 20.0, 0.0);

/// A street, an island beside it, and two rooms in the sky.
fn town() -> Walker {
    let floor = |scene: Scene, centre: DVec3| scene.with_box(centre - at(4, 4, 1), centre + at(4, 4, 0));
    let scene = [SHOP, BACK_ROOM, ISLAND].into_iter().fold(Scene::field(50, 4), floor);
    scene.bake(Site::CENTRE).with(|profile| profile.doors = true)
}

fn doors_taken(walker: &Walker, from: DVec3, to: DVec3) -> Option<Vec<Id>> {
    let links = walker.arrives(from, to).then(|| walker.crossings(from, to))?;
    assert!(links.iter().all(|link| link.kind == LinkKind::Door));
    assert!(walker.is_walkable(&walker.route(from, to), &links, 0));
    Some(links.iter().map(|link| link.link).collect())
}

#[test]
fn a_door_is_taken_only_by_a_walker_who_takes_doors() {
    let walker = town();
    let door = walker.door(WEST, SHOP, |_| ());
    assert_eq!(doors_taken(&walker, EAST, SHOP + at(2, 2, 0)), Some(vec![door]));
    assert_eq!(doors_taken(&walker, SHOP + at(2, 2, 0), EAST), Some(vec![door]));
    assert_eq!(doors_taken(&walker.with(|profile| profile.doors = false), EAST, SHOP), None);
    walker.edit(|overlay| overlay.set_enabled(door, false).unwrap());
    assert_eq!(doors_taken(&walker, EAST, SHOP), None);
}

#[test]
fn of_many_doors_into_one_interior_the_nearest_is_taken() {
    let walker = town();
    let [west, east] = [WEST, EAST].map(|end| walker.door(end, SHOP, |_| ()));
    assert_eq!(doors_taken(&walker, at(-10, 0, 0), SHOP), Some(vec![west]));
    assert_eq!(doors_taken(&walker, at(10, 0, 0), SHOP), Some(vec![east]));
    assert_eq!(doors_taken(&walker, SHOP, at(10, 0, 0)), Some(vec![east]));
}

#[test]
fn a_shared_interior_is_no_way_between_two_streets() {
    let walker = town();
    [WEST, EAST, ISLAND].into_iter().for_each(|end| _ = walker.door(end, SHOP, |_| ()));
    assert_eq!(doors_taken(&walker, WEST, EAST), Some(vec![]));
    assert_eq!(doors_taken(&walker, WEST, ISLAND), None);
}

#[test]
fn a_way_leads_through_a_room_to_the_room_behind_and_from_one_interior_to_another() {
    let walker = town();
    let (front, back) = (walker.door(WEST, SHOP, |_| ()), walker.door(SHOP + at(2, 0, 0), BACK_ROOM, |_| ()));
    assert_eq!(doors_taken(&walker, EAST, BACK_ROOM), Some(vec![front, back]));
    assert_eq!(doors_taken(&walker, BACK_ROOM, EAST), Some(vec![back, front]));
    let other = walker.door(EAST, ISLAND, |_| ());
    assert_eq!(doors_taken(&walker, BACK_ROOM, ISLAND), Some(vec![back, front, other]));
}

#[test]
fn a_door_may_lead_only_inwards_or_start_in_one_world() {
    let walker = town();
    let door = walker.door(WEST, SHOP, |link| (link.one_way, link.world) = (true, 3));
    assert_eq!(doors_taken(&walker.in_world(3), EAST, SHOP), Some(vec![door]));
    assert_eq!(doors_taken(&walker.in_world(3), SHOP, EAST), None);
    assert_eq!(doors_taken(&walker, EAST, SHOP), None);
}

#[test]
fn a_path_stays_in_its_world() {
    let walker = town();
    walker.door(WEST, SHOP, |link| link.door.as_mut().unwrap().world = 7);
    assert_eq!(walker.path(EAST, SHOP).0, PathStatus::Partial);
}

#[test]
fn a_baked_door_survives_the_file() {
    let (walker, mut door) = (town(), Door::default());
    door.interiors = [0, 17];
    let link = Link::door(walker.point(WEST), walker.point(SHOP), door);
    let mut mesh = Mesh::from_bytes(&walker.mesh.to_bytes()).unwrap();
    mesh.add_link(link).unwrap();
    let mesh = Mesh::from_bytes(&mesh.to_bytes()).unwrap();
    assert_eq!(mesh.links().map(|(_, link)| link).collect::<Vec<_>>(), [link]);
    let walker = Walker::new(mesh, Site::CENTRE);
    assert!(!walker.arrives(EAST, SHOP) && walker.with(|profile| profile.doors = true).arrives(EAST, SHOP));
}
