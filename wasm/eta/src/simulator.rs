//! The simulator. It never calls back, so nothing in JavaScript can interrupt it halfway.

use anonattest_eta::processor::{self, Bank, Status, Step, Stop};
use wasm_bindgen::prelude::*;

use crate::curve::Curve;
use crate::refusal::Result;

/// A processor with its program.
#[wasm_bindgen]
pub struct Processor(processor::Processor);

#[wasm_bindgen]
impl Processor {
    /// `inputs` is four elements, and `r` a big-endian integer.
    #[wasm_bindgen(constructor)]
    pub fn new(
        curve: &Curve,
        words: &[u16],
        inputs: &[u8],
        r: &[u8],
        cycle_limit: u32,
    ) -> Result<Processor> {
        let field = *curve.inner.field();
        let loaded =
            processor::Processor::new(field, words)?.with_inputs(field.decode_all(inputs)?);
        Ok(Self(loaded.with_r(r).with_cycle_limit(cycle_limit)))
    }

    /// Runs one instruction, unless the run is over. It gives its cycle, its cycles, its address,
    /// its word, the multiplier's cycles, and the bank and the mask that it wrote.
    pub fn step(&mut self) -> Option<Vec<u32>> {
        let Step { cycle, cycles, address, instruction, multiplier_cycles, written, .. } =
            self.0.step()?;
        let (word, bank, mask) = (instruction.word(), written.bank as u32, written.mask);
        Some(vec![cycle, cycles, address.into(), word.into(), multiplier_cycles, bank, mask.into()])
    }

    /// Whether it stopped at a breakpoint.
    pub fn run(&mut self, breakpoints: &[u16], max_steps: u32) -> bool {
        self.0.run(breakpoints, max_steps, |_, _| {}) == Stop::Breakpoint
    }

    /// "ready", "halted" or "faulted".
    pub fn status(&self) -> String {
        match self.0.status() {
            Status::Ready => "ready".into(),
            Status::Halted => "halted".into(),
            _ => "faulted".into(),
        }
    }

    /// Its code, its message and its hint, a line each.
    pub fn fault(&self) -> Option<String> {
        let Status::Faulted(fault) = self.0.status() else { return None };
        Some(format!("{}\n{fault}\n{}", fault.code(), fault.hint()))
    }

    /// Of the next instruction.
    pub fn address(&self) -> u16 {
        self.0.address()
    }

    /// The cycles, the loop counter, and the multiplier's starts, cycles and cycles to go.
    pub fn counts(&self) -> Vec<u32> {
        let (counter, multiplier) = (self.0.loop_counter().into(), self.0.multiplier());
        let (starts, cycles) = (multiplier.multiplications, multiplier.cycles);
        vec![self.0.cycles(), counter, starts, cycles, multiplier.busy_for]
    }

    /// What is left of R.
    pub fn r(&self) -> Vec<u8> {
        self.0.r()
    }

    /// Four elements: of F, G, H, I, V or W for 0 to 5, and Fs, Gs and zeros for 6.
    pub fn bank(&self, index: usize) -> Vec<u8> {
        self.0.field().encode_all(&self.0.bank(Bank::ALL[index]))
    }

    /// Both operands, then the product.
    pub fn multiplier(&self) -> Vec<u8> {
        let multiplier = self.0.multiplier();
        let [first, second] = multiplier.operands;
        self.0.field().encode_all(&[first, second, multiplier.product])
    }
}
