//! What a bake looks for, in metres.

use crate::settings::Settings;

/// The least depth of ground at each end of a move.
pub(super) const LANDING: f64 = 0.6;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub climb: f64,
    pub drop: f64,
    pub jump: f64,
    pub height: f64,
    pub step: f64,
    /// The least rise or fall that counts as a hurdle. It is less than the step, because the heightfield may take a
    /// rise of just under a step for a wall.
    pub riser: f64,
    /// The farthest that a hurdle lies from the contour.
    pub setback: f64,
    /// The farthest that a far brink lies from the contour.
    pub span: f64,
    /// The most that a body reaches back from a brink.
    pub depth: f64,
    pub max_radius: f64,
    /// The most that the mesh strays from the ground.
    pub detail_error: f64,
}

impl Limits {
    pub fn new(settings: &Settings) -> Self {
        let step = f64::from(settings.step);
        Self {
            climb: settings.climb.into(),
            drop: settings.drop.into(),
            jump: settings.jump.into(),
            height: settings.height.into(),
            step,
            riser: (0.75 * step).max(0.05),
            setback: settings.max_setback().into(),
            span: settings.max_span().into(),
            depth: settings.max_depth().into(),
            max_radius: settings.max_radius.into(),
            detail_error: settings.detail_error.into(),
        }
    }

    /// The most that a landing lies below a near brink.
    pub fn fall(&self) -> f64 {
        self.drop.max(self.climb).max(self.riser)
    }
}
