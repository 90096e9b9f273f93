//! The processor, one instruction at a time. It is not constant time.

use super::fault::{Fault, FaultKind};
use super::instruction::{Command, Instruction, MAX_CONSTANT, MAX_WORDS};
use super::multiplier::MultiplierState;
use super::registers::{Bank, Registers};
use crate::{Element, Error, Field};

/// The cycles after which a run faults, unless the host sets another limit.
pub const DEFAULT_CYCLE_LIMIT: u32 = 1_000_000;

/// Whether the processor can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It has not met its end yet.
    Ready,
    /// It met a jump to itself.
    Halted,
    /// It met an instruction that could not run.
    Faulted(Fault),
}

/// Why [`Processor::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The program is done.
    Halted,
    /// The program cannot go on.
    Faulted(Fault),
    /// The next instruction is at a breakpoint.
    Breakpoint,
    /// The budget of steps is spent.
    Steps,
}

/// One instruction that ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The cycles before it.
    pub cycle: u32,
    /// The cycles that it took.
    pub cycles: u32,
    /// Where it is.
    pub address: u16,
    /// What it is.
    pub instruction: Instruction,
    /// How many of its cycles the multiplier worked in.
    pub multiplier_cycles: u32,
    /// The registers that it wrote, which may be none.
    pub written: Registers,
}

/// A processor with its program.
#[derive(Clone, Debug)]
pub struct Processor {
    field: Field,
    program: Vec<Result<Instruction, FaultKind>>,
    cycle_limit: u32,
    status: Status,
    address: u16,
    cycles: u32,
    loop_counter: u16,
    /// The bits of R, with the lowest last.
    r: Vec<bool>,
    banks: [[Element; 4]; Bank::ALL.len()],
    multiplier: MultiplierState,
}

impl Processor {
    /// A processor at address 0 with every register zero. It refuses more than [`MAX_WORDS`].
    pub fn new(field: Field, words: &[u16]) -> Result<Self, Error> {
        if words.len() > MAX_WORDS {
            return Err(Error::ProgramLength { found: words.len() });
        }
        let decode =
            |&word| Instruction::decode(word).map_err(|reason| FaultKind::Illegal { word, reason });
        Ok(Self {
            field,
            program: words.iter().map(decode).collect(),
            cycle_limit: DEFAULT_CYCLE_LIMIT,
            status: Status::Ready,
            address: 0,
            cycles: 0,
            loop_counter: 0,
            r: Vec::new(),
            banks: Default::default(),
            multiplier: MultiplierState::default(),
        })
    }

    /// Loads bank F: x1, y1, x2 and y2 for a pairing.
    #[must_use]
    pub fn with_inputs(mut self, inputs: [Element; 4]) -> Self {
        self.banks[Bank::F as usize] = inputs;
        self
    }

    /// Loads R, whose bits Jz tests from the lowest, with a big-endian integer.
    #[must_use]
    pub fn with_r(mut self, r: &[u8]) -> Self {
        self.r =
            r.iter().flat_map(|byte| (0..8).rev().map(move |k| (byte >> k) & 1 == 1)).collect();
        self
    }

    /// Makes the run fault rather than go past this many cycles.
    #[must_use]
    pub fn with_cycle_limit(mut self, cycles: u32) -> Self {
        self.cycle_limit = cycles;
        self
    }

    /// Runs one instruction. It gives `None` once the processor halts or faults: see
    /// [`status`](Self::status).
    pub fn step(&mut self) -> Option<Step> {
        if self.status != Status::Ready {
            return None;
        }
        let (address, cycle) = (self.address, self.cycles);
        let (instruction, cycles) = self.fetch().map_err(|status| self.status = status).ok()?;
        let written = self.execute(instruction);
        self.cycles += cycles;
        let multiplier_cycles = self.multiplier.advance(&self.field, cycles);
        Some(Step { cycle, cycles, address, instruction, multiplier_cycles, written })
    }

    /// Runs at most `max_steps` instructions, and calls `trace` after each. It stops before any
    /// address in `breakpoints`, but never before the instruction that it starts at.
    pub fn run(
        &mut self,
        breakpoints: &[u16],
        max_steps: u32,
        mut trace: impl FnMut(&Self, &Step),
    ) -> Stop {
        let mut breakpoints = breakpoints.to_vec();
        breakpoints.sort_unstable();
        for _ in 0..max_steps {
            let Some(step) = self.step() else { break };
            trace(self, &step);
            if breakpoints.binary_search(&self.address).is_ok() {
                return Stop::Breakpoint;
            }
        }
        match self.status {
            Status::Ready => Stop::Steps,
            Status::Halted => Stop::Halted,
            Status::Faulted(fault) => Stop::Faulted(fault),
        }
    }

    /// Runs until the program halts.
    pub fn finish(&mut self) -> Result<(), Fault> {
        while self.step().is_some() {}
        if let Status::Faulted(fault) = self.status { Err(fault) } else { Ok(()) }
    }

    /// The next instruction and its cycles, or the status that ends the run.
    fn fetch(&self) -> Result<(Instruction, u32), Status> {
        let fault =
            |kind| Status::Faulted(Fault { kind, address: self.address, cycle: self.cycles });
        let word = self.program.get(usize::from(self.address));
        let instruction = word.unwrap_or(&Err(FaultKind::PastTheEnd)).map_err(fault)?;
        let busy_for = self.multiplier.busy_for;
        let cycles = match instruction.command() {
            Command::Jmp if instruction.constant() == self.address => return Err(Status::Halted),
            Command::LoadMult if busy_for > 0 => {
                return Err(fault(FaultKind::MultiplierBusy { busy_for }));
            }
            Command::Wait => 1 + u32::from(instruction.constant()),
            _ => 1,
        };
        if cycles > self.cycle_limit.saturating_sub(self.cycles) {
            return Err(fault(FaultKind::CycleLimit { limit: self.cycle_limit }));
        }
        Ok((instruction, cycles))
    }

    /// Does what the instruction says, and returns the registers that it wrote.
    fn execute(&mut self, instruction: Instruction) -> Registers {
        let ([op2, op1], n) = (instruction.operands, instruction.constant());
        self.address += 1;
        match instruction.command() {
            Command::Addition => return self.write(op2, self.read(op1)),
            Command::Squaring => return self.write(op2, self.field.square(&self.read(op1))),
            Command::SquareRoot => return self.write(op2, self.field.sqrt(&self.read(op1))),
            Command::Inc => return self.write(op2, self.read(op1) + Element::ONE),
            Command::StoreMult => return self.write(op2, self.multiplier.product),
            Command::SquareGs => return self.write(op2, self.field.square(&self.gs())),
            Command::MoveBank => {
                for k in op2.indices() {
                    self.banks[op2.bank as usize][k] = self.banks[op1.bank as usize][k];
                }
                return op2;
            }
            Command::LoadMult => self.multiplier.load([self.read(op2), self.read(op1)]),
            Command::Wait => {}
            Command::Jmp => self.address = n,
            Command::For => {
                self.loop_counter = (self.loop_counter + 1) & MAX_CONSTANT;
                if self.loop_counter == n {
                    self.loop_counter = 0;
                    self.address += 1;
                }
            }
            Command::Jz => {
                if self.r.pop() != Some(true) {
                    self.address = n;
                }
            }
        }
        Registers::NONE
    }

    /// The sum of the selected registers.
    fn read(&self, source: Registers) -> Element {
        source.indices().fold(Element::ZERO, |sum, k| sum + self.banks[source.bank as usize][k])
    }

    fn write(&mut self, destination: Registers, value: Element) -> Registers {
        destination.indices().for_each(|k| self.banks[destination.bank as usize][k] = value);
        destination
    }

    /// The field that it computes in.
    pub const fn field(&self) -> &Field {
        &self.field
    }

    /// Whether it can go on. It stays `Ready` until a step meets the halt or the fault.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// The address of the next instruction.
    pub const fn address(&self) -> u16 {
        self.address
    }

    /// The cycles so far.
    pub const fn cycles(&self) -> u32 {
        self.cycles
    }

    /// The rounds that For has counted since it last cleared the counter.
    pub const fn loop_counter(&self) -> u16 {
        self.loop_counter
    }

    /// What is left of R, as a big-endian integer that may have leading zeros.
    pub fn r(&self) -> Vec<u8> {
        let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
        self.r.rchunks(8).rev().map(byte).collect()
    }

    /// The registers of a bank. Those that it lacks read as zero.
    pub const fn bank(&self, bank: Bank) -> [Element; 4] {
        self.banks[bank as usize]
    }

    /// The register Fs.
    pub fn fs(&self) -> Element {
        self.read(Registers::FS)
    }

    /// The register Gs.
    pub fn gs(&self) -> Element {
        self.read(Registers::GS)
    }

    /// The multiplier, with its counts.
    pub const fn multiplier(&self) -> &MultiplierState {
        &self.multiplier
    }
}
