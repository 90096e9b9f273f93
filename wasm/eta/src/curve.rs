//! The curves, and G1. Any point or scalar may be a secret.

use anonattest_eta::{self as eta, Multiplier, Parameters};
use wasm_bindgen::prelude::*;

use crate::refusal::{Refusal, Result};
use crate::secrets::{Uint8Array, hand_over, wiping};

/// One curve on one multiplier. Only `check_point` and `check_gt` test for the subgroup of order r:
/// the other methods are given what has passed that test.
#[wasm_bindgen]
pub struct Curve {
    pub(crate) inner: eta::Curve,
    /// On the constant-time multiplier.
    pub(crate) secret: eta::Curve,
}

#[wasm_bindgen]
impl Curve {
    /// `multiplier` is "tuned", "comb" or "constant-time".
    #[wasm_bindgen(constructor)]
    pub fn new(m: usize, b: u8, multiplier: &str) -> Result<Curve> {
        let unknown = || Refusal::new("no-curve", "there is no such curve", "see CURVES", "");
        let multiplier = match multiplier {
            "tuned" => Multiplier::Tuned,
            "comb" => Multiplier::Comb,
            _ => Multiplier::ConstantTime,
        };
        let curve = eta::Curve::new(Parameters::find(m, b).ok_or_else(unknown)?);
        let secret = curve.with_multiplier(Multiplier::ConstantTime);
        Ok(Self { inner: curve.with_multiplier(multiplier), secret })
    }

    /// +1 or -1.
    pub fn epsilon(&self) -> i8 {
        self.inner.parameters().epsilon()
    }

    /// The number of points, divided by r.
    pub fn cofactor(&self) -> u32 {
        self.inner.parameters().cofactor
    }

    /// The order of G1.
    pub fn r(&self) -> Vec<u8> {
        self.inner.scalars().modulus()
    }

    /// How many bytes `scalar_from_uniform` takes.
    pub fn uniform_length(&self) -> usize {
        self.inner.scalars().uniform_length()
    }

    /// A scalar that is not zero.
    pub fn scalar_from_uniform(&self, bytes: Vec<u8>) -> Result<Uint8Array> {
        let scalars = self.inner.scalars();
        wiping([bytes], |[bytes]| Ok(hand_over(scalars.encode(&scalars.from_uniform(bytes)?))))
    }

    /// The generator of G1.
    pub fn generator(&self) -> Vec<u8> {
        self.inner.encode_point(&self.inner.generator())
    }

    /// A finite point of G1.
    pub fn hash_to_point(&self, message: &[u8]) -> Vec<u8> {
        self.inner.encode_point(&self.inner.hash_to_point(message))
    }

    /// Refuses all but points of G1.
    pub fn check_point(&self, p: Vec<u8>) -> Result<()> {
        wiping([p], |[p]| Ok(self.inner.decode_point(p).map(drop)?))
    }

    /// p + q
    pub fn add(&self, p: Vec<u8>, q: Vec<u8>) -> Result<Uint8Array> {
        let curve = &self.inner;
        wiping([p, q], |[p, q]| {
            let (p, q) = (curve.decode_point_unchecked(p)?, curve.decode_point_unchecked(q)?);
            Ok(hand_over(curve.encode_point(&curve.add(&p, &q))))
        })
    }

    /// k p, on the constant-time multiplier.
    pub fn multiply(&self, p: Vec<u8>, k: Vec<u8>) -> Result<Uint8Array> {
        let curve = &self.secret;
        wiping([p, k], |[p, k]| {
            let (p, k) = (curve.decode_point_unchecked(p)?, curve.scalars().decode(k)?);
            Ok(hand_over(curve.encode_point(&curve.multiply(&p, &k))))
        })
    }
}
