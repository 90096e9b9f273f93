//! The field, the curve, the pairing and SK-KEM.

#[path = "../support/mod.rs"]
mod support;

mod laws;
mod refusals;
mod tate;
mod vectors;

use anonattest_eta::Multiplier;

const MULTIPLIERS: [Multiplier; 3] =
    [Multiplier::Tuned, Multiplier::Comb, Multiplier::ConstantTime];
