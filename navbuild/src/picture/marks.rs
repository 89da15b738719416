//! Draws obstacles, bodies, agents, links, paths and labelled places over the ground.

use std::collections::BTreeSet;

use a3dnav::{AgentState, Body, Link, Outline, Point, Shape};

use super::drawing::{Anchor, Drawing};
use super::legend_entry::LegendEntry;
use super::subject::Subject;
use super::theme::{self, Colour, Pen};
use super::view::{Pixel, View};
use a3dnav_diagnosis::geometry::edges;

/// Pixels beyond the window at which lines are clipped. The frame covers the clipped ends.
const CLIP_PADDING: f32 = 8.0;
/// The line of an agent reaches to where it would be in this many seconds.
const VELOCITY_TIME: f32 = 0.15;
const CYLINDER_SIDES: u8 = 32;

/// Draws the marks, and returns a legend entry for each kind that is visible.
pub fn draw(subject: &Subject<'_>, view: &View, drawing: &mut Drawing) -> Vec<LegendEntry> {
    let (zoom, mut entries) = (view.font.zoom(), Vec::new());
    let mut trace = |lines: Vec<[Point; 2]>, pen: Pen, casing: Colour, name: String| {
        let seen = lines.into_iter().filter_map(|line| view.clip(line, CLIP_PADDING));
        let seen: Vec<_> = seen.map(|line| line.map(|end| view.project(end))).collect();
        let pens = [Pen { colour: casing, width: pen.width + 2.5 * zoom, ..pen }, pen];
        pens.into_iter().for_each(|pen| drawing.lines(seen.iter().copied(), pen));
        entries.extend((!seen.is_empty()).then_some(LegendEntry::Line(pens, name)));
    };
    let outlines = subject.obstacles.iter().flat_map(|&shape| edges(&outline(shape)).collect::<Vec<_>>());
    trace(outlines.collect(), Pen::solid(theme::OBSTACLE, 2.0 * zoom), theme::WALL, "obstacle".to_owned());

    let bodies = subject.bodies.iter().filter(|body| subject.shows_height(body.position.z));
    let outlines = bodies.flat_map(|body| edges(&outline(shape_of(body))).collect::<Vec<_>>());
    trace(outlines.collect(), Pen::solid(theme::PATH, 3.0 * zoom), theme::WHITE, "body".to_owned());

    let is_shown = |link: &&Link| subject.shows_height(link.from.z) || subject.shows_height(link.to.z);
    let links = || subject.links.iter().filter(is_shown);
    let arrows = links().flat_map(|link| arrow(link, 9.0 * zoom / view.scale));
    trace(arrows.collect(), Pen::solid(theme::LINK, 2.0 * zoom), theme::WALL, "link".to_owned());

    let segments = |path: &[Point]| path.windows(2).map(|segment| [segment[0], segment[1]]).collect::<Vec<_>>();
    let dotted = Pen { dots: Some(9.0 * zoom), ..Pen::solid(theme::WHITE, 3.5 * zoom) };
    trace(segments(&subject.blocked_path), dotted, theme::WALL, "the way that is shut".to_owned());
    let length = Point::length_along(&subject.path);
    trace(segments(&subject.path), Pen::solid(theme::PATH, 3.0 * zoom), theme::WHITE, format!("path of {length:.1} m"));

    let places = |points: &mut dyn Iterator<Item = Point>| -> Vec<Pixel> {
        points.filter(|&point| view.shows(point)).map(|point| view.project(point)).collect()
    };
    let link_ends =
        places(&mut links().flat_map(|link| [Some(link.from), (!link.one_way).then_some(link.to)]).flatten());
    let path_ends = places(&mut subject.path.first().into_iter().chain(subject.path.last()).copied());
    let pins = places(&mut subject.pins.iter().map(|pin| pin.0));
    for (centres, radius, colour, casing) in [
        (link_ends, 3.5, theme::LINK, theme::WALL),
        (path_ends, 5.0, theme::PATH, theme::WHITE),
        (pins, 2.5, theme::WHITE, theme::WALL),
    ] {
        drawing.discs(centres.iter().copied(), (radius + 1.5) * zoom, casing);
        drawing.discs(centres, radius * zoom, colour);
    }
    entries.extend(draw_agents(subject, view, drawing));
    label_pins(subject, view, drawing);
    entries
}

/// Draws each agent at its true size, with a line that shows its velocity.
fn draw_agents(subject: &Subject<'_>, view: &View, drawing: &mut Drawing) -> Vec<LegendEntry> {
    let style = |state| match state {
        AgentState::Walking | AgentState::Link => ("walking", theme::AGENT),
        AgentState::Arrived => ("arrived", theme::ARRIVED),
        AgentState::Blocked => ("blocked", theme::OBSTACLE),
        _ => ("idle", theme::TEXT),
    };
    let (zoom, mut styles) = (view.font.zoom(), BTreeSet::new());
    for &(agent, radius) in &subject.agents {
        let (Point { x, y, z }, [east, north]) = (agent.position, agent.velocity);
        if view.shows(agent.position) && subject.shows_height(z) {
            let (centre, radius, style) =
                (view.project(agent.position), (radius * view.scale).max(2.5 * zoom), style(agent.state));
            drawing.discs([centre], radius, theme::WALL);
            drawing.discs([centre], radius - zoom, style.1);
            let ahead = view.clip(
                [agent.position, Point::new(x + east * VELOCITY_TIME, y + north * VELOCITY_TIME, z)],
                CLIP_PADDING,
            );
            drawing.lines(
                ahead.filter(|line| line[0] != line[1]).map(|line| line.map(|end| view.project(end))),
                Pen::solid(theme::WALL, 1.5 * zoom),
            );
            styles.insert(style);
        }
    }
    styles.into_iter().map(|(name, colour)| LegendEntry::Swatch(colour, format!("{name} agent"))).collect()
}

fn shape_of(&Body { position: centre, outline, heading, .. }: &Body) -> Shape {
    match outline {
        Outline::Disc(radius) => Shape::Cylinder { centre, radius, height: 1.0 },
        Outline::Box([width, length]) => Shape::Box { centre, size: [width, length, 1.0], heading },
    }
}

/// Tries four diagonal positions for each pin's label, and takes the first that is in the window and overlaps nothing.
fn label_pins(subject: &Subject<'_>, view: &View, drawing: &mut Drawing) {
    let (font, [left, top, right, bottom]) = (view.font, view.window);
    let pins =
        || subject.pins.iter().filter(|pin| view.shows(pin.0)).map(|(point, label)| (view.project(*point), label));
    let mut taken: Vec<_> = pins().map(|([x, y], _)| [x - 5.0, y - 5.0, x + 5.0, y + 5.0]).collect();
    for ([x, y], label) in pins() {
        let (width, height, away) = (font.width(label) + font.advance(), 1.25 * font.height(), font.height());
        let boxes = [(away, -away - height), (-away - width, away), (away, away), (-away - width, -away - height)]
            .map(|(east, south)| [x + east, y + south, x + east + width, y + south + height].map(f32::round));
        let is_free = |own: &[f32; 4]| {
            let is_apart = |it: &[f32; 4]| own[0] > it[2] || own[2] < it[0] || own[1] > it[3] || own[3] < it[1];
            own[0] >= left && own[1] >= top && own[2] <= right && own[3] <= bottom && taken.iter().all(is_apart)
        };
        let own = boxes.into_iter().find(is_free).unwrap_or(boxes[0]);
        let corner = [x.clamp(own[0], own[2]), y.clamp(own[1], own[3])];
        drawing.lines([[[x, y], corner]], Pen::solid(theme::FRAME, 1.5 * font.zoom()));
        drawing.rectangle(own, theme::FRAME);
        drawing.text([own[0].midpoint(own[2]), own[1].midpoint(own[3])], Anchor::Centre, label.clone());
        taken.push(own);
    }
}

/// The segments that draw a link: its line, and for a one-way link an arrowhead whose barbs are `barb` metres long.
fn arrow(&Link { from, to, one_way, .. }: &Link, barb: f32) -> Vec<[Point; 2]> {
    let back = libm::atan2f(from.y - to.y, from.x - to.x);
    let barbs = [back - 0.45, back + 0.45].map(|angle| [rotated(to, [barb, 0.0], angle), to]);
    [[from, to]].into_iter().chain(barbs.into_iter().filter(|_| one_way)).collect()
}

fn outline(shape: Shape) -> Vec<Point> {
    match shape {
        Shape::Box { centre, size: [x, y, _], heading } => [[x, y], [-x, y], [-x, -y], [x, -y]]
            .map(|corner| rotated(centre, corner.map(|side| side / 2.0), heading.to_radians()))
            .into(),
        Shape::Cylinder { centre, radius, .. } => {
            let angle = |side: u8| std::f32::consts::TAU * f32::from(side) / f32::from(CYLINDER_SIDES);
            (0..CYLINDER_SIDES).map(|side| rotated(centre, [radius, 0.0], angle(side))).collect()
        }
        _ => unreachable!("an edit makes boxes and cylinders"),
    }
}

/// `centre` plus an offset rotated by `angle` radians.
fn rotated(centre: Point, [x, y]: [f32; 2], angle: f32) -> Point {
    let (sine, cosine) = libm::sincosf(angle);
    Point::new(centre.x + x * cosine - y * sine, centre.y + x * sine + y * cosine, centre.z)
}
