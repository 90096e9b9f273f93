//! Algebraic laws, on seeded random values of every curve.

use anonattest_eta::{Curve, Element, Gt, Parameters, Point, Quartic, Tower};

use crate::MULTIPLIERS;
use crate::support::{random_element, random_point, random_scalar, rng};

fn curves() -> [Curve; 9] {
    Parameters::ALL.map(Curve::new)
}

/// Fewer cases where one takes milliseconds.
fn cases(curve: &Curve) -> usize {
    if curve.field().m() > 64 { 3 } else { 100 }
}

#[test]
fn field_laws() {
    let mut rng = rng();
    for curve in curves() {
        let field = curve.field();
        let others = MULTIPLIERS.map(|multiplier| *curve.with_multiplier(multiplier).field());
        for _ in 0..100 {
            let [a, b, c] = [(); 3].map(|()| random_element(field, &mut rng));
            let ab = field.mul(&a, &b);
            assert_eq!(others.map(|other| other.mul(&b, &a)), [ab; 3]);
            assert_eq!(field.mul(&ab, &c), field.mul(&a, &field.mul(&b, &c)));
            assert_eq!(field.mul(&a, &(b + c)), ab + field.mul(&a, &c));
            assert_eq!(field.mul(&a, &Element::ONE), a);
            assert_eq!(field.square(&a), field.mul(&a, &a));
            assert_eq!(field.square(&field.sqrt(&a)), a);
            assert_eq!(field.square_times(&a, field.m()), a);
            assert_eq!(field.mul(&a, &field.invert(&a)), Element::from_bit(a != Element::ZERO));
            assert_eq!(field.decode(&field.encode(&ab)), Ok(ab));
        }
    }
}

#[test]
fn extension_laws() {
    let mut rng = rng();
    for curve in curves() {
        let field = curve.field();
        for _ in 0..cases(&curve) {
            let [a, b, c] =
                [(); 3].map(|()| Tower([(); 4].map(|()| random_element(field, &mut rng))));
            let ab = a.mul(&b, field);
            assert_eq!(ab.mul(&c, field), a.mul(&b.mul(&c, field), field));
            assert_eq!(a.mul(&(b + c), field), ab + a.mul(&c, field));
            assert_eq!(a.mul(&a.invert(field), field), Tower::ONE);
            assert_eq!(a.frobenius(field), (0..field.m()).fold(a, |power, _| power.square(field)));
            assert_eq!(a.frobenius(field).frobenius(field), a.conjugate());
            assert_eq!(Quartic::from(a).mul(&b.into(), field), ab.into());
            assert_eq!(Tower::from(Quartic::from(a)), a);
        }
    }
}

#[test]
fn group_laws() {
    let mut rng = rng();
    for curve in curves() {
        let scalars = curve.scalars();
        for _ in 0..cases(&curve) {
            let [p, q, s] = [(); 3].map(|()| random_point(&curve, &mut rng));
            let [a, b] = [(); 2].map(|()| random_scalar(&curve, &mut rng));
            let sum = curve.add(&p, &q);
            assert_eq!(sum, curve.add(&q, &p));
            assert_eq!(curve.add(&sum, &s), curve.add(&p, &curve.add(&q, &s)));
            assert_eq!(curve.add(&curve.add(&p, &p), &q), curve.add(&p, &sum));
            assert_eq!(curve.add(&p, &p.negate()), Point::INFINITY);
            assert_eq!([curve.add(&p, &Point::INFINITY), curve.add(&Point::INFINITY, &p)], [p; 2]);
            assert_eq!(curve.decode_point(&curve.encode_point(&sum)), Ok(sum));

            let (ap, bp) = (curve.multiply(&p, &a), curve.multiply(&p, &b));
            assert_eq!(curve.multiply(&p, &scalars.add(&a, &b)), curve.add(&ap, &bp));
            assert_eq!(curve.multiply(&ap, &scalars.invert(&a)), p);
            assert_eq!(curve.multiply(&Point::INFINITY, &a), Point::INFINITY);
        }
    }
}

#[test]
fn every_scalar_of_a_toy_curve_has_its_inverse() {
    let curve = Curve::new(Parameters::find(11, 0).unwrap());
    let scalars = curve.scalars();
    let r = 397;
    for k in 0..r {
        let inverse = scalars.invert(&scalars.decode(&u16::to_be_bytes(k)).unwrap());
        let inverse = u16::from_be_bytes(scalars.encode(&inverse).try_into().unwrap());
        assert_eq!(u32::from(k) * u32::from(inverse) % u32::from(r), u32::from(k != 0));
    }
}

#[test]
fn the_pairing_is_bilinear_symmetric_and_not_degenerate() {
    let mut rng = rng();
    for curve in curves() {
        for _ in 0..cases(&curve) {
            let [p, q, s] = [(); 3].map(|()| random_point(&curve, &mut rng));
            let k = random_scalar(&curve, &mut rng);
            let e = curve.pair(&p, &q);
            assert_ne!(e, Gt::ONE);
            assert_eq!(curve.gt(e.value()), Ok(e));
            assert_eq!(curve.pair(&q, &p), e);
            assert_eq!(curve.pair(&p.negate(), &q), e.invert());
            assert_eq!(curve.pair(&curve.multiply(&p, &k), &q), curve.gt_power(&e, &k));
            let product = curve.gt_multiply(&e, &curve.pair(&p, &s));
            assert_eq!(curve.pair(&p, &curve.add(&q, &s)), product);
            assert_eq!(curve.from_ronan(&curve.pair_ronan(&p, &q)), e.value());
        }
    }
}
