//! How Go's standard library passes values on.

use crate::lang::Carrier;

pub fn function(name: &str) -> Option<Carrier> {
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
        | "encoding/json.RawMessage" => Carrier::Same,
        "append" | "path/filepath.Join" | "filepath.Join" | "path.Join" | "strings.Join" | "bytes.Join"
        | "slices.Concat" | "fmt.Sprint" | "fmt.Sprintln" => Carrier::Joins,
        "strings.Replace" | "strings.ReplaceAll" | "strings.ToLower" | "strings.ToUpper" | "bytes.Replace"
        | "bytes.ReplaceAll" => Carrier::Rewrites,
        "fmt.Sprintf" => Carrier::Fills,
        _ => return None,
    })
}

pub fn method(name: &str) -> Option<Carrier> {
    matches!(name, "Bytes" | "String").then_some(Carrier::Same)
}
