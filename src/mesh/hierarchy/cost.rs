//! The costs in tables, in 16 bits each.

use bytemuck::{Pod, Zeroable};

/// A cost as a float with no sign, 6 bits of exponent and 10 of mantissa. It is right to 0.05% from 1 to 10^19.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PackedCost(u16);

impl PackedCost {
    pub const LEAST: Self = Self(0);
    pub const UNREACHABLE: Self = Self(u16::MAX);
    const DROPPED_BITS: u32 = f32::MANTISSA_DIGITS - 1 - 10;
    const ONE: u32 = 1.0_f32.to_bits();

    /// A cost below 1 becomes 1, and a finite cost stays finite.
    pub fn new(cost: f32) -> Self {
        let rounded =
            (cost.to_bits().saturating_sub(Self::ONE) + (1 << (Self::DROPPED_BITS - 1))) >> Self::DROPPED_BITS;
        if cost.is_finite() { Self(rounded.min(u32::from(u16::MAX) - 1) as u16) } else { Self::UNREACHABLE }
    }

    #[inline]
    pub fn get(self) -> f32 {
        let finite = f32::from_bits((u32::from(self.0) << Self::DROPPED_BITS) + Self::ONE);
        if self == Self::UNREACHABLE { f32::INFINITY } else { finite }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cost_keeps_its_value_to_a_twentieth_of_a_percent() {
        for cost in std::iter::successors(Some(1.0_f32), |cost| Some(cost * 1.37)).take_while(|&cost| cost < 1e19) {
            assert!((PackedCost::new(cost).get() / cost - 1.0).abs() < 5e-4, "{cost}");
        }
        assert_eq!(PackedCost::new(0.0).get(), 1.0);
        assert!(PackedCost::new(f32::MAX).get().is_finite() && PackedCost::new(f32::INFINITY).get().is_infinite());
    }
}
