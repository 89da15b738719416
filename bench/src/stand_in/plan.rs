//! The city's plan: which district each plot is in, and where streets and flyovers run.

use super::land::{Index, hash};
use super::lot::Side;

/// A letter for each plot of the middle quarter, with north at the top. See [`district`].
const PLAN: [&[u8; SIDE as usize]; SIDE as usize] = [
    b"..SSHHDDDP........AAAAAAAAAAA.",
    b".SSSHHDDDDP.......AAAAAAAAAAA.",
    b"SSSSDDDDWWP.......AAAAAAAAAAA.",
    b"SSSSDDDDWW...PP...WWAAAAAAAAA.",
    b"SSSSDDDDDD===HHP==WWWWAAAAAAA.",
    b"SSSSPDDDD....PP....WWDDWAAAAA.",
    b"SSSSPDDHH..........WWDDHHAAAA.",
    b"SSSSPDDHH...PPP....DDDH|HHPPP.",
    b"SSSSDDHHP..PPPPP...DDHH|HWPPP.",
    b"SSSSDDHHP..PPPPP...PDDH|WWWP..",
    b"SSSSDDDHPPPPPPP....PDDDDWWW...",
    b"SSSSDDDH...PPPP====DDDHHDWW...",
    b"SSSSHDDD...PP......PPDHHDDD===",
    b"SSSSHDDD...........PPDDDDDP...",
    b"SSSSDDDWW...PHHDDH..PDDDWWP...",
    b"SSSSDDDDD===HHHDHH==DDDDPPS...",
    b"SSSSDDDHH...PHHHHP..DDDDDPS...",
    b"SSSSPDDHH...........DWWDDSS...",
    b"=DDSPDDDD..........DDDDDDSS...",
    b"SSSSPDDDD.........PDDDDDDWW...",
    b"SSSSDDDDDP........PDDDDDDWWW..",
    b"SSSSDDDDHP........DDDDDDDWWWA.",
    b".SSSDDDDDD========DDDDDDDWWWA.",
    b".SSSDD|DDH........PDDDDDWWWAA.",
    b".SSSDD|DDHP.......PPDDDDHWWAA.",
    b".SSSDDDDDWP.......PPHHDDPWW...",
    b".SSSPDDDWW.........PHHPPPP....",
    b"..SSPHHDWW.........WWWWPP.....",
    b"..SSPPHHP...........WWWA......",
    b"....PPPH.............WWA......",
];
const SIDE: i32 = 30;

/// Each flyover's first crossing, the axis along which it runs, and its length in plots.
pub const FLYOVERS: [(Index, usize, i32); 3] = [([7, -9], 1, 11), ([-10, -10], 1, 8), ([5, -6], 0, 6)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Town {
    Downtown,
    Houses,
    Works,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum District {
    Water,
    /// From west to east.
    Bridge,
    Park,
    Beach,
    Airfield,
    /// From south to north, between houses.
    Canal,
    Town(Town),
}

impl District {
    pub fn is_land(self) -> bool {
        !matches!(self, Self::Water | Self::Bridge)
    }
}

pub fn district(index: Index) -> District {
    let [column, row] = index.map(|index| (index + SIDE / 2).rem_euclid(2 * SIDE)).map(|at| at.min(2 * SIDE - 1 - at));
    match PLAN[(SIDE - 1 - row) as usize][column as usize] {
        b'=' => District::Bridge,
        b'P' => District::Park,
        b'S' => District::Beach,
        b'A' => District::Airfield,
        b'|' => District::Canal,
        b'D' => District::Town(Town::Downtown),
        b'H' => District::Town(Town::Houses),
        b'W' => District::Town(Town::Works),
        _ => District::Water,
    }
}

/// Whether a street runs along a side of a plot in town. The plot across that side gives the same answer.
pub fn has_street(index: Index, side: Side) -> bool {
    let start @ [column, row] = if side.is_high { side.across(index) } else { index };
    let is_under_flyover = FLYOVERS.iter().any(|&(first, axis, length)| {
        axis != side.axis && start[side.axis] == first[side.axis] && (0..length).contains(&(start[axis] - first[axis]))
    });
    let likelihood = match [index, side.across(index)].map(district) {
        [_, District::Bridge] => 1.0,
        [District::Canal, District::Canal] => 0.0,
        _ if side.axis == 0 => 0.72,
        _ => 0.48,
    };
    is_under_flyover || hash([column, row, side.axis as i32]) <= likelihood
}
