//! Words to text and back.

use anonattest_eta::processor::{Instruction, MAX_WORDS, disassemble};

use crate::{support, words};

#[test]
fn known_encodings() {
    for (text, word) in [
        ("Wait(0)", 0x0000),
        ("Wait(7)", 0x0007),
        ("Addition(G[0], F[0,2])", 0x1445),
        ("Addition(Fs, G[0])", 0x1c51),
        ("Addition([Fs,Gs], I[])", 0x1cf0),
        ("Squaring(V[3], H[1])", 0x2222),
        ("SquareRoot(W[0,1], I[3])", 0x38f8),
        ("Inc(G[0], F[1,3])", 0x444a),
        ("LoadMult(Fs, G[0,1])", 0x5013),
        ("LoadMult(H[2], Gs)", 0x5910),
        ("StoreMult(W[1])", 0x6880),
        ("MoveBank(H[0,1,2,3], V[0,1,2,3])", 0x7bcf),
        ("MoveBank(I[1], W[1])", 0x7ca2),
        ("SquareGs(Gs)", 0x8c80),
        ("Jmp(4095)", 0x9fff),
        ("For(612)", 0xa264),
        ("Jz(16)", 0xb010),
        (".word 0xc000", 0xc000),
    ] {
        assert_eq!(words(text), [word], "{text}");
        assert_eq!(disassemble(word), text);
    }
}

/// The rules of the manual, on bits, with none of the decoder's tables.
fn is_legal(word: u16) -> bool {
    let (op2, op1) = ((word >> 6) & 63, word & 63);
    let is_destination = op2 < 0b11_0100;
    match word >> 12 {
        0 | 9 | 11 => true,
        1..=4 => is_destination,
        5 => (op2 >> 4) & 1 == 0 && (op1 >> 4) & 1 == 1,
        6 | 8 => is_destination && op1 == 0,
        7 => op2 & 15 == op1 & 15 && matches!((op2 >> 4, op1 >> 4), (0 | 2, 0) | (1 | 3, 2)),
        10 => word & 0xfff != 0,
        _ => false,
    }
}

#[test]
fn every_word_is_judged_by_the_rules() {
    for word in 0..=u16::MAX {
        assert_eq!(Instruction::decode(word).is_ok(), is_legal(word), "{word:#06x}");
        assert_eq!(disassemble(word).starts_with(".word"), !is_legal(word), "{word:#06x}");
    }
}

#[test]
fn every_word_round_trips() {
    for program in (0..=u16::MAX).collect::<Vec<_>>().chunks(MAX_WORDS) {
        let lines: Vec<_> = program.iter().map(|&word| disassemble(word)).collect();
        assert_eq!(words(&lines.join("\n")), program);
    }
}

#[test]
fn programs_round_trip_with_labels_and_in_any_style() {
    let mut rng = support::rng();
    for _ in 0..100 {
        let length = rng.u16(1..300);
        let (mut program, mut source) = (Vec::new(), String::new());
        for address in 0..length {
            let (word, target) = (rng.u16(..), rng.u16(..length));
            let (word, text) = match rng.u8(..8) {
                0 => (0x9000 | target, format!("Jmp(at_{target})")),
                1 => (0xb000 | target, format!("Jz(at_{target})")),
                2 => (word, disassemble(word).to_uppercase()),
                3 => (word, disassemble(word).to_lowercase().replace(',', " ,\t")),
                _ => (word, disassemble(word)),
            };
            let gap = rng.choice(["", " ", "\t", "\n", " ; é: Jmp(0)\r\n"]).unwrap();
            let end = rng.choice(["\n", "\r\n", "\r", " \n\n", ";\n"]).unwrap();
            source += &format!("at_{address}:{gap}{text}{end}");
            program.push(word);
        }
        assert_eq!(words(&source), program, "{source}");
    }
}
