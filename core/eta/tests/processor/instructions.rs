//! What each instruction does, and when.

use anonattest_eta::Element;
use anonattest_eta::processor::{Bank, FaultKind, Processor};

use crate::{field, inputs, load, run, support, words};

const ZERO: Element = Element::ZERO;

#[test]
fn all_but_the_inputs_starts_at_zero() {
    let processor = run(&["StoreMult(G[0])"]);
    for bank in Bank::ALL {
        assert_eq!(processor.bank(bank), if bank == Bank::F { inputs() } else { [ZERO; 4] });
    }
    assert_eq!((processor.loop_counter(), processor.cycles()), (0, 1));
}

#[test]
fn arithmetic_gives_the_known_answers_in_every_field() {
    let program = words(
        "Addition(Gs, F[1])
         LoadMult(F[0], Gs)
         Squaring(G[1], F[0])
         SquareRoot(G[2], F[0])
         Addition(Gs, F[0])
         SquareGs(G[3])
         Wait(3)
         StoreMult(G[0])
         end: Jmp(end)",
    );
    for (curve, vector) in support::vectors() {
        for case in support::list(&vector["field"]) {
            let value = |name| support::element(curve.field(), &case[name]);
            let processor = Processor::new(*curve.field(), &program).unwrap();
            let mut processor = processor.with_inputs([value("a"), value("b"), ZERO, ZERO]);
            processor.finish().unwrap();
            assert_eq!(processor.bank(Bank::G), ["mul", "sqr", "sqrt", "sqr"].map(value));
        }
    }
}

#[test]
fn a_source_is_a_sum_and_each_destination_gets_the_result() {
    let (field, [a, b, c, d]) = (field(), inputs());
    let processor = run(&[
        "Addition(V[0,3], F[0,1,2,3])",
        "Squaring(V[1], F[0,2])",
        "SquareRoot(W[1,2], F[1,3])",
        "Inc(G[0,1], F[2,3])",
        "Inc(G[2], H[])",
        "Addition(G[1], F[])",
        "Addition([Fs,Gs], F[0])",
        "SquareGs(Gs)",
    ]);
    let (sum, root) = (a + b + c + d, field.sqrt(&(b + d)));
    assert_eq!(processor.bank(Bank::V), [sum, field.square(&(a + c)), ZERO, sum]);
    assert_eq!(processor.bank(Bank::W), [ZERO, root, root, ZERO]);
    assert_eq!(processor.bank(Bank::G), [c + d + Element::ONE, ZERO, Element::ONE, ZERO]);
    assert_eq!((processor.fs(), processor.gs(), processor.cycles()), (a, field.square(&a), 8));
}

#[test]
fn sources_are_read_before_the_write() {
    let [a, b, ..] = inputs();
    let processor =
        run(&["Addition(G[0], F[0])", "Addition(G[1], F[1])", "Addition(G[0,1,2], G[0,1])"]);
    assert_eq!(processor.bank(Bank::G), [a + b, a + b, a + b, ZERO]);
}

#[test]
fn move_bank_copies_only_the_selected_registers() {
    for (to, from) in [(Bank::F, "V"), (Bank::H, "V"), (Bank::G, "W"), (Bank::I, "W")] {
        let fill = format!("Inc({from}[0,1], F[0])\nAddition({from}[2,3], F[1])");
        let moved = run(&[&fill, &format!("MoveBank({to:?}[1,3], {from}[1,3])")]);
        let unmoved = run(&[&fill]);
        for bank in Bank::ALL {
            let mut expected = unmoved.bank(bank);
            if bank == to {
                (expected[1], expected[3]) = (inputs()[0] + Element::ONE, inputs()[1]);
            }
            assert_eq!(moved.bank(bank), expected, "{bank:?} after a move to {to:?}");
        }
    }
}

#[test]
fn load_mult_reads_each_kind_of_factor() {
    let (field, [a, b, c, d]) = (field(), inputs());
    let fill = "Addition(V[0], F[2])\nMoveBank(H[0], V[0])\nInc(Fs, F[0])
                Addition(G[1], F[1])\nAddition(W[3], F[3])\nMoveBank(I[3], W[3])\nInc(Gs, F[1])";
    let (fs, gs) = (a + Element::ONE, b + Element::ONE);
    for (first, x) in [("F[0,1]", a + b), ("H[0]", c), ("Fs", fs), ("F[]", fs), ("H[]", ZERO)] {
        for (second, y) in [("G[1]", b), ("I[2,3]", d), ("Gs", gs), ("G[]", gs), ("I[]", ZERO)] {
            let start = format!("LoadMult({first}, {second})");
            let processor = run(&[fill, &start, "Wait(7)", "StoreMult(V[2])"]);
            assert_eq!(processor.bank(Bank::V)[2], field.mul(&x, &y), "{start}");
        }
    }
}

#[test]
fn the_multiplier_is_done_after_nine_cycles() {
    let (field, [a, b, ..]) = (field(), inputs());
    let earlier = "Addition(Gs, F[1])\nLoadMult(F[1], Gs)\nWait(7)\nLoadMult(F[0], Gs)";
    for later in 1..=12 {
        // The factors are latched, so that Gs is free at once.
        let work = "Inc(Gs, F[3])\n".repeat(later - 1);
        let wait = if later > 1 { format!("Wait({})", later - 2) } else { String::new() };
        for gap in [&work, &wait] {
            let stored = run(&[earlier, gap, "StoreMult(G[0])"]).bank(Bank::G)[0];
            assert_eq!(stored, field.mul(if later >= 9 { &a } else { &b }, &b), "t + {later}");

            let outcome = load(&[earlier, gap, "LoadMult(Fs, Gs)"]).finish();
            let early =
                (later < 9).then(|| FaultKind::MultiplierBusy { busy_for: 9 - later as u32 });
            assert_eq!(outcome.err().map(|fault| fault.kind), early, "t + {later}");
        }
    }
}

#[test]
fn a_product_can_be_stored_while_the_next_is_under_way() {
    let (field, [a, b, c, _]) = (field(), inputs());
    let processor = run(&[
        "Addition(Gs, F[2])",
        "LoadMult(F[0], Gs)",
        "Wait(7)",
        "LoadMult(F[1], Gs)",
        "StoreMult(G[0])",
        "Wait(100)",
        "StoreMult(G[1])",
        "StoreMult(G[2])",
    ]);
    let [ac, bc] = [a, b].map(|x| field.mul(&x, &c));
    assert_eq!(processor.bank(Bank::G), [ac, bc, bc, ZERO]);
    let multiplier = processor.multiplier();
    assert_eq!((multiplier.multiplications, multiplier.cycles), (2, 18));
    assert_eq!((multiplier.operands, multiplier.product), ([b, c], bc));
}

#[test]
fn wait_takes_its_own_cycle_and_n_more() {
    for n in [0, 1, 7, 4095] {
        assert_eq!(run(&[&format!("Wait({n})")]).cycles(), n + 1);
    }
}

#[test]
fn a_jump_costs_a_cycle_and_the_halt_none() {
    assert_eq!(run(&[]).cycles(), 0);
    let processor = run(&["Jmp(end)", "Inc(G[0], F[])"]);
    assert_eq!((processor.cycles(), processor.address()), (1, 2));
    assert_eq!(processor.bank(Bank::G)[0], ZERO);
}

#[test]
fn for_runs_its_body_n_times_and_clears_the_counter() {
    for n in [1, 2, 612, 4095] {
        let count = format!("For({n})");
        let processor = run(&[
            "Addition(G[0], F[0])",
            "top: Squaring(G[0], G[0])",
            &count,
            "Jmp(top)",
            "again: For(2)",
            "Jmp(again)",
        ]);
        assert_eq!(processor.bank(Bank::G)[0], field().square_times(&inputs()[0], n));
        assert_eq!((processor.cycles() as usize, processor.loop_counter()), (1 + 3 * n - 1 + 3, 0));
    }
}

#[test]
fn the_loop_counter_has_twelve_bits() {
    let processor = run(&["For(9)", "For(9)", "top: For(1)", "Jmp(top)"]);
    assert_eq!(processor.cycles(), 2 + 2 * 4095 - 1);
}

#[test]
fn jz_tests_r_from_its_lowest_bit_and_then_finds_zeros() {
    let program = ["top: Jz(clear)", "Wait(0)", "clear: For(20)", "Jmp(top)"];
    let mut processor = load(&program).with_r(&[0x02, 0x8d]);
    let (mut bits, mut left) = (String::new(), Vec::new());
    processor.run(&[], u32::MAX, |processor, step| {
        if step.address == 0 {
            bits.push(if processor.address() == 1 { '1' } else { '0' });
            left.push(processor.r().iter().fold(0, |r, &byte| r << 8 | u32::from(byte)));
        }
    });
    assert_eq!(bits, "10110001010000000000");
    assert_eq!(left, (1..=20).map(|shifts| 0x28d >> shifts).collect::<Vec<_>>());
}
