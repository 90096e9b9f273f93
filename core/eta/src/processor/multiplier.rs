//! The timing of the multiplier, which works beside the other instructions.

use crate::{Element, Field};

/// After LoadMult in cycle t the multiplier works in cycles t to t + 8, and is done from t + 9.
pub const MULTIPLIER_CYCLES: u32 = 9;

/// The multiplier, between two instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MultiplierState {
    /// Cycles until LoadMult is allowed and the product is visible: 0 to 8.
    pub busy_for: u32,
    /// What the last LoadMult latched.
    pub operands: [Element; 2],
    /// The latest finished product, which StoreMult would store now.
    pub product: Element,
    /// How many multiplications have started.
    pub multiplications: u32,
    /// The cycles in which it has worked.
    pub cycles: u32,
}

impl MultiplierState {
    pub(super) fn load(&mut self, operands: [Element; 2]) {
        self.operands = operands;
        self.busy_for = MULTIPLIER_CYCLES;
        self.multiplications += 1;
    }

    /// Lets cycles pass, and returns how many of them it worked in.
    pub(super) fn advance(&mut self, field: &Field, cycles: u32) -> u32 {
        let worked = cycles.min(self.busy_for);
        self.busy_for -= worked;
        self.cycles += worked;
        if worked > 0 && self.busy_for == 0 {
            self.product = field.mul(&self.operands[0], &self.operands[1]);
        }
        worked
    }
}
