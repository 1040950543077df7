//! Reads strict JSON token by token, as the value that is expected, and says what is wrong in the words of someone who
//! edits a scene.

use std::borrow::Cow;

use super::locate::{shorten, token_after};
use super::{Document, suggest};
use crate::decimal;
use crate::scene::SceneError;

pub type Result<T = ()> = std::result::Result<T, SceneError>;

/// A value that can be read from a text that lives for `'a`.
pub trait Read<'a>: Sized {
    /// The reader is on the value's first token, and is left on its last.
    fn read(reader: &mut Reader<'a>) -> Result<Self>;
}

/// A field of an object, whatever its type. This is what lets one function read every kind of object.
pub trait Field<'a> {
    fn fill(&mut self, reader: &mut Reader<'a>) -> Result;
}

impl<'a, T: Read<'a>> Field<'a> for Option<T> {
    fn fill(&mut self, reader: &mut Reader<'a>) -> Result {
        *self = Some(T::read(reader)?);
        Ok(())
    }
}

pub struct Reader<'a> {
    document: &'a Document,
    /// The document's text, up to the end of the part that is being read.
    text: &'a str,
    /// The current token, which is empty at the end of the text, and its offset.
    pub token: &'a str,
    pub start: usize,
}

impl<'a> Reader<'a> {
    /// Reads `part`, which must be a slice of [`Document::json`], into `field`.
    pub fn read_all(document: &'a Document, part: &str, field: &mut dyn Field<'a>) -> Result {
        let start = part.as_ptr().addr() - document.json().as_ptr().addr();
        let mut reader = Reader { document, text: &document.json()[..start + part.len()], token: "", start };
        reader.advance();
        field.fill(&mut reader)?;
        match reader.advance() {
            "" => Ok(()),
            _ => Err(reader.error("there is more after the end of the scene: check the brackets")),
        }
    }

    fn advance(&mut self) -> &'a str {
        (self.start, self.token) = token_after(self.text, self.end());
        self.token
    }

    fn end(&self) -> usize {
        self.start + self.token.len()
    }

    /// Reads a list, and calls `item` on the first token of each item.
    pub fn list(&mut self, expected: &str, item: &mut dyn FnMut(&mut Self) -> Result) -> Result {
        self.sequence(*b"[]", expected, item)
    }

    /// Reads an object into `fields`, which are named by `keys`. `null` leaves a field as it is.
    pub fn object(&mut self, expected: &str, keys: &[&str], fields: &mut [&mut dyn Field<'a>]) -> Result {
        let mut seen = 0u64;
        self.sequence(*b"{}", expected, &mut |reader| {
            let key = reader.key()?;
            let Some(place) = keys.iter().position(|&known| known == key) else {
                return Err(reader.error(&suggest::unknown("field", &key, keys)));
            };
            if seen & 1 << place != 0 {
                return Err(reader.error(&format!("the field \"{key}\" is given twice: remove one")));
            }
            seen |= 1 << place;
            reader.pass_colon()?;
            if reader.token == "null" { Ok(()) } else { fields[place].fill(reader) }
        })
    }

    fn sequence(
        &mut self,
        [open, close]: [u8; 2],
        expected: &str,
        item: &mut dyn FnMut(&mut Self) -> Result,
    ) -> Result {
        if self.token.as_bytes() != [open] {
            return Err(self.wrong_kind(expected));
        }
        if self.advance().as_bytes() == [close] {
            return Ok(());
        }
        loop {
            item(self)?;
            match *self.advance().as_bytes() {
                [b','] => self.advance(),
                [bracket] if bracket == close => return Ok(()),
                [b']' | b'}'] => return Err(self.error("this bracket does not match the one that is open")),
                _ => return Err(self.broken("a comma is missing before this, or the value before it is mistyped")),
            };
        }
    }

    fn key(&self) -> Result<Cow<'a, str>> {
        if self.is_text() { self.unescape() } else { Err(self.broken("expected a field name in double quotes")) }
    }

    /// Moves from a field's name to its value.
    fn pass_colon(&mut self) -> Result {
        if self.advance() != ":" {
            return Err(self.broken("a colon is missing after the field name"));
        }
        self.advance();
        Ok(())
    }

    /// Checks the syntax of any value, and gives its text. The limit on nesting bounds the recursion.
    pub fn skip(&mut self) -> Result<&'a str> {
        let start = self.start;
        match self.token {
            "[" => self.list("", &mut |reader| reader.skip().map(drop))?,
            "{" => self.sequence(*b"{}", "", &mut |reader| {
                reader.key()?;
                reader.pass_colon()?;
                reader.skip().map(drop)
            })?,
            _ => self.check_value()?,
        }
        Ok(&self.text[start..self.end()])
    }

    pub fn number(&self, expected: &str) -> Result<f64> {
        if !is_number(self.token) {
            return Err(self.wrong_kind(expected));
        }
        Some(decimal::parse(self.token)).filter(|number| number.is_finite()).ok_or_else(|| self.not_finite())
    }

    /// Reads a keyword, in any case, as its place in `words`.
    pub fn keyword(&self, kind: &str, words: &[&str]) -> Result<usize> {
        if !self.is_text() {
            return Err(self.wrong_kind(&format!("one of \"{}\"", words.join("\", \""))));
        }
        let word = self.unescape()?;
        let place = words.iter().position(|known| known.eq_ignore_ascii_case(word.trim_ascii()));
        place.ok_or_else(|| self.error(&suggest::unknown(kind, &word, words)))
    }

    pub fn is_text(&self) -> bool {
        self.token.starts_with('"')
    }

    /// What a token that [is text](Self::is_text) says.
    pub fn unescape(&self) -> Result<Cow<'a, str>> {
        let (mut rest, mut text) = (&self.token[1..], String::new());
        loop {
            let special = rest.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..0x20));
            let (plain, after) = rest.split_at(special.ok_or_else(|| self.cut_off())?);
            if after == "\"" {
                return Ok(if text.is_empty() { Cow::Borrowed(plain) } else { Cow::Owned(text + plain) });
            }
            let Some(escaped) = after.strip_prefix('\\') else {
                return Err(self.error(LINE_BREAK));
            };
            let (character, length) = escape(escaped.as_bytes()).ok_or_else(|| self.broken(BAD_ESCAPE))?;
            text.push_str(plain);
            text.push(character);
            rest = &escaped[length..];
        }
    }

    /// Checks that a value can begin with the token.
    fn check_value(&self) -> Result {
        match self.token.as_bytes() {
            [b'"', ..] => self.unescape().map(drop),
            b"[" | b"{" | b"true" | b"false" | b"null" => Ok(()),
            _ if is_number(self.token) => Ok(()),
            [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => Err(self.broken("write numbers as in 12, -0.5 or 3e-4")),
            _ => Err(self.broken("expected a number, \"text\", true, false, a [list] or an {object}")),
        }
    }

    /// An error at the current token.
    pub fn error(&self, cause: &str) -> SceneError {
        self.error_at(self.start, cause)
    }

    pub fn error_at(&self, offset: usize, cause: &str) -> SceneError {
        self.document.error_at(offset, cause)
    }

    /// The token begins some other value than the `expected` one, or none.
    pub fn wrong_kind(&self, expected: &str) -> SceneError {
        let (found, word) = match self.token {
            "[" => ("a list", ""),
            "{" => ("an object", ""),
            token => (if self.is_text() { "the text " } else { "" }, shorten(token)),
        };
        self.check_value().err().unwrap_or_else(|| self.error(&format!("expected {expected}, but found {found}{word}")))
    }

    /// The token is not JSON. `advice` is given unless the token itself suggests better.
    fn broken(&self, advice: &str) -> SceneError {
        let unsigned = self.token.trim_start_matches(['-', '+']);
        let is_unfinished = self.end() == self.text.len() && !matches!(self.token, "]" | "}");
        if is_unfinished && self.text.trim_ascii() != self.token {
            self.cut_off()
        } else if ["nan", "inf", "infinity"].iter().any(|word| unsigned.eq_ignore_ascii_case(word)) {
            self.not_finite()
        } else if self.token.starts_with(['\'', '‘', '’', '“', '”', '„', '＂']) {
            self.error("text and field names need straight double quotes, as in \"circle\"")
        } else if !self.is_text() && self.token.contains(['，', '：', '−']) {
            self.error("commas, colons and minus signs must be the ASCII ones")
        } else {
            self.error(advice)
        }
    }

    fn not_finite(&self) -> SceneError {
        self.error(&format!("{} is not a finite number", shorten(self.token)))
    }

    fn cut_off(&self) -> SceneError {
        let cause = "the file is cut off, or a bracket or a quotation mark is never closed";
        self.error_at(self.text.trim_ascii_end().len(), cause)
    }
}

const LINE_BREAK: &str = "this text has a line break or a tab in it: close its quotation marks, or write \\n or \\t";
const BAD_ESCAPE: &str = "this text has a backslash that begins no escape: write \\\\ for the backslash itself";

/// The character that a backslash before `rest` stands for, and how many bytes of `rest` that takes.
fn escape(rest: &[u8]) -> Option<(char, usize)> {
    let unit = |at: usize| {
        rest.get(at..at + 4)?
            .iter()
            .try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16))
    };
    if let Some(place) = b"\"\\/bfnrt".iter().position(|letter| rest.first() == Some(letter)) {
        return Some((b"\"\\/\x08\x0c\n\r\t"[place].into(), 1));
    }
    match rest {
        [b'u', _, _, _, _, b'\\', b'u', ..] if (0xd800..0xdc00).contains(&unit(1)?) => {
            Some((char::decode_utf16([unit(1)?, unit(7)?]).next()?.ok()?, 11))
        }
        [b'u', ..] => Some((char::from_u32(unit(1)?.into())?, 5)),
        _ => None,
    }
}

/// Whether a token is a number by JSON's grammar, which is stricter than Rust's or JavaScript's.
fn is_number(token: &str) -> bool {
    fn after_digits(text: &[u8]) -> Option<&[u8]> {
        let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then(|| &text[count..])
    }
    let mut rest = match token.strip_prefix('-').unwrap_or(token).as_bytes() {
        [b'0', rest @ ..] => Some(rest),
        whole => after_digits(whole),
    };
    if let Some([b'.', fraction @ ..]) = rest {
        rest = after_digits(fraction);
    }
    if let Some([b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..]) = rest {
        rest = after_digits(exponent);
    }
    rest.is_some_and(<[u8]>::is_empty)
}
