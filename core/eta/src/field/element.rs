//! Polynomials over GF(2), and what they can do without knowing their field.

use std::ops::{Add, AddAssign};
use std::{array, fmt};

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::DefaultIsZeroes;

/// Enough for the largest field, and for seven more bits.
pub(crate) const WORDS: usize = 20;

/// An element of a [`Field`](super::Field): bit i is the coefficient of z^i, and no bit is set at
/// or above m. It does not record its field, so keep to the one that made it.
///
/// `==` may stop at the first difference. For secrets use `ct_eq`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Element(pub(crate) [u64; WORDS]);

impl Element {
    /// The same in every field.
    pub const ZERO: Self = Self([0; WORDS]);
    /// The same in every field.
    pub const ONE: Self = Self::from_bit(true);

    /// 1 or 0.
    pub const fn from_bit(bit: bool) -> Self {
        let mut words = [0; WORDS];
        words[0] = bit as u64;
        Self(words)
    }

    /// The coefficient of z^position, for a position below 1280.
    pub const fn bit(&self, position: usize) -> bool {
        (self.0[position / 64] >> (position % 64)) & 1 == 1
    }
}

impl Add for Element {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] ^ other.0[i]))
    }
}

impl AddAssign for Element {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ConstantTimeEq for Element {
    fn ct_eq(&self, other: &Self) -> Choice {
        (*self + *other).0.iter().fold(0, |any, word| any | word).ct_eq(&0)
    }
}

impl ConditionallySelectable for Element {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(array::from_fn(|i| u64::conditional_select(&a.0[i], &b.0[i], choice)))
    }
}

impl DefaultIsZeroes for Element {}

impl fmt::Debug for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let top = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        write!(f, "{:#x}", self.0[top])?;
        self.0[..top].iter().rev().try_for_each(|word| write!(f, "{word:016x}"))
    }
}
