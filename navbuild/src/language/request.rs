//! Parses a line of the query language into a query, an edit, or a request about agents.

use std::ops::RangeInclusive;

use a3dnav::{ALL_WORLDS, Door, EditError, Id, Link, Point, Profile, Shape};
use a3dnav_mapping::text::{number, quoted};
use anyhow::{Result, anyhow, bail, ensure};

use super::agent_request::AgentRequest;
use super::edit::Edit;
use super::options::{Options, Profiles, area, integer, numbers, switch, whole};
use super::pasted;

const VERBS: &str = "nearest, random, ray, path, reachable, sight, prepare, box, cylinder, link, door, move, switch, \
    remove, agent, body, vehicle, send, chase, escort, flee, wander, patrol, stop or step";

#[derive(Debug, PartialEq)]
pub enum Query {
    Nearest(Point),
    Random { centre: Point, distances: RangeInclusive<f32>, seed: Option<u64> },
    Ray(Point, Point),
    Path(Point, Point),
    Reachable(Point, Point),
    Prepare,
}

#[derive(Debug, PartialEq)]
pub enum Request {
    Query(Query, Box<Profile>),
    Edit(Edit),
    Agents(AgentRequest),
    /// The ends of the line, and its virtual world.
    Sight([Point; 2], i32),
}

impl Request {
    pub fn parse(line: &str, profiles: &Profiles) -> Result<Self> {
        let mut words = pasted::words(line).into_iter();
        let verb = words.next().ok_or_else(|| anyhow!("the line is empty; a query starts with {VERBS}"))?;
        let (pairs, values): (Vec<_>, Vec<_>) = words.partition(|word| word.contains('='));
        let mut options = Options::new(&pairs, profiles);
        let request = if let Some(query) = query(verb, &values, &mut options)? {
            Self::Query(query, options.take_profile()?.into())
        } else if verb == "sight" {
            Self::Sight(two_points(verb, &values)?.into(), options.take_world()?.unwrap_or(0))
        } else if let Some(request) = AgentRequest::parse(verb, &values, &mut options)? {
            Self::Agents(request)
        } else {
            Self::Edit(edit(verb, &values, &mut options)?)
        };
        options.finish(verb).map(|()| request)
    }
}

fn query(verb: &str, values: &[&str], options: &mut Options<'_>) -> Result<Option<Query>> {
    Ok(Some(match verb {
        "nearest" => Query::Nearest(numbers(verb, "X Y Z", values)?.into()),
        "random" => {
            let [x, y, z, distance] = numbers(verb, "X Y Z DISTANCE", values)?;
            let distances = options.take("min", number)?.unwrap_or(0.0)..=distance;
            let seed = options.take("seed", |word| whole(word, u64::MAX))?;
            Query::Random { centre: Point::new(x, y, z), distances, seed }
        }
        "ray" => two_points(verb, values).map(|(from, to)| Query::Ray(from, to))?,
        "path" => two_points(verb, values).map(|(from, to)| Query::Path(from, to))?,
        "reachable" => two_points(verb, values).map(|(from, to)| Query::Reachable(from, to))?,
        "prepare" if values.is_empty() => Query::Prepare,
        "prepare" => bail!("prepare takes only options, such as radius=0.5"),
        _ => return Ok(None),
    }))
}

fn edit(verb: &str, values: &[&str], options: &mut Options<'_>) -> Result<Edit> {
    let id = |word| whole(word, u32::MAX).map(Id);
    let shape = match (verb, values) {
        ("box", _) => {
            let [x, y, z, size @ .., heading] = numbers::<7>(verb, "X Y Z SIZE_X SIZE_Y SIZE_Z HEADING", values)?;
            Shape::Box { centre: Point::new(x, y, z), size, heading }
        }
        ("cylinder", _) => {
            let [x, y, z, radius, height] = numbers(verb, "X Y Z RADIUS HEIGHT", values)?;
            Shape::Cylinder { centre: Point::new(x, y, z), radius, height }
        }
        ("link", _) => {
            let mut link = two_points(verb, values).map(|(from, to)| Link::new(from, to))?;
            link.world = options.take_world()?.unwrap_or(link.world);
            link.one_way = options.take("oneway", switch)?.unwrap_or(link.one_way);
            link.cost = options.take("cost", number)?.unwrap_or(link.cost);
            ensure!(link.cost > 0.0, EditError::Cost(link.cost));
            return Ok(Edit::Link(link));
        }
        ("door", _) => {
            let mut door = Door::default();
            door.world = options.take("to_world", integer)?.unwrap_or(door.world);
            for (key, interior) in ["interior", "to_interior"].into_iter().zip(&mut door.interiors) {
                *interior = options.take(key, integer)?.unwrap_or(*interior);
            }
            let mut link = two_points(verb, values).map(|(from, to)| Link::door(from, to, door))?;
            link.world = options.take_world()?.unwrap_or(link.world);
            link.one_way = options.take("oneway", switch)?.unwrap_or(link.one_way);
            return Ok(Edit::Link(link));
        }
        ("move", &[word, x, y, z]) => {
            let centre = numbers(verb, "X Y Z", &[x, y, z])?.into();
            return Ok(Edit::Move { id: id(word)?, centre, heading: options.take("heading", number)? });
        }
        ("switch", &[word, state]) => return Ok(Edit::Switch(id(word)?, switch(state)?)),
        ("remove", &[word]) => return Ok(Edit::Remove(id(word)?)),
        ("move", _) => bail!("move takes 4 numbers, ID X Y Z, but has {}", values.len()),
        ("switch", _) => bail!("switch takes an ID, and then on or off"),
        ("remove", _) => bail!("remove takes one ID, but has {}", values.len()),
        _ => bail!("{} is not a query; use {VERBS}", quoted(verb)),
    };
    Ok(Edit::Shape { shape, world: options.take_world()?.unwrap_or(ALL_WORLDS), area: options.take("area", area)? })
}

pub fn two_points(verb: &str, values: &[&str]) -> Result<(Point, Point)> {
    let [x, y, z, to_x, to_y, to_z] = numbers(verb, "X Y Z X Y Z", values)?;
    Ok((Point::new(x, y, z), Point::new(to_x, to_y, to_z)))
}

#[cfg(test)]
mod tests {
    use a3dnav::Area;

    use super::*;

    #[test]
    fn numbers_and_options_reach_their_places() {
        let line = " random\t1 -2e0 .5 30 seed=18446744073709551615 reach=4 min=2 radius=0 cost.12=3 avoid=road,9\r\n";
        let Ok(Request::Query(query, profile)) = Request::parse(line, &Profiles::new()) else {
            panic!("it is no question")
        };
        let centre = Point::new(1.0, -2.0, 0.5);
        assert_eq!(query, Query::Random { centre, distances: 2.0..=30.0, seed: Some(u64::MAX) });
        assert_eq!((profile.radius, profile.reach, profile.areas.cost(area("area12").unwrap())), (0.0, 4.0, 3.0));
        assert_eq!([Area::ROAD, Area::WATER, Area::SAND].map(|it| profile.areas.is_avoided(it)), [true, true, false]);
    }

    #[test]
    fn a_mistake_is_named() {
        for (line, message) in [
            ("", "the line is empty"),
            ("fly 0 0 0", "\"fly\" is not a query"),
            ("ray 1 2", "ray takes 6 numbers, X Y Z X Y Z, but has 2"),
            ("nearest 1 2 3 4", "nearest takes 3 numbers"),
            ("nearest 1e39 0 0", "\"1e39\" is not a finite number"),
            ("nearest 1,5 0 0", "\"1,5\" has a comma"),
            ("nearest 0 0 0 raech=1", "nearest has no option \"raech\"; it takes radius, reach"),
            ("nearest 0 0 0 seed=1", "nearest has no option \"seed\""),
            ("nearest 0 0 0 reach=", "reach: \"\" is not a number"),
            ("nearest 0 0 0 reach=1 reach=2", "reach is given more than once"),
            ("nearest 0 0 0 cost.lava=2", "cost.lava: \"lava\" is not an area"),
            ("nearest 0 0 0 cost.grass=0", "cost.grass: a cost must be finite and above 0"),
            ("nearest 0 0 0 cost.grass=2 cost.3=4", "the cost of grass is given more than once"),
            ("nearest 0 0 0 links=no", "links: \"no\" is neither on nor off"),
            ("nearest 0 0 0 profile=3", "profile: there is no profile 3; profiles come from a --state"),
            ("link 0 0 0 1 1 1 cost=-1", "a cost must be finite and above 0"),
            ("remove 1 world=2", "remove has no option \"world\""),
            ("path 0 0 0 1 1 1 budget=-1", "budget: \"-1\" is not a whole number from 0 to 4294967295"),
        ] {
            let error = format!("{:#}", Request::parse(line, &Profiles::new()).unwrap_err());
            assert!(error.starts_with(message), "{error}");
        }
    }
}
