//! SK-KEM, the identity-based key encapsulation of Chen, Cheng, Malone-Lee and Smart.
//!
//! With P the generator, g = e(P, P) and a master key s, the public key is R = s P. An identity
//! has the point Q = R + H1(identity) P and the key D = P / (s + H1(identity)), so e(Q, D) = g.

use std::array;

use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use crate::curve::{Curve, Point};
use crate::error::Error;
use crate::field::Multiplier;
use crate::hash::{self, Tag};
use crate::pairing::Gt;
use crate::scalar::Scalar;

/// The size of a seed, of V and of a shared key.
pub const KEY_LENGTH: usize = 32;

/// What both sides end up with. It is wiped when dropped.
pub type SharedKey = Zeroizing<[u8; KEY_LENGTH]>;

/// What the sender sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ciphertext {
    /// k Q, where k = H3(seed).
    pub u: Point,
    /// seed XOR H2(g^k)
    pub v: [u8; KEY_LENGTH],
}

/// The scheme on one curve. What touches a secret runs on the constant-time multiplier.
pub struct SkKem<'a> {
    public: Curve,
    secret: Curve,
    pair: Box<Pairing<'a>>,
    g: Gt,
}

type Pairing<'a> = dyn Fn(&Point, &Point) -> Gt + 'a;

fn finite(point: &Point) -> Result<&Point, Error> {
    if point.is_infinity() { Err(Error::Infinity) } else { Ok(point) }
}

fn nonzero(master: &Scalar) -> Result<&Scalar, Error> {
    if master.is_zero() { Err(Error::ScalarRange) } else { Ok(master) }
}

fn hash_to_key(tag: Tag, data: &[u8]) -> SharedKey {
    let mut key = SharedKey::default();
    hash::expand(tag, &[data], key.as_mut());
    key
}

impl<'a> SkKem<'a> {
    /// With the library's pairing.
    pub fn new(curve: &Curve) -> Self {
        let secret = curve.with_multiplier(Multiplier::ConstantTime);
        let g = curve.pair(&curve.generator(), &curve.generator());
        Self::assemble(curve, Box::new(move |p, q| secret.pair(p, q)), g)
    }

    /// With another implementation of the pairing, such as the processor. It is called here for g,
    /// and then once by each key check and each decapsulation, which show it the secret key.
    pub fn with_pairing(curve: &Curve, pair: impl Fn(&Point, &Point) -> Gt + 'a) -> Self {
        let g = pair(&curve.generator(), &curve.generator());
        Self::assemble(curve, Box::new(pair), g)
    }

    fn assemble(curve: &Curve, pair: Box<Pairing<'a>>, g: Gt) -> Self {
        let secret = curve.with_multiplier(Multiplier::ConstantTime);
        Self { public: curve.clone(), secret, pair, g }
    }

    /// R, for a master key from [`Scalars::from_uniform`](crate::Scalars::from_uniform).
    pub fn public_key(&self, master: &Scalar) -> Result<Point, Error> {
        Ok(self.secret.multiply(&self.secret.generator(), nonzero(master)?))
    }

    /// D, the secret key of an identity.
    pub fn extract(&self, master: &Scalar, identity: &[u8]) -> Result<Zeroizing<Point>, Error> {
        let scalars = self.secret.scalars();
        let sum = scalars.add(nonzero(master)?, &hash::to_scalar(Tag::H1, identity, scalars));
        if sum.is_zero() {
            return Err(Error::NoKey);
        }
        Ok(Zeroizing::new(self.secret.multiply(&self.secret.generator(), &scalars.invert(&sum))))
    }

    /// Q
    fn identity_point(&self, public_key: &Point, identity: &[u8]) -> Result<Point, Error> {
        let curve = &self.public;
        let hash = hash::to_scalar(Tag::H1, identity, curve.scalars());
        let point = curve.add(finite(public_key)?, &curve.multiply(&curve.generator(), &hash));
        if point.is_infinity() { Err(Error::NoKey) } else { Ok(point) }
    }

    /// Whether `key` is the key of this identity: e(Q, D) = g.
    pub fn check_key(
        &self,
        public_key: &Point,
        identity: &[u8],
        key: &Point,
    ) -> Result<bool, Error> {
        Ok((self.pair)(&self.identity_point(public_key, identity)?, key) == self.g)
    }

    /// bytes XOR H2(value)
    fn mask(&self, bytes: &[u8; KEY_LENGTH], value: Gt) -> [u8; KEY_LENGTH] {
        let encoding = Zeroizing::new(self.secret.encode_gt(&Zeroizing::new(value)));
        let pad = hash_to_key(Tag::H2, &encoding);
        array::from_fn(|i| bytes[i] ^ pad[i])
    }

    /// A key for an identity. The seed must be fresh from the system's generator, and stay secret.
    pub fn encapsulate(
        &self,
        public_key: &Point,
        identity: &[u8],
        seed: &[u8; KEY_LENGTH],
    ) -> Result<(Ciphertext, SharedKey), Error> {
        let k = hash::to_scalar(Tag::H3, seed, self.secret.scalars());
        let u = self.secret.multiply(&self.identity_point(public_key, identity)?, &k);
        let v = self.mask(seed, self.secret.gt_power(&self.g, &k));
        Ok((Ciphertext { u, v }, hash_to_key(Tag::H4, seed)))
    }

    /// The sender's key, if encapsulating the recovered seed gives this very U.
    pub fn decapsulate(
        &self,
        public_key: &Point,
        identity: &[u8],
        key: &Point,
        Ciphertext { u, v }: &Ciphertext,
    ) -> Result<SharedKey, Error> {
        let point = self.identity_point(public_key, identity)?;
        let seed = Zeroizing::new(self.mask(v, (self.pair)(finite(u)?, finite(key)?)));
        let k = hash::to_scalar(Tag::H3, seed.as_ref(), self.secret.scalars());
        let is_genuine = self.secret.multiply(&point, &k).ct_eq(u).into();
        if is_genuine { Ok(hash_to_key(Tag::H4, seed.as_ref())) } else { Err(Error::Ciphertext) }
    }
}
