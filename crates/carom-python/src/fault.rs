//! Why a call is refused. A fault holds nothing of Python's until it is raised, so it can be made on any thread.

use std::fmt::Display;

use carom::ErrorValue;
use carom::scene::SceneError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

pub type Result<T = ()> = std::result::Result<T, Fault>;

pub struct Fault(Box<Details>);

struct Details {
    message: String,
    code: &'static str,
    field: String,
    values: Vec<(&'static str, ErrorValue)>,
    /// The line and the column, in a text that a person wrote.
    place: Option<(usize, usize)>,
}

impl Fault {
    pub fn new(code: &'static str, field: &str, message: impl Display) -> Fault {
        let (message, field) = (message.to_string(), field.into());
        Fault(Box::new(Details { message, code, field, values: Vec::new(), place: None }))
    }

    fn with(mut self, values: Vec<(&'static str, ErrorValue)>) -> Fault {
        self.0.values = values;
        self
    }

    /// A value of the wrong kind, which the engine could not even be asked about.
    pub fn wrong(field: &str, expected: &str, found: impl Display) -> Fault {
        Fault::new("wrong_value", field, format!("{field} must be {expected}, but is {found}"))
    }

    pub fn foreign(field: &str) -> Fault {
        Fault::new("foreign_handle", field, format!("{field} belongs to another world"))
    }

    pub fn in_text(error: SceneError) -> Fault {
        let mut fault = Fault::new(error.code(), error.field(), &error).with(error.values());
        fault.0.place = Some((error.line(), error.column()));
        fault
    }

    /// For JSON that was made from the value called `parent`, and whose lines would mean nothing to the user.
    pub fn under(parent: &str) -> impl Fn(SceneError) -> Fault {
        move |error| {
            let (path, cause) = (error.field(), error.cause());
            let dot = if parent.is_empty() || path.is_empty() || path.starts_with('[') { "" } else { "." };
            let path = [parent, dot, path].concat();
            let message = if cause.starts_with(&path) { cause.into() } else { [&path, ": ", cause].concat() };
            Fault::new(error.code(), &path, message).with(error.values())
        }
    }

    /// The same fault, in one row of an array.
    pub fn in_row(mut self, array: &str, row: usize) -> Fault {
        self.0.field = format!("{array}[{row}]");
        self.0.message = format!("{}: {}", self.0.field, self.0.message);
        self
    }

    fn exception(self, py: Python) -> PyResult<Bound<PyAny>> {
        let Details { message, code, field, values, place } = *self.0;
        let named = PyDict::new(py);
        for (name, value) in values {
            match value {
                ErrorValue::Number(number) => named.set_item(name, number),
                ErrorValue::Whole(number) => named.set_item(name, number),
                ErrorValue::List(words) => named.set_item(name, words),
                text => named.set_item(name, text.to_string()),
            }?;
        }
        py.import("carom._errors")?.call_method1("refusal", (message, code, field, named, place))
    }
}

impl From<carom::Error> for Fault {
    fn from(error: carom::Error) -> Fault {
        Fault::new(error.code(), error.field().unwrap_or_default(), &error).with(error.values())
    }
}

impl From<SceneError> for Fault {
    fn from(error: SceneError) -> Fault {
        Fault::under("")(error)
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> PyErr {
        Python::attach(|py| fault.exception(py).map_or_else(|error| error, PyErr::from_value))
    }
}
