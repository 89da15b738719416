//! What the project holds itself to, on a real city at the default bake.

/// The most that a figure may be, and the lower figure that is hoped for.
#[derive(Clone, Copy)]
pub struct Target {
    pub most: f64,
    pub aim: Option<f64>,
}

impl Target {
    pub fn is_missed_by(self, figure: f64) -> bool {
        figure > self.most
    }
}

const fn target(most: f64, aim: f64) -> Target {
    Target { most, aim: Some(aim) }
}

// Time over Detour's, at the median and at the 99th percentile.
pub const SHORT_PATH: [Target; 2] = [target(1.0, 0.5), target(2.0, 1.0)];
pub const MIDDLING_PATH: [Target; 2] = [target(1.25, 0.7), target(1.5, 0.7)];
pub const LONG_PATH: [Target; 2] = [target(0.25, 0.1); 2];

/// The median time of a long path with area costs, over that without.
pub const COSTS: Target = target(2.0, 1.3);
/// The percentage by which a long path costs more than that of the plain search: the mean, and the worst.
pub const EXCESS: [Target; 2] = [target(2.0, 1.0), target(6.0, 3.0)];

// The worst time, in units of Detour's median for a long path.
pub const STALL: Target = target(3.0, 1.0);
pub const AFTER_EDIT: Target = target(1.0, 0.2);

/// Processor seconds to prepare a whole map.
pub const PREPARE: Target = Target { most: 2.0, aim: None };

// Over Recast's.
pub const POLYGONS: Target = target(1.7, 1.3);
pub const FILE: Target = target(0.5, 0.3);
pub const MEMORY: Target = target(0.8, 0.5);

/// A crowd's processor time over DetourCrowd's.
pub const CROWD: Target = target(0.5, 0.25);
