//! What an agent sees beyond its nearest neighbours: a stream that comes towards it, and how full its goal is.

use super::disc::{Class, Disc};
use super::grid::{Grid, square};
use crate::crowd::agent::Stream;
use crate::crowd::position::Position;
use crate::geometry::Vector;

/// How far ahead and to each side an agent watches for a stream.
const WINDOW: Vector = Vector::new(9.0, 2.5);
/// This many who come towards an agent are a stream.
const STREAM: u32 = 3;
/// A goal is full when those who stand round it, and two more, would fill this share of a circle in square cells.
const FULLNESS: f64 = 0.62;

/// A stream only counts if one of its members is on the agent's line.
pub(super) fn stream_towards(own: &Disc, discs: &[Disc], grid: &Grid) -> Stream {
    let (direction, mut count, mut sum_left, mut is_in_line) = (own.preferred.unit(), 0, 0.0, false);
    let window = square(own.position.plan + direction * (WINDOW.x / 2.0), WINDOW.x / 2.0 + WINDOW.y / 2.0);
    grid.visit(own.world, window, |index, position| {
        let offset = position.plan - own.position.plan;
        let (ahead, left) = (direction.dot(offset), direction.cross(offset));
        if (0.0..WINDOW.x).contains(&ahead) && left.abs() < WINDOW.y && position.is_level_with(own.position) {
            let other = &discs[index];
            if other.class < Class::Waiting && other.course.dot(direction) < -0.5 {
                (count, sum_left) = (count + 1, sum_left + left);
                is_in_line |= (-1.2..1.2).contains(&(left / (own.radius + other.radius)));
            }
        }
    });
    if count < STREAM || !is_in_line {
        Stream::None
    } else if sum_left > f64::from(count) * own.radius {
        Stream::ToTheLeft
    } else {
        Stream::Ahead
    }
}

/// Whether the circle round `goal` that reaches to an agent is full of those who stand.
pub(super) fn is_full(goal: Position, own: &Disc, discs: &[Disc], grid: &Grid) -> bool {
    let (radius, mut covered) = (own.position.plan_distance(goal), 8.0 * own.radius * own.radius);
    grid.visit(own.world, square(goal.plan, radius), |index, position| {
        let other = &discs[index];
        if other.class == Class::Standing && position.plan_distance(goal) < radius && position.is_level_with(goal) {
            covered += 4.0 * other.radius * other.radius;
        }
    });
    covered >= FULLNESS * std::f64::consts::PI * radius * radius
}
