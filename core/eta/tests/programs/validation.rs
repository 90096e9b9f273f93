//! The paper's validation (its section 5.1): SK-KEM for 35 identities, at m = 1223.

use std::cell::Cell;

use anonattest_eta::processor::PairingProgram;
use anonattest_eta::sk_kem::{KEY_LENGTH, SkKem};
use anonattest_eta::{Curve, Parameters};

use crate::support::{random_bytes, random_scalar, rng};

/// An identity takes three pairings: g, the check of its key, and decapsulation. The library
/// extracts and encapsulates, once for both programs, and each program has to agree with it.
#[test]
fn sk_kem_for_35_identities_takes_105_pairings_on_each_program() {
    let (curve, rng) = (&Curve::new(Parameters::PAPER), &mut rng());
    let library = SkKem::new(curve);
    let master = random_scalar(curve, rng);
    let public = library.public_key(&master).unwrap();
    let pairings = PairingProgram::ALL.map(|_| Cell::new(0));

    for number in 1..=35 {
        let identity = format!("user{number}@example.org").into_bytes();
        let key = library.extract(&master, &identity).unwrap();
        let seed = random_bytes(KEY_LENGTH, rng).try_into().unwrap();
        let (ciphertext, shared) = library.encapsulate(&public, &identity, &seed).unwrap();

        for (program, count) in PairingProgram::ALL.into_iter().zip(&pairings) {
            let kem = SkKem::with_pairing(curve, |p, q| {
                let pairing = program.pair(curve, p, q).pairing;
                assert_eq!(pairing, curve.pair(p, q), "{program:?}, identity {number}");
                count.set(count.get() + 1);
                pairing
            });
            assert_eq!(kem.check_key(&public, &identity, &key), Ok(true));
            assert_eq!(kem.decapsulate(&public, &identity, &key, &ciphertext), Ok(shared.clone()));
        }
    }
    assert_eq!(pairings.map(Cell::into_inner), [105, 105]);
}
