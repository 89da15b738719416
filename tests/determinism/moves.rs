//! Paths, fields and crowds of walkers who climb, drop and jump.

use a3dnav::{CrowdEvent, Field, LinkKind, Scratch};

use crate::support::random_scenes::{spot_over, yard};
use crate::support::throng::Throng;
use crate::support::{Rng, Site, to_point};
use crate::transcript::{OwnedPath, Transcript, xyz};

#[test]
fn moves_have_their_pinned_hashes() {
    let (rng, mut transcript) = (&mut Rng::new(11), Transcript::default());
    for scene in (0..4).map(yard) {
        let walker = scene.bake(Site::CENTRE).agile();
        let spot = |rng: &mut Rng| to_point(spot_over(&scene, rng));
        let field = Field::new(&walker.overlay.borrow(), &walker.profile, &[spot(rng)], 60.0, &mut Scratch::new());
        let (field, scratch) = (field.unwrap(), &mut Scratch::new());
        for _ in 0..150 {
            let (radius, [from, to]) = (*rng.pick(&[0.1, 0.35, 0.5]), [spot(rng), spot(rng)]);
            let path = walker.with_radius(radius).ask(|query| Ok(OwnedPath::find(query, from, to)));
            transcript.record_path("paths", &path);
            for kind in LinkKind::MOVES {
                transcript.count(kind.name(), path.links.iter().any(|link| link.kind == kind));
            }
            transcript.record("fields", field.step(from, 5.0, scratch).unwrap().map(|step| xyz(step.point)));
        }
        let mut throng = Throng::on(walker.clone(), Site::CENTRE);
        for _ in 0..24 {
            let id = throng.add(spot_over(&scene, rng), |settings| settings.profile = walker.profile.clone());
            throng.go(id, spot_over(&scene, rng));
        }
        throng.run(20.0);
        throng.tracks.values().flatten().for_each(|report| transcript.record("crowds", xyz(report.position)));
        for (_, _, event) in &throng.events {
            transcript.count("a takeoff", matches!(event, CrowdEvent::Takeoff { .. }));
        }
    }
    transcript.check(&[("crowds", 0xcdcb9df7176b03a4), ("fields", 0xe880a371e214c17b), ("paths", 0x7e3b068762cb88c2)]);
}
