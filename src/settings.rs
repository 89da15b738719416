//! The settings of a bake, and their validation.

use crate::geometry::{Scale, WORLD_EXTENT, Width};

/// The largest radius in cells. Twice the radius must fit an edge's width field, and stay well inside one tile.
const MAX_RADIUS_IN_CELLS: f32 = 24.0;
/// The most cells by which a contour stands back from the true wall before simplification: one and a half quarter-cell
/// squares, at a ledge.
pub(crate) const RAW_CONTOUR_ERROR: f32 = 0.38;

/// The most metres through a fence that is vaulted, or across the face of a ledge that slopes.
pub(crate) const MAX_HURDLE_THICKNESS: f32 = 1.2;
/// The most metres, beyond its radius, that a walker stands back from a brink to take a move.
pub(crate) const MAX_STAND_BACK: f32 = 0.5;
/// The metres by which the middle of a jump lies above its ends.
pub(crate) const JUMP_RISE: f32 = 0.4;
/// The most metres of a move's stretch that a search takes as one point.
pub(crate) const MOVE_PIECE: f32 = 6.0;

/// The walker and the precision of a bake. Start from [`Settings::default`] and change fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "rcConfig")]
pub struct Settings {
    /// The side of a cell in metres, from 0.05 to 2. A tile is 192 cells wide. Default 0.2.
    #[doc(alias("cs", "cell_size"))]
    pub cell: f32,
    /// The walker's height in metres. Default 1.8.
    #[doc(alias = "walkableHeight")]
    pub height: f32,
    /// The highest step that the walker climbs, in metres. Default 0.45.
    #[doc(alias = "walkableClimb")]
    pub step: f32,
    /// The steepest ground that the walker climbs, in degrees. Default 45.
    #[doc(alias = "walkableSlopeAngle")]
    pub slope: f32,
    /// The radius of the widest walker that the mesh serves, in metres; at most 24 cells. Default 1.
    pub max_radius: f32,
    /// The metres that the ground already keeps from walls, as in a mesh converted from Detour. A query keeps only the
    /// rest of its radius. Default 0.
    pub margin: f32,
    /// Metres between the height samples, at which the mesh keeps within a third of `detail_error`. Default 4.
    #[doc(alias = "detailSampleDist")]
    pub detail_distance: f32,
    /// The most that the mesh's height strays from the ground, in metres. Default 0.5.
    #[doc(alias = "detailSampleMaxError")]
    pub detail_error: f32,
    /// The most cells, in all, by which a contour may stand back from the true wall; less in narrow places. Default 2.
    #[doc(alias = "maxSimplificationError")]
    pub simplify_error: f32,
    /// The longest wall edge in metres, or 0 for no limit. Default 24.
    #[doc(alias = "maxEdgeLen")]
    pub simplify_length: f32,
    /// Islands smaller than a square with this many cells a side are perches, which only a walker who
    /// [climbs](crate::Moves::climb) stands on. Default 16.
    #[doc(alias = "minRegionArea")]
    pub region: u32,
    /// Whether surfaces and shallow water give the ground their areas. Without them a mesh has fewer polygons, and only
    /// volumes give areas. Default true.
    pub areas: bool,
    /// The highest ledge or fence for which moves are found, from 0 to 10 metres. Default 2.5.
    pub climb: f32,
    /// The deepest fall for which moves are found, from 0 to 50 metres. Default 6.
    pub drop: f32,
    /// The widest gap for which moves are found, from 0 to 10 metres. Default 3.
    pub jump: f32,
    /// Bakes only the tiles that touch `[min_x, min_y, max_x, max_y]`, in metres. Default: everything.
    pub bounds: Option<[f32; 4]>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            cell: 0.2,
            height: 1.8,
            step: 0.45,
            slope: 45.0,
            max_radius: 1.0,
            margin: 0.0,
            detail_distance: 4.0,
            detail_error: 0.5,
            simplify_error: 2.0,
            simplify_length: 24.0,
            region: 16,
            areas: true,
            climb: 2.5,
            drop: 6.0,
            jump: 3.0,
            bounds: None,
        }
    }
}

/// Names a field of [`Settings`], so that a front end can point at its own option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// [`Settings::cell`].
    Cell,
    /// [`Settings::height`].
    Height,
    /// [`Settings::step`].
    Step,
    /// [`Settings::slope`].
    Slope,
    /// [`Settings::max_radius`].
    MaxRadius,
    /// [`Settings::margin`].
    Margin,
    /// [`Settings::detail_distance`] or [`Settings::detail_error`].
    Detail,
    /// [`Settings::simplify_error`] or [`Settings::simplify_length`].
    Simplify,
    /// [`Settings::region`].
    Region,
    /// [`Settings::bounds`].
    Bounds,
    /// [`Settings::climb`].
    Climb,
    /// [`Settings::drop`].
    Drop,
    /// [`Settings::jump`].
    Jump,
}

/// What is wrong with a setting, in the user's own numbers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct SettingsProblem {
    /// The setting to change.
    pub setting: Setting,
    /// The cause, and the remedy where there is one.
    pub message: String,
}

impl Settings {
    /// Checks the settings, and returns a warning for each thing that they ask for but a bake cannot deliver. A bake
    /// with warnings still runs.
    ///
    /// # Errors
    /// A value that is out of range, with which no bake runs.
    pub fn check(&self) -> Result<Vec<SettingsProblem>, SettingsProblem> {
        self.check_ranges()?;
        let Self { cell, step, slope, max_radius, simplify_error, detail_error, .. } = *self;
        let mut warnings = Vec::new();
        let mut warn = |setting, message| warnings.push(SettingsProblem { setting, message });

        let tangent = libm::tanf(slope.to_radians());
        let rise = cell * tangent;
        if rise > step + 1e-4 {
            let steepest = libm::atanf(step / cell).to_degrees();
            warn(
                Setting::Cell,
                format!(
                    "a slope of {slope} degrees rises {rise:.2} m across a cell of {cell} m, more than the step of \
                     {step} m, so slopes over {steepest:.0} degrees will be cut; use a cell of at most {:.2} m",
                    (step / tangent * 100.0 + 1e-3).floor() / 100.0
                ),
            );
        }
        if max_radius > 0.0 && cell > max_radius {
            warn(
                Setting::Cell,
                format!(
                    "a cell of {cell} m is larger than the largest radius of {max_radius} m, so gaps that such a \
                     walker fits through may be shut; use a cell of at most {max_radius} m"
                ),
            );
        }
        if 2.0 * step > self.height {
            warn(
                Setting::Step,
                format!(
                    "floors are kept two steps apart, so with a step of {step} m the walker needs {} m of headroom \
                     rather than {} m",
                    2.0 * step,
                    self.height
                ),
            );
        }
        if simplify_error < RAW_CONTOUR_ERROR {
            warn(
                Setting::Simplify,
                format!(
                    "walls are found to {RAW_CONTOUR_ERROR} of a cell ({:.2} m), so outlines may stand back by that \
                     much rather than by {simplify_error} cells",
                    RAW_CONTOUR_ERROR * cell
                ),
            );
        }
        if detail_error < rise / 2.0 {
            warn(
                Setting::Detail,
                format!(
                    "a cell of {cell} m has one height, so on a slope of {slope} degrees the mesh may stray {:.2} m \
                     from the ground rather than {detail_error} m",
                    rise / 2.0
                ),
            );
        }
        Ok(warnings)
    }

    /// The width that the widest walker needs. Only passages narrower than this are stored as pinches.
    pub(crate) fn widest_pinch(&self) -> Width {
        Width::needed_by(Scale::new(self.cell).radius(self.max_radius - self.margin))
    }

    pub(crate) fn has_moves(&self) -> bool {
        self.climb > 0.0 || self.drop > 0.0 || self.jump > 0.0
    }

    /// The farthest from a contour that a hurdle is looked for, in metres.
    pub(crate) fn max_setback(&self) -> f32 {
        ((self.simplify_error + 1.0) * self.cell).min(1.2) + 0.3
    }

    /// The most metres between the brinks of a move.
    pub(crate) fn max_span(&self) -> f32 {
        self.max_setback() + self.jump.max(MAX_HURDLE_THICKNESS) + 0.1
    }

    /// The most metres that a walker's body reaches back from a brink.
    pub(crate) fn max_depth(&self) -> f32 {
        2.1 * self.max_radius + MAX_STAND_BACK + self.cell / 2.0
    }

    /// How far beyond a tile the search for its moves reads, in metres. 0 with no moves.
    pub(crate) fn move_margin(&self) -> f32 {
        if self.has_moves() { self.max_span() + self.max_depth() + self.max_radius + 0.1 } else { 0.0 }
    }

    /// How far from where a walker stands to take a move the ground and the obstacles can have a say in that, in
    /// metres. 0 with no moves.
    pub(crate) fn move_reach(&self) -> f32 {
        let [across, along] = [self.max_span() + 2.0 * self.max_depth(), MOVE_PIECE + 2.0 * self.max_radius];
        if self.has_moves() { (across * across + along * along).sqrt() } else { 0.0 }
    }

    fn check_ranges(&self) -> Result<(), SettingsProblem> {
        let within = |setting, what: &str, value: f32, low: f32, high: f32, unit: &str| {
            let message = || format!("{what} must be from {low} to {high} {unit}, not {value}");
            (low..=high).contains(&value).then_some(()).ok_or_else(|| SettingsProblem { setting, message: message() })
        };
        within(Setting::Cell, "the cell", self.cell, 0.05, 2.0, "m")?;
        within(Setting::Height, "the walker's height", self.height, 0.2, 50.0, "m")?;
        within(Setting::Step, "the step", self.step, 0.0, 50.0, "m")?;
        within(Setting::Slope, "the slope", self.slope, 0.0, 85.0, "degrees")?;
        let widest = (MAX_RADIUS_IN_CELLS * self.cell * 1000.0).round() / 1000.0;
        let what = format!("with a cell of {} m, the largest radius", self.cell);
        within(Setting::MaxRadius, &what, self.max_radius, 0.0, widest, "m")?;
        within(Setting::Margin, "the margin", self.margin, 0.0, 50.0, "m")?;
        within(Setting::Detail, "the distance between height samples", self.detail_distance, 0.05, 1000.0, "m")?;
        within(Setting::Detail, "the height error", self.detail_error, 0.01, 100.0, "m")?;
        within(Setting::Simplify, "the outline error", self.simplify_error, 0.0, 32.0, "cells")?;
        if self.simplify_length != 0.0 {
            let what = "unless it is 0, the longest wall edge";
            within(Setting::Simplify, what, self.simplify_length, self.cell, WORLD_EXTENT, "m")?;
        }
        within(Setting::Region, "the smallest island's side", self.region as f32, 0.0, 10_000.0, "cells")?;
        within(Setting::Climb, "the highest climb", self.climb, 0.0, 10.0, "m")?;
        within(Setting::Drop, "the deepest drop", self.drop, 0.0, 50.0, "m")?;
        within(Setting::Jump, "the widest jump", self.jump, 0.0, 10.0, "m")?;

        let refuse = |setting, message| Err(SettingsProblem { setting, message });
        if self.step >= self.height {
            let message = format!("a step of {} m must be lower than the walker, {} m", self.step, self.height);
            return refuse(Setting::Step, message);
        }
        if let Some(bounds @ [min_x, min_y, max_x, max_y]) = self.bounds
            && !(bounds.iter().all(|value| value.is_finite()) && min_x <= max_x && min_y <= max_y)
        {
            let message = format!("({min_x}, {min_y}) must lie south-west of ({max_x}, {max_y}), and be finite");
            return refuse(Setting::Bounds, message);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_raise_no_warning() {
        assert_eq!(Settings::default().check(), Ok(Vec::new()));
    }

    #[test]
    fn a_cell_too_large_for_the_slope_is_told_in_the_users_numbers() {
        let warnings = Settings { cell: 0.6, ..Settings::default() }.check().unwrap();
        assert_eq!(warnings.len(), 1);
        for number in ["0.6 m", "45 degrees", "over 37 degrees", "at most 0.45 m"] {
            assert!(warnings[0].message.contains(number), "{}", warnings[0]);
        }
    }

    #[test]
    fn a_cell_too_large_for_the_radius_is_told() {
        let warnings = Settings { cell: 0.4, max_radius: 0.25, ..Settings::default() }.check().unwrap();
        assert!(warnings.iter().any(|warning| warning.message.contains("radius of 0.25 m")));
    }

    #[test]
    fn values_out_of_range_name_their_setting() {
        let default = Settings::default;
        for (settings, setting) in [
            (Settings { cell: 0.0, ..default() }, Setting::Cell),
            (Settings { slope: f32::NAN, ..default() }, Setting::Slope),
            (Settings { step: 1.8, ..default() }, Setting::Step),
            (Settings { max_radius: 4.9, ..default() }, Setting::MaxRadius),
            (Settings { climb: 10.5, ..default() }, Setting::Climb),
            (Settings { drop: -1.0, ..default() }, Setting::Drop),
            (Settings { jump: f32::NAN, ..default() }, Setting::Jump),
            (Settings { margin: -0.1, ..default() }, Setting::Margin),
            (Settings { simplify_length: -1.0, ..default() }, Setting::Simplify),
            (Settings { bounds: Some([5.0, 0.0, 1.0, 1.0]), ..default() }, Setting::Bounds),
        ] {
            assert_eq!(settings.check().unwrap_err().setting, setting);
        }
    }
}
