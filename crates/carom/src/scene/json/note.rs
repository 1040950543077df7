//! Notes that carry a cause through serde, whose errors hold nothing but text.
//!
//! A note is a tag and its values, with a bar between each two. It is written where the mistake is seen, and read back
//! once `serde_json` has given up. No user sees one.

use std::fmt;

use serde::de::{Error, Expected};

use super::locate::shorten;
use super::suggest;
use crate::error::phrase::Phrase;
use crate::scene::cause;
use crate::scene::term::{self, Quoted};

// What the visitors that are written by hand give as their `expecting`.
pub const PAIR: &str = "pair";
pub const REFERENCE: &str = "reference";
pub const WHOLE: &str = "whole";

/// The `expecting` of a keyword.
pub fn expect_one_of(known: &[&str], out: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(out, "keyword|{}", known.join(" "))
}

/// The term for what serde says was expected, by a visitor of ours or of its own.
pub fn read_expected(expecting: &str) -> Phrase {
    match expecting {
        "f64" => term::number(),
        "a boolean" => term::boolean(),
        "a string" => term::quoted_text(),
        "a sequence" => term::list(),
        PAIR => term::pair(),
        REFERENCE => term::reference(),
        WHOLE => term::whole_number(),
        _ => match expecting.strip_prefix("keyword|") {
            Some(known) => term::keyword(Quoted(&words(known))),
            None => term::of_type(expecting),
        },
    }
}

pub fn not_two_numbers<E: Error>(count: usize) -> E {
    E::custom(format_args!("count|{count}"))
}

pub fn unknown_field<E: Error>(word: &str, known: &[&str]) -> E {
    unknown(&"field", word, known)
}

/// `kind` is the visitor of the keyword's enum.
pub fn unknown<E: Error>(kind: &dyn Expected, word: &str, known: &[&str]) -> E {
    E::custom(format_args!("unknown|{kind}|{}|{}", shorten(word), known.join(" ")))
}

/// The cause in an error's message, if that is a note.
pub fn read(message: &str) -> Option<Phrase> {
    match message.split_once('|')? {
        ("count", count) => Some(cause::not_two_numbers(count.parse().ok()?)),
        ("unknown", rest) => {
            // The user's word may have bars of its own, so it is what the other values leave.
            let (kind, rest) = rest.split_once('|')?;
            let (word, known) = rest.rsplit_once('|')?;
            let advice = suggest::advice(word, &words(known));
            Some(match kind {
                "field" => cause::unknown_field(word, &advice),
                _ => cause::unknown_keyword(&term::of_type(kind), word, &advice),
            })
        }
        _ => None,
    }
}

fn words(list: &str) -> Vec<&str> {
    list.split(' ').collect()
}
