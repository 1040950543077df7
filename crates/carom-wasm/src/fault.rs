//! The engine's errors, thrown as the package's `CaromError`.

use carom::ErrorValue;
use carom::scene::SceneError;
use wasm_bindgen::prelude::*;

pub type Result<T = ()> = std::result::Result<T, Fault>;

// The path is from web/generated, where the bindings are written.
#[wasm_bindgen(raw_module = "../src/error.ts")]
extern "C" {
    #[wasm_bindgen(js_name = CaromError)]
    pub type Fault;

    #[wasm_bindgen(constructor, js_class = CaromError)]
    fn new(message: &str, field: Option<&str>, line: Option<usize>, column: Option<usize>) -> Fault;

    #[wasm_bindgen(method, setter, js_class = CaromError)]
    fn set_code(this: &Fault, code: &str);

    #[wasm_bindgen(method, setter, js_class = CaromError)]
    fn set_values(this: &Fault, values: &Values);
}

#[wasm_bindgen]
extern "C" {
    /// The plain object in which a `CaromError` keeps its values.
    #[wasm_bindgen(js_name = Object)]
    type Values;

    #[wasm_bindgen(constructor, js_class = Object)]
    fn new() -> Values;

    #[wasm_bindgen(method, structural, indexing_setter)]
    fn set_number(this: &Values, name: &str, value: f64);

    #[wasm_bindgen(method, structural, indexing_setter)]
    fn set_text(this: &Values, name: &str, value: &str);

    #[wasm_bindgen(method, structural, indexing_setter)]
    fn set_list(this: &Values, name: &str, value: Vec<String>);
}

impl Fault {
    /// An error in a text that the user wrote, and so can look up by line and column.
    pub fn in_text(error: SceneError) -> Fault {
        Fault::new(&error.to_string(), named(error.field()), Some(error.line()), Some(error.column()))
            .coded(error.code(), error.values())
    }

    /// For errors in JSON that was made from the object `parent`: its lines would mean nothing to the user.
    pub fn under(parent: &'static str) -> impl Fn(SceneError) -> Fault {
        move |error| {
            let (path, cause) = (error.field(), error.cause());
            let dot = if parent.is_empty() || path.is_empty() || path.starts_with('[') { "" } else { "." };
            let path = [parent, dot, path].concat();
            let message = if cause.starts_with(&path) { cause.into() } else { [&path, ": ", cause].concat() };
            Fault::new(&message, named(&path), None, None).coded(error.code(), error.values())
        }
    }

    fn coded(self, code: &str, values: Vec<(&str, ErrorValue)>) -> Fault {
        let object = Values::new();
        for (name, value) in values {
            match value {
                ErrorValue::Number(number) => object.set_number(name, number),
                ErrorValue::Whole(number) => object.set_number(name, number as f64),
                ErrorValue::List(words) => object.set_list(name, words),
                text => object.set_text(name, &text.to_string()),
            }
        }
        self.set_code(code);
        self.set_values(&object);
        self
    }
}

fn named(path: &str) -> Option<&str> {
    (!path.is_empty()).then_some(path)
}

impl From<carom::Error> for Fault {
    fn from(error: carom::Error) -> Fault {
        Fault::new(&error.to_string(), error.field(), None, None).coded(error.code(), error.values())
    }
}

impl From<SceneError> for Fault {
    fn from(error: SceneError) -> Fault {
        Fault::under("")(error)
    }
}
