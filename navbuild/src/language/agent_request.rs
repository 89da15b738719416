//! Parses the lines of the query language that are about agents and bodies.

use a3dnav::{AgentSettings, Body, Id, Order, Outline, Point, Threat};
use a3dnav_mapping::text::number;
use anyhow::{Result, bail, ensure};

use super::options::{Options, area, integer, numbers, switch, whole};

const DEFAULT_RANGE: f32 = 1.5;
const DEFAULT_STROLL_REST: f32 = 4.0;

#[derive(Debug, PartialEq)]
pub enum AgentRequest {
    Agent(Point, Box<AgentSettings>),
    Body(Body),
    Order { agent: Id, order: Order, speed: Option<f32> },
    Step(f32),
}

impl AgentRequest {
    /// `None` if the verb is about something else.
    pub fn parse(verb: &str, values: &[&str], options: &mut Options<'_>) -> Result<Option<Self>> {
        Ok(Some(match verb {
            "agent" => Self::Agent(numbers(verb, "X Y Z", values)?.into(), settings(options)?.into()),
            "body" => {
                let [x, y, z, radius] = numbers(verb, "X Y Z RADIUS", values)?;
                Self::Body(body(Point::new(x, y, z), Outline::Disc(radius), 0.0, options)?)
            }
            "vehicle" => {
                let [x, y, z, width, length, heading] = numbers(verb, "X Y Z WIDTH LENGTH HEADING", values)?;
                Self::Body(body(Point::new(x, y, z), Outline::Box([width, length]), heading, options)?)
            }
            "step" => numbers(verb, "SECONDS", values).map(|[seconds]| Self::Step(seconds))?,
            _ => {
                let Some(order) = order(verb, values, options)? else { return Ok(None) };
                Self::Order { agent: id(values[0])?, order, speed: options.take("speed", number)? }
            }
        }))
    }

    pub fn is_step(&self) -> bool {
        matches!(self, Self::Step(_))
    }
}

fn id(word: &str) -> Result<Id> {
    whole(word, u32::MAX).map(Id)
}

fn settings(options: &mut Options<'_>) -> Result<AgentSettings> {
    let mut settings = AgentSettings::default();
    settings.speed = options.take("speed", number)?.unwrap_or(settings.speed);
    settings.priority = options.take("priority", integer)?.unwrap_or(settings.priority);
    settings.holds_ground = options.take("hold", switch)?.unwrap_or(settings.holds_ground);
    settings.avoids = options.take("avoidance", switch)?.unwrap_or(settings.avoids);
    settings.profile = options.take_profile()?;
    Ok(settings)
}

fn body(position: Point, outline: Outline, heading: f32, options: &mut Options<'_>) -> Result<Body> {
    let mut body = Body::new(position, outline);
    body.heading = heading;
    body.velocity = [options.take("vx", number)?.unwrap_or(0.0), options.take("vy", number)?.unwrap_or(0.0)];
    body.world = options.take_world()?.unwrap_or(body.world);
    Ok(body)
}

/// The order that a verb stands for, if any. The first of the values is then the agent's id.
fn order(verb: &str, values: &[&str], options: &mut Options<'_>) -> Result<Option<Order>> {
    Ok(Some(match verb {
        "stop" if values.len() == 1 => Order::Stop,
        "stop" => bail!("stop takes one ID, but has {}", values.len()),
        "send" => numbers(verb, "ID X Y Z", values).map(|[_, x, y, z]| Order::Go(Point::new(x, y, z)))?,
        "chase" => {
            numbers::<2>(verb, "ID TARGET", values)?;
            Order::Chase { target: id(values[1])?, range: options.take("range", number)?.unwrap_or(DEFAULT_RANGE) }
        }
        "escort" => {
            let [_, _, offset @ ..] = numbers::<4>(verb, "ID LEADER RIGHT AHEAD", values)?;
            Order::Escort { leader: id(values[1])?, offset }
        }
        "flee" => {
            let [_, _, distance] = numbers(verb, "ID TARGET DISTANCE", values)?;
            Order::Flee { threat: Threat::Target(id(values[1])?), distance }
        }
        "wander" => {
            let [_, x, y, z, radius] = numbers(verb, "ID X Y Z RADIUS", values)?;
            let rest = options.take("rest", number)?.unwrap_or(DEFAULT_STROLL_REST);
            let areas = options.take("areas", |words| words.split(',').map(area).collect())?.unwrap_or_default();
            Order::Wander { centre: Point::new(x, y, z), radius, rest, areas }
        }
        "patrol" => {
            let count = values.len();
            ensure!(count % 3 == 1, "patrol takes an ID and then X Y Z for each stop, but has {count} numbers");
            let stops = values[1..].chunks(3).map(|words| Ok(numbers(verb, "X Y Z", words)?.into()));
            Order::Patrol { stops: stops.collect::<Result<_>>()?, rest: options.take("rest", number)?.unwrap_or(0.0) }
        }
        _ => return Ok(None),
    }))
}
