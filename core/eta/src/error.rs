//! Why outside input was refused.

use std::fmt;

/// A value that was refused. [`Error::hint`] says what to do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An encoding has the wrong number of bytes.
    Length {
        /// The size of such an encoding.
        expected: usize,
        /// The size that was given.
        found: usize,
    },
    /// A field element has a bit at or above position m.
    ElementRange {
        /// The degree of the field.
        m: usize,
    },
    /// The coordinates do not satisfy the curve's equation.
    NotOnCurve,
    /// A point of the curve is not killed by r.
    NotInG1,
    /// An element of GF(q^4) is not killed by r.
    NotInGt,
    /// The point at infinity, where a finite point is needed.
    Infinity,
    /// A scalar is r or more, or a secret is zero.
    ScalarRange,
    /// s + H1(identity) is 0 mod r.
    NoKey,
    /// A ciphertext was changed, or is for another key.
    Ciphertext,
    /// A program does not fit the processor's memory.
    ProgramLength {
        /// Its number of words.
        found: usize,
    },
}

impl Error {
    /// A stable word for programs.
    pub const fn code(&self) -> &'static str {
        match self {
            Self::Length { .. } => "length",
            Self::ElementRange { .. } => "element-range",
            Self::NotOnCurve => "not-on-curve",
            Self::NotInG1 => "not-in-g1",
            Self::NotInGt => "not-in-gt",
            Self::Infinity => "infinity",
            Self::ScalarRange => "scalar-range",
            Self::NoKey => "no-key",
            Self::Ciphertext => "ciphertext",
            Self::ProgramLength { .. } => "program-length",
        }
    }

    /// What to do about it, for people.
    pub const fn hint(&self) -> &'static str {
        match self {
            Self::Length { .. } | Self::ElementRange { .. } => {
                "check that it is whole, big-endian, and made for this m"
            }
            Self::NotOnCurve => "check m and b, and that x comes before y",
            Self::NotInG1 => "use a multiple of the generator, or hash to the curve",
            Self::NotInGt => "use a value of the pairing, as coefficients of 1, u, v and uv",
            Self::Infinity => "use a finite point of G1",
            Self::ScalarRange => "use a scalar below r, and a secret that is not zero",
            Self::NoKey => "use another identity, or another master key",
            Self::Ciphertext => "check the identity, its key and the public key",
            Self::ProgramLength { .. } => "the processor holds 4096 words: use loops",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { expected, found } => {
                write!(f, "its size in bytes is {found}, but must be {expected}")
            }
            Self::ElementRange { m } => write!(f, "an element has a bit at or above position {m}"),
            Self::NotOnCurve => f.write_str("the point is not on the curve"),
            Self::NotInG1 => f.write_str("the point is outside the subgroup of order r"),
            Self::NotInGt => f.write_str("the value is outside the subgroup of order r"),
            Self::Infinity => f.write_str("the point is the point at infinity"),
            Self::ScalarRange => f.write_str("the scalar is out of range"),
            Self::NoKey => f.write_str("this identity has no key under this master key"),
            Self::Ciphertext => f.write_str("the ciphertext was changed, or is for another key"),
            Self::ProgramLength { found } => write!(f, "the program is too long: {found} words"),
        }
    }
}

impl std::error::Error for Error {}

/// Fails unless `bytes` has exactly the size of an encoding.
pub(crate) fn expect_length(bytes: &[u8], expected: usize) -> Result<(), Error> {
    let found = bytes.len();
    if found == expected { Ok(()) } else { Err(Error::Length { expected, found }) }
}
