//! A walk to explain, and its walker in the words of the query language.

use a3dnav::{Area, LinkKind, Point, Profile};

/// A path query that is expected to succeed.
pub struct Walk {
    pub from: Point,
    pub to: Point,
    pub profile: Profile,
    /// A longer path, in metres, counts as a failure. A shut door often leaves a long detour and not a failed path.
    pub max_length: Option<f32>,
}

/// The keys and values of the options in which a profile differs from the default.
pub fn profile_options(profile: &Profile) -> Vec<(String, String)> {
    let usual = every_option(&Profile::default());
    every_option(profile).into_iter().filter(|option| !usual.contains(option)).collect()
}

fn every_option(profile: &Profile) -> Vec<(String, String)> {
    let Profile { radius, reach, world, areas, links, moves, doors, simplify, budget, max_points, .. } = profile;
    let switch = |is_on: bool| if is_on { "on" } else { "off" }.to_owned();
    let limit = |limit: Option<u32>| limit.map(|most| most.to_string()).unwrap_or_default();
    let every_area = || (0..).map_while(Area::from_number);
    let avoided = every_area().filter(|&area| areas.is_avoided(area)).map(|area| area.to_string());
    let plain = [
        ("radius", radius.to_string()),
        ("reach", reach.to_string()),
        ("world", world.to_string()),
        ("links", switch(*links)),
        ("doors", switch(*doors)),
        ("simplify", switch(*simplify)),
        ("budget", limit(*budget)),
        ("max_points", limit(*max_points)),
        ("climb", moves.climb.to_string()),
        ("drop", moves.drop.to_string()),
        ("jump", moves.jump.to_string()),
        ("avoid", Vec::from_iter(avoided).join(",")),
    ];
    let move_costs = LinkKind::MOVES.map(|kind| (format!("cost.{}", kind.name()), moves.cost(kind).to_string()));
    let area_costs = every_area().map(|area| (format!("cost.{area}"), areas.cost(area).to_string()));
    plain.into_iter().map(|(key, value)| (key.to_owned(), value)).chain(move_costs).chain(area_costs).collect()
}
