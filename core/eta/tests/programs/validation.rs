//! The paper's validation (its section 5.1): SK-KEM for 35 identities, at m = 1223.

use std::cell::Cell;

use anonattest_eta::processor::PairingProgram;
use anonattest_eta::sk_kem::{KEY_LENGTH, SkKem};
use anonattest_eta::{Curve, Parameters, Point};

use crate::support::{random_bytes, random_scalar, rng};

/// An identity takes three pairings: g, the check of its key, and decapsulation. Each runs on both
/// programs. As they must agree, one pass through the scheme serves both.
#[test]
fn sk_kem_for_35_identities_takes_105_pairings_on_each_program() {
    let (curve, rng) = (&Curve::new(Parameters::PAPER), &mut rng());
    let pairings = Cell::new(0);
    let on_both_programs = |p: &Point, q: &Point| {
        pairings.set(pairings.get() + 1);
        let results = PairingProgram::ALL.map(|program| program.pair(curve, p, q).pairing);
        assert_eq!(results, [curve.pair(p, q); 2], "pairing {}", pairings.get());
        results[0]
    };
    let master = random_scalar(curve, rng);
    let public = SkKem::new(curve).public_key(&master).unwrap();

    for number in 1..=35 {
        let identity = format!("user{number}@example.org").into_bytes();
        let kem = SkKem::with_pairing(curve, on_both_programs);
        let key = kem.extract(&master, &identity).unwrap();
        assert_eq!(kem.check_key(&public, &identity, &key), Ok(true));

        let seed = random_bytes(KEY_LENGTH, rng).try_into().unwrap();
        let (ciphertext, shared) = kem.encapsulate(&public, &identity, &seed).unwrap();
        assert_eq!(kem.decapsulate(&public, &identity, &key, &ciphertext), Ok(shared));
    }
    assert_eq!(pairings.get(), 105);
}
