//! The public description of a walker: its radius, world, area costs and search limits.

use super::error::QueryError;
use super::moves::Moves;
use crate::area::Area;
use crate::settings::Settings;

/// A walker, and the limits of its searches. Start from [`Profile::default`] and change fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// Metres that every point and leg keeps from walls, from 0 to the bake's largest radius. Default 0.35.
    pub radius: f32,
    /// How far snapping looks horizontally, in metres; 0 or more. Snapping looks twice as far up and down. Default 3.
    pub reach: f32,
    /// The walker's virtual world. Default 0.
    pub world: i32,
    /// The cost of each area, and the areas that the walker avoids.
    pub areas: AreaCosts,
    /// Whether the walker takes the off-mesh links that were made by hand. Default true.
    pub links: bool,
    /// The climbs, vaults, drops and jumps that the walker takes. Default: none.
    pub moves: Moves,
    /// Whether paths and reachability lead through [doors](crate::Door) that stay within the walker's world. Default
    /// false.
    pub doors: bool,
    /// Whether paths are pulled taut. Otherwise their points are the middles of the edges crossed, which do not keep
    /// the radius or follow the ground. Default true.
    pub simplify: bool,
    /// The most search nodes that a path may expand before it ends
    /// [`OverBudget`](crate::PathStatus::OverBudget). Default: no limit.
    pub budget: Option<u32>,
    /// The most points of a path, at least 1. A longer one is [`Truncated`](crate::PathStatus::Truncated). Default: no
    /// limit.
    pub max_points: Option<u32>,
}

impl Default for Profile {
    fn default() -> Self {
        let (areas, moves, budget, max_points) = Default::default();
        Self {
            radius: 0.35,
            reach: 3.0,
            world: 0,
            areas,
            links: true,
            moves,
            doors: false,
            simplify: true,
            budget,
            max_points,
        }
    }
}

impl Profile {
    pub(crate) fn check(&self, settings: &Settings) -> Result<(), QueryError> {
        let max = settings.max_radius;
        if !(0.0..=max).contains(&self.radius) {
            Err(QueryError::Radius { radius: self.radius, max })
        } else if !(0.0..f32::INFINITY).contains(&self.reach) {
            Err(QueryError::Reach(self.reach))
        } else if self.max_points == Some(0) {
            Err(QueryError::NoPoints)
        } else if self.moves.any() {
            self.moves.check(settings)
        } else {
            Ok(())
        }
    }
}

/// The cost of a metre of each area, 1 by default, and the areas that a walker avoids.
#[derive(Clone, Debug, PartialEq)]
pub struct AreaCosts {
    costs: [f32; Area::COUNT],
    avoided: u32,
    /// The least and greatest of `costs`.
    range: [f32; 2],
}

impl Default for AreaCosts {
    fn default() -> Self {
        Self { costs: [1.0; Area::COUNT], avoided: 0, range: [1.0; 2] }
    }
}

impl AreaCosts {
    /// Sets what a metre of an area costs. A path seeks the least cost, and bends where the cost changes.
    ///
    /// # Errors
    /// The cost is not finite and above 0.
    pub fn set_cost(&mut self, area: Area, cost: f32) -> Result<(), QueryError> {
        if !(cost > 0.0 && cost.is_finite()) {
            return Err(QueryError::Cost(cost));
        }
        self.costs[usize::from(area.number())] = cost;
        self.range = self.costs.iter().fold([cost; 2], |[least, most], &cost| [least.min(cost), most.max(cost)]);
        Ok(())
    }

    /// What a metre of an area costs.
    pub fn cost(&self, area: Area) -> f32 {
        self.costs[usize::from(area.number())]
    }

    /// Sets whether the walker's centre stays off an area, in every kind of query.
    pub fn set_avoided(&mut self, area: Area, is_avoided: bool) {
        self.avoided = self.avoided & !(1 << area.number()) | u32::from(is_avoided) << area.number();
    }

    /// Whether the walker keeps off an area.
    pub fn is_avoided(&self, area: Area) -> bool {
        self.avoided >> area.number() & 1 != 0
    }

    pub(crate) fn costs(&self) -> &[f32; Area::COUNT] {
        &self.costs
    }

    /// The avoided areas, one bit for each area number.
    pub(crate) fn avoided(&self) -> u32 {
        self.avoided
    }

    /// The lowest and highest cost of any area.
    pub(crate) fn range(&self) -> [f64; 2] {
        self.range.map(f64::from)
    }
}
