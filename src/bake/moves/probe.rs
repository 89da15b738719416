//! Looks outwards through one section for a hurdle with a landing beyond it.
//!
//! A move can be taken both ways, so it is sought only from its higher side. A climb is a drop taken backwards.

use super::limits::{LANDING, Limits};
use super::section::{COLUMN, Column, Section};
use crate::geometry::{max, min};
use crate::mesh::Hurdle;
use crate::settings::MAX_HURDLE_THICKNESS;

/// A narrower gap is a crack in the floor.
const MIN_GAP: f64 = 0.25;
/// A face that is no more than this above a floor does not hide that floor.
const FLUSH: f64 = 0.1;
/// Allows for rounding in a hurdle of exactly the size that is looked for.
const ROUNDING: f64 = 0.02;
const LANDING_COLUMNS: usize = (LANDING / COLUMN + 0.5) as usize;

/// A hurdle in one section.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub hurdle: Hurdle,
    pub is_climbable: bool,
    /// The distances from the edge to where the near ground truly ends, and to the far brink.
    pub setback: f64,
    pub span: f64,
    pub floors: [f64; 2],
    pub crest: f64,
}

pub(super) struct Probe<'a> {
    pub limits: &'a Limits,
    pub section: &'a Section,
    pub columns: &'a mut Vec<Column>,
    /// Whether this side reports a hurdle between two floors of one height. Of two sides that face each other, at least
    /// one does.
    pub owns_level_hurdles: bool,
}

impl Probe<'_> {
    /// The ledge or fence, and the gap, that lie beyond ground which the mesh has at `mesh_height`.
    pub fn run(mut self, mesh_height: f64) -> [Option<Finding>; 2] {
        let mut findings = [None; 2];
        if let Some(ground) = self.draw_skyline(mesh_height)
            && let Some((column, floor)) = self.end_of_ground(ground)
        {
            self.find_landings(column, [ground, floor], &mut findings);
        }
        findings
    }

    /// Returns the true height of the ground, unless a glance shows that no move starts here.
    fn draw_skyline(&mut self, mesh_height: f64) -> Option<f64> {
        let (&Limits { climb, height, riser, setback, span, detail_error, .. }, section) = (self.limits, self.section);
        let tolerance = detail_error + FLUSH;
        let underfoot = section.floors([-0.15, -0.01], [mesh_height - tolerance, mesh_height + tolerance]);
        let ground = underfoot.map(|floor| floor.z[1]).reduce(max)?;
        let (near, highest) = ([0.0, setback], ground + climb + ROUNDING);
        let is_walled = section.solids(near, [ground + riser, ground + height]).next().is_some();
        let is_hopeless = match is_walled {
            true => section.solids(near, [highest, highest + height]).next().is_some(),
            false => {
                section.floors(near, [ground - riser, ground + riser]).any(|it| it.y[1] - it.y[0] > setback - 1e-6)
            }
        };
        if is_hopeless {
            return None;
        }
        let reach = if is_walled { setback + f64::from(MAX_HURDLE_THICKNESS) } else { span };
        self.columns.resize((reach / COLUMN) as usize + LANDING_COLUMNS, Column { floor: 0.0, top: 0.0 });
        let z = [ground - self.limits.fall() - 1.0, if is_walled { highest + height } else { ground + height }];
        section.skyline(self.columns, z, ground + riser);
        Some(ground)
    }

    /// The first column beyond the near ground, and the height of that ground's last floor.
    fn end_of_ground(&self, mut floor: f64) -> Option<(usize, f64)> {
        for (index, column) in self.columns.iter().enumerate().take((self.limits.setback / COLUMN) as usize + 2) {
            if (column.top - floor).abs() > self.limits.riser {
                return Some((index, floor));
            } else if is_floor(column) {
                floor = column.floor;
            }
        }
        None
    }

    /// Whether a walker has room to stand from a column onwards.
    fn is_landing(&self, first: usize) -> bool {
        self.columns.get(first..first + LANDING_COLUMNS).is_some_and(|columns| {
            is_floor(&columns[0])
                && columns.iter().filter(|column| !is_floor(column)).count() <= 1
                && columns.windows(2).all(|pair| (pair[1].top - pair[0].top).abs() <= self.limits.riser)
        })
    }

    fn find_landings(&self, first: usize, [ground, near]: [f64; 2], [close, gap]: &mut [Option<Finding>; 2]) {
        let (&Limits { climb, jump, riser, .. }, section) = (self.limits, self.section);
        let start = first as f64 * COLUMN;
        let last_floor = section.floors([-LANDING, start + COLUMN], [near - FLUSH, near + FLUSH]);
        let setback = last_floor.map(|floor| floor.y[1]).fold(0.0, max);
        let behind = setback - LANDING;
        if section.floors([behind - 0.15, behind], [near - 2.0 * LANDING, near + 2.0 * LANDING]).next().is_none() {
            return;
        }
        let mut crest = self.columns[..first].iter().map(|column| column.top).fold(max(ground, near), max);
        let (mut hollow, mut has_landed) = (f64::INFINITY, false);
        for (index, column) in self.columns.iter().enumerate().skip(first) {
            let (y, far, is_fence) = (index as f64 * COLUMN, column.floor, crest > max(ground, near) + riser);
            let is_close = y - start <= f64::from(MAX_HURDLE_THICKNESS);
            if is_fence && !is_close {
                return;
            }
            let follows_break = index == first || {
                let before = &self.columns[index - 1];
                !is_floor(before) || (before.top - far).abs() > riser
            };
            if follows_break && far <= near + riser && self.is_landing(index) {
                let finding = |hurdle, span: f64| {
                    let body = [min(near, far) + FLUSH, max(crest, far) + FLUSH];
                    let faces = section.solids(if hurdle == Hurdle::Gap { [0.0, setback] } else { [0.0, span] }, body);
                    let is_climbable = faces.into_iter().all(|trace| trace.is_climbable);
                    let is_owned = self.owns_level_hurdles || hurdle == Hurdle::Ledge || near - far > riser / 2.0;
                    let finding =
                        Finding { hurdle, is_climbable, setback, span, floors: [near, far], crest: max(crest, far) };
                    (is_owned && near - far <= self.limits.fall() + ROUNDING).then_some(finding)
                };
                let foot = || section.solids([0.0, y], [far + FLUSH, crest + FLUSH]).map(|it| it.y[1]).fold(0.0, max);
                if is_fence {
                    let is_low = crest - near <= climb + ROUNDING && crest - far > riser && !has_landed;
                    if is_low {
                        *close = finding(Hurdle::Fence, foot()).filter(|fence| fence.is_climbable);
                    }
                    return;
                } else if hollow < far - riser {
                    let landing = section.floors([y, y + COLUMN], [far - 2.0 * FLUSH, far + FLUSH]);
                    let span = landing.map(|floor| floor.y[0]).fold(y + COLUMN, min);
                    *gap =
                        finding(Hurdle::Gap, span).filter(|_| (MIN_GAP..=jump + ROUNDING).contains(&(span - setback)));
                    if gap.is_some() || near - far <= riser {
                        return;
                    }
                }
                if !has_landed && is_close && near - far > riser && hollow >= far - riser {
                    *close = finding(Hurdle::Ledge, foot());
                }
                has_landed = true;
            }
            (crest, hollow) = (max(crest, column.top), min(hollow, column.top));
        }
    }
}

fn is_floor(column: &Column) -> bool {
    column.floor.is_finite() && column.top <= column.floor + FLUSH
}
