//! Runs statements to give words, twice: the first pass finds where the labels are.

use super::error::{AssemblyError, Call, Position, Result, suggest};
use super::expression::Expression;
use super::parser::{Action, Body, Source, Statement, too_deep};
use super::scopes::{Addresses, Scopes, Value};
use super::{Label, MAX_NESTING, Program};
use crate::processor::instruction::{Form, MAX_CONSTANT, Port};
use crate::processor::{Command, Instruction, MAX_WORDS};

pub(super) fn expand<'a>(source: &'a Source<'a>, curve: &'a [(&'a str, i64)]) -> Result<Program> {
    let pass = |known: Option<Addresses<'a>>| {
        let (scopes, program) = (Scopes::new(curve, known), Program::default());
        let mut expander = Expander { source, scopes, program, call_line: None };
        expander.body(&source.body, 0).map(|()| expander)
    };
    Ok(pass(Some(pass(None)?.scopes.addresses))?.program)
}

struct Expander<'a> {
    source: &'a Source<'a>,
    scopes: Scopes<'a>,
    program: Program,
    /// The line of the outermost macro call that is under way.
    call_line: Option<u32>,
}

impl<'a> Expander<'a> {
    fn body(&mut self, body: &'a Body<'a>, depth: usize) -> Result<()> {
        self.scopes.enter(body, false);
        self.statements(&body.statements, depth)?;
        self.scopes.leave();
        Ok(())
    }

    /// `depth` is the number of blocks and calls around them.
    fn statements(&mut self, statements: &'a [Statement<'a>], depth: usize) -> Result<()> {
        for Statement { position, action } in statements {
            let at = *position;
            self.scopes.spend(at)?;
            match action {
                Action::If(..) | Action::Repeat(..) | Action::Call(..) if depth == MAX_NESTING => {
                    return Err(too_deep(at));
                }
                Action::If(condition, [then, otherwise]) => {
                    let holds = self.scopes.settled(condition)? != 0;
                    self.statements(if holds { then } else { otherwise }, depth + 1)?;
                }
                Action::Repeat(count, body) => self.repeat(count, body, depth + 1)?,
                Action::Call(name, arguments) => self.call(name, arguments, at, depth + 1)?,
                Action::Label(name) => self.label(name, at)?,
                Action::Constant(name, expression) => {
                    let value = self.scopes.evaluate(expression)?;
                    self.scopes.define(name, value, at)?;
                }
                Action::Instruction(command, operands) => {
                    let word = self.instruction(*command, operands, at)?;
                    self.emit(word, at)?;
                }
                Action::Word(expression) => {
                    let word = self.in_range("`.word`", expression, 0, u16::MAX)?;
                    self.emit(word, at)?;
                }
            }
        }
        Ok(())
    }

    fn repeat(&mut self, count: &Expression<'a>, body: &'a Body<'a>, depth: usize) -> Result<()> {
        let (rounds, at) = (self.scopes.settled(count)?, count.position);
        if rounds < 0 {
            return Err(at.error(format!("`.repeat` cannot take {rounds}"), "use 0 or more"));
        }
        (0..rounds).try_for_each(|_| {
            self.scopes.spend(at)?;
            self.body(body, depth)
        })
    }

    fn call(
        &mut self,
        name: &str,
        arguments: &[Expression<'a>],
        at: Position,
        depth: usize,
    ) -> Result<()> {
        let called = self.source.macros.get(name).ok_or_else(|| self.unknown(name, at))?;
        if arguments.len() != called.parameters.len() {
            let hint = format!("see its definition, at line {}", called.line);
            return Err(wrong_count(name, called.parameters.len(), arguments.len(), at, hint));
        }
        let values = arguments.iter().map(|argument| self.scopes.evaluate(argument));
        let values = values.collect::<Result<Vec<_>>>()?;
        self.scopes.enter(&called.body, true);
        for (parameter, value) in called.parameters.iter().zip(values) {
            self.scopes.define(parameter, value, Position { line: called.line, column: 1 })?;
        }
        let outer = self.call_line;
        self.call_line = outer.or(Some(at.line));
        self.statements(&called.body.statements, depth).map_err(|mut error| {
            error.calls.push(Call { name: name.into(), line: at.line, column: at.column });
            error
        })?;
        self.call_line = outer;
        self.scopes.leave();
        Ok(())
    }

    fn unknown(&self, name: &str, at: Position) -> AssemblyError {
        let commands: Vec<_> = Command::all().map(Command::name).collect();
        let all = format!("the instructions are {}", commands.join(", "));
        let hint = suggest(name, self.source.macros.keys().chain(&commands).copied(), &all);
        at.error(format!("`{name}` is neither an instruction nor a macro"), hint)
    }

    fn label(&mut self, name: &'a str, at: Position) -> Result<()> {
        let address = self.program.words.len() as u16;
        if self.scopes.is_outermost() {
            self.program.labels.push(Label { name: name.into(), address });
        }
        self.scopes.define_label(name, address, at)
    }

    fn instruction(
        &mut self,
        command: Command,
        operands: &[Expression<'a>],
        at: Position,
    ) -> Result<u16> {
        match (command.form(), operands) {
            (Form::Constant { least }, [operand]) => {
                let constant = self.in_range(command.name(), operand, least, MAX_CONSTANT)?;
                Ok(Instruction::encode_constant(command, constant))
            }
            (Form::Ports(ports), _) if ports.len() == operands.len() => {
                self.on_registers(command, ports, operands)
            }
            (form, _) => {
                let expected = if let Form::Ports(ports) = form { ports.len() } else { 1 };
                let hint = format!("write it as in {}", command.example());
                Err(wrong_count(command.name(), expected, operands.len(), at, hint))
            }
        }
    }

    fn on_registers(
        &mut self,
        command: Command,
        ports: &[Port],
        operands: &[Expression<'a>],
    ) -> Result<u16> {
        let mut values = Vec::new();
        for operand in operands {
            let Value::Registers(registers) = self.scopes.evaluate(operand)? else {
                self.scopes.settled(operand)?;
                let hint = format!("write it as in {}", command.example());
                let explanation = "expected registers, but found an integer";
                return Err(operand.position.error(explanation, hint));
            };
            values.push(registers);
        }
        Instruction::encode_registers(command, ports, &values).map_err(|(index, rule)| {
            let (name, registers, place) =
                (command.name(), values[index], ["first", "second"][index]);
            let explanation = format!("{name} cannot take {registers} as its {place} operand");
            operands[index].position.error(explanation, rule)
        })
    }

    /// A value that waits for a label counts as `least`, until the second pass.
    fn in_range(&mut self, user: &str, n: &Expression<'a>, least: u16, most: u16) -> Result<u16> {
        let value = self.scopes.integer(n)?.unwrap_or(least.into());
        u16::try_from(value).ok().filter(|value| (least..=most).contains(value)).ok_or_else(|| {
            n.position
                .error(format!("{user} cannot take {value}"), format!("use {least} to {most}"))
        })
    }

    fn emit(&mut self, word: u16, at: Position) -> Result<()> {
        if self.program.words.len() == MAX_WORDS {
            let explanation = format!("the program has more than {MAX_WORDS} words");
            return Err(at.error(explanation, "repeat less, or loop at run time with For"));
        }
        self.program.words.push(word);
        self.program.lines.push(at.line);
        self.program.call_lines.push(self.call_line.unwrap_or(at.line));
        Ok(())
    }
}

fn wrong_count(
    name: &str,
    wanted: usize,
    given: usize,
    at: Position,
    hint: String,
) -> AssemblyError {
    let plural = if wanted == 1 { "" } else { "s" };
    at.error(format!("`{name}` takes {wanted} argument{plural}, but has {given}"), hint)
}
