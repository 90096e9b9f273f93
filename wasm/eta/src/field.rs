//! GF(q) and GF(q^4), for public values.

use anonattest_eta::{Element, Field, Tower};
use wasm_bindgen::prelude::*;

use crate::curve::Curve;
use crate::refusal::Result;

impl Curve {
    fn in_field(&self, a: &[u8], operation: fn(&Field, &Element) -> Element) -> Result<Vec<u8>> {
        let field = self.inner.field();
        Ok(field.encode(&operation(field, &field.decode(a)?)))
    }

    fn in_tower(&self, a: &[u8], operation: impl Fn(&Tower, &Field) -> Tower) -> Result<Vec<u8>> {
        let field = self.inner.field();
        Ok(field.encode_all(&operation(&Tower(field.decode_all(a)?), field).0))
    }
}

#[wasm_bindgen]
impl Curve {
    /// a b
    pub fn field_multiply(&self, a: &[u8], b: &[u8]) -> Result<Vec<u8>> {
        let field = self.inner.field();
        Ok(field.encode(&field.mul(&field.decode(a)?, &field.decode(b)?)))
    }

    /// a^2
    pub fn field_square(&self, a: &[u8]) -> Result<Vec<u8>> {
        self.in_field(a, Field::square)
    }

    /// The one element whose square is a.
    pub fn field_sqrt(&self, a: &[u8]) -> Result<Vec<u8>> {
        self.in_field(a, Field::sqrt)
    }

    /// 1 / a, or 0 for 0.
    pub fn field_invert(&self, a: &[u8]) -> Result<Vec<u8>> {
        self.in_field(a, Field::invert)
    }

    /// a b
    pub fn tower_multiply(&self, a: &[u8], b: &[u8]) -> Result<Vec<u8>> {
        let b = Tower(self.inner.field().decode_all(b)?);
        self.in_tower(a, |a, field| a.mul(&b, field))
    }

    /// a^2
    pub fn tower_square(&self, a: &[u8]) -> Result<Vec<u8>> {
        self.in_tower(a, Tower::square)
    }

    /// a^q
    pub fn tower_frobenius(&self, a: &[u8]) -> Result<Vec<u8>> {
        self.in_tower(a, Tower::frobenius)
    }

    /// 1 / a, or 0 for 0.
    pub fn tower_invert(&self, a: &[u8]) -> Result<Vec<u8>> {
        self.in_tower(a, Tower::invert)
    }
}
