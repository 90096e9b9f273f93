//! Both variants of the pairing. With t the reduced Tate pairing of p and psi(q), Ronan's gives t,
//! and Barreto and Beuchat's gives e = t^(epsilon q).

mod gt;
mod miller;

pub use gt::Gt;
use miller::miller_loop;

use crate::curve::{Curve, Point};
use crate::extension::{Quartic, Tower};

impl Curve {
    /// e(p, q), after Barreto and Beuchat. It is bilinear, symmetric and non-degenerate.
    pub fn pair(&self, p: &Point, q: &Point) -> Gt {
        let field = self.field();
        // F^((q^2 - 1)(q + 1 - epsilon h)). After the first factor, the conjugate is the inverse.
        let f = self.miller_loop(p, q);
        let a = f.conjugate().mul(&f.invert(field), field);
        let a_h = a.pow_h(field);
        let last = if self.parameters().epsilon() > 0 { a_h.conjugate() } else { a_h };
        Gt(a.frobenius(field).mul(&a, field).mul(&last, field))
    }

    /// What [`pair`](Self::pair) has before its final power, against which to debug a program.
    pub fn miller_loop(&self, p: &Point, q: &Point) -> Tower {
        miller_loop(self, p, q).unwrap_or(Tower::ONE)
    }

    /// t(p, q), after Ronan et al. It differs from e: [`from_ronan`](Self::from_ronan) converts it.
    pub fn pair_ronan(&self, p: &Point, q: &Point) -> Quartic {
        let field = self.field();
        let f = miller_loop(self, p, q).unwrap_or(Quartic::ONE);
        // [c^q, c^(q^2), c^(q^3)]
        let conjugates = |mut c: Quartic| {
            [(); 3].map(|()| {
                c = c.frobenius(field);
                c
            })
        };
        let [f_1, f_2, f_3] = conjugates(f);
        let [t_1, _, t_3] =
            conjugates((0..self.parameters().rounds()).fold(f, |t, _| t.square(field)));
        let (x, y) = (f_2.mul(&f_1, field), f_3.mul(&f, field));
        let (x, y) = if self.parameters().epsilon() > 0 { (x, y) } else { (y, x) };
        x.mul(&t_3, field).mul(&y.mul(&t_1, field).invert(field), field)
    }

    /// e = t^(epsilon q), in the tower's basis. [`gt`](Self::gt) checks that it is in GT.
    pub fn from_ronan(&self, t: &Quartic) -> Tower {
        let t_q = Tower::from(*t).frobenius(self.field());
        if self.parameters().epsilon() > 0 { t_q } else { t_q.conjugate() }
    }
}
