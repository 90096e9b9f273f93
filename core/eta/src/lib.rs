//! The eta-T pairing on supersingular binary curves, and a programmable processor that computes it.
//!
//! **For study and hardware modelling only. About 59 bits of security by a 2014 estimate. Never
//! protect real data with it.**
//!
//! In formulas `+` is XOR, q = 2^m and h = 2^((m+1)/2).

mod error;
mod field;
mod parameters;
mod words;

pub use error::Error;
pub use field::{Element, Field, Multiplier};
pub use parameters::Parameters;
