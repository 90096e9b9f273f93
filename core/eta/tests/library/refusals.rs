//! What is refused, and why.

use anonattest_eta::sk_kem::{Ciphertext, SkKem};
use anonattest_eta::{Curve, Element, Error, Parameters, Point, Tower};

use crate::support::{random_element, random_scalar, rng};

fn curve(m: usize, b: u8) -> Curve {
    Curve::new(Parameters::find(m, b).unwrap())
}

#[test]
fn encodings_of_another_size() {
    let curve = curve(271, 0);
    let length = |expected, found| Error::Length { expected, found };
    for size in [0, 33, 35, 67, 69] {
        let bytes = vec![0; size];
        assert_eq!(curve.field().decode(&bytes), Err(length(34, size)));
        assert_eq!(curve.scalars().decode(&bytes).unwrap_err(), length(34, size));
        assert_eq!(curve.scalars().from_uniform(&bytes).unwrap_err(), length(50, size));
        assert_eq!(curve.decode_point(&bytes), Err(length(68, size)));
        assert_eq!(curve.decode_gt(&bytes), Err(length(136, size)));
    }
    assert_eq!(curve.decode_point(&[0]), Ok(Point::INFINITY));
    assert_eq!(curve.decode_point(&[1]), Err(length(68, 1)));
}

#[test]
fn exactly_r_pairs_of_coordinates_and_infinity_are_points() {
    let curve = curve(11, 0);
    let elements: Vec<_> = (0..2048u16).map(|n| curve.field().decode(&n.to_be_bytes())).collect();
    let elements: Vec<_> = elements.into_iter().flatten().collect();
    let points = |x| elements.iter().filter(|&&y| curve.point(x, y).is_ok()).count();
    assert_eq!(elements.iter().copied().map(points).sum::<usize>() + 1, 397);
}

#[test]
fn values_outside_gt() {
    let (curve, mut rng) = (curve(271, 0), rng());
    let field = curve.field();
    let random = Tower([(); 4].map(|()| random_element(field, &mut rng)));
    let of_norm_one = random.conjugate().mul(&random.invert(field), field);
    for value in [Tower([Element::ZERO; 4]), random, of_norm_one] {
        assert_eq!(curve.decode_gt(&field.encode_all(&value.0)), Err(Error::NotInGt));
    }
}

#[test]
fn sk_kem_with_a_wrong_part() {
    let curve = curve(271, 0);
    let (kem, master) = (SkKem::new(&curve), random_scalar(&curve, &mut rng()));
    let public = kem.public_key(&master).unwrap();
    let [key, other_key] = [&b"alice"[..], b"bob"].map(|name| kem.extract(&master, name).unwrap());
    let (sent, _) = kem.encapsulate(&public, b"alice", &[7; 32]).unwrap();
    let open = |name: &[u8], key, sent| kem.decapsulate(&public, name, key, &sent).err();

    assert_eq!(open(b"alice", &key, sent), None);
    assert_eq!(open(b"bob", &key, sent), Some(Error::Ciphertext));
    assert_eq!(open(b"alice", &other_key, sent), Some(Error::Ciphertext));
    assert_eq!(open(b"alice", &key, Ciphertext { v: [0; 32], ..sent }), Some(Error::Ciphertext));
    assert_eq!(open(b"alice", &key, Ciphertext { u: public, ..sent }), Some(Error::Ciphertext));
    let at_infinity = Ciphertext { u: Point::INFINITY, ..sent };
    assert_eq!(open(b"alice", &key, at_infinity), Some(Error::Infinity));
    assert_eq!(open(b"alice", &Point::INFINITY, sent), Some(Error::Infinity));
    assert_eq!(kem.check_key(&public, b"alice", &other_key), Ok(false));
    assert_eq!(kem.encapsulate(&Point::INFINITY, b"alice", &[7; 32]), Err(Error::Infinity));

    let zero = curve.scalars().decode(&[0; 34]).unwrap();
    assert_eq!(kem.public_key(&zero), Err(Error::ScalarRange));
    assert_eq!(kem.extract(&zero, b"alice"), Err(Error::ScalarRange));
}

#[test]
fn sk_kem_with_the_one_master_key_that_an_identity_cancels() {
    let curve = curve(11, 0);
    let kem = SkKem::new(&curve);
    let masters = (1..397u16).map(|s| curve.scalars().decode(&s.to_be_bytes()).unwrap());
    let failing: Vec<_> =
        masters.filter(|s| kem.extract(s, b"alice") == Err(Error::NoKey)).collect();
    assert_eq!(failing.len(), 1);
    let public = kem.public_key(&failing[0]).unwrap();
    assert_eq!(kem.encapsulate(&public, b"alice", &[7; 32]), Err(Error::NoKey));
}
