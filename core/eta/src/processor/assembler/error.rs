//! Why a source was refused, and where.

use std::fmt;

pub(super) type Result<T> = std::result::Result<T, AssemblyError>;

/// How many names a misspelt one is compared with, so that a huge source too is refused quickly.
const MAX_CANDIDATES: usize = 2000;

/// A place in the source. Both count from 1, and a column counts characters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn error(self, explanation: impl Into<String>, hint: impl Into<String>) -> AssemblyError {
        let Self { line, column } = self;
        let (explanation, hint) = (explanation.into(), hint.into());
        AssemblyError { line, column, explanation, hint, calls: Vec::new() }
    }
}

/// A source that was refused. Its texts quote only printable ASCII from the source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssemblyError {
    /// From 1.
    pub line: u32,
    /// From 1, in characters. A tab is one.
    pub column: u32,
    /// The cause, for people.
    pub explanation: String,
    /// What to do about it, for people.
    pub hint: String,
    /// The macro calls that led there, the innermost first.
    pub calls: Vec<Call>,
}

/// A call of a macro.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// The macro's name.
    pub name: String,
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
}

impl fmt::Display for AssemblyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.explanation)?;
        // A runaway recursion has many calls, of which only the ends tell anything.
        for (depth, Call { name, line, .. }) in self.calls.iter().enumerate() {
            if depth < 3 || depth + 1 == self.calls.len() {
                write!(f, "; in `{name}`, called at line {line}")?;
            } else if depth == 3 {
                f.write_str("; ...")?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for AssemblyError {}

/// A hint that names the candidate nearest to a misspelt name, or else `otherwise`.
pub(super) fn suggest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    let most = name.len() / 3;
    let near = candidates.into_iter().filter(|other| other.len().abs_diff(name.len()) <= most);
    match near.take(MAX_CANDIDATES).map(|other| (distance(name, other), other)).min() {
        Some((distance, other)) if distance <= most => format!("did you mean `{other}`?"),
        _ => otherwise.into(),
    }
}

/// The edits that turn one name into another, whatever their case. A swap of neighbours is one.
fn distance(a: &str, b: &str) -> usize {
    let (a, b) = (a.to_ascii_lowercase().into_bytes(), b.to_ascii_lowercase().into_bytes());
    let width = b.len() + 1;
    let mut table: Vec<usize> = (0..width).collect();
    for i in 0..a.len() {
        table.push(i + 1);
        for j in 0..b.len() {
            let at = table.len();
            let replace = table[at - width - 1] + usize::from(a[i] != b[j]);
            let mut least = replace.min(table[at - 1] + 1).min(table[at - width] + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                least = least.min(table[at - 2 * width - 2] + 1);
            }
            table.push(least);
        }
    }
    table[table.len() - 1]
}
