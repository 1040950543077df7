//! The format as a JSON Schema, for editors.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::format::{JointWord, SceneSpec, ShapeType, Variant};

/// The JSON Schema (draft 7) of a scene file. It describes the plain form: the reader also takes comments, `null` for
/// a field left out, and keywords in any case.
pub fn schema() -> String {
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<SceneSpec<'_>>().to_value();
    drop_nulls(&mut schema);
    schema["title"] = "Carom scene".into();

    let shapes = ShapeType::ALL.iter().map(|kind| variant(kind.word(), &kind.variant(), ShapeType::COMMON));
    schema["definitions"]["ShapeSpec"]["allOf"] = shapes.collect();
    schema["definitions"]["ShapeSpec"]["required"] = json!(["type"]);
    let joints = JointWord::ALL.iter().map(|kind| variant(kind.word(), &kind.variant(), JointWord::COMMON));
    schema["definitions"]["JointSpec"]["allOf"] = joints.collect();
    schema["definitions"]["JointSpec"]["required"] = json!(["type", "a"]);

    let body = &mut schema["definitions"]["BodySpec"]["properties"];
    body["restitution"]["minimum"] = 0.into();
    body["restitution"]["maximum"] = 1.into();
    body["mass"]["exclusiveMinimum"] = 0.into();
    body["density"]["exclusiveMinimum"] = 0.into();
    schema["definitions"]["ShapeSpec"]["properties"]["radius"]["exclusiveMinimum"] = 0.into();

    schema.sort_all_objects();
    format!("{schema:#}\n")
}

fn variant(word: &str, variant: &Variant, common: &[&str]) -> Value {
    let allowed = [common, variant.required, variant.optional].concat();
    json!({
        "if": { "properties": { "type": { "const": word } }, "required": ["type"] },
        "then": { "required": variant.required, "propertyNames": { "enum": allowed } },
    })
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
