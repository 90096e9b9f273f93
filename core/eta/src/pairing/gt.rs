//! GT, the subgroup of order r of GF(q^4).

use zeroize::Zeroize;

use crate::curve::Curve;
use crate::error::Error;
use crate::extension::Tower;
use crate::field::Field;
use crate::scalar::Scalar;
use crate::window::{self, Group};

/// A value of the pairing. Like an [`Element`](crate::Element), it does not record its [`Curve`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gt(pub(crate) Tower);

impl Gt {
    /// The identity of GT.
    pub const ONE: Self = Self(Tower::ONE);

    /// The element of GF(q^4).
    pub const fn value(&self) -> Tower {
        self.0
    }

    /// 1 / g
    pub fn invert(&self) -> Self {
        Self(self.0.conjugate())
    }
}

impl Zeroize for Gt {
    fn zeroize(&mut self) {
        self.0.0.zeroize();
    }
}

impl Group for Tower {
    const IDENTITY: Self = Self::ONE;

    fn double(&self, field: &Field) -> Self {
        self.square(field)
    }

    fn combine(&self, other: &Self, field: &Field) -> Self {
        self.mul(other, field)
    }
}

impl Curve {
    /// The value as an element of GT, if its r-th power is 1.
    pub fn gt(&self, value: Tower) -> Result<Gt, Error> {
        let scalars = self.scalars();
        let power = window::multiple(&value, scalars.r_words(), scalars.bits(), self.field());
        if power == Tower::ONE { Ok(Gt(value)) } else { Err(Error::NotInGt) }
    }

    /// g h
    pub fn gt_multiply(&self, g: &Gt, h: &Gt) -> Gt {
        Gt(g.0.mul(&h.0, self.field()))
    }

    /// g^k
    pub fn gt_power(&self, g: &Gt, k: &Scalar) -> Gt {
        Gt(window::multiple(&g.0, k.words(), self.scalars().bits(), self.field()))
    }

    /// The coefficients of 1, u, v and uv.
    pub fn encode_gt(&self, g: &Gt) -> Vec<u8> {
        self.field().encode_all(&g.0.0)
    }

    /// The inverse of [`encode_gt`](Self::encode_gt). It refuses all but elements of GT.
    pub fn decode_gt(&self, bytes: &[u8]) -> Result<Gt, Error> {
        self.gt(self.decode_gt_unchecked(bytes)?.0)
    }

    /// For bytes that are known to be of GT: it leaves out that check, which costs about a pairing.
    pub fn decode_gt_unchecked(&self, bytes: &[u8]) -> Result<Gt, Error> {
        Ok(Gt(Tower(self.field().decode_all(bytes)?)))
    }
}
