//! SK-KEM. Every input is checked in full.

use std::cell::Cell;
use std::rc::Rc;

use anonattest_eta::sk_kem::{self, Ciphertext, KEY_LENGTH};
use anonattest_eta::{self as eta, Error, Gt, Point, Scalar};
use wasm_bindgen::prelude::*;
use zeroize::Zeroizing;

use crate::curve::Curve;
use crate::refusal::{Refusal, Result};
use crate::secrets::{Uint8Array, hand_over, wiping};

#[wasm_bindgen]
extern "C" {
    /// A pairing in JavaScript. Its arguments are views of the module's memory.
    #[wasm_bindgen(typescript_type = "{ pair(p: Uint8Array, q: Uint8Array): Uint8Array }")]
    pub type Pairing;

    #[wasm_bindgen(method, catch)]
    fn pair(this: &Pairing, p: &[u8], q: &[u8]) -> Result<Vec<u8>, JsValue>;
}

impl Pairing {
    fn call(&self, curve: &eta::Curve, p: &Point, q: &Point) -> Result<Gt> {
        let [p, q] = [p, q].map(|point| Zeroizing::new(curve.encode_point(point)));
        Ok(curve.decode_gt_unchecked(&Zeroizing::new(self.pair(&p, &q)?))?)
    }
}

/// The scheme on one curve. It holds no secret.
#[wasm_bindgen]
pub struct SkKem {
    scheme: sk_kem::SkKem<'static>,
    public: eta::Curve,
    secret: eta::Curve,
    /// What the pairing threw. Unwinding through the scheme would skip its wiping, so it waits here.
    thrown: Rc<Cell<Option<Refusal>>>,
}

fn key_sized(bytes: &[u8]) -> Result<&[u8; KEY_LENGTH], Error> {
    bytes.try_into().map_err(|_| Error::Length { expected: KEY_LENGTH, found: bytes.len() })
}

fn finite_point(curve: &eta::Curve, bytes: &[u8], input: &str) -> Result<Point> {
    let finite = |point: Point| if point.is_infinity() { Err(Error::Infinity) } else { Ok(point) };
    curve.decode_point(bytes).and_then(finite).map_err(Refusal::of(input))
}

impl SkKem {
    fn master(&self, bytes: &[u8]) -> Result<Scalar> {
        let nonzero = |s: Scalar| if s.is_zero() { Err(Error::ScalarRange) } else { Ok(s) };
        self.secret.scalars().decode(bytes).and_then(nonzero).map_err(Refusal::of("masterKey"))
    }

    fn rethrow(&self) -> Result<()> {
        self.thrown.take().map_or(Ok(()), Err)
    }
}

#[wasm_bindgen]
impl SkKem {
    /// Without a pairing, it uses the library's.
    #[wasm_bindgen(constructor)]
    pub fn new(curve: &Curve, pairing: Option<Pairing>) -> Result<SkKem> {
        let thrown = Rc::new(Cell::new(None));
        let scheme = match pairing {
            None => sk_kem::SkKem::new(&curve.inner),
            Some(pairing) => {
                let (own_curve, thrown) = (curve.inner.clone(), thrown.clone());
                sk_kem::SkKem::with_pairing(&curve.inner, move |p, q| {
                    pairing.call(&own_curve, p, q).unwrap_or_else(|refusal| {
                        thrown.set(Some(refusal));
                        Gt::ONE
                    })
                })
            }
        };
        let kem =
            Self { scheme, public: curve.inner.clone(), secret: curve.secret.clone(), thrown };
        kem.rethrow()?;
        Ok(kem)
    }

    /// R
    pub fn public_key(&self, master: Vec<u8>) -> Result<Vec<u8>> {
        wiping([master], |[master]| {
            Ok(self.public.encode_point(&self.scheme.public_key(&self.master(master)?)?))
        })
    }

    /// D
    pub fn extract(&self, master: Vec<u8>, identity: &[u8]) -> Result<Uint8Array> {
        wiping([master], |[master]| {
            let key = self.scheme.extract(&self.master(master)?, identity)?;
            Ok(hand_over(self.secret.encode_point(&key)))
        })
    }

    /// Whether `key` is the key of this identity.
    pub fn check_key(&self, public_key: &[u8], identity: &[u8], key: Vec<u8>) -> Result<bool> {
        wiping([key], |[key]| {
            let public_key = finite_point(&self.public, public_key, "publicKey")?;
            let key = finite_point(&self.secret, key, "key")?;
            let verdict = self.scheme.check_key(&public_key, identity, &key);
            self.rethrow()?;
            Ok(verdict?)
        })
    }

    /// U, V and the shared key, one after another.
    pub fn encapsulate(
        &self,
        public_key: &[u8],
        identity: &[u8],
        seed: Vec<u8>,
    ) -> Result<Uint8Array> {
        wiping([seed], |[seed]| {
            let public_key = finite_point(&self.public, public_key, "publicKey")?;
            let (Ciphertext { u, v }, key) =
                self.scheme.encapsulate(&public_key, identity, key_sized(seed)?)?;
            Ok(hand_over([&self.public.encode_point(&u), &v[..], &key[..]].concat()))
        })
    }

    /// The shared key.
    pub fn decapsulate(
        &self,
        public_key: &[u8],
        identity: &[u8],
        key: Vec<u8>,
        u: &[u8],
        v: &[u8],
    ) -> Result<Uint8Array> {
        wiping([key], |[key]| {
            let public_key = finite_point(&self.public, public_key, "publicKey")?;
            let key = finite_point(&self.secret, key, "key")?;
            let ciphertext = Ciphertext {
                u: finite_point(&self.public, u, "ciphertext.u")?,
                v: *key_sized(v).map_err(Refusal::of("ciphertext.v"))?,
            };
            let shared = self.scheme.decapsulate(&public_key, identity, &key, &ciphertext);
            self.rethrow()?;
            Ok(hand_over(shared?.to_vec()))
        })
    }
}
