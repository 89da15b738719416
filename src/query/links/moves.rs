//! Moves for one walker: which ways its limits allow, where it stands to take them, and whether an obstacle is in the way.
//!
//! A search needs points, so a stretch is cut into pieces and the move is placed once in each. Smoothing then slides
//! the move to where the path meets it.

use crate::geometry::{HEIGHT_UNITS, Metres, Rect, Vector, Xy, height_in_units, max, min, part_inside};
use crate::member::{LinkKind, Prism};
use crate::mesh::{BRINK_MARGIN, End, Hurdle, Location, MoveLine, PlacedMove, PolygonGraph, SectorCoord};
use crate::query::walker::Walker;
use crate::settings::{JUMP_RISE, MAX_STAND_BACK, MOVE_PIECE};

/// The fractions of a piece at which a move is tried, until there is room at both ends.
const TRIED_FRACTIONS: [f64; 3] = [0.5, 0.12, 0.88];
/// The fractions of [`MAX_STAND_BACK`] at which a walker tries to stand, since the mesh may end short of a brink.
const TRIED_STAND_BACKS: [f64; 5] = [0.02, 0.15, 0.35, 0.65, 1.0];
/// A hurdle of exactly a walker's limit is within that limit, whatever the bake's rounding.
const LIMIT_TOLERANCE: Metres = Metres(0.02);
/// A level polygon whose height differs by more than this from that of a brink's floor is another floor.
const SAME_LEVEL_FLOOR: Metres = Metres(0.08);
/// The same for an uneven polygon, whose heights the detail mesh only approximates.
const SAME_UNEVEN_FLOOR: Metres = Metres(0.3);

/// The walker's moves with an end in a sector, sorted by key.
pub(crate) fn place_moves(walker: &mut Walker, sector: SectorCoord) -> Vec<PlacedMove> {
    let (mut moves, square) = (Vec::new(), sector.square());
    if !walker.has_moves() {
        return moves;
    }
    let (mesh, piece) = (walker.mesh, walker.mesh.scale.units(MOVE_PIECE));
    let margin = (walker.widened().radius() + mesh.scale.units(MAX_STAND_BACK)) as i32 + 2;
    for line in mesh.surface.moves_of_tiles(square.widened(mesh.move_reach)) {
        let Some([first, last]) = line.usable(walker.radius()) else { continue };
        let count = ((last - first) / piece) as u32 + 1;
        let at = |piece: u32, fraction: f64| first + (last - first) * (f64::from(piece) + fraction) / f64::from(count);
        for piece in (0..count).filter(|&piece| line.bounds([at(piece, 0.0), at(piece, 1.0)], margin).meets(square)) {
            let tried = TRIED_FRACTIONS.map(|fraction| at(piece, fraction) as i32);
            let placed = tried.into_iter().find_map(|along| place_move(walker, &line, along));
            moves.extend(placed.filter(|placed| End::BOTH.into_iter().any(|end| placed.sector(end) == sector)));
        }
    }
    moves
}

/// A move at a distance along its stretch, if the walker can take it there in either direction.
pub(crate) fn place_move(walker: &mut Walker, line: &MoveLine, along: i32) -> Option<PlacedMove> {
    let distance = f64::from(along);
    let kinds_between = |walker: &Walker, floors| {
        Some(End::BOTH.map(|entry| kind_from(walker, line, distance, floors, entry))).filter(|it| *it != [None; 2])
    };
    let floors = End::BOTH.map(|end| line.floor(distance, end));
    let baked_kinds = kinds_between(walker, floors)?;
    let far = stand(walker, line, distance, End::To)?;
    let stands = [stand(walker, line, distance, End::From)?, far];
    // A walker may stand on another floor than the brink's, as behind a kerb, and the move is then that much higher.
    let heights = stands.map(|stand| walker.view.height(stand.polygon, stand.place.real()));
    let stand_floors = [0, 1].map(|end| {
        let is_level = walker.view.polygon(stands[end].polygon).1.is_level();
        let tolerance = if is_level { SAME_LEVEL_FLOOR } else { SAME_UNEVEN_FLOOR }.0 * HEIGHT_UNITS;
        if (heights[end] - floors[end]).abs() > tolerance { heights[end] } else { floors[end] }
    });
    let stand_kinds = kinds_between(walker, stand_floors)?;
    let kinds = Some([0, 1].map(|end| baked_kinds[end].and(stand_kinds[end]))).filter(|it| *it != [None; 2])?;
    if is_obstructed(walker, line, distance, stands.map(|stand| stand.place.real())) {
        return None;
    }
    let scale = walker.mesh.scale;
    let rise = (floors[End::To as usize] - floors[End::From as usize]) * scale.height_unit();
    let length = Vector::new((stands[1].place - stands[0].place).real().length(), rise).length();
    let rate = max(walker.relative_cost(stands[0].polygon), walker.relative_cost(stands[1].polygon));
    let extra = |kind| scale.units(walker.profile.moves.cost(kind));
    let costs = kinds.map(|kind| kind.map_or(f32::INFINITY, |kind| (rate * (length + extra(kind))) as f32));
    // Ground that slopes down to a brink is higher at the stand than the crest is.
    let apex = heights.into_iter().fold(line.apex(distance), max);
    Some(PlacedMove { id: line.id, along, stands, kinds, costs, apex: apex as i32 })
}

/// Whether a move of some kind leads between two points of a path, each with its height, and is still open.
pub(crate) fn is_move_open(walker: &Walker, kind: LinkKind, ends: [(Vector, f64); 2]) -> bool {
    let (mesh, scale) = (walker.mesh, walker.mesh.scale);
    // A crowd's agents and a script's routes hold their points in metres, which rounds them.
    let slack = scale.units(Metres(0.01)) + 2.0;
    let farthest = 1.1 * walker.radius() + scale.units(MAX_STAND_BACK) + 3.0 * slack;
    let leads = |line: &MoveLine, entry: End| {
        let [along, _] = line.locate(ends[0].0, entry);
        let is_at = |(place, z): (Vector, f64), end| {
            let [own, back] = line.locate(place, end);
            (own - along).abs() <= slack && (0.0..=farthest).contains(&back) && is_on_floor(walker, line, along, end, z)
        };
        let kind_at = |along| kind_from(walker, line, along, End::BOTH.map(|end| line.floor(along, end)), entry);
        line.usable(walker.radius()).is_some_and(|[first, last]| (first - slack..=last + slack).contains(&along))
            && is_at(ends[0], entry)
            && is_at(ends[1], entry.other())
            && [-slack, slack].into_iter().any(|off| kind_at(along + off) == Some(kind))
            && !is_obstructed(walker, line, along, ends.map(|end| end.0))
    };
    let window = Rect::about(ends[0].0, mesh.move_reach.into());
    mesh.surface.moves_of_tiles(window).any(|line| End::BOTH.into_iter().any(|entry| leads(&line, entry)))
}

/// What a move is for a walker who enters at one end, unless that is beyond the walker's limits.
fn kind_from(walker: &Walker, line: &MoveLine, along: f64, floors: [f64; 2], entry: End) -> Option<LinkKind> {
    let (limits, scale) = (&walker.profile.moves, walker.mesh.scale);
    let is_within =
        |height: f64, limit: f32| limit > 0.0 && height <= height_in_units(limit) + LIMIT_TOLERANCE.0 * HEIGHT_UNITS;
    let (start, step) = (floors[entry as usize], height_in_units(walker.mesh.settings().step));
    let rise = floors[entry.other() as usize] - start;
    let climbs = |height| line.baked.is_climbable && is_within(height, limits.climb);
    let falls_safely = -rise <= step || is_within(-rise, limits.drop);
    match line.baked.hurdle {
        Hurdle::Ledge if entry == End::From => is_within(-rise, limits.drop).then_some(LinkKind::Drop),
        Hurdle::Ledge => climbs(rise).then_some(LinkKind::Climb),
        Hurdle::Fence => (climbs(line.crest(along) - start) && falls_safely).then_some(LinkKind::Vault),
        Hurdle::Gap => {
            let gap = line.span(along) - f64::from(line.baked.setback);
            let is_short = limits.jump > 0.0 && gap <= scale.units(limits.jump) + scale.units(LIMIT_TOLERANCE);
            (is_short && falls_safely && (rise <= step || climbs(rise))).then_some(LinkKind::Jump)
        }
    }
}

/// Whether ground of some height, behind a brink, is the floor of that brink.
fn is_on_floor(walker: &Walker, line: &MoveLine, along: f64, end: End, z: f64) -> bool {
    let settings = walker.mesh.settings();
    let tolerance = height_in_units(settings.detail_error + settings.step).min(height_in_units(settings.height) / 2.0);
    (z - line.floor(along, end)).abs() <= tolerance
}

/// The nearest place behind a brink that has room for a path to arrive.
fn stand(walker: &mut Walker, line: &MoveLine, along: f64, end: End) -> Option<Location> {
    let (radius, farthest) = (walker.radius(), walker.mesh.scale.units(MAX_STAND_BACK));
    let least = line.back_for(end, radius + walker.mesh.scale.units(Metres(BRINK_MARGIN)));
    let walker = &mut walker.widened();
    let backs = TRIED_STAND_BACKS.map(|fraction| walker.radius() + 1.0 + fraction * farthest);
    let clear = backs.into_iter().skip_while(|&back| end == End::To && back < least);
    let mut backs = clear.take_while(|back| back + radius <= f64::from(line.baked.depths[end as usize]));
    backs.find_map(|back| {
        let location = floor_at(walker, line, along, end, line.behind_brink(along, end, back).round())?;
        walker.fits(location).then_some(location)
    })
}

fn floor_at(walker: &Walker, line: &MoveLine, along: f64, end: End, place: Xy) -> Option<Location> {
    let (mut found, z, step) = (None, line.floor(along, end), height_in_units(walker.mesh.settings().step));
    walker.view.for_polygons_meeting(Rect { min: place, max: place }, |id, tile, polygon, _| {
        let nearest = min(max(z, polygon.low.into()), polygon.high().into());
        // Only a slope can lead from the brink's floor to ground that is over a step away.
        if found.is_none()
            && (!polygon.is_level() || (nearest - z).abs() <= step)
            && is_on_floor(walker, line, along, end, nearest)
            && tile.holds(polygon, place)
            && is_on_floor(walker, line, along, end, tile.height(polygon, place.real()))
        {
            found = Some(Location { polygon: id, place });
        }
    });
    found
}

/// Whether an obstacle is in the way of a body that rises at one stand, crosses above the crest, and comes down at the
/// other. The carved mesh already keeps obstacles from a standing body.
fn is_obstructed(walker: &Walker, line: &MoveLine, along: f64, stands: [Vector; 2]) -> bool {
    if !walker.view.has_shapes() {
        return false;
    }
    let (radius, height) = (walker.radius() - 1.0, height_in_units(walker.mesh.settings().height));
    let (apex, window) = (line.apex(along), Rect::around(stands.map(Vector::round)).widened(radius as i32 + 2));
    let arch = if line.baked.hurdle == Hurdle::Gap { height_in_units(JUMP_RISE) } else { 0.0 };
    let floor_under =
        |stand| line.floor(along, if line.locate(stand, End::From)[1] > 0.0 { End::From } else { End::To });
    let shafts = stands.map(|stand| ([stand; 2], floor_under(stand) + height));
    walker.view.any_obstacle(window, |Prism { outline, bottom, top, .. }| {
        let mut parts = shafts.into_iter().chain([(stands, line.crest(along) + Prism::FLUSH)]);
        *bottom < apex + arch + height
            && parts.any(|(plan, low)| *top > low && part_inside(outline, plan, -radius).is_some())
    })
}
