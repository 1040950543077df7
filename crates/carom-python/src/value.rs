//! Single values on their way between Python, arrays and the engine.

use std::fmt;

use carom::{BodyType, Vec2};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyFloat, PyList, PyString, PyTuple, PyType};

use crate::fault::{Fault, Result};

/// Characters of a wrong value that an error shows.
const SHOWN: usize = 60;

pub enum Value {
    None,
    Flag(bool),
    Whole(u64),
    Number(f64),
    Vector(Vec2),
    /// Two numbers that are no vector, such as limits.
    Pair([f64; 2]),
    Text(String),
    /// The `repr` of anything else.
    Other(String),
}

impl Value {
    pub fn of(object: &Bound<PyAny>) -> Value {
        Value::recognise(object).unwrap_or_else(|| {
            Value::Other(object.repr().map_or_else(|_| "something else".into(), |text| text.to_string()))
        })
    }

    fn recognise(object: &Bound<PyAny>) -> Option<Value> {
        if let Ok(number) = object.cast::<PyFloat>() {
            return Some(Value::Number(number.value()));
        }
        if object.is_none() {
            return Some(Value::None);
        }
        if let Ok(text) = object.cast::<PyString>() {
            return text.extract().ok().map(Value::Text);
        }
        if let Ok(flag) = object.cast::<PyBool>() {
            return Some(Value::Flag(flag.is_true()));
        }
        if let Ok(length) = object.len() {
            let object = Some(object).filter(|_| length == 2)?;
            // A row of a table is indexed by its labels, and its array by places.
            let is_plain = object.is_instance_of::<PyTuple>() || object.is_instance_of::<PyList>();
            let array = if is_plain { None } else { object.call_method0("__array__").ok() };
            let part = |place: usize| array.as_ref().unwrap_or(object).get_item(place).ok()?.extract().ok();
            return Some(Value::Pair([part(0)?, part(1)?]));
        }
        let whole = object.extract().map(Value::Whole);
        whole.or_else(|_| object.extract().map(Value::Number)).ok()
    }

    /// From one or two numbers of an array.
    pub fn of_numbers(numbers: &[f64]) -> Value {
        match *numbers {
            [x, y] => Value::Pair([x, y]),
            [number] => Value::Number(number),
            _ => Value::None,
        }
    }

    /// What is unset, or no number, is NaN.
    #[inline]
    pub fn to_numbers(&self, out: &mut [f64]) {
        match *self {
            Value::Vector(Vec2 { x, y }) | Value::Pair([x, y]) => (out[0], out[1]) = (x, y),
            Value::Flag(flag) => out.fill(flag.into()),
            Value::Whole(number) => out.fill(number as f64),
            Value::Number(number) => out.fill(number),
            _ => out.fill(f64::NAN),
        }
    }

    pub fn to<T: Kind>(&self, field: &str) -> Result<T> {
        T::from_value(self).ok_or_else(|| Fault::wrong(field, T::EXPECTED, self))
    }
}

/// Reads the argument called `field`.
pub fn given<T: Kind>(field: &str, object: &Bound<PyAny>) -> Result<T> {
    Value::of(object).to(field)
}

/// Reads a whole number within a range.
pub fn count(field: &str, object: &Bound<PyAny>, least: u64, most: u64) -> Result<u64> {
    let value = Value::of(object);
    let count = u64::from_value(&value).filter(|count| (least..=most).contains(count));
    count.ok_or_else(|| Fault::wrong(field, &format!("a whole number from {least} to {most}"), value))
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::None => write!(out, "None"),
            Value::Flag(flag) => write!(out, "{}", if *flag { "True" } else { "False" }),
            Value::Whole(number) => write!(out, "{number}"),
            Value::Number(number) => write!(out, "{number:?}"),
            Value::Vector(Vec2 { x, y }) | Value::Pair([x, y]) => write!(out, "({x:?}, {y:?})"),
            Value::Text(text) => write!(out, "{:?}", String::from_iter(text.chars().take(SHOWN))),
            Value::Other(text) => write!(out, "{:.SHOWN$}", text),
        }
    }
}

impl<'py> IntoPyObject<'py> for Value {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static VEC2: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        static NEW_TUPLE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        match self {
            Value::None => Ok(py.None().into_bound(py)),
            Value::Flag(flag) => flag.into_bound_py_any(py),
            Value::Whole(number) => number.into_bound_py_any(py),
            Value::Number(number) => number.into_bound_py_any(py),
            Value::Pair([x, y]) => (x, y).into_bound_py_any(py),
            Value::Text(text) | Value::Other(text) => text.into_bound_py_any(py),
            // As `Vec2(x, y)` does, without running Python to do it.
            Value::Vector(Vec2 { x, y }) => NEW_TUPLE
                .get_or_try_init(py, || py.get_type::<PyTuple>().getattr("__new__").map(Bound::unbind))?
                .bind(py)
                .call1((VEC2.import(py, "carom._vector", "Vec2")?, (x, y))),
        }
    }
}

/// A type of the engine's that a [`Value`] can hold.
pub trait Kind: Sized {
    /// How an error describes it.
    const EXPECTED: &str;
    /// How many numbers it takes in an array, or 0 if it can't be in one.
    const WIDTH: usize;

    fn from_value(value: &Value) -> Option<Self>;
    fn into_value(self) -> Value;
}

macro_rules! kind {
    ($type:ty, $width:literal, $expected:literal, $into:expr, { $($pattern:pat $(if $guard:expr)? => $result:expr),+ $(,)? }) => {
        impl Kind for $type {
            const EXPECTED: &str = $expected;
            const WIDTH: usize = $width;

            fn from_value(value: &Value) -> Option<Self> {
                match *value {
                    $($pattern $(if $guard)? => $result,)+
                    _ => None,
                }
            }

            #[inline]
            fn into_value(self) -> Value {
                ($into)(self)
            }
        }
    };
}

kind!(f64, 1, "a number", Value::Number, {
    Value::Number(number) => Some(number),
    Value::Whole(number) => Some(number as f64),
});
kind!(bool, 1, "True or False", Value::Flag, {
    Value::Flag(flag) => Some(flag),
    Value::Whole(number @ (0 | 1)) => Some(number == 1),
    Value::Number(number @ (0.0 | 1.0)) => Some(number == 1.0),
});
kind!(u64, 1, "a whole number from 0 to 2**64 - 1", Value::Whole, {
    Value::Whole(number) => Some(number),
    Value::Number(number) if number.fract() == 0.0 && (0.0..u64::MAX as f64).contains(&number) => Some(number as u64),
});
kind!(u32, 1, "a whole number from 0 to 2**32 - 1", |number: u32| Value::Whole(number.into()), {
    ref value @ (Value::Whole(_) | Value::Number(_)) => u64::from_value(value)?.try_into().ok(),
});
kind!(Vec2, 2, "two numbers", Value::Vector, { Value::Pair(pair) => Some(pair.into()) });
kind!([f64; 2], 2, "two numbers", Value::Pair, { Value::Pair(pair) => Some(pair) });
kind!(String, 0, "text", Value::Text, { Value::Text(ref text) => Some(text.clone()) });

const BODY_TYPES: [(&str, BodyType); 3] =
    [("dynamic", BodyType::Dynamic), ("static", BodyType::Static), ("kinematic", BodyType::Kinematic)];

kind!(
    BodyType,
    0,
    r#""dynamic", "static" or "kinematic""#,
    |body_type| BODY_TYPES.iter().find(|it| it.1 == body_type).map(|it| it.0.to_owned()).into_value(),
    { Value::Text(ref text) => BODY_TYPES.iter().find(|it| it.0.eq_ignore_ascii_case(text)).map(|it| it.1) }
);

impl<T: Kind> Kind for Option<T> {
    const EXPECTED: &str = T::EXPECTED;
    const WIDTH: usize = T::WIDTH;

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::None = value { Some(None) } else { T::from_value(value).map(Some) }
    }

    fn into_value(self) -> Value {
        self.map_or(Value::None, T::into_value)
    }
}
