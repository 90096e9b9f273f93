//! Every known answer.

use anonattest_eta::sk_kem::{Ciphertext, SkKem};
use anonattest_eta::{Element, Error, Gt, Point, Quartic, Tower};

use crate::MULTIPLIERS;
use crate::support::{bytes, element, four, joined, list, padded, point, text, vectors};

#[test]
fn parameters() {
    for (curve, vector) in vectors() {
        let parameters = curve.parameters();
        assert_eq!(vector["trinomial_a"], parameters.a);
        assert_eq!(vector["epsilon"], parameters.epsilon());
        assert_eq!(vector["cofactor"], parameters.cofactor);
        assert_eq!(curve.scalars().modulus(), padded(&vector["r"], curve.field().byte_length()));
        assert_eq!(curve.encode_point(&curve.generator()), joined(&vector["generator"]));
    }
}

#[test]
fn field_on_every_multiplier() {
    for (curve, vector) in vectors() {
        for field in MULTIPLIERS.map(|multiplier| *curve.with_multiplier(multiplier).field()) {
            for case in list(&vector["field"]) {
                let [a, b, mul, sqr, sqrt] =
                    ["a", "b", "mul", "sqr", "sqrt"].map(|name| element(&field, &case[name]));
                assert_eq!([field.mul(&a, &b), field.square(&a), field.sqrt(&a)], [mul, sqr, sqrt]);
                let inverse = &case["inv"];
                let inverse =
                    if inverse.is_null() { Element::ZERO } else { element(&field, inverse) };
                assert_eq!(field.invert(&a), inverse);
            }
        }
    }
}

#[test]
fn extension_in_both_bases() {
    for (curve, vector) in vectors() {
        let field = curve.field();
        for case in list(&vector["extension"]) {
            let tower = |name| Tower(four(field, &case[name]));
            let expected = ["mul", "sqr", "frobenius", "inv"].map(tower);
            let (a, b) = (tower("a"), tower("b"));
            let found = [a.mul(&b, field), a.square(field), a.frobenius(field), a.invert(field)];
            assert_eq!(found, expected);
            let (a, b) = (Quartic::from(a), Quartic::from(b));
            let found = [a.mul(&b, field), a.square(field), a.frobenius(field), a.invert(field)];
            assert_eq!(found.map(Tower::from), expected);
        }
    }
}

#[test]
fn multiples_of_the_generator() {
    for (curve, vector) in vectors() {
        let generator = curve.generator();
        for case in list(&vector["generator_multiples"]) {
            let k = curve.scalars().decode(&padded(&case["k"], curve.field().byte_length()));
            let found = if case["k"] == vector["r"] {
                // r is no scalar, but r P = (r - 1) P + P.
                assert_eq!(k.unwrap_err(), Error::ScalarRange);
                let mut below = curve.scalars().modulus();
                *below.last_mut().unwrap() -= 1;
                let below = curve.scalars().decode(&below).unwrap();
                curve.add(&curve.multiply(&generator, &below), &generator)
            } else {
                curve.multiply(&generator, &k.unwrap())
            };
            assert_eq!(found, point(&curve, &case["point"]));
        }
    }
}

#[test]
fn both_pairings() {
    for (curve, vector) in vectors() {
        let field = curve.field();
        for case in list(&vector["pairings"]) {
            let (p, q) = (point(&curve, &case["p"]), point(&curve, &case["q"]));
            let expected: Gt = curve.decode_gt(&joined(&case["pairing"])).unwrap();
            assert_eq!(curve.pair(&p, &q), expected);
            let ronan = curve.pair_ronan(&p, &q);
            assert_eq!(curve.from_ronan(&ronan), expected.value());
            if p != Point::INFINITY && q != Point::INFINITY {
                assert_eq!(ronan, Quartic(four(field, &case["ronan"])));
            }
            if let Some(miller) = case.get("miller") {
                assert_eq!(curve.miller_loop(&p, &q), Tower(four(field, miller)));
            }
        }
    }
}

#[test]
fn invalid_points_are_refused_for_their_reason() {
    for (curve, vector) in vectors() {
        for case in list(&vector["invalid_points"]) {
            let expected = match case["why"].as_str().unwrap() {
                "not on the curve" => Error::NotOnCurve,
                "x has a bit at or above position m" => {
                    Error::ElementRange { m: curve.field().m() }
                }
                "on the curve, order 5" | "on the curve, order 5r" => Error::NotInG1,
                other => panic!("{other}"),
            };
            assert_eq!(curve.decode_point(&joined(&case["point"])), Err(expected));
        }
    }
}

#[test]
fn hashing_and_sk_kem() {
    for (curve, vector) in &vectors()[..3] {
        for case in list(&vector["hash_to_point"]) {
            assert_eq!(curve.hash_to_point(text(&case["message"])), point(curve, &case["point"]));
        }

        let (kem, vector) = (SkKem::new(curve), &vector["sk_kem"]);
        let master = padded(&vector["master"], curve.field().byte_length());
        let master = curve.scalars().decode(&master).unwrap();
        let public = kem.public_key(&master).unwrap();
        assert_eq!(public, point(curve, &vector["public"]));
        for case in list(&vector["cases"]) {
            let identity = text(&case["identity"]);
            let key = kem.extract(&master, identity).unwrap();
            assert_eq!(*key, point(curve, &case["private_key"]));
            assert_eq!(kem.check_key(&public, identity, &key), Ok(true));

            let [seed, v, shared] =
                ["seed", "v", "key"].map(|n| bytes(&case[n]).try_into().unwrap());
            let sent = Ciphertext { u: point(curve, &case["u"]), v };
            assert_eq!(kem.encapsulate(&public, identity, &seed), Ok((sent, shared.into())));
            assert_eq!(kem.decapsulate(&public, identity, &key, &sent), Ok(shared.into()));
        }
    }
}
