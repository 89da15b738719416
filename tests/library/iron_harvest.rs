//! Path lengths on the Iron Harvest benchmark of Harabor and others, whose optima are published.

use a3dnav::PathStatus;
use glam::{DVec2, DVec3};

use crate::support::{Scene, Site, plan_length, samples};

const SCALE: f64 = 4.0;

fn numbers(text: &str) -> impl Iterator<Item = f64> {
    text.split_whitespace().filter_map(|word| word.parse().ok())
}

/// The walkable faces, with a wall on each edge that has no neighbour.
fn walled(mesh: &str) -> Scene {
    let mut numbers = numbers(mesh).skip(1);
    let mut take = |count: f64| numbers.by_ref().take(count as usize).collect::<Vec<_>>();
    let (counts, mut scene) = (take(2.0), Scene::default());
    let vertices: Vec<_> = take(2.0 * counts[0]).chunks(2).map(|xy| DVec3::new(xy[0], xy[1], 0.0) * SCALE).collect();
    for _ in 0..counts[1] as usize {
        let head = take(2.0);
        let corners: Vec<_> = take(head[1]).into_iter().map(|number| vertices[number as usize - 1]).collect();
        for (index, neighbour) in take(head[1]).into_iter().enumerate().filter(|_| head[0] == 1.0) {
            let (from, to, up) = (corners[(index + corners.len() - 1) % corners.len()], corners[index], 3.0 * DVec3::Z);
            scene.faces.extend((index >= 2).then_some([corners[0], from, to]));
            if neighbour <= 0.0 {
                scene = scene.with_quad([to, from, from + up, to + up]);
            }
        }
    }
    scene
}

#[test]
fn every_path_is_complete_and_on_average_within_a_percent_of_the_published_optimum() {
    let Some(folder) = samples::folder("iron-harvest") else { return };
    let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    let walker = walled(&read("scene_mp_2p_01.mesh")).bake(Site::CENTRE).with_radius(0.0);
    let (cases, mut excesses) = (read("scene_mp_2p_01.mesh.scen"), Vec::new());
    for case in cases.lines().skip(1) {
        let [.., x, y, to_x, to_y, best] = numbers(case).map(|it| it * SCALE).collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let (status, points) = walker.path(DVec2::new(x, y).extend(1.0), DVec2::new(to_x, to_y).extend(1.0));
        assert_eq!(status, PathStatus::Complete, "{case}");
        excesses.push(100.0 * (plan_length(&points) / best - 1.0));
    }
    excesses.sort_by(f64::total_cmp);
    let count = excesses.len();
    assert_eq!(count, 2000);
    let (mean, high) = (excesses.iter().sum::<f64>() / count as f64, excesses[count * 95 / 100]);
    println!("{count} paths; over the optimum by {mean:.2}% on average, {high:.2}% at the 95th percentile");
    assert!(excesses[0] > -0.1, "a path is shorter than the optimum, by {:.2}%", -excesses[0]);
    assert!(mean <= 0.8 && high <= 2.0);
}
