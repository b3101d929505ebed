//! JSON Schemas of the three file formats, put together from the types that read them.

use clap::ValueEnum;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::base::toml_file::FORMAT_VERSION;
use crate::check::RuleKind;
use crate::lang::Language;
use crate::rule::{ExampleLists, spec};
use crate::{config, register};

pub fn config() -> Value {
    document("seamlint.toml", |generator| {
        let options = RuleKind::value_variants().iter().flat_map(|kind| kind.schemas(generator).1).collect();
        let rule = table([vec![spec::Settings::json_schema(generator)], options].concat(), json!({}));
        let more = json!({
            "version": version(),
            "rules": { "type": "object", "additionalProperties": rule },
            "gate": generator.subschema_for::<config::WrittenGate>(),
            "hooks": generator.subschema_for::<crate::config::hooks::Written>(),
        });
        table(vec![config::TopLevel::json_schema(generator)], more)
    })
}

pub fn rule() -> Value {
    document("A seamlint rule", |generator| {
        let by_language =
            Language::ALL.map(|it| (it.name().to_owned(), generator.subschema_for::<ExampleLists>().to_value()));
        let examples =
            table(vec![ExampleLists::json_schema(generator)], Value::Object(by_language.into_iter().collect()));
        let of_kind = |kind: RuleKind| {
            let common = vec![spec::Header::json_schema(generator), spec::Settings::json_schema(generator)];
            let more = json!({ "version": version(), "kind": { "const": kind.name() }, "examples": examples });
            table([common, kind.schemas(generator).0].concat(), more)
        };
        json!({ "oneOf": Vec::from_iter(RuleKind::value_variants().iter().copied().map(of_kind)) })
    })
}

pub fn register() -> Value {
    document("A seamlint register", |generator| {
        let entries = json!({ "type": "array", "items": generator.subschema_for::<register::Written>() });
        table(Vec::new(), json!({ "version": version(), "sanction": entries }))
    })
}

fn version() -> Value {
    json!({ "const": FORMAT_VERSION })
}

fn document(title: &str, body: impl FnOnce(&mut SchemaGenerator) -> Value) -> Value {
    let mut generator = SchemaSettings::draft07().into_generator();
    let mut schema = body(&mut generator);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(title);
    schema["definitions"] = Value::Object(generator.take_definitions(true));
    schema
}

/// One table with the keys of all `parts`, those of `more`, and no others.
fn table(parts: Vec<Schema>, more: Value) -> Value {
    let lists = parts.iter().filter_map(|part| part.get("properties")).chain([&more]).filter_map(Value::as_object);
    let properties: Map<_, _> = lists.flatten().map(|(key, value)| (key.clone(), value.clone())).collect();
    let required: Vec<_> = parts.iter().filter_map(|part| part.get("required")?.as_array()).flatten().collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}
