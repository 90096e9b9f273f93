//! Ronan's variant against the definition of the Tate pairing, which shares none of its shortcuts.

use anonattest_eta::{Curve, Element, Parameters, Point, Quartic, Tower};

use crate::support::{random_point, rng};

fn embed(element: Element) -> Tower {
    Tower([element, Element::ZERO, Element::ZERO, Element::ZERO])
}

/// At (x, y), the line through p and q. Vertical lines lie in GF(q^2), which the final power kills.
fn line(curve: &Curve, p: &Point, q: &Point, (x, y): (Tower, Tower)) -> Tower {
    let field = curve.field();
    let ((x1, y1), (x2, y2)) = (p.coordinates().unwrap(), q.coordinates().unwrap());
    let slope = match (x1 == x2, y1 == y2) {
        (true, true) => field.square(&x1) + Element::ONE,
        (true, false) => return Tower::ONE,
        (false, _) => field.mul(&(y1 + y2), &field.invert(&(x1 + x2))),
    };
    y + embed(y1) + embed(slope).mul(&(x + embed(x1)), field)
}

/// f_{r,p}(psi(q))^((q^4 - 1) / r), where q^4 fits 128 bits.
fn tate(curve: &Curve, p: &Point, at: (Tower, Tower)) -> Tower {
    let field = curve.field();
    let r = curve.scalars().modulus().iter().fold(0, |r, &byte| r << 8 | u128::from(byte));
    let (mut f, mut multiple) = (Tower::ONE, *p);
    for bit in (0..r.ilog2()).rev() {
        f = f.square(field).mul(&line(curve, &multiple, &multiple, at), field);
        multiple = curve.add(&multiple, &multiple);
        if (r >> bit) & 1 == 1 {
            f = f.mul(&line(curve, &multiple, p, at), field);
            multiple = curve.add(&multiple, p);
        }
    }
    let exponent = ((1 << (4 * field.m())) - 1) / r;
    (0..128).rev().fold(Tower::ONE, |power, bit| {
        power.square(field).mul(if (exponent >> bit) & 1 == 1 { &f } else { &Tower::ONE }, field)
    })
}

#[test]
fn ronan_gives_the_reduced_tate_pairing_at_the_distorted_point() {
    let mut rng = rng();
    for curve in Parameters::ALL.into_iter().filter(|curve| curve.m < 32).map(Curve::new) {
        for _ in 0..20 {
            let [p, q] = [(); 2].map(|()| random_point(&curve, &mut rng));
            let (x, y) = q.coordinates().unwrap();
            assert_eq!(curve.pair_ronan(&p, &q), tate(&curve, &p, Tower::distort(x, y)).into());
        }
    }
}

#[test]
fn both_distortion_maps_give_one_point_of_the_curve() {
    let mut rng = rng();
    for curve in Parameters::ALL.map(Curve::new) {
        let field = curve.field();
        let (x, y) = random_point(&curve, &mut rng).coordinates().unwrap();
        let (psi_x, psi_y) = Tower::distort(x, y);
        assert_eq!(Quartic::distort(x, y), (psi_x.into(), psi_y.into()));
        let b = embed(Element::from_bit(curve.parameters().b == 1));
        assert_eq!(psi_y.square(field) + psi_y, psi_x.square(field).mul(&psi_x, field) + psi_x + b);
    }
}
