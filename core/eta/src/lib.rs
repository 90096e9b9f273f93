//! The eta-T pairing on supersingular binary curves, and a programmable processor that computes it.
//!
//! **For study and hardware modelling only. About 59 bits of security by a 2014 estimate. Never
//! protect real data with it.**
//!
//! "The paper" is Cuevas-Farfán, Morales-Sandoval and Cumplido, *An FPGA-based programmable
//! processor for bilinear pairings*. In formulas `+` is XOR, q = 2^m and h = 2^((m+1)/2).
//!
//! ```
//! use anonattest_eta::{Curve, Parameters};
//!
//! let curve = Curve::new(Parameters::PAPER);
//! let (p, q) = (curve.hash_to_point(b"p"), curve.hash_to_point(b"q"));
//! let e = curve.pair(&p, &q);
//! assert_eq!(curve.pair(&curve.add(&p, &p), &q), curve.gt_multiply(&e, &e));
//! ```

mod curve;
mod error;
mod extension;
mod field;
mod hash;
mod pairing;
mod parameters;
pub mod processor;
mod scalar;
pub mod sk_kem;
mod window;
mod words;

pub use curve::{Curve, Point};
pub use error::Error;
pub use extension::{Quartic, Tower};
pub use field::{Element, Field, Multiplier};
pub use pairing::Gt;
pub use parameters::Parameters;
pub use scalar::{Scalar, Scalars};
