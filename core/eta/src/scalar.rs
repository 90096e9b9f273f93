//! Integers modulo r. No branch and no address depends on one.

use std::{array, fmt};

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::{Zeroize, ZeroizeOnDrop};

use crate::error::{Error, expect_length};
use crate::field::WORDS;
use crate::parameters::Parameters;
use crate::words;

/// An integer modulo 2^1280, which leaves room above every r for a carry and a sign.
#[derive(Clone, Copy)]
struct Integer([u64; WORDS]);

impl Integer {
    const ZERO: Self = Self([0; WORDS]);
    const ONE: Self = Self::power_of_two(0);

    const fn power_of_two(exponent: usize) -> Self {
        let mut words = [0; WORDS];
        words[exponent / 64] = 1 << (exponent % 64);
        Self(words)
    }

    fn add_with_carry(&self, other: &Self, carry: u64) -> Self {
        let mut sum = u128::from(carry) << 64;
        Self(array::from_fn(|i| {
            sum = (sum >> 64) + u128::from(self.0[i]) + u128::from(other.0[i]);
            sum as u64
        }))
    }

    fn add(&self, other: &Self) -> Self {
        self.add_with_carry(other, 0)
    }

    fn sub(&self, other: &Self) -> Self {
        self.add_with_carry(&Self(other.0.map(|word| !word)), 1)
    }

    fn halve(&self) -> Self {
        Self(array::from_fn(|i| self.0[i] >> 1 | self.0.get(i + 1).map_or(0, |next| next << 63)))
    }

    /// For public values only.
    fn divide_vartime(mut self, divisor: u32) -> Self {
        let mut remainder = 0;
        for word in self.0.iter_mut().rev() {
            let part = remainder << 64 | u128::from(*word);
            (*word, remainder) = ((part / u128::from(divisor)) as u64, part % u128::from(divisor));
        }
        self
    }

    fn is_odd(&self) -> Choice {
        Choice::from(self.0[0] as u8 & 1)
    }

    fn is_negative(&self) -> Choice {
        Choice::from((self.0[WORDS - 1] >> 63) as u8)
    }

    fn or_zero(&self, keep: Choice) -> Self {
        Self::conditional_select(&Self::ZERO, self, keep)
    }

    /// self - other, brought from (-modulus, modulus) into [0, modulus).
    fn sub_mod(&self, other: &Self, modulus: &Self) -> Self {
        let difference = self.sub(other);
        difference.add(&modulus.or_zero(difference.is_negative()))
    }
}

impl ConditionallySelectable for Integer {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(array::from_fn(|i| u64::conditional_select(&a.0[i], &b.0[i], choice)))
    }
}

/// An integer below r. It may be a secret: it is wiped when dropped, and never printed.
#[derive(Clone)]
pub struct Scalar(Integer);

impl Scalar {
    pub(crate) fn words(&self) -> &[u64] {
        &self.0.0
    }

    /// Its time does not depend on the scalar.
    pub fn is_zero(&self) -> bool {
        self.words().ct_eq(&Integer::ZERO.0).into()
    }
}

impl Drop for Scalar {
    fn drop(&mut self) {
        self.0.0.zeroize();
    }
}

impl ZeroizeOnDrop for Scalar {}

impl fmt::Debug for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Scalar(..)")
    }
}

/// The integers modulo the prime r of a curve.
#[derive(Clone, Copy)]
pub struct Scalars {
    r: Integer,
    bits: usize,
    byte_length: usize,
}

impl Scalars {
    /// r = (q + 1 + epsilon h) / cofactor
    pub(crate) fn new(parameters: Parameters) -> Self {
        let q_plus_1 = Integer::power_of_two(parameters.m).add(&Integer::ONE);
        let h = Integer::power_of_two(parameters.rounds());
        let points = if parameters.epsilon() > 0 { q_plus_1.add(&h) } else { q_plus_1.sub(&h) };
        let r = points.divide_vartime(parameters.cofactor);
        let top = r.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        let bits = 64 * top + r.0[top].ilog2() as usize + 1;
        Self { r, bits, byte_length: parameters.m.div_ceil(8) }
    }

    pub(crate) fn r_words(&self) -> &[u64] {
        &self.r.0
    }

    /// The number of bits of r.
    pub const fn bits(&self) -> usize {
        self.bits
    }

    /// r, in as many big-endian bytes as a scalar.
    pub fn modulus(&self) -> Vec<u8> {
        words::to_bytes(&self.r.0, self.byte_length).collect()
    }

    /// ceil(m / 8) big-endian bytes.
    pub fn encode(&self, scalar: &Scalar) -> Vec<u8> {
        words::to_bytes(scalar.words(), self.byte_length).collect()
    }

    /// The inverse of [`encode`](Self::encode). It refuses r and above.
    pub fn decode(&self, bytes: &[u8]) -> Result<Scalar, Error> {
        expect_length(bytes, self.byte_length)?;
        let scalar = Scalar(Integer(words::from_bytes(bytes)));
        if scalar.0.sub(&self.r).is_negative().into() {
            Ok(scalar)
        } else {
            Err(Error::ScalarRange)
        }
    }

    /// How many uniform bytes [`from_uniform`](Self::from_uniform) needs for a bias below 2^-128.
    pub const fn uniform_length(&self) -> usize {
        self.byte_length + 16
    }

    /// 1 + (the big-endian integer mod (r - 1)): a secret from the system's random bytes.
    pub fn from_uniform(&self, bytes: &[u8]) -> Result<Scalar, Error> {
        expect_length(bytes, self.uniform_length())?;
        let modulus = self.r.sub(&Integer::ONE);
        let bits = bytes.iter().flat_map(|byte| (0..8).rev().map(move |k| (byte >> k) & 1));
        let remainder = bits.fold(Integer::ZERO, |remainder, bit| {
            remainder.add_with_carry(&remainder, bit.into()).sub_mod(&modulus, &modulus)
        });
        Ok(Scalar(remainder.add(&Integer::ONE)))
    }

    /// a + b
    pub fn add(&self, a: &Scalar, b: &Scalar) -> Scalar {
        Scalar(a.0.add(&b.0).sub_mod(&self.r, &self.r))
    }

    /// 1 / scalar, or 0 for 0. A binary GCD of a fixed length, which keeps a = u scalar and
    /// b = v scalar modulo r, with b odd. Each step takes a bit from a or b, until a = 0 and b = 1.
    pub fn invert(&self, scalar: &Scalar) -> Scalar {
        let (mut a, mut b) = (scalar.0, self.r);
        let (mut u, mut v) = (Integer::ONE, Integer::ZERO);
        for _ in 0..2 * self.bits {
            let is_odd = a.is_odd();
            let is_swapped = is_odd & a.sub(&b).is_negative();
            Integer::conditional_swap(&mut a, &mut b, is_swapped);
            Integer::conditional_swap(&mut u, &mut v, is_swapped);
            a = a.sub(&b.or_zero(is_odd)).halve();
            u = u.sub_mod(&v.or_zero(is_odd), &self.r);
            u = u.add(&self.r.or_zero(u.is_odd())).halve();
        }
        Scalar(v)
    }
}
