//! The format as a JSON Schema, for editors.

use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde_json::{Value, json};

use super::format::fields::TypedField;
use super::format::{JointSpec, SceneSpec, ShapeSpec};

/// The JSON Schema (draft 7) of a scene file. It describes the plain form: the reader also takes comments, `null` for
/// a field left out, and keywords in any case.
pub fn schema() -> String {
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<SceneSpec<'_>>().to_value();
    drop_nulls(&mut schema);
    schema["title"] = "Carom scene".into();

    add_types(&mut schema["definitions"]["ShapeSpec"], ShapeSpec::TYPED_FIELDS);
    schema["definitions"]["ShapeSpec"]["required"] = json!(["type"]);
    add_types(&mut schema["definitions"]["JointSpec"], JointSpec::TYPED_FIELDS);
    schema["definitions"]["JointSpec"]["required"] = json!(["type", "a"]);

    schema["definitions"]["JointSpec"]["properties"]["limits"]["items"]["type"] = json!(["number", "null"]);

    let part = &mut schema["definitions"]["SoftBodySpec"]["properties"]["parts"]["items"];
    *part = json!({ "anyOf": [part.take(), { "type": "null" }] });

    let body = &mut schema["definitions"]["BodySpec"]["properties"];
    body["restitution"]["minimum"] = 0.into();
    body["restitution"]["maximum"] = 1.into();
    body["mass"]["exclusiveMinimum"] = 0.into();
    body["density"]["exclusiveMinimum"] = 0.into();
    schema["definitions"]["ShapeSpec"]["properties"]["radius"]["exclusiveMinimum"] = 0.into();

    schema.sort_all_objects();
    format!("{schema:#}\n")
}

/// Says which fields each `type` of an object needs, and which it may have.
fn add_types<Spec, Type: Serialize>(object: &mut Value, fields: &[TypedField<Spec, Type>]) {
    let properties = &object["properties"];
    let rule = |word: &Value| {
        let among = |types: &[Type]| types.iter().any(|kind| json!(kind) == *word);
        let required: Vec<_> = fields.iter().filter(|field| among(field.needed_by)).map(|field| field.name).collect();
        let mut allowed: Vec<_> = properties.as_object().into_iter().flat_map(|all| all.keys()).collect();
        for foreign in fields.iter().filter(|field| !among(field.needed_by) && !among(field.optional_in)) {
            allowed.retain(|&name| name != foreign.name);
        }
        allowed.sort();
        json!({
            "if": { "properties": { "type": { "const": word } }, "required": ["type"] },
            "then": { "required": required, "propertyNames": { "enum": allowed } },
        })
    };
    object["allOf"] = properties["type"]["enum"].as_array().into_iter().flatten().map(rule).collect();
}

/// Optional fields are better left out than `null`, so editors should not offer it.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => {
            items.retain(|item| !(item.is_null() || item == "null" || *item == json!({ "type": "null" })));
            items.iter_mut().for_each(drop_nulls);
        }
        Value::Object(fields) => {
            fields.remove("format");
            fields.values_mut().for_each(drop_nulls);
            if let Some(Value::Array(types)) = fields.get_mut("type")
                && let [only] = &mut types[..]
            {
                fields["type"] = only.take();
            }
        }
        _ => {}
    }
}
