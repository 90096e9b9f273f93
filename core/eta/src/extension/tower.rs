//! GF(q^4) as Barreto and Beuchat build it: v^2 = v + u over GF(q^2).

use std::array;
use std::ops::Add;

use subtle::{Choice, ConditionallySelectable};

use super::quadratic::Quadratic;
use super::{Basis, Line};
use crate::field::{Element, Field};

/// An element of GF(q^4), as its coefficients of 1, u, v and uv.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tower(pub [Element; 4]);

impl Tower {
    /// The same in every field.
    pub const ONE: Self = Self([Element::ONE, Element::ZERO, Element::ZERO, Element::ZERO]);

    /// The coefficients of 1 and v.
    fn halves(&self) -> (Quadratic, Quadratic) {
        let [g0, g1, g2, g3] = self.0;
        (Quadratic(g0, g1), Quadratic(g2, g3))
    }

    fn from_halves(Quadratic(g0, g1): Quadratic, Quadratic(g2, g3): Quadratic) -> Self {
        Self([g0, g1, g2, g3])
    }

    /// The distortion map psi(x, y) = (x + u + 1, y + x u + v), onto the curve over GF(q^4).
    pub fn distort(x: Element, y: Element) -> (Self, Self) {
        let (zero, one) = (Element::ZERO, Element::ONE);
        (Self([x + one, one, zero, zero]), Self([y, x, one, zero]))
    }

    /// By Karatsuba on both floors: nine products.
    pub fn mul(&self, other: &Self, field: &Field) -> Self {
        let ((a0, a1), (b0, b1)) = (self.halves(), other.halves());
        let low = a0.mul(&b0, field);
        let high = a1.mul(&b1, field);
        let sums = (a0 + a1).mul(&(b0 + b1), field);
        Self::from_halves(low + high.times_u(), low + sums)
    }

    /// Four squarings.
    pub fn square(&self, field: &Field) -> Self {
        let [g0, g1, g2, g3] = self.0;
        Self([g0 + g1 + g3, g1 + g2, g2 + g3, g3].map(|g| field.square(&g)))
    }

    /// g^h. As (m + 1)/2 squarings move the basis in a cycle of four, whole cycles are taken on the
    /// coefficients alone.
    pub(crate) fn pow_h(&self, field: &Field) -> Self {
        let count = field.m().div_ceil(2);
        let cycled = Self(self.0.map(|g| field.square_times(&g, count - count % 4)));
        (0..count % 4).fold(cycled, |power, _| power.square(field))
    }

    /// g^q
    pub fn frobenius(&self, field: &Field) -> Self {
        let [g0, g1, g2, g3] = self.0;
        if field.m() % 4 == 3 {
            Self([g0 + g1 + g2, g1 + g2 + g3, g2 + g3, g3])
        } else {
            Self([g0 + g1 + g3, g1 + g2, g2 + g3, g3])
        }
    }

    /// g^(q^2), which within GT is the inverse.
    pub fn conjugate(&self) -> Self {
        let (g0, g1) = self.halves();
        Self::from_halves(g0 + g1, g1)
    }

    /// The conjugate, divided by the norm down to GF(q^2): one inversion in GF(q). Zero gives zero.
    pub fn invert(&self, field: &Field) -> Self {
        let (g0, g1) = self.halves();
        let norm = g0.mul(&(g0 + g1), field) + g1.mul(&g1, field).times_u();
        let inverse_norm = norm.invert(field);
        Self::from_halves((g0 + g1).mul(&inverse_norm, field), g1.mul(&inverse_norm, field))
    }
}

impl Basis for Tower {
    fn from_line(&Line { k, n }: &Line) -> Self {
        Self([k, n, Element::ONE, Element::ZERO])
    }

    /// (F0 + F1 v)(l + v) = (F0 l + F1 u) + (F1 l + F0 + F1) v
    fn mul_line(&self, &Line { k, n }: &Line, field: &Field) -> Self {
        let ((f0, f1), l) = (self.halves(), Quadratic(k, n));
        Self::from_halves(f0.mul(&l, field) + f1.times_u(), f1.mul(&l, field) + f0 + f1)
    }
}

impl Add for Tower {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl ConditionallySelectable for Tower {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(array::from_fn(|i| Element::conditional_select(&a.0[i], &b.0[i], choice)))
    }
}
