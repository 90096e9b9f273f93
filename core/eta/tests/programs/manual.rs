//! Every figure in the tables of `docs/eta-programs.md`.

use anonattest_eta::processor::{
    GateCounts, GateFormula, PairingProgram, Processor, SerialMultiplier,
};
use anonattest_eta::{Curve, Field, Multiplier, Parameters};

use crate::hardware::columns;
use crate::pairings::cost;

const MANUAL: &str = include_str!("../../../../docs/eta-programs.md");

/// With a comma between thousands.
fn grouped(n: u32) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", grouped(n / 1000), n % 1000) }
}

/// The start of a row, up to the last of these figures.
fn row(name: &str, figures: impl IntoIterator<Item = u32>) -> String {
    figures.into_iter().fold(format!("| {name} |"), |row, n| format!("{row} {} |", grouped(n)))
}

fn assert_in_manual(rows: impl IntoIterator<Item = String>) {
    let missing: Vec<_> = rows.into_iter().filter(|row| !MANUAL.contains(row)).collect();
    assert!(missing.is_empty(), "the manual should have:\n{}", missing.join("\n"));
}

#[test]
fn the_programs_beside_the_papers() {
    let curve = Curve::new(Parameters::PAPER);
    assert_in_manual(PairingProgram::ALL.map(|program| {
        let run = program.pair(&curve, &curve.generator(), &curve.generator());
        let (ours, paper) = (run.cost, program.paper_cost());
        let figures =
            [ours.cycles, paper.cycles, ours.words as u32, paper.words as u32, run.multiplications];
        let busy = 100.0 * f64::from(run.multiplier_cycles) / f64::from(ours.cycles);
        format!("{} {busy:.1}% |", row(program.title(), figures))
    }));
}

#[test]
fn the_cycles_of_each_part() {
    let field = Field::new(Parameters::PAPER, Multiplier::Tuned);
    assert_in_manual(PairingProgram::ALL.into_iter().flat_map(|program| {
        let assembled = program.assemble(Parameters::PAPER);
        let mut cycles = vec![0; assembled.labels.len()];
        let mut processor = Processor::new(field, &assembled.words).unwrap();
        while let Some(step) = processor.step() {
            let part = assembled.labels.iter().rposition(|label| label.address <= step.address);
            cycles[part.unwrap()] += step.cycles;
        }
        let parts = assembled.labels.into_iter().zip(cycles).filter(|part| part.0.name != "done");
        parts.map(|(label, cycles)| row(&format!("`{}`", label.name), [cycles]))
    }));
}

#[test]
fn the_other_curves() {
    assert_in_manual(Parameters::ALL[1..].iter().map(|&parameters| {
        let costs = PairingProgram::ALL.map(|program| cost(program, &Curve::new(parameters)));
        let figures = costs.into_iter().flat_map(|cost| [cost.cycles, cost.words as u32]);
        row(&format!("{} | {}", parameters.m, parameters.b), figures)
    }));
}

#[test]
fn the_gates() {
    let counts = |levels, formula| GateCounts::new(1223, levels, formula).unwrap();
    let best = counts(4, GateFormula::Derived);
    let modules = [
        ("Addition", best.addition),
        ("Multiplication", best.multiplication),
        ("Squaring", best.squaring),
        ("Square root", best.square_root),
        ("Datapath", best.datapath),
        ("Total", best.total()),
    ];
    let field = Field::new(Parameters::PAPER, Multiplier::Tuned);
    let depths = (1..=6).map(|levels| {
        let [printed, derived] = [GateFormula::Printed, GateFormula::Derived]
            .map(|formula| counts(levels, formula).multiplication);
        let wired = SerialMultiplier::new(&field, levels).unwrap().core_gates();
        let figures = [printed.xors, printed.ands, derived.xors, derived.ands, wired.ands];
        row(&levels.to_string(), figures)
    });
    assert_in_manual(depths.chain(modules.map(|(name, gates)| row(name, columns(gates)))));
}
