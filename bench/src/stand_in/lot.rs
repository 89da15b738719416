//! Rectangles of a plot, in nominal metres from its south-west corner.

use super::land::{Index, PLOT, Place, mix};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Side {
    /// The axis that the side faces along.
    pub axis: usize,
    /// East or north.
    pub is_high: bool,
}

impl Side {
    pub const WEST: Self = Self { axis: 0, is_high: false };
    pub const EAST: Self = Self { axis: 0, is_high: true };
    pub const SOUTH: Self = Self { axis: 1, is_high: false };
    pub const NORTH: Self = Self { axis: 1, is_high: true };
    pub const ALL: [Self; 4] = [Self::WEST, Self::EAST, Self::SOUTH, Self::NORTH];

    /// The plot on the other side.
    pub fn across(self, mut index: Index) -> Index {
        index[self.axis] += if self.is_high { 1 } else { -1 };
        index
    }
}

#[derive(Clone, Copy)]
pub struct Lot {
    pub min: Place,
    pub max: Place,
}

impl Lot {
    pub const WHOLE: Self = Self { min: [0.0; 2], max: [PLOT; 2] };

    pub fn about([x, y]: Place, [east, north]: [f32; 2]) -> Self {
        Self { min: [x - east, y - north], max: [x + east, y + north] }
    }

    pub fn size(self, axis: usize) -> f32 {
        self.max[axis] - self.min[axis]
    }

    pub fn long_axis(self) -> usize {
        usize::from(self.size(1) > self.size(0))
    }

    pub fn width(self) -> f32 {
        self.size(1 - self.long_axis())
    }

    pub fn length(self) -> f32 {
        self.size(self.long_axis())
    }

    /// The place at these shares of its size.
    pub fn at(self, shares: [f32; 2]) -> Place {
        [0, 1].map(|axis| mix(self.min[axis], self.max[axis], shares[axis]))
    }

    pub fn middle(self) -> Place {
        self.at([0.5; 2])
    }

    /// Anticlockwise.
    pub fn corners(self) -> [Place; 4] {
        [self.min, [self.max[0], self.min[1]], self.max, [self.min[0], self.max[1]]]
    }

    /// Keeps at least a fifth of its width.
    pub fn inset(self, margin: f32) -> Self {
        let margin = margin.min(0.4 * self.width());
        Self { min: self.min.map(|low| low + margin), max: self.max.map(|high| high - margin) }
    }

    /// Takes a strip off one side.
    pub fn cut(&mut self, Side { axis, is_high }: Side, width: f32) -> Self {
        let mut strip = *self;
        if is_high {
            self.max[axis] -= width;
            strip.min[axis] = self.max[axis];
        } else {
            self.min[axis] += width;
            strip.max[axis] = self.min[axis];
        }
        strip
    }

    /// Splits across its length: the first part, which has this share of what the gap leaves, the gap, and the second.
    pub fn split(mut self, share: f32, gap: f32) -> [Self; 3] {
        let side = Side { axis: self.long_axis(), is_high: false };
        [self.cut(side, share * (self.length() - gap)), self.cut(side, gap), self]
    }

    /// Equal parts along one axis, each about `size` long.
    pub fn slices(mut self, axis: usize, size: f32) -> impl Iterator<Item = Self> {
        let count = (self.size(axis) / size).round().max(1.0);
        let width = self.size(axis) / count;
        (0..count as u32).map(move |_| self.cut(Side { axis, is_high: false }, width))
    }

    /// Equal cells, each about `size` square.
    pub fn grid(self, size: f32) -> impl Iterator<Item = Self> {
        self.slices(0, size).flat_map(move |column| column.slices(1, size))
    }
}
