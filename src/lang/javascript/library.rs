//! How JavaScript's standard library, and compilers' helpers, pass values on.

use crate::lang::Carrier;

pub fn function(name: &str) -> Option<Carrier> {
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
        | "dedent" => Carrier::Same,
        "path.join" | "path.resolve" | "path.posix.join" | "path.posix.resolve" | "Buffer.concat" => Carrier::Joins,
        "JSON.stringify" | "util.inspect" | "encodeURIComponent" => Carrier::Rewrites,
        "util.format" => Carrier::Fills,
        _ if is_interop_helper(name) => Carrier::Same,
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

pub fn method(name: &str) -> Option<Carrier> {
    Some(match name {
        "toString" | "valueOf" | "trim" | "trimEnd" | "trimStart" | "normalize" | "bind" | "catch" | "finally"
        | "filter" | "sort" | "toSorted" | "reverse" | "flat" | "slice" | "split" | "values" | "on" | "once" => {
            Carrier::Same
        }
        "join" | "concat" | "encode" => Carrier::Joins,
        "replace" | "replaceAll" | "padEnd" | "padStart" | "substring" | "toLowerCase" | "toUpperCase" => {
            Carrier::Rewrites
        }
        "map" | "flatMap" | "then" | "reduce" | "forEach" => Carrier::Maps,
        "push" | "unshift" | "add" => Carrier::Collects,
        _ => return None,
    })
}
