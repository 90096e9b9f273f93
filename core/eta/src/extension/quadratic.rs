//! GF(q^2), with u^2 = u + 1.

use std::ops::Add;

use crate::field::{Element, Field};

/// The coefficients of 1 and u.
#[derive(Clone, Copy)]
pub(super) struct Quadratic(pub Element, pub Element);

impl Add for Quadratic {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Quadratic {
    pub fn times_u(self) -> Self {
        Self(self.1, self.0 + self.1)
    }

    /// By Karatsuba: three products.
    pub fn mul(&self, other: &Self, field: &Field) -> Self {
        let low = field.mul(&self.0, &other.0);
        let high = field.mul(&self.1, &other.1);
        let sums = field.mul(&(self.0 + self.1), &(other.0 + other.1));
        Self(low + high, low + sums)
    }

    /// The conjugate, divided by the norm. Zero gives zero.
    pub fn invert(&self, field: &Field) -> Self {
        let sum = self.0 + self.1;
        let inverse_norm = field.invert(&(field.mul(&self.0, &sum) + field.square(&self.1)));
        Self(field.mul(&sum, &inverse_norm), field.mul(&self.1, &inverse_norm))
    }
}
