//! Labels, constants, expressions, blocks and macros.

use anonattest_eta::Parameters;
use anonattest_eta::processor::assemble;

use crate::words;

#[test]
fn the_papers_spellings_are_understood() {
    assert_eq!(words("Square root(G[0], F[0, 2])"), words("SquareRoot(G[0], F[2,0])"));
    assert_eq!(words("Addition([Gs, Fs], G[0])"), words("addition([fs,gs], g[0])"));
}

#[test]
fn expressions_are_those_of_c() {
    for (expression, value) in [
        ("0x1F + 0b101 + 0", 36),
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("20 - 5 - 3", 12),
        ("100 / 7 % 4", 2),
        ("10 + -7 / 2 + -7 % 2", 6),
        ("1 << 2 + 1", 8),
        ("-(-16 >> 2)", 4),
        ("1 | 6 ^ 3 & 2", 5),
        ("~-8 + !0 + !5 + +1", 9),
        ("(1 < 2) + (2 <= 2) + (1 > 2) + (2 >= 3) + (1 == 1) + (1 != 1)", 3),
        ("1 < 2 == 1", 1),
        ("2 || 0 && 0", 1),
        ("(0 && 1 / 0) + (7 || 1 / 0) + (2 && 3) + (0 || 0)", 2),
        ("0 ? 1 / 0 : 1 ? 5 : 6", 5),
    ] {
        assert_eq!(words(&format!(".word {expression}")), [value], "{expression}");
    }
}

#[test]
fn the_curve_defines_constants() {
    let source = ".word M\n.word A\n.word B\n.word EPSILON + 1\n.word GAMMA\n.word DELTA";
    let on = |m, b| assemble(source, Parameters::find(m, b).unwrap()).unwrap().words;
    assert_eq!(on(1223, 0), [1223, 255, 0, 2, 0, 1]);
    assert_eq!(on(353, 1), [353, 95, 1, 0, 1, 0]);
}

#[test]
fn labels_may_come_later_and_constants_may_be_registers() {
    let source = "LAST = end - 1\nX = F[0, 1 + 1]\na: b: Jmp(LAST)\nAddition(G[0], X)\nend:";
    assert_eq!(words(source), [0x9001, 0x1445]);
}

#[test]
fn blocks_choose_and_repeat() {
    let source = "
        .if M > 1000
          .if B
            N = 1
          .else
            N = 2
          .endif
        .else
          not_defined(nor_this)
        .endif
        .repeat N
          here: .word here
          .repeat 0
            .word 99
          .endrepeat
          Jz(next)
          next:
        .endrepeat";
    assert_eq!(words(source), [0, 0xb002, 2, 0xb004]);
}

#[test]
fn a_macro_has_names_of_its_own_and_sees_those_of_the_source() {
    let source = "
        STEP = 10
        top: count(2)
        count(1)
        Jmp(top)
        .macro count(M)
          TWICE = 2 * M
          top: .word TWICE + STEP
          Jz(top)
          .if M > 1
            count(M - 1)
          .endif
        .endmacro";
    assert_eq!(words(source), [14, 0xb000, 12, 0xb002, 12, 0xb004, 0x9000]);
}

#[test]
fn a_program_knows_its_lines_and_labels() {
    let source = ".macro inner(to)\nlocal: Inc(to, F[])\n.endmacro\n\
                  .macro outer()\ninner(Gs)\n.endmacro\n\
                  start: Wait(0)\nouter()\nend: Jmp(end)";
    let program = assemble(source, Parameters::PAPER).unwrap();
    assert_eq!((program.lines, program.call_lines), (vec![7, 2, 9], vec![7, 8, 9]));
    let labels: Vec<_> = program.labels.iter().map(|l| (l.name.as_str(), l.address)).collect();
    assert_eq!(labels, [("start", 0), ("end", 2)]);
}

#[test]
fn a_source_means_the_same_however_it_is_saved() {
    let source = "; é\ntop: Wait(1) ; one\n\n.if 1\n  Jmp(top)\n.endif\n";
    let clean = assemble(source, Parameters::PAPER);
    assert_eq!(clean.as_ref().unwrap().lines, [2, 5]);
    for saved in [
        format!("\u{feff}{source}"),
        source.replace('\n', "\r\n"),
        source.replace('\n', "\r"),
        source.replace('\n', " \t\n"),
        source.replace(' ', "\u{a0}"),
        source.trim_end().into(),
    ] {
        assert_eq!(assemble(&saved, Parameters::PAPER), clean, "{saved:?}");
    }
}
