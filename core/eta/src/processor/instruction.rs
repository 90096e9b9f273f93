//! The instruction set. A word is CMD in bits 15-12, OP2 in 11-6 and OP1 in 5-0. An operand is a
//! bank's code in bits 5-4 and a mask in 3-0. In control instructions both make one constant.

use std::fmt;

use super::registers::Bank::{F, G, H, I, Singles, V, W};
use super::registers::{Bank, Registers};

/// The size of the program memory.
pub const MAX_WORDS: usize = 4096;

/// The largest constant that a control instruction or the loop counter holds.
pub(super) const MAX_CONSTANT: u16 = 0xfff;

/// What an instruction does. The discriminant is its CMD.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Takes n + 1 cycles.
    Wait,
    /// D = S
    Addition,
    /// D = S^2
    Squaring,
    /// D = sqrt(S)
    SquareRoot,
    /// D = S + 1
    Inc,
    /// Starts to multiply S2 by S1.
    LoadMult,
    /// D = the latest finished product
    StoreMult,
    /// Copies each selected register to the same register of another bank.
    MoveBank,
    /// D = Gs^2
    SquareGs,
    /// Jumps to n. A jump to itself halts.
    Jmp,
    /// Counts, and skips the next word every nth time.
    For,
    /// Jumps to n if bit 0 of R is clear, and shifts R right either way.
    Jz,
}

/// The role of an operand of registers: which banks it reaches, under which codes.
pub(super) struct Port {
    codes: [Option<Bank>; 4],
    /// The single register that an empty mask of this bank stands for.
    alias: Option<(Bank, Registers)>,
    /// What it allows, for people.
    pub rule: &'static str,
}

const SOURCE: Port = Port {
    codes: [Some(F), Some(G), Some(H), Some(I)],
    alias: None,
    rule: "a source is in bank F, G, H or I: MoveBank brings V and W there, \
           and only LoadMult and SquareGs read Fs or Gs",
};
const DESTINATION: Port = Port {
    codes: [Some(V), Some(G), Some(W), Some(Singles)],
    alias: None,
    rule: "a destination is in bank V, W or G, or is Fs, Gs or [Fs,Gs]: MoveBank fills F, H and I",
};
const FIRST_FACTOR: Port = Port {
    codes: [Some(F), None, Some(H), None],
    alias: Some((F, Registers::FS)),
    rule: "the first factor is in bank F or H, or is Fs",
};
const SECOND_FACTOR: Port = Port {
    codes: [None, Some(G), None, Some(I)],
    alias: Some((G, Registers::GS)),
    rule: "the second factor is in bank G or I, or is Gs",
};
const MOVE_RULE: &str = "MoveBank copies from V to F or H, and from W to G or I";
const MOVE_TO: Port = Port { rule: MOVE_RULE, ..SOURCE };
const MOVE_FROM: Port =
    Port { codes: [Some(V), None, Some(W), None], alias: None, rule: MOVE_RULE };

impl Port {
    fn encode(&self, registers: Registers) -> Option<u16> {
        let (bank, mask) = match self.alias {
            Some((bank, single)) if single == registers => (bank, 0),
            _ => (registers.bank, registers.mask),
        };
        let code = self.codes.iter().position(|&code| code == Some(bank))?;
        Some((code as u16) << 4 | u16::from(mask))
    }

    fn decode(&self, bits: u16) -> Option<Registers> {
        let (bank, mask) = (self.codes[usize::from(bits >> 4)]?, (bits & 0xf) as u8);
        match self.alias {
            Some((aliased, single)) if aliased == bank && mask == 0 => Some(single),
            _ => (mask >> bank.size() == 0).then_some(Registers { bank, mask }),
        }
    }
}

/// What follows CMD.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// A constant from `least` to `MAX_CONSTANT`.
    Constant { least: u16 },
    /// OP2, and OP1 if there is a second port. Without one OP1 is zero.
    Ports(&'static [Port]),
}

const ARITHMETIC: Form = Form::Ports(&[DESTINATION, SOURCE]);
const STORE: Form = Form::Ports(&[DESTINATION]);

/// By CMD: the command, its name, its form, and operands to show as an example.
const COMMANDS: [(Command, &str, Form, &str); 12] = [
    (Command::Wait, "Wait", Form::Constant { least: 0 }, "7"),
    (Command::Addition, "Addition", ARITHMETIC, "G[0], F[0,2]"),
    (Command::Squaring, "Squaring", ARITHMETIC, "V[2], F[2]"),
    (Command::SquareRoot, "SquareRoot", ARITHMETIC, "V[0], F[0]"),
    (Command::Inc, "Inc", ARITHMETIC, "G[0], F[1,3]"),
    (Command::LoadMult, "LoadMult", Form::Ports(&[FIRST_FACTOR, SECOND_FACTOR]), "Fs, G[0,1]"),
    (Command::StoreMult, "StoreMult", STORE, "W[1]"),
    (Command::MoveBank, "MoveBank", Form::Ports(&[MOVE_TO, MOVE_FROM]), "H[0,1], V[0,1]"),
    (Command::SquareGs, "SquareGs", STORE, "Gs"),
    (Command::Jmp, "Jmp", Form::Constant { least: 0 }, "top"),
    (Command::For, "For", Form::Constant { least: 1 }, "612"),
    (Command::Jz, "Jz", Form::Constant { least: 0 }, "skip"),
];

impl Command {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        COMMANDS.iter().map(|row| row.0)
    }

    /// The command with this name, in any case.
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::all().find(|command| command.name().eq_ignore_ascii_case(name))
    }

    /// Its name in assembly.
    pub const fn name(self) -> &'static str {
        COMMANDS[self as usize].1
    }

    pub(super) const fn form(self) -> Form {
        COMMANDS[self as usize].2
    }

    pub(super) fn example(self) -> String {
        format!("{}({})", self.name(), COMMANDS[self as usize].3)
    }
}

/// Why a word is no instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// CMD is 12 or more.
    Command,
    /// The command does not allow one of its operands.
    #[non_exhaustive]
    Operand {
        /// The word's command.
        command: Command,
        /// 0 for OP2 or the constant, 1 for OP1.
        index: usize,
        /// What is allowed, for people.
        rule: &'static str,
    },
}

/// A legal word, taken apart. It displays as assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    word: u16,
    command: Command,
    /// OP2 and OP1, or no registers where the command has no such operand.
    pub(super) operands: [Registers; 2],
}

impl Instruction {
    /// Takes a word apart. This alone decides what is legal.
    pub fn decode(word: u16) -> Result<Self, Illegal> {
        let &(command, _, form, _) =
            COMMANDS.get(usize::from(word >> 12)).ok_or(Illegal::Command)?;
        let refuse = |index, rule| Illegal::Operand { command, index, rule };
        let mut operands = [Registers::NONE; 2];
        match form {
            Form::Constant { least } if word & MAX_CONSTANT < least => {
                return Err(refuse(0, "a loop runs at least once"));
            }
            Form::Constant { .. } => {}
            Form::Ports(ports) => {
                let fields = [(word >> 6) & 0x3f, word & 0x3f];
                for (index, port) in ports.iter().enumerate() {
                    operands[index] = port.decode(fields[index]).ok_or(refuse(index, port.rule))?;
                }
                if ports.len() == 1 && fields[1] != 0 {
                    return Err(refuse(1, "StoreMult and SquareGs have an OP1 of zero"));
                }
            }
        }
        if command == Command::MoveBank {
            let [to, from] = operands;
            if !matches!((to.bank, from.bank), (F | H, V) | (G | I, W)) {
                return Err(refuse(1, MOVE_RULE));
            }
            if to.mask != from.mask {
                return Err(refuse(1, "MoveBank selects the same registers in both banks"));
            }
        }
        Ok(Self { word, command, operands })
    }

    /// The word of a command of `Form::Constant`, for a constant in its range.
    pub(super) fn encode_constant(command: Command, constant: u16) -> u16 {
        (command as u16) << 12 | constant
    }

    /// The word of a command of `Form::Ports`, or the index of a refused operand and the rule.
    pub(super) fn encode_registers(
        command: Command,
        ports: &[Port],
        operands: &[Registers],
    ) -> Result<u16, (usize, &'static str)> {
        let mut word = (command as u16) << 12;
        for (index, (port, &registers)) in ports.iter().zip(operands).enumerate() {
            word |= port.encode(registers).ok_or((index, port.rule))? << (6 - 6 * index);
        }
        match Self::decode(word) {
            Err(Illegal::Operand { index, rule, .. }) => Err((index, rule)),
            _ => Ok(word),
        }
    }

    /// Its encoding.
    pub const fn word(&self) -> u16 {
        self.word
    }

    /// What it does.
    pub const fn command(&self) -> Command {
        self.command
    }

    /// The n of a control instruction.
    pub(super) const fn constant(&self) -> u16 {
        self.word & MAX_CONSTANT
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, [first, second]) = (self.command.name(), self.operands);
        match self.command.form() {
            Form::Constant { .. } => write!(f, "{name}({})", self.constant()),
            Form::Ports([_]) => write!(f, "{name}({first})"),
            Form::Ports(_) => write!(f, "{name}({first}, {second})"),
        }
    }
}

/// One line of assembly that gives this word again. An illegal word comes out as `.word`.
pub fn disassemble(word: u16) -> String {
    match Instruction::decode(word) {
        Ok(instruction) => instruction.to_string(),
        Err(_) => format!(".word {word:#06x}"),
    }
}
