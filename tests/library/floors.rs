//! Floors that are not one smooth surface.

use glam::DVec2;

use crate::support::{Scene, Site, Slab, at, direction};

/// Sites at every fifteenth degree of a quarter turn and between, each at another place within a cell. The first lies
/// across the corner of four tiles.
fn at_many_headings(mut test: impl FnMut(Site)) {
    for (index, heading) in (0..).zip([45.0, 0.0, 7.0, 15.0, 30.0, 37.0, 135.0, 240.0, 345.0]) {
        let site = Site { origin: at(3.037, 2.061, 0.0413) * f64::from(index), heading };
        // Shown only on failure, when the last line names the site at fault.
        println!("{site:?}");
        test(site);
    }
}

/// Boards of one size with a gap between them, in so many columns and rows about the origin.
fn boards(size: [f64; 2], gap: f64, [columns, rows]: [i32; 2]) -> Scene {
    let board = |index: i32| {
        let place = DVec2::new((index % columns).into(), (index / columns).into());
        let middle = DVec2::new((columns - 1).into(), (rows - 1).into()) / 2.0;
        Slab::new((place - middle) * (DVec2::from(size) + gap), size, 0.0, [-0.05, 0.0])
    };
    Scene::default().with((0..columns * rows).map(board))
}

#[test]
fn a_deck_with_cracks_keeps_its_width_at_any_heading() {
    at_many_headings(|site| {
        for gap in [0.06, 0.08, 0.12, 0.15, 0.19] {
            for (size, counts) in
                [([0.3, 1.4], [31, 1]), ([0.3, 2.0], [31, 1]), ([12.0, 0.3], [1, 5]), ([12.0, 0.4], [1, 3])]
            {
                let half_width = (f64::from(counts[1]) * (size[1] + gap) - gap) / 2.0;
                let deck = boards(size, gap, counts);
                // Each crack leaves a notch in the edge, which simplifying may widen.
                let exact = deck.bake_with(site, |settings| settings.simplify_error = 0.5);
                for walker in [exact.with_radius(half_width - 0.3), deck.bake(site)] {
                    let radius = walker.radius();
                    assert!(walker.reachable(at(-4, 0, 1), at(4, 0, 1)), "{size:?}, gaps of {gap} m, radius {radius}");
                }
            }
        }
    });
}

#[test]
fn a_pavement_with_open_joints_has_no_hole() {
    at_many_headings(|site| {
        let walker = boards([0.5, 0.5], 0.13, [15, 4]).bake(site).with_radius(0.7);
        assert_eq!(walker.stop(at(-3, 0, 1), at(3, 0, 1)), None);
    });
}

#[test]
fn bridging_cracks_adds_no_ground_beside_a_deck_and_none_over_a_wide_gap() {
    at_many_headings(|site| {
        let walker = boards([0.3, 2.0], 0.15, [31, 1]).bake(site);
        for corner in walker.mesh.polygons().flat_map(|polygon| polygon.corners()) {
            assert!(site.to_local(corner).y.abs() <= 1.005, "{:?}", site.to_local(corner));
        }
        assert_eq!(boards([4.0, 4.0], 0.45, [2, 1]).bake(site).mesh.islands().len(), 2);
    });
}

/// Whether a lane of loose faces, 1.4 m wide, can be walked. It has level ground at both ends, and between them faces
/// that each have a slope in degrees and a rise, or a slope of 0 and a length. The whole lane leans sideways by `tilt`.
fn is_lane_open(site: Site, tilt: f64, faces: &[(f64, f64)]) -> bool {
    let (mut lane, mut end) = (Scene::default(), at(-6, 0, 0));
    let aside = at(0, 0.7, 0.7 * tilt);
    for &(degrees, size) in [(0.0, 6.0)].iter().chain(faces).chain(&[(0.0, 6.0)]) {
        let slope = direction(degrees);
        let start = end;
        end += if degrees == 0.0 { at(size, 0, 0) } else { at(size.abs() * slope.x / slope.y, 0, size) };
        lane = lane.with_quad([start - aside, end - aside, end + aside, start + aside]);
    }
    lane.bake_with(site, |settings| settings.region = 4).arrives(at(-3, 0, 1), end + at(-3, 0, 1))
}

#[test]
fn a_rise_within_the_step_is_climbed_however_steep_its_face() {
    at_many_headings(|site| {
        for degrees in [47.0, 50.0, 60.0, 75.0, 87.0] {
            let stairs = [(degrees, 0.2), (0.0, 0.3)].repeat(6);
            for (name, faces) in [
                ("a low kerb", &[(degrees, 0.25)][..]),
                ("a high kerb", &[(degrees, 0.43)]),
                ("a rounded kerb", &[(80.0, 0.15), (degrees, 0.15), (50.0, 0.1)]),
                ("a gutter", &[(degrees, -0.35), (degrees, 0.35)]),
                ("a gutter with a floor", &[(degrees, -0.3), (0.0, 0.25), (degrees, 0.3)]),
                ("a ridge", &[(degrees, 0.3), (degrees, -0.3)]),
                ("stairs", &stairs),
            ] {
                assert!(is_lane_open(site, 0.0, faces), "{name} at {degrees} degrees");
            }
            assert!(is_lane_open(site, 0.2, &[(degrees, 0.3)]), "a kerb along a hill, at {degrees} degrees");
        }
    });
}

#[test]
fn a_steep_rise_beyond_the_step_is_a_wall_however_small_its_faces() {
    at_many_headings(|site| {
        for degrees in [47.0, 60.0, 75.0] {
            for (name, faces) in [
                ("a kerb", &[(degrees, 0.48)][..]),
                ("a bank", &[(degrees, 0.1); 8]),
                ("a ditch", &[(degrees, -1.2), (degrees, 1.2)]),
                ("a ridge", &[(degrees, 0.55), (degrees, -0.55)]),
            ] {
                assert!(!is_lane_open(site, 0.0, faces), "{name} at {degrees} degrees");
            }
        }
    });
}

#[test]
fn a_beam_too_low_for_a_kerb_blocks_the_kerb_and_not_the_street_beside_it() {
    let street = Scene::field(6, 3).with_box(at(-6, 0, 0), at(6, 3, 0.37));
    let with_beam = |south: f64| street.clone().with_box(at(-5, south, 2), at(5, south + 0.06, 4));
    at_many_headings(|site| {
        assert_eq!(with_beam(-0.22).bake(site).with_radius(0.0).stop(at(-4, -0.19, 0), at(4, -0.19, 0)), None);
        assert!(with_beam(0.02).bake(site).with_radius(0.0).stop(at(0, -2, 1), at(0, 2, 1)).is_some());
    });
}

#[test]
fn a_leaning_face_makes_a_straight_wall_where_it_meets_the_walker() {
    at_many_headings(|site| {
        // The sides of a ditch, which rise above the step 0.3 m from their feet, and of a roof, which comes down to the
        // head 1.2 m from its eaves.
        for (foot, top) in [(at(0, 0.2, 0), at(0, 2.2, 3)), (at(0, 1.7, 0), at(0, -0.3, 3))] {
            let side =
                |sign: f64| [(-9, foot), (9, foot), (9, top), (-9, top)].map(|(x, end)| at(x, sign * end.y, end.z));
            let scene = Scene::field(8, 0.75).with_quad(side(1.0)).with_quad(side(-1.0));
            let walker = scene.bake_with(site, |settings| settings.region = 10);
            assert_eq!(walker.with_radius(0.33).stop(at(-7, 0, 0), at(7, 0, 0)), None);
            for corner in walker.mesh.polygons().flat_map(|polygon| polygon.corners()) {
                assert!(site.to_local(corner).y.abs() <= 0.505, "{:?}", site.to_local(corner));
            }
        }
    });
}
