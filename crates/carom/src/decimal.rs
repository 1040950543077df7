//! Numbers to and from decimal text, exactly: a number is written with the fewest digits that read back as itself.
//!
//! Doing that takes tables of powers of ten, which would be a tenth of a WebAssembly module. JavaScript has its own and
//! gives the same answers, so the `js` feature asks it instead.

#[cfg(not(all(feature = "js", target_family = "wasm")))]
mod digits {
    pub fn plain(number: f64) -> String {
        number.to_string()
    }

    pub fn with_exponent(number: f64) -> String {
        format!("{number:e}")
    }

    #[cfg(feature = "scene")]
    pub fn write_json(number: f64, out: &mut Vec<u8>) {
        out.extend_from_slice(zmij::Buffer::new().format_finite(number).as_bytes());
    }

    #[cfg(feature = "scene")]
    pub fn parse(text: &str) -> f64 {
        text.parse().unwrap_or(f64::NAN)
    }
}

#[cfg(all(feature = "js", target_family = "wasm"))]
mod digits {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = String)]
        pub fn plain(number: f64) -> String;

        #[wasm_bindgen(js_namespace = ["Number", "prototype", "toExponential"], js_name = call)]
        fn to_exponential(number: f64) -> String;

        #[cfg(feature = "scene")]
        #[wasm_bindgen(js_name = parseFloat)]
        pub fn parse(text: &str) -> f64;
    }

    pub fn with_exponent(number: f64) -> String {
        to_exponential(number).chars().filter(|&character| character != '+').collect()
    }

    /// The same text as `zmij` writes.
    #[cfg(feature = "scene")]
    pub fn write_json(number: f64, out: &mut Vec<u8>) {
        // JavaScript would drop the sign of zero.
        out.extend_from_slice(if number.is_sign_negative() { b"-" } else { b"" });
        let size = number.abs();
        let is_plain = size == 0.0 || (1e-5..1e16).contains(&size);
        out.extend_from_slice(if is_plain { plain(size) } else { to_exponential(size) }.as_bytes());
        out.extend_from_slice(if is_plain && size == size.trunc() { b".0" } else { b"" });
    }
}

#[cfg(feature = "scene")]
pub(crate) use digits::{parse, write_json};

/// A number for a message, with an exponent if it is very large or very small.
pub(crate) fn brief(number: f64) -> String {
    let is_plain = number == 0.0 || (1e-4..1e7).contains(&number.abs());
    if is_plain { digits::plain(number) } else { digits::with_exponent(number) }
}
