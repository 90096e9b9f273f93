//! The Miller loop of both variants: the paper's Algorithm 1, whose line 2 must have x2 for y2.

use crate::curve::{Curve, Point};
use crate::extension::{Basis, Line};
use crate::field::Element;

/// The eta-T function of p at psi(q), before the final power. Nothing if either is at infinity.
/// The distortion map is folded into the lines. A round takes 7 products, 2 squarings and 2 roots.
pub(super) fn miller_loop<B: Basis>(curve: &Curve, p: &Point, q: &Point) -> Option<B> {
    let ((mut x1, mut y1), (mut x2, mut y2)) = (p.coordinates()?, q.coordinates()?);
    let (field, parameters) = (curve.field(), curve.parameters());
    let [gamma, delta, c] =
        [parameters.gamma(), parameters.delta(), parameters.epsilon() < 0].map(Element::from_bit);

    let s = x1 + gamma + Element::ONE;
    let k = field.mul(&s, &(x1 + x2 + Element::ONE)) + y1 + y2 + c;
    let mut f = B::from_line(&Line { k, n: s + x2 });

    for _ in 0..parameters.rounds() {
        let s = x1 + gamma;
        (x1, y1) = (field.sqrt(&x1), field.sqrt(&y1));
        let mut k = field.mul(&s, &(x1 + x2 + gamma)) + y1 + y2 + delta;
        if !parameters.gamma() {
            k += x1;
        }
        f = f.mul_line(&Line { k, n: s + x2 }, field);
        (x2, y2) = (field.square(&x2), field.square(&y2));
    }
    Some(f)
}
