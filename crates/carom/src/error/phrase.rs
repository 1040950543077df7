//! A message that keeps what it was made of: a stable code, named values, and the English that they give.
//!
//! Each is made from a row of a [`phrases!`] table, so the three are written once and together. A value may itself be
//! a phrase, called a term, as "a list" is in "expected a number, but found a list". Its code then stands for it, and
//! its own values join the message's, so a translation needs nothing but a table of its own.

use std::fmt;

/// One of the values that an error's message is made of. The project's `docs/errors.md` lists those of each code.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ErrorValue {
    /// A quantity, such as a radius.
    Number(f64),
    /// A count, a limit on one, or a place in a list.
    Whole(u64),
    /// A name, something that the user wrote, or the code of a term.
    Text(String),
    /// Names of fields, or keywords.
    List(Vec<String>),
}

/// As the English messages show it.
impl fmt::Display for ErrorValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ErrorValue::Number(number) if *number == 0.0 || (1e-4..1e7).contains(&number.abs()) => number.fmt(out),
            ErrorValue::Number(number) => write!(out, "{number:e}"),
            ErrorValue::Whole(number) => number.fmt(out),
            ErrorValue::Text(text) => text.fmt(out),
            ErrorValue::List(words) => words.join(", ").fmt(out),
        }
    }
}

/// A cause of an error, or a term within one.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub code: &'static str,
    pub values: Vec<(&'static str, ErrorValue)>,
    pub english: String,
}

impl Phrase {
    /// Puts each part where `template` has its name in braces. Other braces, and any in the parts, stay as they are.
    #[inline(never)]
    pub fn new(code: &'static str, template: &str, parts: &[(&'static str, &dyn Part)]) -> Phrase {
        let mut phrase = Phrase { code, values: Vec::new(), english: String::new() };
        let mut rest = template;
        while let Some((before, after)) = rest.split_once('{') {
            phrase.english.push_str(before);
            let filled = |&(name, part)| Some((name, part, after.strip_prefix(name)?.strip_prefix('}')?));
            rest = if let Some((name, part, after)) = parts.iter().find_map(filled) {
                Part::add_to(part, &mut phrase, name);
                after
            } else {
                phrase.english.push('{');
                after
            };
        }
        phrase.english.push_str(rest);
        phrase
    }

    #[inline(never)]
    fn add(&mut self, name: &'static str, value: ErrorValue) {
        self.english.push_str(&value.to_string());
        self.values.push((name, value));
    }
}

/// What can fill a place in a template.
pub trait Part {
    /// Appends itself to the English and to the values.
    fn add_to(&self, phrase: &mut Phrase, name: &'static str);
}

impl Part for f64 {
    fn add_to(&self, phrase: &mut Phrase, name: &'static str) {
        phrase.add(name, ErrorValue::Number(*self));
    }
}

impl Part for u64 {
    fn add_to(&self, phrase: &mut Phrase, name: &'static str) {
        phrase.add(name, ErrorValue::Whole(*self));
    }
}

impl Part for &str {
    fn add_to(&self, phrase: &mut Phrase, name: &'static str) {
        phrase.add(name, ErrorValue::Text((*self).into()));
    }
}

impl Part for &[&str] {
    fn add_to(&self, phrase: &mut Phrase, name: &'static str) {
        phrase.add(name, list(self));
    }
}

impl Part for &Phrase {
    fn add_to(&self, phrase: &mut Phrase, name: &'static str) {
        phrase.english.push_str(&self.english);
        phrase.values.push((name, ErrorValue::Text(self.code.into())));
        phrase.values.extend_from_slice(&self.values);
    }
}

/// The value for a list of words.
#[inline(never)]
pub fn list(words: &[&str]) -> ErrorValue {
    ErrorValue::List(words.iter().map(|&word| word.into()).collect())
}

/// A row of a table, as the test of `docs/errors.md` sees it: the code, the names of the values, and the template.
#[cfg(test)]
pub type Row = (&'static str, &'static [&'static str], &'static str);

/// Makes a function from each row `code(values) = "English with {values}";`.
macro_rules! phrases {
    ($($code:ident($($name:ident: $type:ty),*) = $english:literal;)*) => {
        $(
            #[cold]
            pub fn $code($($name: $type),*) -> Phrase {
                Phrase::new(stringify!($code), $english, &[$((stringify!($name), &$name)),*])
            }
        )*

        #[cfg(test)]
        pub const ROWS: &[$crate::error::phrase::Row] =
            &[$((stringify!($code), &[$(stringify!($name)),*], $english)),*];
    };
}
pub(crate) use phrases;
