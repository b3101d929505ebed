//! How JavaScript's standard library, and compilers' helpers, pass values on.

use crate::lang::library::Model;

pub fn function(name: &str) -> Option<Model> {
    Some(match name {
        "String"
        | "Buffer"
        | "Buffer.from"
        | "buffer.Buffer.from"
        | "Uint8Array"
        | "Uint8Array.from"
        | "Array.from"
        | "Blob"
        | "Promise.resolve"
        | "Promise.all"
        | "Object.freeze"
        | "Object.values"
        | "Object.entries"
        | "util.promisify"
        | "promisify"
        | "pify"
        | "bluebird.promisify"
        | "bluebird.promisifyAll"
        | "tslib.__importDefault"
        | "tslib.__importStar"
        | "path.normalize"
        | "path.dirname"
        | "url.fileURLToPath"
        | "url.pathToFileURL"
        | "URL"
        | "zlib.gzipSync"
        | "zlib.gzip"
        | "zlib.deflateSync"
        | "zlib.brotliCompressSync"
        | "stream.Readable.from"
        | "prettier.format"
        | "String.raw"
        | "dedent" => Model::Same,
        "path.join" | "path.resolve" | "path.posix.join" | "path.posix.resolve" | "Buffer.concat" => Model::Joins,
        "JSON.stringify" | "util.inspect" | "encodeURIComponent" => Model::Rewrites,
        "util.format" => Model::Fills,
        _ if is_interop_helper(name) => Model::Same,
        _ => return None,
    })
}

/// Compilers define these in each file, or import them from a runtime package.
fn is_interop_helper(name: &str) -> bool {
    let helper = name.trim_end_matches("._").rsplit(['/', '.']).next().unwrap_or(name).trim_start_matches('_');
    ["importDefault", "importStar", "toESM", "interopRequire", "interop_require", "interopDefault", "interopNamespace"]
        .iter()
        .any(|known| helper.starts_with(known))
}

pub fn method(name: &str) -> Option<Model> {
    Some(match name {
        "toString" | "valueOf" | "trim" | "trimEnd" | "trimStart" | "normalize" | "bind" | "catch" | "finally"
        | "filter" | "sort" | "toSorted" | "reverse" | "flat" | "slice" | "split" | "values" | "on" | "once" => {
            Model::Same
        }
        "join" | "concat" | "encode" => Model::Joins,
        "replace" | "replaceAll" | "padEnd" | "padStart" | "substring" | "toLowerCase" | "toUpperCase" => {
            Model::Rewrites
        }
        "map" | "flatMap" | "then" | "reduce" | "forEach" => Model::Maps,
        "push" | "unshift" | "add" => Model::Collects,
        _ => return None,
    })
}
