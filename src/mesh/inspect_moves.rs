//! A mesh's moves in metres, for reports and pictures.

use super::links::{End, MoveLine};
use super::navmesh::Mesh;
use super::tile::Hurdle;
use crate::geometry::{Point, Rect, Xy};
use crate::member::LinkKind;

/// A stretch along which the bake has found a move. Whether a walker has room at both ends depends on its radius.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveView {
    /// What the move is from its upper brink to its lower: a drop, a vault or a jump.
    pub kind: LinkKind,
    /// What it is the other way, if the bake's limits and the surface allow that anywhere along the stretch.
    pub back: Option<LinkKind>,
    /// The ends of the upper brink. Of two brinks of one height, either may be this one.
    pub from: [Point; 2],
    /// The ends of the lower brink, each opposite the same end of `from`.
    pub to: [Point; 2],
    /// The height at which a walker's feet cross at each end.
    pub apex: [f32; 2],
}

impl Mesh {
    /// Every move, in the order of the file.
    pub fn moves(&self) -> impl Iterator<Item = MoveView> {
        let everywhere = Rect { min: Xy::new(i32::MIN, i32::MIN), max: Xy::new(i32::MAX, i32::MAX) };
        self.surface.moves_of_tiles(everywhere).map(|line| self.view_of(&line))
    }

    fn view_of(&self, line: &MoveLine) -> MoveView {
        let (ends, settings) = ([0.0, line.length], self.settings());
        let point = |along, end, z| self.scale.point(line.behind_brink(along, end, 0.0), z);
        let [from, to] = End::BOTH.map(|end| ends.map(|along| point(along, end, line.floor(along, end))));
        let [crest, apex] = [MoveLine::crest, MoveLine::apex]
            .map(|height| ends.map(|along| point(along, End::From, height(line, along)).z));
        let rise = (crest[0] - to[0].z).min(crest[1] - to[1].z);
        let climbs = line.baked.is_climbable && rise <= settings.climb + 0.02;
        let (kind, back) = match line.baked.hurdle {
            Hurdle::Ledge => (LinkKind::Drop, climbs.then_some(LinkKind::Climb)),
            Hurdle::Fence => (LinkKind::Vault, climbs.then_some(LinkKind::Vault)),
            Hurdle::Gap => (LinkKind::Jump, (climbs || rise <= settings.step).then_some(LinkKind::Jump)),
        };
        MoveView { kind, back, from, to, apex }
    }
}
