//! A source at a limit is assembled, and one past it refused, within a small stack.

use anonattest_eta::processor::{MAX_NESTING, MAX_SOURCE_BYTES, MAX_WORDS};

use crate::{refusal, words};

/// Half of what the WebAssembly module has.
fn in_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(512 << 10).spawn(test).unwrap().join().unwrap();
}

fn assert_refused(source: &str, cause: &str) {
    let error = refusal(source);
    assert!(error.explanation.contains(cause), "{error}");
}

fn nested(depth: usize, open: &str, inner: &str, close: &str) -> String {
    [open.repeat(depth), inner.into(), close.repeat(depth)].concat()
}

#[test]
fn size_of_the_source() {
    assert_eq!(words(&";".repeat(MAX_SOURCE_BYTES)), [0; 0]);
    assert_refused(&";".repeat(MAX_SOURCE_BYTES + 1), "larger than 1048576 bytes");
}

#[test]
fn length_of_a_name() {
    assert_eq!(words(&format!("{0}: Jmp({0})", "a".repeat(80))), [0x9000]);
    assert_refused(&"a".repeat(81), "more than 80 characters");
    assert_refused(&"1".repeat(MAX_SOURCE_BYTES), "more than 80 characters");
}

#[test]
fn number_of_words() {
    assert_eq!(words(&"Wait(0)\n".repeat(MAX_WORDS)).len(), MAX_WORDS);
    assert_eq!(refusal(&"Wait(0)\n".repeat(MAX_WORDS + 1)).line, 4097);
    assert_refused(".repeat 1 << 62\nWait(0)\n.endrepeat", "more than 4096 words");
}

#[test]
fn depth_of_expressions() {
    in_small_stack(|| {
        for (open, close) in [("(", ")"), ("+", ""), ("0?0:", ""), ("1?", ":0"), ("(", ")+0")] {
            let source = |depth| format!(".word {}", nested(depth, open, "1", close));
            assert_eq!(words(&source(MAX_NESTING)), [1], "{open}");
            assert_refused(&source(MAX_NESTING + 1), "nests more than 200 deep");
            assert_refused(&source(200_000), "nests more than 200 deep");
        }
        assert_refused(&format!("X = {}", "F[".repeat(200_000)), "nests more than 200 deep");
        assert_eq!(words(&format!(".word 7{}", "+0".repeat(400_000))), [7]);
    });
}

#[test]
fn depth_of_blocks_and_calls() {
    in_small_stack(|| {
        let deepest = format!(".word {}\n", nested(MAX_NESTING, "(", "1", ")+0"));
        for (open, close) in [(".if 1\n", ".endif\n"), (".repeat 1\n", ".endrepeat\n")] {
            assert_eq!(words(&nested(MAX_NESTING, open, &deepest, close)), [1]);
            assert_refused(&nested(MAX_NESTING + 1, open, "", close), "more than 200 deep");
            assert_refused(&open.repeat(100_000), "more than 200 deep");
        }
        let error = refusal(&format!(".macro a()\n{deepest}a()\n.endmacro\na()"));
        assert!(error.explanation.contains("more than 200 deep"));
        assert_eq!(error.calls.len(), MAX_NESTING);
        assert!(error.to_string().ends_with("at line 3; ...; in `a`, called at line 5"));
    });
}

#[test]
fn work_of_the_expansion() {
    let doubling = ".macro a(n)\n.if n\na(n - 1)\na(n - 1)\n.endif\n.endmacro\na(90)";
    let long_sum = format!(".repeat 999\nX = 0{}\n.endrepeat", "+0".repeat(400_000));
    let far_name = nested(MAX_NESTING, ".repeat 9\n", "X = M\n", ".endrepeat\n");
    let labels = ".repeat 1 << 62\na:\n.endrepeat";
    for source in [".repeat 1 << 62\n.endrepeat", doubling, &long_sum, &far_name, labels] {
        assert_refused(source, "more than 1000000 steps");
    }
}
