//! Points, and the group law of y^2 + y = x^3 + x + b.

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::DefaultIsZeroes;

use crate::field::{Element, Field};
use crate::window::Group;

/// A point of G1. Like an [`Element`], it does not record its [`Curve`](super::Curve).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// Both are zero at infinity.
    x: Element,
    y: Element,
    is_finite: bool,
}

impl Point {
    /// The identity of G1.
    pub const INFINITY: Self = Self { x: Element::ZERO, y: Element::ZERO, is_finite: false };

    pub(super) const fn finite(x: Element, y: Element) -> Self {
        Self { x, y, is_finite: true }
    }

    /// (x, y), or nothing at infinity.
    pub fn coordinates(&self) -> Option<(Element, Element)> {
        self.is_finite.then_some((self.x, self.y))
    }

    /// Whether this is the identity.
    pub const fn is_infinity(&self) -> bool {
        !self.is_finite
    }

    /// -(x, y) = (x, y + 1)
    pub fn negate(&self) -> Self {
        Self { y: self.y + Element::from_bit(self.is_finite), ..*self }
    }
}

impl ConstantTimeEq for Point {
    fn ct_eq(&self, other: &Self) -> Choice {
        let is_same_kind = u8::from(self.is_finite).ct_eq(&other.is_finite.into());
        self.x.ct_eq(&other.x) & self.y.ct_eq(&other.y) & is_same_kind
    }
}

impl DefaultIsZeroes for Point {}

/// (x / z, y / z), or infinity where z is zero.
#[derive(Clone, Copy)]
pub(super) struct Projective {
    x: Element,
    y: Element,
    z: Element,
}

impl From<&Point> for Projective {
    fn from(point: &Point) -> Self {
        let y = point.y + Element::from_bit(!point.is_finite);
        Self { x: point.x, y, z: Element::from_bit(point.is_finite) }
    }
}

impl Projective {
    pub fn is_infinity(&self) -> Choice {
        self.z.ct_eq(&Element::ZERO)
    }

    pub fn to_affine(self, field: &Field) -> Point {
        let inverse = field.invert(&self.z);
        Point {
            x: field.mul(&self.x, &inverse),
            y: field.mul(&self.y, &inverse),
            is_finite: (!self.is_infinity()).into(),
        }
    }
}

impl Group for Projective {
    const IDENTITY: Self = Self { x: Element::ZERO, y: Element::ONE, z: Element::ZERO };

    /// 2(x, y) = (x^4 + 1, x^4 + y^4): six squarings, and no product.
    fn double(&self, field: &Field) -> Self {
        let [x, y, z] = [self.x, self.y, self.z].map(|c| field.square_times(&c, 2));
        Self { x: x + z, y: x + y, z }
    }

    /// The chord has slope L = rise / run, x3 = L^2 + x1 + x2 and y3 = L (x1 + x3) + y1 + 1.
    /// Opposite points give z3 = 0 by themselves. The other special cases are selected.
    fn combine(&self, other: &Self, field: &Field) -> Self {
        let x1 = field.mul(&self.x, &other.z);
        let y1 = field.mul(&self.y, &other.z);
        let z = field.mul(&self.z, &other.z);
        let run = x1 + field.mul(&other.x, &self.z);
        let rise = y1 + field.mul(&other.y, &self.z);
        let run_2 = field.square(&run);
        let run_3 = field.mul(&run_2, &run);
        // x3, over run^2 z
        let x3 = field.mul(&field.square(&rise), &z) + run_3;
        let z3 = field.mul(&run_3, &z);
        let y3 = field.mul(&rise, &(field.mul(&x1, &run_2) + x3)) + field.mul(&y1, &run_3) + z3;

        let mut sum = Self { x: field.mul(&x3, &run), y: y3, z: z3 };
        let is_same = run.ct_eq(&Element::ZERO) & rise.ct_eq(&Element::ZERO);
        sum.conditional_assign(&self.double(field), is_same);
        sum.conditional_assign(other, self.is_infinity());
        sum.conditional_assign(self, other.is_infinity());
        sum
    }
}

impl ConditionallySelectable for Projective {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let select = |a, b| Element::conditional_select(a, b, choice);
        Self { x: select(&a.x, &b.x), y: select(&a.y, &b.y), z: select(&a.z, &b.z) }
    }
}
