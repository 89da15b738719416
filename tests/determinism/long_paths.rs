//! Paths of the hierarchical search.

use a3dnav::{ALL_WORLDS, Area, Link, Overlay, PathStatus, Profile, Scratch, Settings, Shape};

use crate::support::random_scenes::{causeways, spot_over};
use crate::support::{Rng, to_point};
use crate::transcript::{OwnedPath, Transcript};

#[test]
fn long_paths_have_their_pinned_hashes() {
    let (scene, rng, mut transcript) = (causeways(4), &mut Rng::new(10), Transcript::default());
    let (mut overlay, mut profile) = (Overlay::new(scene.to_mesh(&Settings::default())), Profile::default());
    let mut record = |kind: &'static str, overlay: &Overlay, profile: &Profile, rng: &mut Rng| {
        let (mut hierarchical, mut plain, mut profile) =
            (Scratch::new(), Scratch::for_plain_searches(), profile.clone());
        for _ in 0..120 {
            profile.radius = *rng.pick(&[0.1, 0.35, 0.5, 1.0]);
            let [from, to] = [(); 2].map(|()| to_point(spot_over(&scene, rng)));
            let [path, plain_path] = [&mut hierarchical, &mut plain]
                .map(|scratch| OwnedPath::find(&mut overlay.query(&profile, scratch).unwrap(), from, to));
            transcript.record_path(kind, &path);
            transcript.record_links(kind, &path, overlay);
            transcript.record_path("plain search", &plain_path);
            transcript
                .record("reachability", overlay.query(&profile, &mut plain).unwrap().reachable(from, to).unwrap());
            // A path that differs from the plain search's must have come from the hierarchical one.
            transcript.count(kind, path != plain_path);
            transcript.count("a link", !path.links.is_empty());
            transcript.count("partial", path.status == PathStatus::Partial);
        }
    };
    record("open ground", &overlay, &profile, rng);
    profile.areas.set_cost(Area::SAND, 4.0).unwrap();
    record("costs", &overlay, &profile, rng);
    profile = Profile::default();
    profile.areas.set_avoided(Area::SAND, true);
    record("avoided area", &overlay, &profile, rng);
    profile = Profile::default();
    for _ in 0..40 {
        let (centre, heading) = (to_point(spot_over(&scene, rng)), rng.heading() as f32);
        overlay.add_obstacle(Shape::Box { centre, size: [40.0, 0.3, 3.0], heading }, ALL_WORLDS).unwrap();
    }
    record("obstacles", &overlay, &profile, rng);
    for index in 0..12 {
        let mut link = Link::new(to_point(spot_over(&scene, rng)), to_point(spot_over(&scene, rng)));
        (link.cost, link.one_way) = (if index % 4 == 3 { 0.05 } else { 1.0 }, index % 2 == 0);
        // An end may find no ground.
        _ = overlay.add_link(link);
    }
    record("links", &overlay, &profile, rng);
    profile.budget = Some(3000);
    record("links and a budget", &overlay, &profile, rng);
    transcript.check(&[
        ("avoided area", 0x269a5336b107f846),
        ("costs", 0x1be00c76175da4f0),
        ("links", 0x587c1433e301043f),
        ("links and a budget", 0x72cac91f15d40d12),
        ("obstacles", 0xb6683dcbb6ac0c92),
        ("open ground", 0x38e74699bb650e92),
        ("plain search", 0x752655686f8d54bf),
        ("reachability", 0x33ec7435b7ab786b),
    ]);
}
