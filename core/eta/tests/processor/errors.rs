//! A wrong source is refused with its place, its cause and a fix.

use anonattest_eta::Parameters;
use anonattest_eta::processor::assemble;

use crate::{refusal, support};

/// A source, in which `@` marks the error, then parts of the explanation and of the hint.
const CASES: &[(&str, &str, &str)] = &[
    ("Wait(0)\n  @Adition(G[0], F[0])", "neither an instruction nor", "did you mean `Addition`?"),
    ("@Halt()", "`Halt` is neither", "the instructions are Wait, Addition"),
    ("Jmp @top", "expected `(`, `:` or `=`, but found `top`", "as in Jmp(top)"),
    ("top@", "but found the end of the line", "a label as `top:`"),
    ("@Inc(G[0])", "takes 2 arguments, but has 1", "as in Inc(G[0], F[1,3])"),
    ("Wait(1) @Wait(2)", "expected the end of the line", "one statement a line"),
    ("Wait(1@", "expected `,` or `)`", "commas"),
    ("Wait(1,@)", "expected a value", "a number"),
    ("@// note", "expected a statement", "`;` for a comment"),
    ("\u{feff}\t@# note", "the character `#`", "a comment starts with `;`"),
    ("\u{a0}Wait(@\u{202e}1)", "the character U+202E", "ASCII"),
    ("W@\0a\0i\0t\0", "U+0000", "UTF-8"),
    ("Addition(@F[0], F[1])", "cannot take F[0] as its first", "a destination is in bank V"),
    ("Addition(G[0], @V[1])", "cannot take V[1] as its second", "MoveBank brings V and W"),
    ("Squaring(G[0], @Gs)", "cannot take Gs", "SquareGs"),
    ("LoadMult(@G[0], G[0])", "as its first operand", "bank F or H, or is Fs"),
    ("LoadMult(Fs, @Fs)", "as its second operand", "bank G or I, or is Gs"),
    ("MoveBank(F[0], @W[0])", "cannot take W[0]", "from V to F or H"),
    ("MoveBank(F[0], @V[1])", "cannot take V[1]", "the same registers"),
    ("Addition(W[0], F[0, 2, 3, @4])", "there is no register 4", "0, 1, 2 and 3"),
    ("Inc(G[1,@1], F[])", "listed twice", "once"),
    ("Inc(@X[0], F[])", "`X` is not a bank", "the banks are"),
    ("Inc([@0], F[])", "expected Fs or Gs", "a bank before the bracket"),
    ("Inc(@G0, F[])", "`G0` is not defined", "with brackets"),
    ("Inc(@3, F[])", "expected registers", "as in Inc("),
    ("Inc(G[0], @F[0] + F[1])", "expected an integer, but found F[0]", "write F[0,2]"),
    ("For(@0)", "For cannot take 0", "use 1 to 4095"),
    ("Wait(@4096)", "Wait cannot take 4096", "use 0 to 4095"),
    ("Jmp(@end - 2)\nend:", "Jmp cannot take -1", "use 0 to 4095"),
    (".word @0x10000", "cannot take 65536", "use 0 to 65535"),
    ("Wait(@010)", "has a leading zero", "0x14"),
    ("Wait(@12h)", "is not a number", "0x14"),
    ("Wait(@9223372036854775808)", "too large", "2^63"),
    ("Wait(1 @/ 0)", "division by zero", "divisor"),
    ("Wait(1 @<< 64)", "a shift by 64", "0 to 63"),
    ("Wait(1 @<< 63)", "overflows", "64 bits"),
    ("LEAST = -9223372036854775807 - 1\nWait(LEAST @/ -1)", "overflows", "64 bits"),
    ("LEAST = -9223372036854775807 - 1\nWait(@-LEAST)", "overflows", "64 bits"),
    ("loop: Jmp(@lopo)", "`lopo` is not defined", "did you mean `loop`?"),
    ("For(@m)", "`m` is not defined", "did you mean `M`?"),
    ("a: Wait(0)\n@a: Wait(0)", "already defined, at line 1", "another name"),
    ("@M = 5", "the curve defines `M`", "another name"),
    ("@Fs: Wait(0)", "`Fs` is a register", "another name"),
    ("Wait(@N)\nN = 1", "`N` has no value here", "before its use"),
    ("Jmp(@a)\n.if 0\na:\n.endif", "`a` has no value here", "no `.if` leaves it out"),
    (".if @end\n.endif\nend:", "the label `end`, which comes later", "defined before"),
    ("Inc(@end ? Fs : Gs, F[])\nend:", "the label `end`, which comes later", "defined before"),
    (".repeat 1\nin:\n.endrepeat\nJmp(@in)", "`in` is not defined", "local"),
    (".repeat @-1\n.endrepeat", "cannot take -1", "0 or more"),
    ("@.endfi", "not a directive", "did you mean `.endif`?"),
    ("@.if 1\nWait(0)", "never ends", "add `.endif`"),
    ("@.else", "has no `.if`", "remove it"),
    (".if 1\n.else\n@.else", "has two `.else`", "nest"),
    (".repeat 1\n@.endif", "does not match the `.repeat` of line 1", "`.endrepeat`"),
    (".if 1\n@.macro a()", "inside the `.if` of line 1", "outside every block"),
    (".macro @wait()", "is an instruction", "another name"),
    (".macro a(x, @x)", "two parameters", "another name"),
    (".macro a()\n.endmacro\n.macro @a()", "already defined, at line 1", "another name"),
    (".macro a(x)\n.endmacro\n@a()", "takes 1 argument, but has 0", "at line 1"),
    (".macro a(x)\nb()\n.endmacro\n.macro b()\nWait(@x)\n.endmacro\na(1)", "not defined", "local"),
];

#[test]
fn each_error_has_its_place_its_cause_and_a_fix() {
    for (marked, explanation, hint) in CASES {
        let before = marked.split_once('@').unwrap().0.trim_start_matches('\u{feff}');
        let line = before.split('\n').count() as u32;
        let column = 1 + before.rsplit('\n').next().unwrap().chars().count() as u32;
        for ending in ["\n", "\r\n", "\r"] {
            let error = refusal(&marked.replace('@', "").replace('\n', ending));
            assert_eq!((error.line, error.column), (line, column), "{marked}: {error}");
            assert!(error.explanation.contains(explanation), "{marked}: {error}");
            assert!(error.hint.contains(hint), "{marked}: {}", error.hint);
        }
    }
}

#[test]
fn an_error_in_a_macro_names_the_calls() {
    let error = refusal(".macro a(n)\nFor(n)\n.endmacro\n.macro b()\n  a(0)\n.endmacro\nb()");
    let calls: Vec<_> = error.calls.iter().map(|c| (c.name.as_str(), c.line, c.column)).collect();
    assert_eq!(calls, [("a", 5, 3), ("b", 7, 1)]);
    assert_eq!(
        error.to_string(),
        "line 2, column 5: For cannot take 0; in `a`, called at line 5; in `b`, called at line 7"
    );
}

#[test]
fn garbled_sources_are_assembled_or_refused_in_plain_ascii() {
    let mut rng = support::rng();
    let mut assembled = 0;
    for _ in 0..30_000 {
        let mut pick = || rng.choice(CASES).unwrap().0.replace('@', "").chars().collect::<Vec<_>>();
        let (mut text, other) = (pick(), pick());
        let (at, from) = (rng.usize(..text.len()), rng.usize(..other.len()));
        let end = text.len().min(at + rng.usize(..6));
        text.splice(at..end, other[from..].iter().copied().take(rng.usize(..12)));
        let source = String::from_iter(text);
        match assemble(&source, Parameters::PAPER) {
            Ok(_) => assembled += 1,
            Err(error) => {
                let line = source.split('\n').nth(error.line as usize - 1).unwrap();
                assert!(error.column as usize <= line.chars().count() + 1, "{source}");
                assert!(error.explanation.bytes().all(|byte| matches!(byte, b' '..=b'~')));
            }
        }
    }
    assert!(assembled > 0);
}
