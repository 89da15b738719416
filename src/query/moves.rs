//! The public limits and costs of a walker's moves.

use super::error::{MAX_MOVE_COST, QueryError};
use crate::member::LinkKind;
use crate::settings::Settings;

/// How high, deep and far a walker goes off the ground, in metres. Each limit is 0 by default, which allows no move, and
/// is at most the bake's own. Start from [`Moves::default`] and change fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moves {
    /// The highest ledge or fence that the walker gets onto or over. A walker who climbs also stands on perches, which
    /// are the islands too small for anybody else.
    pub climb: f32,
    /// The deepest fall.
    pub drop: f32,
    /// The widest gap, from edge to edge.
    pub jump: f32,
    /// In the order of [`LinkKind::MOVES`].
    costs: [f32; 4],
}

impl Default for Moves {
    fn default() -> Self {
        Self { climb: 0.0, drop: 0.0, jump: 0.0, costs: [4.0, 4.0, 1.0, 2.0] }
    }
}

impl Moves {
    /// Sets how many metres of walking a kind of move costs beyond its length. By default that is 4 for a climb or a
    /// vault, 2 for a jump and 1 for a drop.
    ///
    /// # Errors
    /// The kind is no move, or the cost is not from 0 to 10,000.
    pub fn set_cost(&mut self, kind: LinkKind, metres: f32) -> Result<(), QueryError> {
        let index = LinkKind::MOVES.iter().position(|&it| it == kind).ok_or(QueryError::NotAMove(kind))?;
        if !(0.0..=MAX_MOVE_COST).contains(&metres) {
            return Err(QueryError::MoveCost(metres));
        }
        self.costs[index] = metres;
        Ok(())
    }

    /// The metres of walking that a kind of move costs beyond its length, or 0 for a kind that is no move.
    pub fn cost(&self, kind: LinkKind) -> f32 {
        LinkKind::MOVES.iter().position(|&it| it == kind).map_or(0.0, |index| self.costs[index])
    }

    #[inline]
    pub(crate) fn any(&self) -> bool {
        self.climb != 0.0 || self.drop != 0.0 || self.jump != 0.0
    }

    /// All the numbers, for a hash.
    pub(crate) fn numbers(&self) -> [f32; 7] {
        let [a, b, c, d] = self.costs;
        [self.climb, self.drop, self.jump, a, b, c, d]
    }

    pub(crate) fn check(&self, settings: &Settings) -> Result<(), QueryError> {
        let limits = [
            (LinkKind::Climb, self.climb, settings.climb),
            (LinkKind::Drop, self.drop, settings.drop),
            (LinkKind::Jump, self.jump, settings.jump),
        ];
        let beyond = limits.into_iter().find(|(_, limit, max)| !(0.0..=*max).contains(limit));
        beyond.map_or(Ok(()), |(kind, limit, max)| Err(QueryError::MoveLimit { kind, limit, max }))
    }
}
