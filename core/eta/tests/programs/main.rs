//! The pairing programs, the multiplier's model and the gate counts.

#[path = "../support/mod.rs"]
mod support;

mod hardware;
mod manual;
mod pairings;
mod validation;
