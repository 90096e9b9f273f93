//! Faults, steps, breakpoints and traces.

use anonattest_eta::Error;
use anonattest_eta::processor::{
    Bank, DEFAULT_CYCLE_LIMIT, Fault, Instruction, MAX_WORDS, Processor, Status, Stop,
};

use crate::{field, inputs, load, support};

const LOOP: [&str; 4] = ["Inc(G[1], F[])", "top: Squaring(V[0,1], F[0])", "For(3)", "Jmp(top)"];

/// The fault that ends a run, which must change nothing and last.
fn fault_of(mut processor: Processor) -> Fault {
    let state = |processor: &Processor| {
        let banks = Bank::ALL.map(|bank| processor.bank(bank));
        (banks, *processor.multiplier(), processor.loop_counter(), processor.r())
    };
    let mut before = state(&processor);
    while processor.step().is_some() {
        before = state(&processor);
    }
    let fault = processor.finish().unwrap_err();
    assert_eq!(processor.run(&[], 5, |_, _| unreachable!()), Stop::Faulted(fault));
    assert_eq!((processor.address(), processor.cycles()), (fault.address, fault.cycle));
    assert_eq!(state(&processor), before);
    fault
}

#[test]
fn each_fault_names_its_place_its_cause_and_a_fix() {
    for (processor, code, message, hint) in [
        (
            load(&["Wait(4)", ".word 0xc000"]),
            "illegal-instruction",
            "at address 1, cycle 5: the word 0xc000 has the illegal command 12",
            "the commands are 0 to 11",
        ),
        (
            load(&[".word 0x5451"]),
            "illegal-operand",
            "at address 0, cycle 0: the word 0x5451 gives LoadMult an illegal operand",
            "the first factor is in bank F or H",
        ),
        (
            load(&[".word 0xa000"]),
            "illegal-operand",
            "at address 0, cycle 0: the word 0xa000 gives For an illegal operand",
            "a loop runs at least once",
        ),
        (
            load(&["LoadMult(F[0], Gs)", "Wait(1)", "LoadMult(F[1], Gs)"]),
            "multiplier-busy",
            "at address 2, cycle 3: LoadMult found the multiplier busy, which is free from cycle 9",
            "put Wait(5) or other work before it",
        ),
        (
            load(&["Jmp(4095)"]),
            "past-the-end",
            "at address 4095, cycle 1: the program ran past its end",
            "end the program with a jump to itself",
        ),
        (
            load(&["top: Wait(9)", "Jmp(top)"]).with_cycle_limit(30),
            "cycle-limit",
            "at address 0, cycle 22: the program did not halt within its cycle limit of 30",
            "look for an endless loop",
        ),
    ] {
        let fault = fault_of(processor);
        assert_eq!((fault.code(), fault.to_string().as_str()), (code, message));
        assert!(fault.hint().starts_with(hint), "{}", fault.hint());
    }
}

#[test]
fn an_illegal_word_faults_only_if_it_is_reached() {
    let mut processor = load(&["Jmp(end)", ".word 0xffff"]);
    assert_eq!(processor.finish(), Ok(()));
    for word in (0..=u16::MAX).filter(|&word| Instruction::decode(word).is_err()).step_by(7) {
        let code = if word >= 0xc000 { "illegal-instruction" } else { "illegal-operand" };
        assert_eq!(fault_of(Processor::new(field(), &[word]).unwrap()).code(), code);
    }
}

#[test]
fn the_address_does_not_wrap_at_the_end_of_memory() {
    let mut full = vec![0; MAX_WORDS];
    assert_eq!(fault_of(Processor::new(field(), &full).unwrap()).address, 4096);
    full[MAX_WORDS - 1] = 0xa001;
    assert_eq!(fault_of(Processor::new(field(), &full).unwrap()).address, 4097);
    assert_eq!(fault_of(Processor::new(field(), &[]).unwrap()).code(), "past-the-end");
    full.push(0);
    assert_eq!(Processor::new(field(), &full).err(), Some(Error::ProgramLength { found: 4097 }));
}

#[test]
fn a_run_may_take_exactly_its_limit() {
    assert_eq!(load(&LOOP).with_cycle_limit(9).finish(), Ok(()));
    assert_eq!(fault_of(load(&LOOP).with_cycle_limit(8)).cycle, 8);
    assert_eq!(load(&["top: Jz(top)"]).finish().unwrap_err().cycle, DEFAULT_CYCLE_LIMIT);
    let mut longest = load(&["top: Wait(4095)", "Jmp(top)"]).with_cycle_limit(u32::MAX);
    assert!(longest.finish().unwrap_err().cycle > u32::MAX - 4096);
}

#[test]
fn a_trace_has_each_instruction_with_its_cycles_and_writes() {
    let mut processor =
        load(&["LoadMult(F[0], Gs)", "Inc(V[0,2], F[0])", "Wait(9)", "StoreMult([Fs,Gs])"]);
    let mut trace = Vec::new();
    let stop = processor.run(&[], u32::MAX, |after, step| {
        assert_eq!(after.cycles(), step.cycle + step.cycles);
        let text = format!("{} -> {}", step.instruction, step.written);
        trace.push((step.address, step.cycle, step.multiplier_cycles, text));
    });
    assert_eq!(stop, Stop::Halted);
    let expected = [
        (0, 0, 1, "LoadMult(F[0], Gs) -> []"),
        (1, 1, 1, "Inc(V[0,2], F[0]) -> V[0,2]"),
        (2, 2, 7, "Wait(9) -> []"),
        (3, 12, 0, "StoreMult([Fs,Gs]) -> [Fs,Gs]"),
    ];
    assert_eq!(trace, expected.map(|(a, b, c, text)| (a, b, c, text.to_string())));
}

#[test]
fn a_run_stops_before_each_breakpoint_and_goes_on_from_it() {
    let (mut processor, mut stops) = (load(&LOOP), Vec::new());
    while processor.run(&[4, 0, 2], u32::MAX, |_, _| {}) == Stop::Breakpoint {
        stops.push((processor.address(), processor.cycles(), processor.loop_counter()));
    }
    assert_eq!(stops, [(2, 2, 0), (2, 5, 1), (2, 8, 2), (4, 9, 0)]);
    assert_eq!((processor.status(), processor.step()), (Status::Halted, None));
}

#[test]
fn a_run_stops_when_its_steps_are_spent() {
    let mut processor = load(&LOOP);
    assert_eq!((processor.run(&[], 0, |_, _| {}), processor.cycles()), (Stop::Steps, 0));
    assert_eq!((processor.run(&[], 4, |_, _| {}), processor.cycles()), (Stop::Steps, 4));
    assert_eq!((processor.run(&[2], 1, |_, _| {}), processor.cycles()), (Stop::Breakpoint, 5));
}

#[test]
fn random_programs_end_alike_however_they_are_driven() {
    let mut rng = support::rng();
    for _ in 0..200 {
        let legal = std::iter::repeat_with(|| rng.u16(..))
            .map(|word| if matches!(word >> 12, 0 | 9..=11) { word & 0xf01f } else { word })
            .filter(|&word| Instruction::decode(word).is_ok());
        let program: Vec<_> = legal.take(32).collect();
        let processor = Processor::new(field(), &program).unwrap().with_inputs(inputs());
        let mut whole = processor.with_r(&[rng.u8(..)]).with_cycle_limit(500);
        let mut pieces = whole.clone();
        let outcome = whole.finish();
        let mut traced = 0;
        while pieces.status() == Status::Ready {
            pieces.run(&[rng.u16(..32)], rng.u32(..9), |_, step| traced += step.cycles);
        }
        assert_eq!((pieces.finish(), traced), (outcome, whole.cycles()));
        assert_eq!(Bank::ALL.map(|bank| pieces.bank(bank)), Bank::ALL.map(|bank| whole.bank(bank)));
    }
}
