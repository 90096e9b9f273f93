//! Splits a source into lines, and a line into tokens.

use std::fmt;
use std::num::IntErrorKind;

use super::error::{AssemblyError, Position, Result};

/// The most characters in a name or a number. 0b and 63 digits fit.
const MAX_WORD: usize = 80;

/// Those of two characters come first.
const SYMBOLS: [&str; 28] = [
    "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "(", ")", "[", "]", ",", ":", "=", "?", "+",
    "-", "*", "/", "%", "&", "|", "^", "~", "!", "<", ">",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    /// With its dot.
    Directive(&'a str),
    Number(i64),
    Symbol(&'static str),
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(text) | Self::Directive(text) | Self::Symbol(text) => write!(f, "`{text}`"),
            Self::Number(value) => write!(f, "the number {value}"),
            Self::End => f.write_str("the end of the line"),
        }
    }
}

/// The lines of a source, which end in LF, CRLF or CR. A byte order mark is no part of the first.
pub(super) fn lines(source: &str) -> impl Iterator<Item = Result<Tokens<'_>>> {
    let source = source.strip_prefix('\u{feff}').unwrap_or(source);
    let lines = source.lines().flat_map(|line| line.split('\r'));
    lines.zip(1..).map(|(text, line)| Tokens::new(text, line))
}

/// One line, with a cursor on a token.
pub(super) struct Tokens<'a> {
    pub token: Token<'a>,
    pub position: Position,
    /// What follows the token, and its column.
    rest: &'a str,
    column: u32,
}

impl<'a> Tokens<'a> {
    fn new(rest: &'a str, line: u32) -> Result<Self> {
        let position = Position { line, column: 1 };
        let mut tokens = Self { token: Token::End, position, rest, column: 1 };
        tokens.advance()?;
        Ok(tokens)
    }

    /// Moves to the next token.
    pub fn advance(&mut self) -> Result<()> {
        self.take(self.rest.len() - self.rest.trim_start().len());
        self.position.column = self.column;
        let symbol = SYMBOLS.into_iter().find(|symbol| self.rest.starts_with(symbol));
        self.token = match (self.rest.chars().next(), symbol) {
            (None | Some(';'), _) => Token::End,
            (_, Some(symbol)) => {
                self.take(symbol.len());
                Token::Symbol(symbol)
            }
            (Some('.'), _) => Token::Directive(self.word()?),
            (Some('0'..='9'), _) => Token::Number(self.number()?),
            (Some('a'..='z' | 'A'..='Z' | '_'), _) => Token::Name(self.word()?),
            (Some(other), _) => return Err(self.stray(other)),
        };
        Ok(())
    }

    /// Moves past this symbol, if it is next.
    pub fn accept(&mut self, symbol: &'static str) -> Result<bool> {
        let found = self.token == Token::Symbol(symbol);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    /// Moves past this symbol, which must be next.
    pub fn expect(&mut self, symbol: &'static str, hint: &str) -> Result<()> {
        if self.accept(symbol)? { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"), hint)) }
    }

    /// Items between commas, and the symbol that closes them.
    pub fn list<T>(
        &mut self,
        close: &'static str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.accept(close)? {
            if !items.is_empty() && !self.accept(",")? {
                let hint = format!("put commas between the items, and `{close}` after the last");
                return Err(self.expected(&format!("`,` or `{close}`"), &hint));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn expected(&self, what: &str, hint: &str) -> AssemblyError {
        self.position.error(format!("expected {what}, but found {}", self.token), hint)
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.column += taken.chars().count() as u32;
        taken
    }

    /// One ASCII character, and the letters, digits and underscores after it.
    fn word(&mut self) -> Result<&'a str> {
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let length = 1 + self.rest.bytes().skip(1).take_while(is_part).count();
        if length > MAX_WORD {
            let explanation = format!("a name or a number has more than {MAX_WORD} characters");
            return Err(self.position.error(explanation, "use a shorter one"));
        }
        Ok(self.take(length))
    }

    fn number(&mut self) -> Result<i64> {
        let text = self.word()?;
        let refuse = |cause, hint: &str| self.position.error(format!("`{text}` {cause}"), hint);
        let forms = "write 20 in decimal, 0x14 in hexadecimal or 0b10100 in binary";
        let (digits, radix) = match text.as_bytes() {
            [b'0', b'x' | b'X', ..] => (&text[2..], 16),
            [b'0', b'b' | b'B', ..] => (&text[2..], 2),
            [b'0', b'0'..=b'9', ..] => return Err(refuse("has a leading zero", forms)),
            _ => (text, 10),
        };
        i64::from_str_radix(digits, radix).map_err(|error| match error.kind() {
            IntErrorKind::PosOverflow => refuse("is too large", "integers are below 2^63"),
            _ => refuse("is not a number", forms),
        })
    }

    fn stray(&self, character: char) -> AssemblyError {
        let shown = match character {
            '!'..='~' => format!("`{character}`"),
            _ => format!("U+{:04X}", u32::from(character)),
        };
        let hint = match character {
            '\0' | '\u{fffd}' => "check that the file is text, saved as UTF-8",
            _ => "names have ASCII letters, digits and `_`, and a comment starts with `;`",
        };
        self.position.error(format!("the character {shown} is not allowed here"), hint)
    }
}
