//! Pairings on the simulator, for public points.

use anonattest_eta::processor::PairingProgram;
use wasm_bindgen::prelude::*;

use crate::curve::Curve;
use crate::refusal::{Refusal, Result};

/// A pairing with what it took, to be read and freed.
#[wasm_bindgen(getter_with_clone)]
pub struct PairingRun {
    /// e(p, q)
    #[wasm_bindgen(readonly)]
    pub pairing: Vec<u8>,
    /// The cycles, the words, the multiplications and the multiplier's cycles.
    #[wasm_bindgen(readonly)]
    pub counts: Vec<u32>,
}

#[wasm_bindgen]
impl Curve {
    /// e(p, q), by the program of this name.
    pub fn pair_on_processor(&self, name: &str, p: &[u8], q: &[u8]) -> Result<PairingRun> {
        let hint = "give barreto-beuchat or ronan";
        let unknown = || Refusal::new("no-program", "there is no such program", hint, "");
        let (curve, program) = (&self.inner, PairingProgram::named(name).ok_or_else(unknown)?);
        let (p, q) = (curve.decode_point_unchecked(p)?, curve.decode_point_unchecked(q)?);
        let run = program.pair(curve, &p, &q);
        let (cycles, words) = (run.cost.cycles, run.cost.words as u32);
        let counts = vec![cycles, words, run.multiplications, run.multiplier_cycles];
        Ok(PairingRun { pairing: curve.encode_gt(&run.pairing), counts })
    }
}
