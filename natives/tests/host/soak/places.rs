//! Where the calls take place: at a few sites, so that edits and queries meet.

use fastrand::Rng;

use crate::mock::Server;

const SITES: usize = 64;
const SPOTS: usize = 32;
const SITE_RADIUS: f32 = 40.0;

pub struct Places {
    /// Each site has spots on the ground, all reachable from its first spot.
    pub sites: Vec<[[f32; 3]; SPOTS]>,
}

impl Places {
    pub fn find(server: &Server, extent: f32, rng: &mut Rng) -> Self {
        let script = server.script();
        assert_eq!(script.call("A3D_IsWalkMeshLoaded", &[]), 1, "{:?}", server.log());
        script.call("A3D_SetRandomWalkSeed", &[&rng.i32(..)]);
        let found = script.variables::<3>();
        let site = |_| {
            let [x, y] = [(); 2].map(|()| extent * (2.0 * rng.f32() - 1.0));
            (script.call("A3D_GetNearestWalkPoint", &[&[x, y, 100.0 * rng.f32()], &found, &8.0]) == 1).then(|| {
                let centre = script.floats(found);
                [(); SPOTS].map(|()| {
                    assert_eq!(script.call("A3D_GetRandomWalkPoint", &[&centre, &SITE_RADIUS, &found]), 1);
                    script.floats(found)
                })
            })
        };
        let sites: Vec<_> = (0..1_000_000).filter_map(site).take(SITES).collect();
        assert_eq!(sites.len(), SITES, "there is too little ground within {extent} m of the origin");
        Self { sites }
    }

    /// The length of a walk at each site, in each of the virtual worlds that are played in.
    pub fn walks(&self, server: &Server) -> Vec<f32> {
        let script = server.script();
        let status = script.variables::<1>();
        let length = |site: &[[f32; 3]; SPOTS], world: i32| {
            let route = script.call("A3D_FindWalk", &[&site[0], &site[1], &status, &world]);
            assert_ne!(route, -1, "there is no walk from {:?} to {:?}", site[0], site[1]);
            script.call_float("A3D_GetRouteLength", &[&route])
        };
        self.sites.iter().flat_map(|site| [0, 1, 2].map(|world| length(site, world))).collect()
    }
}
