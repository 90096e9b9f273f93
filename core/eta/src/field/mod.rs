//! GF(2^m), as polynomials in z modulo a trinomial.

mod comb;
mod element;
mod masked;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd;
mod trinomial;

pub use element::Element;
pub(crate) use element::WORDS;

use crate::error::{Error, expect_length};
use crate::parameters::Parameters;
use crate::words;

/// How a [`Field`] multiplies. All give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Multiplier {
    /// The simd128 path for m = 1223 in WebAssembly, and `Comb` elsewhere. Not constant time.
    #[default]
    Tuned,
    /// The portable 4-bit comb. Not constant time.
    Comb,
    /// For secrets: no branch and no address depends on an element.
    ConstantTime,
}

/// The operations that are compiled once for each trinomial.
#[derive(Clone, Copy, Debug)]
struct Kernels {
    mul: fn(&Element, &Element) -> Element,
    square: fn(&Element) -> Element,
    sqrt: fn(&Element) -> Element,
}

impl Kernels {
    fn portable<const M: usize, const A: usize, const N: usize>(multiplier: Multiplier) -> Self {
        Self {
            mul: match multiplier {
                Multiplier::Tuned | Multiplier::Comb => comb::mul::<M, A, N>,
                Multiplier::ConstantTime => masked::mul::<M, A, N>,
            },
            square: trinomial::square::<M, A>,
            sqrt: trinomial::sqrt::<M, A>,
        }
    }
}

/// The field of a curve. Addition needs no field: it is `+` on [`Element`].
#[derive(Clone, Copy, Debug)]
pub struct Field {
    m: usize,
    a: usize,
    kernels: Kernels,
}

impl Field {
    /// The field over which this curve is defined.
    pub fn new(Parameters { m, a, .. }: Parameters, multiplier: Multiplier) -> Self {
        let kernels = match (m, a) {
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (simd::M, simd::A) if multiplier == Multiplier::Tuned => {
                Kernels { mul: simd::mul, square: simd::square, sqrt: simd::sqrt }
            }
            (1223, 255) => Kernels::portable::<1223, 255, 20>(multiplier),
            (353, 95) => Kernels::portable::<353, 95, 6>(multiplier),
            (271, 201) => Kernels::portable::<271, 201, 5>(multiplier),
            (47, 5) => Kernels::portable::<47, 5, 1>(multiplier),
            (29, 27) => Kernels::portable::<29, 27, 1>(multiplier),
            (17, 3) => Kernels::portable::<17, 3, 1>(multiplier),
            (11, 9) => Kernels::portable::<11, 9, 1>(multiplier),
            _ => panic!("z^{m} + z^{a} + 1 is not a trinomial of Parameters::ALL"),
        };
        Self { m, a, kernels }
    }

    /// The degree.
    pub const fn m(&self) -> usize {
        self.m
    }

    /// The middle exponent of the trinomial z^m + z^a + 1.
    pub const fn a(&self) -> usize {
        self.a
    }

    /// a b
    #[inline]
    pub fn mul(&self, a: &Element, b: &Element) -> Element {
        (self.kernels.mul)(a, b)
    }

    /// a^2
    #[inline]
    pub fn square(&self, a: &Element) -> Element {
        (self.kernels.square)(a)
    }

    /// The one element whose square is a.
    #[inline]
    pub fn sqrt(&self, a: &Element) -> Element {
        (self.kernels.sqrt)(a)
    }

    /// a^(2^count)
    pub fn square_times(&self, a: &Element, count: usize) -> Element {
        (0..count).fold(*a, |power, _| self.square(&power))
    }

    /// 1 / a, or 0 for 0. By Itoh and Tsujii: with p(k) = a^(2^k - 1), the inverse is p(m - 1)^2,
    /// and p(j + k) = p(j)^(2^k) p(k) follows the bits of m - 1.
    pub fn invert(&self, a: &Element) -> Element {
        let target = self.m - 1;
        let mut power = *a;
        for bit in (0..target.ilog2()).rev() {
            power = self.mul(&self.square_times(&power, target >> (bit + 1)), &power);
            if (target >> bit) & 1 == 1 {
                power = self.mul(&self.square(&power), a);
            }
        }
        self.square(&power)
    }

    /// The size of an element's encoding: ceil(m / 8).
    pub const fn byte_length(&self) -> usize {
        self.m.div_ceil(8)
    }

    /// Big-endian bytes, of which bit i is the coefficient of z^i.
    pub fn encode(&self, a: &Element) -> Vec<u8> {
        self.encode_all(&[*a])
    }

    /// The encodings, one after another.
    pub fn encode_all(&self, elements: &[Element]) -> Vec<u8> {
        // Sized at once, so that growing leaves no copy of a secret behind.
        let mut bytes = Vec::with_capacity(elements.len() * self.byte_length());
        bytes.extend(elements.iter().flat_map(|a| words::to_bytes(&a.0, self.byte_length())));
        bytes
    }

    /// The inverse of [`encode`](Self::encode). It refuses any bit at or above position m.
    pub fn decode(&self, bytes: &[u8]) -> Result<Element, Error> {
        expect_length(bytes, self.byte_length())?;
        if bytes[0] >> (self.m % 8) != 0 {
            return Err(Error::ElementRange { m: self.m });
        }
        Ok(Element(words::from_bytes(bytes)))
    }

    /// Exactly N elements, one after another.
    pub fn decode_all<const N: usize>(&self, bytes: &[u8]) -> Result<[Element; N], Error> {
        expect_length(bytes, N * self.byte_length())?;
        let mut elements = [Element::ZERO; N];
        for (element, bytes) in elements.iter_mut().zip(bytes.chunks(self.byte_length())) {
            *element = self.decode(bytes)?;
        }
        Ok(elements)
    }

    /// The low m bits of `byte_length` big-endian bytes: a uniform element from uniform bytes.
    ///
    /// # Panics
    /// On any other number of bytes.
    pub fn truncate(&self, bytes: &[u8]) -> Element {
        assert_eq!(bytes.len(), self.byte_length());
        let mut element = Element(words::from_bytes(bytes));
        element.0[self.m / 64] &= (1 << (self.m % 64)) - 1;
        element
    }
}
