//! The curves y^2 + y = x^3 + x + b over GF(2)[z] / (z^m + z^a + 1).

/// One of the curves in [`Parameters::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameters {
    /// The degree of the field. It is odd.
    pub m: usize,
    /// The middle exponent of the trinomial. It is odd.
    pub a: usize,
    /// The curve's constant term, 0 or 1.
    pub b: u8,
    /// The number of points, divided by the prime r.
    pub cofactor: u32,
}

impl Parameters {
    /// The paper's field. The paper omits b, and b = 1 has no such small cofactor.
    pub const PAPER: Self = Self { m: 1223, a: 255, b: 0, cofactor: 5 };

    /// The paper's curve, then smaller ones that cover all eight pairs of m mod 8 and b.
    pub const ALL: [Self; 9] = [
        Self::PAPER,
        Self { m: 353, a: 95, b: 1, cofactor: 1 },
        Self { m: 271, a: 201, b: 0, cofactor: 487_805 },
        Self { m: 47, a: 5, b: 1, cofactor: 1 },
        Self { m: 29, a: 27, b: 0, cofactor: 5 },
        Self { m: 29, a: 27, b: 1, cofactor: 1 },
        Self { m: 17, a: 3, b: 0, cofactor: 5 },
        Self { m: 11, a: 9, b: 0, cofactor: 5 },
        Self { m: 11, a: 9, b: 1, cofactor: 1 },
    ];

    /// The curve with this degree and constant term, if there is one.
    pub fn find(m: usize, b: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|curve| curve.m == m && curve.b == b)
    }

    /// +1 or -1: the curve has q + 1 + epsilon h points.
    pub const fn epsilon(&self) -> i8 {
        if matches!(self.m % 8, 1 | 7) == (self.b == 0) { 1 } else { -1 }
    }

    /// The constant gamma of the lines: set if m mod 4 is 1.
    pub const fn gamma(&self) -> bool {
        self.m % 4 == 1
    }

    /// The constant delta of the lines: set if m mod 8 is 5 or 7.
    pub const fn delta(&self) -> bool {
        matches!(self.m % 8, 5 | 7)
    }

    /// (m + 1) / 2: the rounds of the Miller loop, and the squarings that raise to h.
    pub const fn rounds(&self) -> usize {
        self.m.div_ceil(2)
    }
}
