//! The processor's gates, and the model of its multiplier.

use anonattest_eta::Field;
use anonattest_eta::processor::{self, GateCounts, GateFormula, Gates};
use wasm_bindgen::prelude::*;

use crate::curve::Curve;
use crate::refusal::{Refusal, Result};

fn row(Gates { xors, ands, ors, multiplexers, registers, .. }: Gates) -> [u32; 5] {
    [xors, ands, ors, multiplexers, registers]
}

fn too_many_levels() -> Refusal {
    Refusal::new("out-of-range", "the core cannot be halved so often", "give fewer", "levels")
}

#[wasm_bindgen]
impl Curve {
    /// The most levels of Karatsuba that the multiplier's core can have.
    pub fn max_levels(&self) -> u32 {
        GateCounts::max_levels(self.inner.field().m())
    }

    /// Five counts for each row of the paper's Table 3, and five for the total.
    pub fn gate_counts(&self, levels: u32, as_printed: bool) -> Result<Vec<u32>> {
        let formula = if as_printed { GateFormula::Printed } else { GateFormula::Derived };
        let all = GateCounts::new(self.inner.field().m(), levels, formula);
        let all = all.ok_or_else(too_many_levels)?;
        let GateCounts { addition, multiplication, squaring, square_root, datapath, .. } = all;
        let rows = [addition, multiplication, squaring, square_root, datapath, all.total()];
        Ok(rows.map(row).concat())
    }
}

/// The serial Karatsuba multiplier.
#[wasm_bindgen]
pub struct SerialMultiplier {
    field: Field,
    model: processor::SerialMultiplier,
}

#[wasm_bindgen]
impl SerialMultiplier {
    /// At rest, with a product of zero.
    #[wasm_bindgen(constructor)]
    pub fn new(curve: &Curve, levels: u32) -> Result<SerialMultiplier> {
        let field = *curve.inner.field();
        let model = processor::SerialMultiplier::new(&field, levels).ok_or_else(too_many_levels)?;
        Ok(Self { field, model })
    }

    /// Starts on two elements.
    pub fn load(&mut self, factors: &[u8]) -> Result<()> {
        let [a, b] = self.field.decode_all(factors)?;
        self.model.load(&a, &b);
        Ok(())
    }

    /// One cycle.
    pub fn clock(&mut self) {
        self.model.clock();
    }

    /// The cycles until the product is that of the last `load`.
    pub fn busy_for(&self) -> u32 {
        self.model.busy_for()
    }

    /// The latest finished product.
    pub fn product(&self) -> Vec<u8> {
        self.field.encode(&self.model.product())
    }

    /// Five counts, as in `gate_counts`.
    pub fn core_gates(&self) -> Vec<u32> {
        row(self.model.core_gates()).into()
    }
}
