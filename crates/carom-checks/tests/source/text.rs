//! Pieces of a declaration as text on one line, the same however the source is laid out.

use quote::ToTokens;
use syn::{Attribute, Field, Fields, FnArg, Pat, Signature, Visibility, parse_quote};

pub type Commas<T> = syn::punctuated::Punctuated<T, syn::Token![,]>;

/// Tokens with the spacing that people write.
pub fn code(tokens: impl ToTokens) -> String {
    let mut text = tokens.to_token_stream().to_string().replace('\n', " ");
    for tight in ["::", "<", ">", ",", ":", ";", "("] {
        text = text.replace(&format!(" {tight}"), tight);
    }
    for tight in ["::", "<", "&"] {
        text = text.replace(&format!("{tight} "), tight);
    }
    text.replace(",)", ")").replace("->(", "-> (").replace(":(", ": (")
}

/// A signature without what only the function's body sees.
pub fn signature(signature: &Signature) -> String {
    let mut signature = signature.clone();
    for input in &mut signature.inputs {
        match input {
            FnArg::Receiver(receiver) if receiver.reference.is_none() => receiver.mutability = None,
            FnArg::Receiver(_) => {}
            FnArg::Typed(typed) => match &mut *typed.pat {
                Pat::Ident(name) => name.mutability = None,
                pattern => *pattern = parse_quote!(_),
            },
        }
    }
    code(signature)
}

pub fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

pub fn has(attributes: &[Attribute], wanted: &str) -> bool {
    attributes.iter().any(|attribute| code(&attribute.meta) == wanted)
}

pub fn is_hidden(attributes: &[Attribute]) -> bool {
    has(attributes, "doc(hidden)")
}

pub fn is_open(attributes: &[Attribute]) -> bool {
    has(attributes, "non_exhaustive")
}

/// The attributes of one name, each with a space after it.
pub fn attributes(attributes: &[Attribute], name: &str) -> String {
    let named = attributes.iter().filter(|attribute| attribute.path().is_ident(name));
    named.map(|attribute| format!("#[{}] ", code(&attribute.meta))).collect()
}

/// The traits that `attributes` derive.
pub fn derives(attributes: &[Attribute]) -> Vec<String> {
    let lists = attributes.iter().filter(|attribute| attribute.path().is_ident("derive"));
    lists.flat_map(|list| list.parse_args_with(Commas::<syn::Path>::parse_terminated).unwrap()).map(code).collect()
}

/// A field's name, or its number in a tuple, and its type.
pub fn field((index, field): (usize, &Field)) -> String {
    format!("{}: {}", field.ident.as_ref().map_or(index.to_string(), code), code(&field.ty))
}

/// All the fields if users can spell them all out, since one more would then break their code.
pub fn fields(fields: &Fields, is_open: bool) -> String {
    match fields {
        _ if is_open => " { .. }".into(),
        Fields::Unit => String::new(),
        _ => format!(" {{ {} }}", fields.iter().enumerate().map(field).collect::<Vec<_>>().join(", ")),
    }
}
