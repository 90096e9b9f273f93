//! GF(q^4) as Ronan et al. build it: w^4 = w + 1. It is the tower's field, with v = w and u = w^2 + w.

use super::tower::Tower;
use super::{Basis, Line};
use crate::field::{Element, Field};

/// An element of GF(q^4), as its coefficients of 1, w, w^2 and w^3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quartic(pub [Element; 4]);

impl From<Tower> for Quartic {
    fn from(Tower([g0, g1, g2, g3]): Tower) -> Self {
        Self([g0, g1 + g2, g1 + g3, g3])
    }
}

impl From<Quartic> for Tower {
    fn from(Quartic([c0, c1, c2, c3]): Quartic) -> Self {
        Self([c0, c2 + c3, c1 + c2 + c3, c3])
    }
}

/// (a0 + a1 w)(b0 + b1 w), by Karatsuba.
fn mul_linear([a0, a1]: [Element; 2], [b0, b1]: [Element; 2], field: &Field) -> [Element; 3] {
    let (low, high) = (field.mul(&a0, &b0), field.mul(&a1, &b1));
    [low, field.mul(&(a0 + a1), &(b0 + b1)) + low + high, high]
}

impl Quartic {
    /// The same in every field.
    pub const ONE: Self = Self(Tower::ONE.0);

    /// The distortion map psi(x, y) = (x + 1 + w + w^2, y + (x + 1) w + x w^2).
    pub fn distort(x: Element, y: Element) -> (Self, Self) {
        let (zero, one) = (Element::ZERO, Element::ONE);
        (Self([x + one, one, one, zero]), Self([y, x + one, x, zero]))
    }

    /// By Karatsuba twice: nine products.
    pub fn mul(&self, other: &Self, field: &Field) -> Self {
        let ([a0, a1, a2, a3], [b0, b1, b2, b3]) = (self.0, other.0);
        let low = mul_linear([a0, a1], [b0, b1], field);
        let high = mul_linear([a2, a3], [b2, b3], field);
        let sums = mul_linear([a0 + a2, a1 + a3], [b0 + b2, b1 + b3], field);
        let mut product = [Element::ZERO; 7];
        for i in 0..3 {
            product[i] += low[i];
            product[i + 2] += sums[i] + low[i] + high[i];
            product[i + 4] += high[i];
        }
        let [c0, c1, c2, c3, c4, c5, c6] = product;
        Self([c0 + c4, c1 + c4 + c5, c2 + c5 + c6, c3 + c6])
    }

    /// Four squarings.
    pub fn square(&self, field: &Field) -> Self {
        let [c0, c1, c2, c3] = self.0;
        Self([c0 + c2, c2, c1 + c3, c3].map(|c| field.square(&c)))
    }

    /// c^q
    pub fn frobenius(&self, field: &Field) -> Self {
        let [c0, c1, c2, c3] = self.0;
        if field.m() % 4 == 3 {
            Self([c0 + c1, c2 + c3, c1, c3])
        } else {
            Self([c0 + c2, c2, c1 + c3, c3])
        }
    }

    /// Through the tower, whose subfield gives the norm. Zero gives zero.
    pub fn invert(&self, field: &Field) -> Self {
        Tower::from(*self).invert(field).into()
    }
}

impl Basis for Quartic {
    fn from_line(&Line { k, n }: &Line) -> Self {
        Self([k, n + Element::ONE, n, Element::ZERO])
    }

    /// c (k + n (w^2 + w)) + c w, where c w = (c3, c0 + c3, c1, c2).
    fn mul_line(&self, Line { k, n }: &Line, field: &Field) -> Self {
        let [c0, c1, c2, c3] = self.0;
        let sum = *k + *n;
        let k_c0 = field.mul(&c0, k);
        let k_c123 = field.mul(&(c1 + c2 + c3), k);
        let shared = k_c0 + k_c123 + field.mul(&(c0 + c2 + c3), &sum);
        let sum_c12 = field.mul(&(c1 + c2), &sum);
        Self([
            k_c0 + field.mul(&(c2 + c3), n) + c3,
            shared + field.mul(&c3, n) + c0 + c3,
            shared + sum_c12 + c1,
            k_c123 + sum_c12 + c2,
        ])
    }
}
