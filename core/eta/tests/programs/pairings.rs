//! Both programs, against the known answers and the library.

use anonattest_eta::processor::{Bank, Cost, PairingProgram, Processor};
use anonattest_eta::{Curve, Element, Gt, Parameters, Point};

use crate::support::{four, joined, list, point, random_point, rng, vectors};

/// What the program itself leaves in bank G, or nothing at infinity.
fn output(program: PairingProgram, curve: &Curve, p: &Point, q: &Point) -> Option<[Element; 4]> {
    let ((x1, y1), (x2, y2)) = (p.coordinates()?, q.coordinates()?);
    let words = program.assemble(curve.parameters()).words;
    let mut processor =
        Processor::new(*curve.field(), &words).unwrap().with_inputs([x1, y1, x2, y2]);
    processor.finish().unwrap();
    Some(processor.bank(Bank::G))
}

/// The cost of pairing the generator with itself.
pub fn cost(program: PairingProgram, curve: &Curve) -> Cost {
    program.pair(curve, &curve.generator(), &curve.generator()).cost
}

#[test]
fn every_known_pairing_in_each_programs_own_basis_and_converted() {
    for (curve, vector) in vectors() {
        for case in list(&vector["pairings"]) {
            let (p, q) = (point(&curve, &case["p"]), point(&curve, &case["q"]));
            for (program, own) in PairingProgram::ALL.into_iter().zip(["pairing", "ronan"]) {
                let context = format!("{program:?} on {:?}", curve.parameters());
                if let Some(output) = output(program, &curve, &p, &q) {
                    assert_eq!(output, four(curve.field(), &case[own]), "{context}");
                }
                let pairing = program.pair(&curve, &p, &q).pairing;
                assert_eq!(curve.encode_gt(&pairing), joined(&case["pairing"]), "{context}");
            }
        }
    }
}

#[test]
fn random_points_on_every_curve_take_the_same_cycles() {
    let rng = &mut rng();
    for curve in Parameters::ALL.map(Curve::new) {
        let costs = PairingProgram::ALL.map(|program| (program, cost(program, &curve)));
        for _ in 0..if curve.field().m() > 64 { 2 } else { 20 } {
            let (p, q) = (random_point(&curve, rng), random_point(&curve, rng));
            let expected = curve.pair(&p, &q);
            for (program, cost) in costs {
                let run = program.pair(&curve, &p, &q);
                assert_eq!((run.pairing, run.cost), (expected, cost), "{program:?} {p:?} {q:?}");
            }
        }
    }
}

#[test]
fn infinity_gives_one_without_a_cycle() {
    let curve = Curve::new(Parameters::PAPER);
    let (finite, infinity) = (curve.generator(), Point::INFINITY);
    for program in PairingProgram::ALL {
        for (p, q) in [(finite, infinity), (infinity, finite), (infinity, infinity)] {
            let run = program.pair(&curve, &p, &q);
            assert_eq!((run.pairing, run.cost.cycles, run.multiplications), (Gt::ONE, 0, 0));
        }
    }
}

#[test]
fn both_are_faster_than_the_papers_and_no_larger() {
    let curve = Curve::new(Parameters::PAPER);
    for (program, most_cycles) in PairingProgram::ALL.into_iter().zip([46_000, 47_500]) {
        let cost = cost(program, &curve);
        assert!(cost.cycles <= most_cycles, "{program:?} {cost:?}");
        assert!(cost.words <= program.paper_cost().words, "{program:?} {cost:?}");
    }
}

#[test]
fn programs_are_found_by_name() {
    assert_eq!(PairingProgram::named("barreto-beuchat"), Some(PairingProgram::BarretoBeuchat));
    assert_eq!(PairingProgram::named("ronan"), Some(PairingProgram::Ronan));
    assert_eq!(PairingProgram::named("tate"), None);
}
