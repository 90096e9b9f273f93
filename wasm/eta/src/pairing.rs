//! Both pairings, and GT. Any point, value or scalar may be a secret.

use anonattest_eta::{self as eta, Element, Point, Quartic};
use wasm_bindgen::prelude::*;

use crate::curve::Curve;
use crate::refusal::Result;
use crate::secrets::{Uint8Array, hand_over, wiping};

impl Curve {
    fn of_points(
        &self,
        points: [Vec<u8>; 2],
        function: fn(&eta::Curve, &Point, &Point) -> [Element; 4],
    ) -> Result<Uint8Array> {
        let curve = &self.inner;
        wiping(points, |[p, q]| {
            let (p, q) = (curve.decode_point_unchecked(p)?, curve.decode_point_unchecked(q)?);
            Ok(hand_over(curve.field().encode_all(&function(curve, &p, &q))))
        })
    }
}

#[wasm_bindgen]
impl Curve {
    /// e(p, q)
    pub fn pair(&self, p: Vec<u8>, q: Vec<u8>) -> Result<Uint8Array> {
        self.of_points([p, q], |curve, p, q| curve.pair(p, q).value().0)
    }

    /// t(p, q), in Ronan's basis.
    pub fn pair_ronan(&self, p: Vec<u8>, q: Vec<u8>) -> Result<Uint8Array> {
        self.of_points([p, q], |curve, p, q| curve.pair_ronan(p, q).0)
    }

    /// e(p, q) before its final power.
    pub fn miller_loop(&self, p: Vec<u8>, q: Vec<u8>) -> Result<Uint8Array> {
        self.of_points([p, q], |curve, p, q| curve.miller_loop(p, q).0)
    }

    /// e from t. It is in GT only if t is.
    pub fn convert_ronan(&self, t: Vec<u8>) -> Result<Uint8Array> {
        let field = self.inner.field();
        wiping([t], |[t]| {
            let e = self.inner.from_ronan(&Quartic(field.decode_all(t)?));
            Ok(hand_over(field.encode_all(&e.0)))
        })
    }

    /// Refuses all but elements of GT.
    pub fn check_gt(&self, g: Vec<u8>) -> Result<()> {
        wiping([g], |[g]| Ok(self.inner.decode_gt(g).map(drop)?))
    }

    /// g h
    pub fn gt_multiply(&self, g: Vec<u8>, h: Vec<u8>) -> Result<Uint8Array> {
        let curve = &self.inner;
        wiping([g, h], |[g, h]| {
            let (g, h) = (curve.decode_gt_unchecked(g)?, curve.decode_gt_unchecked(h)?);
            Ok(hand_over(curve.encode_gt(&curve.gt_multiply(&g, &h))))
        })
    }

    /// 1 / g
    pub fn gt_invert(&self, g: Vec<u8>) -> Result<Uint8Array> {
        let curve = &self.inner;
        wiping([g], |[g]| Ok(hand_over(curve.encode_gt(&curve.decode_gt_unchecked(g)?.invert()))))
    }

    /// g^k, on the constant-time multiplier.
    pub fn gt_power(&self, g: Vec<u8>, k: Vec<u8>) -> Result<Uint8Array> {
        let curve = &self.secret;
        wiping([g, k], |[g, k]| {
            let (g, k) = (curve.decode_gt_unchecked(g)?, curve.scalars().decode(k)?);
            Ok(hand_over(curve.encode_gt(&curve.gt_power(&g, &k))))
        })
    }
}
