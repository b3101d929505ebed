//! How Go's standard library passes values on.

use crate::lang::library::Model;

pub fn function(name: &str) -> Option<Model> {
    Some(match name {
        "string"
        | "bytes.NewReader"
        | "bytes.NewBuffer"
        | "bytes.NewBufferString"
        | "bytes.TrimSpace"
        | "bytes.TrimRight"
        | "bytes.TrimSuffix"
        | "bytes.Clone"
        | "strings.NewReader"
        | "strings.TrimSpace"
        | "strings.TrimRight"
        | "path/filepath.Clean"
        | "path/filepath.Abs"
        | "path/filepath.FromSlash"
        | "filepath.Clean"
        | "encoding/json.RawMessage" => Model::Same,
        "append" | "path/filepath.Join" | "filepath.Join" | "path.Join" | "strings.Join" | "bytes.Join"
        | "slices.Concat" | "fmt.Sprint" | "fmt.Sprintln" => Model::Joins,
        "strings.Replace" | "strings.ReplaceAll" | "strings.ToLower" | "strings.ToUpper" | "bytes.Replace"
        | "bytes.ReplaceAll" => Model::Rewrites,
        "fmt.Sprintf" => Model::Fills,
        _ => return None,
    })
}

pub fn method(name: &str) -> Option<Model> {
    matches!(name, "Bytes" | "String").then_some(Model::Same)
}
