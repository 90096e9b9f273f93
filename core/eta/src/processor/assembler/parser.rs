//! Turns lines into statements and blocks. It reads every line, even one that `.if` leaves out.

use std::collections::BTreeMap;
use std::mem;

use super::MAX_NESTING;
use super::error::{AssemblyError, Position, Result, suggest};
use super::expression::{self, Expression};
use super::lexer::{self, Token, Tokens};
use crate::processor::{Command, Registers};

const DIRECTIVES: [&str; 8] =
    [".if", ".else", ".endif", ".macro", ".endmacro", ".repeat", ".endrepeat", ".word"];

pub(super) struct Source<'a> {
    pub body: Body<'a>,
    pub macros: BTreeMap<&'a str, Macro<'a>>,
}

pub(super) struct Macro<'a> {
    pub line: u32,
    pub parameters: Vec<&'a str>,
    pub body: Body<'a>,
}

/// Statements with names of their own: the source, a macro or a `.repeat`.
#[derive(Default)]
pub(super) struct Body<'a> {
    pub statements: Vec<Statement<'a>>,
    /// Each name that it defines in any branch of an `.if`, and whether ever as a label.
    pub names: BTreeMap<&'a str, bool>,
}

pub(super) struct Statement<'a> {
    pub position: Position,
    pub action: Action<'a>,
}

pub(super) enum Action<'a> {
    Label(&'a str),
    Constant(&'a str, Expression<'a>),
    Instruction(Command, Vec<Expression<'a>>),
    Call(&'a str, Vec<Expression<'a>>),
    Word(Expression<'a>),
    If(Expression<'a>, [Vec<Statement<'a>>; 2]),
    Repeat(Expression<'a>, Body<'a>),
}

/// What a block's first line said.
enum Head<'a> {
    If(Expression<'a>),
    /// With the statements before `.else`.
    Else(Expression<'a>, Vec<Statement<'a>>),
    Repeat(Expression<'a>),
    Macro(&'a str, Vec<&'a str>),
}

impl Head<'_> {
    /// The directive without its dot, which its end repeats after `.end`.
    fn word(&self) -> &'static str {
        match self {
            Self::If(_) | Self::Else(..) => "if",
            Self::Repeat(_) => "repeat",
            Self::Macro(..) => "macro",
        }
    }
}

/// A block whose end has not come yet.
struct Open<'a> {
    position: Position,
    head: Head<'a>,
    /// What came before it. An `.if` takes the names along, since it has none of its own.
    outer: Body<'a>,
}

#[derive(Default)]
struct Parser<'a> {
    body: Body<'a>,
    open: Vec<Open<'a>>,
    macros: BTreeMap<&'a str, Macro<'a>>,
}

pub(super) fn parse(source: &str) -> Result<Source<'_>> {
    let mut parser = Parser::default();
    for tokens in lexer::lines(source) {
        let mut tokens = tokens?;
        parser.line(&mut tokens)?;
        if tokens.token != Token::End {
            let hint = "write one statement a line, and start a comment with `;`";
            return Err(tokens.expected("the end of the line", hint));
        }
    }
    if let Some(Open { position, head, .. }) = parser.open.last() {
        let word = head.word();
        return Err(
            position.error(format!("this `.{word}` never ends"), format!("add `.end{word}`"))
        );
    }
    Ok(Source { body: parser.body, macros: parser.macros })
}

pub(super) fn too_deep(position: Position) -> AssemblyError {
    position.error(
        format!("blocks and macro calls nest more than {MAX_NESTING} deep"),
        "nest less, and give a macro that calls itself an `.if` that ends it",
    )
}

impl<'a> Parser<'a> {
    /// Any labels, then at most one statement.
    fn line(&mut self, tokens: &mut Tokens<'a>) -> Result<()> {
        while let Token::Name(mut name) = tokens.token {
            let position = tokens.position;
            tokens.advance()?;
            if tokens.accept(":")? {
                self.declare(name, position, true)?;
                self.push(position, Action::Label(name));
                continue;
            }
            // The paper's table prints this name as two words.
            if let Token::Name(second) = tokens.token
                && name.eq_ignore_ascii_case("square")
                && second.eq_ignore_ascii_case("root")
            {
                name = Command::SquareRoot.name();
                tokens.advance()?;
            }
            let action = self.named(name, position, tokens)?;
            self.push(position, action);
            return Ok(());
        }
        match tokens.token {
            Token::End => Ok(()),
            Token::Directive(directive) => self.directive(directive, tokens),
            _ => Err(tokens.expected(
                "a statement",
                "write an instruction, a label, a constant or a directive, or `;` for a comment",
            )),
        }
    }

    /// What follows the name of a constant, an instruction or a macro.
    fn named(
        &mut self,
        name: &'a str,
        at: Position,
        tokens: &mut Tokens<'a>,
    ) -> Result<Action<'a>> {
        if tokens.accept("=")? {
            self.declare(name, at, false)?;
            return Ok(Action::Constant(name, expression::parse(tokens)?));
        }
        let command = Command::named(name);
        if !tokens.accept("(")? {
            let hint = match command {
                Some(command) => format!("write it as in {}", command.example()),
                None => format!("write a call as `{name}(...)`, or a label as `{name}:`"),
            };
            return Err(tokens.expected("`(`, `:` or `=`", &hint));
        }
        let arguments = tokens.list(")", expression::parse)?;
        Ok(match command {
            Some(command) => Action::Instruction(command, arguments),
            None => Action::Call(name, arguments),
        })
    }

    fn directive(&mut self, directive: &str, tokens: &mut Tokens<'a>) -> Result<()> {
        let position = tokens.position;
        let lower = directive.to_ascii_lowercase();
        if !DIRECTIVES.contains(&lower.as_str()) {
            let all = format!("the directives are {}", DIRECTIVES.join(" "));
            let hint = suggest(directive, DIRECTIVES, &all);
            return Err(position.error(format!("`{directive}` is not a directive"), hint));
        }
        tokens.advance()?;
        match lower.as_str() {
            ".word" => {
                expression::parse(tokens).map(|word| self.push(position, Action::Word(word)))
            }
            ".if" => self.open(position, Head::If(expression::parse(tokens)?)),
            ".repeat" => self.open(position, Head::Repeat(expression::parse(tokens)?)),
            ".macro" => self.open_macro(position, tokens),
            ".else" => self.otherwise(position),
            end => self.close(position, end, &end[".end".len()..]),
        }
    }

    fn open(&mut self, position: Position, head: Head<'a>) -> Result<()> {
        if self.open.len() == MAX_NESTING {
            return Err(too_deep(position));
        }
        let mut outer = mem::take(&mut self.body);
        if let Head::If(_) = head {
            self.body.names = mem::take(&mut outer.names);
        }
        self.open.push(Open { position, head, outer });
        Ok(())
    }

    fn open_macro(&mut self, position: Position, tokens: &mut Tokens<'a>) -> Result<()> {
        const FORM: &str = "write `.macro name(parameter, ...)`, or `.macro name()`";
        let next_name = |tokens: &mut Tokens<'a>| match (tokens.token, tokens.position) {
            (Token::Name(name), at) => tokens.advance().map(|()| (name, at)),
            _ => Err(tokens.expected("a name", FORM)),
        };
        if let Some(open) = self.open.last() {
            let (word, line) = (open.head.word(), open.position.line);
            let explanation = format!("this `.macro` is inside the `.{word}` of line {line}");
            return Err(position.error(explanation, "define macros outside every block"));
        }
        let (name, at) = next_name(tokens)?;
        if Command::named(name).is_some() {
            return Err(at.error(format!("`{name}` is an instruction"), "choose another name"));
        }
        if let Some(Macro { line, .. }) = self.macros.get(name) {
            let explanation = format!("the macro `{name}` is already defined, at line {line}");
            return Err(at.error(explanation, "choose another name"));
        }
        tokens.expect("(", FORM)?;
        let parameters = tokens.list(")", next_name)?;
        self.open(position, Head::Macro(name, parameters.iter().map(|named| named.0).collect()))?;
        for (parameter, at) in parameters {
            if self.body.names.contains_key(parameter) {
                let explanation = format!("two parameters are named `{parameter}`");
                return Err(at.error(explanation, "choose another name"));
            }
            self.declare(parameter, at, false)?;
        }
        Ok(())
    }

    /// Takes the innermost block, which must be a `.word` block for `directive` to stand here.
    fn innermost(&mut self, at: Position, directive: &str, word: &str) -> Result<Open<'a>> {
        match self.open.pop() {
            Some(open) if open.head.word() == word => Ok(open),
            Some(Open { position: Position { line, .. }, head, .. }) => Err(at.error(
                format!("`{directive}` does not match the `.{}` of line {line}", head.word()),
                format!("end that first, with `.end{}`", head.word()),
            )),
            None => Err(at.error(
                format!("`{directive}` has no `.{word}`"),
                format!("remove it, or add the `.{word}`"),
            )),
        }
    }

    fn otherwise(&mut self, at: Position) -> Result<()> {
        let open = self.innermost(at, ".else", "if")?;
        let Head::If(condition) = open.head else {
            let explanation = format!("the `.if` of line {} has two `.else`", open.position.line);
            return Err(at.error(explanation, "nest another `.if` in the first `.else`"));
        };
        let head = Head::Else(condition, mem::take(&mut self.body.statements));
        self.open.push(Open { head, ..open });
        Ok(())
    }

    fn close(&mut self, at: Position, directive: &str, word: &str) -> Result<()> {
        let Open { position, head, outer } = self.innermost(at, directive, word)?;
        let body = mem::replace(&mut self.body, outer);
        match head {
            Head::If(condition) => {
                self.body.names = body.names;
                self.push(position, Action::If(condition, [body.statements, Vec::new()]));
            }
            Head::Else(condition, then) => {
                self.body.names = body.names;
                self.push(position, Action::If(condition, [then, body.statements]));
            }
            Head::Repeat(count) => self.push(position, Action::Repeat(count, body)),
            Head::Macro(name, parameters) => {
                self.macros.insert(name, Macro { line: position.line, parameters, body });
            }
        }
        Ok(())
    }

    fn declare(&mut self, name: &'a str, at: Position, is_label: bool) -> Result<()> {
        if Registers::single(name).is_some() {
            return Err(at.error(format!("`{name}` is a register"), "choose another name"));
        }
        *self.body.names.entry(name).or_default() |= is_label;
        Ok(())
    }

    fn push(&mut self, position: Position, action: Action<'a>) {
        self.body.statements.push(Statement { position, action });
    }
}
