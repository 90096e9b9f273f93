//! Expressions: integers as in C, and registers.

use super::MAX_NESTING;
use super::error::{Position, Result};
use super::lexer::{Token, Tokens};
use crate::processor::{Bank, Registers};

pub(super) struct Expression<'a> {
    pub position: Position,
    pub term: Term<'a>,
}

pub(super) enum Term<'a> {
    Number(i64),
    Name(&'a str),
    /// `Fs`, `Gs` or `[Fs,Gs]`
    Singles(Registers),
    /// `F[0,2]`
    Mask(Bank, Vec<Expression<'a>>),
    Unary(&'static str, Box<Expression<'a>>),
    /// Binary operators, applied from the left. As a list, a long sum makes no deep tree.
    Chain(Box<Expression<'a>>, Vec<(Operator, Expression<'a>)>),
    /// `a ? b : c`
    Choice(Box<[Expression<'a>; 3]>),
}

/// The binary operators, from those that bind least.
const PRECEDENCE: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

#[derive(Clone, Copy)]
pub(super) struct Operator {
    pub symbol: &'static str,
    pub position: Position,
}

impl Operator {
    /// The result of `&&` or `||`, if the left side decides it.
    pub fn short_circuit(self, left: i64) -> Option<i64> {
        match (self.symbol, left != 0) {
            ("&&", false) => Some(0),
            ("||", true) => Some(1),
            _ => None,
        }
    }

    /// As in C, but what C leaves undefined is an error.
    pub fn apply(self, a: i64, b: i64) -> Result<i64> {
        let refuse = |explanation, hint: &str| Err(self.position.error(explanation, hint));
        let result = match self.symbol {
            "/" | "%" if b == 0 => return refuse("division by zero".into(), "check the divisor"),
            "<<" | ">>" if !(0..64).contains(&b) => {
                return refuse(format!("a shift by {b} bits"), "shift by 0 to 63 bits");
            }
            "*" => a.checked_mul(b),
            "/" => a.checked_div(b),
            "%" => a.checked_rem(b),
            "+" => a.checked_add(b),
            "-" => a.checked_sub(b),
            "<<" => Some(a << b).filter(|shifted| shifted >> b == a),
            ">>" => Some(a >> b),
            "<" => Some((a < b).into()),
            "<=" => Some((a <= b).into()),
            ">" => Some((a > b).into()),
            ">=" => Some((a >= b).into()),
            "==" => Some((a == b).into()),
            "!=" => Some((a != b).into()),
            "&" => Some(a & b),
            "^" => Some(a ^ b),
            "|" => Some(a | b),
            "&&" => Some((a != 0 && b != 0).into()),
            _ => Some((a != 0 || b != 0).into()),
        };
        match result {
            Some(result) => Ok(result),
            None => refuse("the result overflows".into(), "integers are signed and have 64 bits"),
        }
    }

    /// `-`, `+`, `~` or `!`
    pub fn apply_unary(self, a: i64) -> Result<i64> {
        match self.symbol {
            "~" => Ok(!a),
            "!" => Ok((a == 0).into()),
            _ => self.apply(0, a),
        }
    }
}

pub(super) fn parse<'a>(tokens: &mut Tokens<'a>) -> Result<Expression<'a>> {
    choice(tokens, 0)
}

fn choice<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Result<Expression<'a>> {
    let condition = chain(tokens, 0, depth)?;
    if !tokens.accept("?")? {
        return Ok(condition);
    }
    let then = choice(tokens, depth + 1)?;
    tokens.expect(":", "write a choice as `condition ? this : that`")?;
    let otherwise = choice(tokens, depth + 1)?;
    let position = condition.position;
    Ok(Expression { position, term: Term::Choice(Box::new([condition, then, otherwise])) })
}

/// Terms joined by the operators of `PRECEDENCE[least..]`.
fn chain<'a>(tokens: &mut Tokens<'a>, least: usize, depth: usize) -> Result<Expression<'a>> {
    let first = term(tokens, depth)?;
    let mut rest = Vec::new();
    while let Token::Symbol(symbol) = tokens.token
        && let Some(level) = (least..PRECEDENCE.len()).find(|&k| PRECEDENCE[k].contains(&symbol))
    {
        let operator = Operator { symbol, position: tokens.position };
        tokens.advance()?;
        rest.push((operator, chain(tokens, level + 1, depth + 1)?));
    }
    if rest.is_empty() {
        return Ok(first);
    }
    Ok(Expression { position: first.position, term: Term::Chain(Box::new(first), rest) })
}

fn term<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Result<Expression<'a>> {
    let (token, position) = (tokens.token, tokens.position);
    if depth > MAX_NESTING {
        let explanation = format!("the expression nests more than {MAX_NESTING} deep");
        return Err(position.error(explanation, "give its parts names, as constants"));
    }
    let term = match token {
        Token::Number(value) => tokens.advance().map(|()| Term::Number(value))?,
        Token::Name(name) => {
            tokens.advance()?;
            if tokens.accept("[")? {
                let bank = bank(name, position)?;
                Term::Mask(bank, tokens.list("]", |tokens| choice(tokens, depth + 1))?)
            } else {
                Registers::single(name).map_or(Term::Name(name), Term::Singles)
            }
        }
        Token::Symbol("[") => Term::Singles(singles(tokens)?),
        Token::Symbol("(") => {
            tokens.advance()?;
            let inner = choice(tokens, depth + 1)?;
            tokens.expect(")", "close each parenthesis on its own line")?;
            return Ok(inner);
        }
        Token::Symbol(symbol @ ("-" | "+" | "~" | "!")) => {
            tokens.advance()?;
            Term::Unary(symbol, Box::new(term(tokens, depth + 1)?))
        }
        _ => {
            let hint = "write a number, a name, or registers such as F[0,2]";
            return Err(tokens.expected("a value", hint));
        }
    };
    Ok(Expression { position, term })
}

fn bank(name: &str, position: Position) -> Result<Bank> {
    Bank::named(name).ok_or_else(|| {
        let hint = "the banks are F, G, H, I, V and W, and Fs and Gs take no brackets";
        position.error(format!("`{name}` is not a bank"), hint)
    })
}

/// `[Fs,Gs]`, from its opening bracket.
fn singles(tokens: &mut Tokens) -> Result<Registers> {
    let mut all = Registers::NONE;
    tokens.advance()?;
    tokens.list("]", |tokens| {
        if let Token::Name(name) = tokens.token
            && let Some(single) = Registers::single(name)
        {
            all.mask |= single.mask;
            return tokens.advance();
        }
        Err(tokens.expected("Fs or Gs", "put a bank before the bracket, as in F[0,2]"))
    })?;
    Ok(all)
}
