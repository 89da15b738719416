//! Turns staircase outlines into few straight edges, without ever entering a wall.
//!
//! Every step cuts a small piece off the ground and is checked before it is taken, so the outlines are sound
//! throughout and there is nothing to fall back from. A first pass only irons out the staircase. The second takes the
//! cheapest step first, as long as the outline stays within an allowance that shrinks in narrow passages.

mod allowance;
mod edge_grid;
mod outlines;
mod samples;
mod steps;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use self::outlines::Outlines;
use self::samples::Samples;
use self::steps::Step;
use super::floors::Floors;
use super::outline::OutlineEdge;
use super::rules::Rules;
use super::trace::Ring;

/// The depth of the deepest notch in a staircase: the diagonal of a square.
const STAIRCASE: f64 = 23.0;

/// The simplified edges of each sheet.
pub(super) fn outlines(rings: &[Ring], sheet_count: usize, floors: &Floors, rules: &Rules) -> Vec<Vec<OutlineEdge>> {
    let mut outlines = Outlines::new(rings, Samples::new(floors, rules), STAIRCASE.min(rules.stand_back));
    iron(&mut outlines);
    if rules.stand_back > STAIRCASE {
        outlines.resample(rules.stand_back);
        cut_cheapest_first(&mut outlines);
    }
    outlines.into_edges(sheet_count, rules.longest_wall)
}

/// Removes every other corner that can go, again and again, so that a long wall costs n log n.
fn iron(outlines: &mut Outlines<'_>) {
    let mut corners: Vec<u32> = outlines.corners().collect();
    // The last pass in which each corner lost a neighbour.
    let mut disturbed = vec![0; corners.len()];
    for pass in 1.. {
        // Edges double in length with each pass, and the buckets keep up.
        if pass % 2 == 1 {
            outlines.file_corners(&corners, (8 + pass / 2).min(10));
        }
        for &corner in &corners {
            if disturbed[corner as usize] == pass - 1
                && let Some(step) = Step::removing(outlines, corner)
                && step.take(outlines)
            {
                step.ends().into_iter().for_each(|end| disturbed[end as usize] = pass);
            }
        }
        let before = corners.len();
        corners.retain(|&corner| !outlines[corner].is_gone());
        if corners.len() == before {
            break;
        }
    }
}

fn cut_cheapest_first(outlines: &mut Outlines<'_>) {
    let proposals = [Step::removing, Step::extending];
    let offers = |outlines: &Outlines<'_>, corner: u32| {
        [0, 1].map(|kind| proposals[kind](outlines, corner).map(|step| Reverse((step.cost, corner, kind))))
    };
    let mut queue: BinaryHeap<_> = outlines.corners().flat_map(|corner| offers(outlines, corner)).flatten().collect();
    while let Some(Reverse((cost, corner, kind))) = queue.pop() {
        // An offer whose cost has changed was made again at the time.
        if let Some(step) = proposals[kind](outlines, corner).filter(|step| step.cost == cost)
            && step.take(outlines)
        {
            let [first, last] = step.ends();
            let changed = [outlines[first].previous, first, outlines[first].next, last];
            let count = if changed[2] == last { 3 } else { 4 };
            queue.extend(changed[..count].iter().flat_map(|&corner| offers(outlines, corner)).flatten());
        }
    }
}
