//! The language of `navbuild query`: each line of words gets one line of JSON in answer.

mod agent_request;
mod agents;
mod answer;
mod edit;
pub mod lists;
mod options;
pub mod pasted;
mod request;
mod sight;
mod walk;

pub use answer::{Answer, Interpreter};
pub use options::{Profiles, parse_profile, saved_profile};
pub use walk::parse_walk;

pub const SUMMARY: &str = "\
Queries:
  nearest X Y Z
  random X Y Z DISTANCE   [min=METRES] [seed=N]
  ray X Y Z X Y Z
  path X Y Z X Y Z        [simplify=off] [budget=NODES] [max_points=N]
  reachable X Y Z X Y Z
  prepare                 builds the tables of long paths now, and changes no answer

Each also takes radius=METRES (0.35), reach=METRES (3), world=N (0), cost.AREA=N, avoid=AREA,AREA, links=off,
climb=METRES, drop=METRES, jump=METRES and doors=on. With --state, profile=N starts from a profile of the server.

  sight X Y Z X Y Z       [world=N]; needs --database

Edits, which hold for the lines that follow:
  box X Y Z SIZE_X SIZE_Y SIZE_Z HEADING   [world=N] [area=AREA]
  cylinder X Y Z RADIUS HEIGHT             [world=N] [area=AREA]
  link X Y Z X Y Z                         [world=N] [oneway=on] [cost=N]
  door X Y Z X Y Z                         [world=N] [interior=N] [to_world=N] [to_interior=N] [oneway=on]
  move ID X Y Z                            [heading=DEGREES]
  switch ID on|off
  remove ID

A shape is an obstacle, or with an area a volume that marks the ground.

Agents, which walk together and keep apart:
  agent X Y Z             a path's options, [speed=M/S] [priority=N] [hold=on] [avoidance=off]
  body X Y Z RADIUS       [vx=M/S] [vy=M/S] [world=N]
  vehicle X Y Z WIDTH LENGTH HEADING   the same options
  send ID X Y Z
  chase ID TARGET         [range=METRES]
  escort ID LEADER RIGHT AHEAD
  flee ID TARGET DISTANCE
  wander ID X Y Z RADIUS  [rest=SECONDS] [areas=AREA,AREA]
  patrol ID X Y Z X Y Z ...            [rest=SECONDS]
  stop ID
  step SECONDS            advances the clock, and lists the agents

Each order also takes speed=M/S. move and remove take agents and bodies too.";
