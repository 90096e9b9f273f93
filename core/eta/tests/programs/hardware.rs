//! The model of the serial multiplier, and the gate counts.

use anonattest_eta::processor::GateFormula::{Derived, Printed};
use anonattest_eta::processor::{GateCounts, Gates, MULTIPLIER_CYCLES, SerialMultiplier};
use anonattest_eta::{Element, Field, Multiplier, Parameters};

use crate::support::{random_element, rng};

fn paper_field() -> Field {
    Field::new(Parameters::PAPER, Multiplier::Comb)
}

fn multiply(multiplier: &mut SerialMultiplier, a: &Element, b: &Element) -> Element {
    multiplier.load(a, b);
    (0..MULTIPLIER_CYCLES).for_each(|_| multiplier.clock());
    multiplier.product()
}

pub fn columns(gates: Gates) -> [u32; 5] {
    [gates.xors, gates.ands, gates.ors, gates.multiplexers, gates.registers]
}

#[test]
fn the_model_gives_the_plain_product_in_every_field_at_every_depth() {
    let rng = &mut rng();
    for field in Parameters::ALL.map(|curve| Field::new(curve, Multiplier::Comb)) {
        let ones = field.truncate(&vec![0xff; field.byte_length()]);
        for levels in 0..=GateCounts::max_levels(field.m()) {
            let mut multiplier = SerialMultiplier::new(&field, levels).unwrap();
            let mut cases = vec![[ones, ones], [ones, Element::ONE], [Element::ZERO, ones]];
            cases.extend((0..4).map(|_| [(); 2].map(|()| random_element(&field, rng))));
            for [a, b] in cases {
                let (m, product) = (field.m(), multiply(&mut multiplier, &a, &b));
                assert_eq!(product, field.mul(&a, &b), "m = {m}, s = {levels}: {a:?} {b:?}");
            }
        }
    }
}

#[test]
fn the_model_holds_each_product_until_the_ninth_cycle_of_the_next() {
    let (field, rng) = (paper_field(), &mut rng());
    let mut multiplier = SerialMultiplier::new(&field, 4).unwrap();
    let mut held = Element::ZERO;
    for _ in 0..2 {
        let [a, b] = [(); 2].map(|()| random_element(&field, rng));
        multiplier.load(&a, &b);
        for busy_for in (1..=9).rev() {
            assert_eq!((multiplier.busy_for(), multiplier.product()), (busy_for, held));
            multiplier.clock();
        }
        held = field.mul(&a, &b);
        for _ in 0..2 {
            assert_eq!((multiplier.busy_for(), multiplier.product()), (0, held));
            multiplier.clock();
        }
    }
}

#[test]
fn a_load_abandons_the_multiplication_under_way() {
    let (field, rng) = (paper_field(), &mut rng());
    let [a, b] = [(); 2].map(|()| random_element(&field, rng));
    let mut multiplier = SerialMultiplier::new(&field, 4).unwrap();
    multiplier.load(&a, &a);
    (0..5).for_each(|_| multiplier.clock());
    assert_eq!(multiply(&mut multiplier, &a, &b), field.mul(&a, &b));
}

/// Table 3 gives its total by a formula of its own. Here it is in sixteenths, to be exact.
#[test]
fn the_printed_rows_add_up_to_the_papers_total() {
    for m in Parameters::ALL.map(|curve| curve.m as u32) {
        for s in 1..=GateCounts::max_levels(m as usize).min(5) {
            let karatsuba: u32 = (0..s).map(|i| 3u32.pow(i) * (((16 * m) >> i) - 48)).sum();
            let xors = (karatsuba + 3 * (m - 4).pow(2) + 8 * (40 * m - 1)).div_ceil(16);
            let total = GateCounts::new(m as usize, s, Printed).unwrap().total();
            assert_eq!(columns(total), [xors, (3 * m * m).div_ceil(8), 4 * m, 27 * m, 39 * m]);
        }
    }
}

/// Table 4 has the LUTs that synthesis gave for s = 1 to 6, and at fewest 15,904 flip-flops.
#[test]
fn only_the_derived_formula_falls_with_the_papers_synthesis() {
    const LUTS: [u32; 4] = [40_969, 34_734, 31_262, 28_518];
    let multiplier = |s, formula| GateCounts::new(1223, s, formula).unwrap().multiplication;
    let logic = |s, formula| multiplier(s, formula).xors + multiplier(s, formula).ands;
    for (s, luts) in (1..).zip(LUTS.windows(2)) {
        let synthesis = luts[1].cmp(&luts[0]);
        assert_eq!(logic(s + 1, Derived).cmp(&logic(s, Derived)), synthesis);
        assert_eq!(logic(s + 1, Printed).cmp(&logic(s, Printed)), synthesis.reverse());
    }
    assert_eq!(multiplier(5, Derived).registers, 15_904 - 5);
}

#[test]
fn sizes_out_of_range_are_refused() {
    assert_eq!([1223, 11, 3, 0].map(GateCounts::max_levels), [8, 1, 0, 0]);
    for formula in [Derived, Printed] {
        for (m, levels) in [(1223, 9), (11, 2), (1223, u32::MAX), (3, 0), (0, 0), (65_536, 4)] {
            assert_eq!(GateCounts::new(m, levels, formula), None);
        }
        for (m, levels) in [(4, 0), (65_535, 0), (65_535, 13)] {
            assert!(GateCounts::new(m, levels, formula).unwrap().total().xors < u32::MAX);
        }
    }
    assert!(SerialMultiplier::new(&paper_field(), 9).is_none());
}
