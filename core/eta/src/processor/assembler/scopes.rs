//! What names and expressions stand for, at one point of the expansion.

use std::collections::BTreeMap;

use super::MAX_WORK;
use super::error::{AssemblyError, Position, Result, suggest};
use super::expression::{Expression, Operator, Term};
use super::parser::Body;
use crate::processor::{Bank, Registers};

#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Integer(i64),
    Registers(Registers),
    /// In the first pass, an integer that depends on this label further on.
    Pending(&'a str),
}

/// The address of each label, by the serial number of its scope and its name.
pub(super) type Addresses<'a> = BTreeMap<(usize, &'a str), u16>;

/// One run through a body.
struct Scope<'a> {
    /// The same in both passes, since no pending value decides what is expanded.
    serial: usize,
    /// Where to look for other names. A macro sees the source's, and not its caller's.
    parent: Option<usize>,
    names: &'a BTreeMap<&'a str, bool>,
    /// With the line of each definition.
    values: BTreeMap<&'a str, (Value<'a>, u32)>,
}

pub(super) struct Scopes<'a> {
    stack: Vec<Scope<'a>>,
    entered: usize,
    work: usize,
    curve: &'a [(&'a str, i64)],
    /// What the first pass found, in the second.
    known: Option<Addresses<'a>>,
    pub addresses: Addresses<'a>,
}

impl<'a> Scopes<'a> {
    pub fn new(curve: &'a [(&'a str, i64)], known: Option<Addresses<'a>>) -> Self {
        Self { stack: Vec::new(), entered: 0, work: 0, curve, known, addresses: BTreeMap::new() }
    }

    /// Counts one step towards `MAX_WORK`.
    pub fn spend(&mut self, at: Position) -> Result<()> {
        self.work += 1;
        if self.work > MAX_WORK {
            let explanation = format!("expanding the source takes more than {MAX_WORK} steps");
            return Err(at.error(explanation, "repeat less, or loop at run time with For"));
        }
        Ok(())
    }

    pub fn enter(&mut self, body: &'a Body<'a>, is_macro: bool) {
        let parent = if is_macro { Some(0) } else { self.stack.len().checked_sub(1) };
        let (serial, names) = (self.entered, &body.names);
        self.stack.push(Scope { serial, parent, names, values: BTreeMap::new() });
        self.entered += 1;
    }

    pub fn leave(&mut self) {
        self.stack.pop();
    }

    /// Whether this is outside any macro or `.repeat`.
    pub fn is_outermost(&self) -> bool {
        self.stack.len() == 1
    }

    pub fn define(&mut self, name: &'a str, value: Value<'a>, at: Position) -> Result<()> {
        if self.is_outermost() && self.of_curve(name).is_some() {
            return Err(at.error(format!("the curve defines `{name}`"), "choose another name"));
        }
        let innermost = self.stack.len() - 1;
        match self.stack[innermost].values.insert(name, (value, at.line)) {
            Some((_, line)) => Err(at.error(
                format!("`{name}` is already defined, at line {line}"),
                "choose another name: labels and constants never change",
            )),
            None => Ok(()),
        }
    }

    pub fn define_label(&mut self, name: &'a str, address: u16, at: Position) -> Result<()> {
        self.addresses.insert((self.stack[self.stack.len() - 1].serial, name), address);
        self.define(name, Value::Integer(address.into()), at)
    }

    fn of_curve(&self, name: &str) -> Option<i64> {
        self.curve.iter().find(|constant| constant.0 == name).map(|constant| constant.1)
    }

    /// The scopes whose names can be used here, from the innermost.
    fn visible(&self) -> impl Iterator<Item = &Scope<'a>> {
        std::iter::successors(self.stack.last(), |scope| scope.parent.map(|k| &self.stack[k]))
    }

    fn look_up(&mut self, name: &'a str, at: Position) -> Result<Value<'a>> {
        // Each scope that is passed over is work, or nested `.repeat` would multiply the bound.
        self.work += self.visible().take_while(|scope| !scope.names.contains_key(name)).count();
        let owner = self.visible().find(|scope| scope.names.contains_key(name));
        // Scope 0 may not define the curve's names, which `define` reports at the definition.
        let local = owner.filter(|scope| scope.serial != 0);
        if let (None, Some(value)) = (local, self.of_curve(name)) {
            return Ok(Value::Integer(value));
        }
        let Some(scope) = owner else { return Err(self.undefined(name, at)) };
        if let Some(&(value, _)) = scope.values.get(name) {
            return Ok(value);
        }
        let later = match &self.known {
            None => scope.names[name].then_some(Value::Pending(name)),
            Some(known) => known.get(&(scope.serial, name)).map(|&k| Value::Integer(k.into())),
        };
        later.ok_or_else(|| {
            at.error(
                format!("`{name}` has no value here"),
                "define a constant before its use, and check that no `.if` leaves it out",
            )
        })
    }

    fn undefined(&self, name: &str, at: Position) -> AssemblyError {
        let names = self.visible().flat_map(|scope| scope.names.keys().copied());
        let candidates = names.chain(self.curve.iter().map(|constant| constant.0));
        let otherwise = match name.get(..1).and_then(Bank::named) {
            Some(_) if name[1..].bytes().all(|byte| byte.is_ascii_digit()) => {
                "write registers with brackets, as in F[0] or F[0,2]"
            }
            _ => "define it as a label or a constant: those in a macro or `.repeat` are local",
        };
        at.error(format!("`{name}` is not defined"), suggest(name, candidates, otherwise))
    }

    pub fn evaluate(&mut self, expression: &Expression<'a>) -> Result<Value<'a>> {
        let position = expression.position;
        self.spend(position)?;
        Ok(match &expression.term {
            Term::Number(value) => Value::Integer(*value),
            Term::Name(name) => self.look_up(name, position)?,
            Term::Singles(registers) => Value::Registers(*registers),
            Term::Mask(bank, indices) => self.mask(*bank, indices)?,
            Term::Unary(symbol, operand) => match self.integer(operand)? {
                Ok(value) => Value::Integer(Operator { symbol, position }.apply_unary(value)?),
                Err(label) => Value::Pending(label),
            },
            Term::Chain(first, rest) => self.chain(first, rest)?,
            Term::Choice(parts) => match self.integer(&parts[0])? {
                Ok(0) => self.evaluate(&parts[2])?,
                Ok(_) => self.evaluate(&parts[1])?,
                Err(label) => Value::Pending(label),
            },
        })
    }

    fn chain(
        &mut self,
        first: &Expression<'a>,
        rest: &[(Operator, Expression<'a>)],
    ) -> Result<Value<'a>> {
        let mut result = self.integer(first)?;
        for (operator, right) in rest {
            self.spend(operator.position)?;
            let Ok(left) = result else { break };
            result = match operator.short_circuit(left) {
                Some(decided) => Ok(decided),
                None => match self.integer(right)? {
                    Ok(right) => Ok(operator.apply(left, right)?),
                    pending => pending,
                },
            };
        }
        Ok(result.map_or_else(Value::Pending, Value::Integer))
    }

    fn mask(&mut self, bank: Bank, indices: &[Expression<'a>]) -> Result<Value<'a>> {
        let mut mask = 0;
        for expression in indices {
            let (index, at) = (self.settled(expression)?, expression.position);
            if !(0..4).contains(&index) {
                let hint = "a bank has registers 0, 1, 2 and 3";
                return Err(at.error(format!("there is no register {index}"), hint));
            }
            if (mask >> index) & 1 == 1 {
                return Err(at.error(format!("register {index} is listed twice"), "list it once"));
            }
            mask |= 1 << index;
        }
        Ok(Value::Registers(Registers { bank, mask }))
    }

    /// An integer, or the label that it waits for.
    pub fn integer(&mut self, expression: &Expression<'a>) -> Result<MaybePending<'a>> {
        match self.evaluate(expression)? {
            Value::Integer(value) => Ok(Ok(value)),
            Value::Pending(label) => Ok(Err(label)),
            Value::Registers(registers) => Err(expression.position.error(
                format!("expected an integer, but found {registers}"),
                "registers have no value until the program runs: to add some, write F[0,2]",
            )),
        }
    }

    /// An integer that is needed at once.
    pub fn settled(&mut self, expression: &Expression<'a>) -> Result<i64> {
        self.integer(expression)?.map_err(|label| {
            expression.position.error(
                format!("this depends on the label `{label}`, which comes later"),
                "`.if`, `.repeat` and registers can use only what is defined before them",
            )
        })
    }
}

type MaybePending<'a> = std::result::Result<i64, &'a str>;
