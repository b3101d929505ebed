//! How Python's standard library passes values on.

use crate::lang::Carrier;

pub fn function(name: &str) -> Option<Carrier> {
    Some(match name {
        "functools.partial" | "str" | "bytes" | "bytearray" | "memoryview" | "list" | "tuple" | "sorted"
        | "reversed" | "iter" | "os.fspath" | "os.fsdecode" | "os.path.abspath" | "os.path.expanduser"
        | "os.path.expandvars" | "os.path.normpath" | "os.path.realpath" | "contextlib.closing" | "textwrap.dedent"
        | "textwrap.indent" | "gzip.compress" | "zlib.compress" | "bz2.compress" | "lzma.compress" | "io.StringIO"
        | "io.BytesIO" => Carrier::Same,
        "os.path.join" | "posixpath.join" | "pathlib.Path" | "pathlib.PurePath" | "pathlib.PosixPath" | "Path"
        | "anyio.Path" | "trio.Path" => Carrier::Joins,
        "json.dumps" | "repr" | "dict" | "pprint.pformat" => Carrier::Rewrites,
        "map" => Carrier::Maps,
        _ => return None,
    })
}

pub fn method(name: &str) -> Option<Carrier> {
    Some(match name {
        "encode" | "decode" | "strip" | "rstrip" | "lstrip" | "splitlines" | "split" | "getvalue" | "getbuffer"
        | "copy" | "values" | "resolve" | "absolute" | "expanduser" | "as_posix" | "fileno" | "__enter__" => {
            Carrier::Same
        }
        "join" | "joinpath" | "with_suffix" | "with_name" | "enter_context" | "enter_async_context" => Carrier::Joins,
        "replace" | "lower" | "upper" | "removeprefix" | "removesuffix" | "ljust" => Carrier::Rewrites,
        "format" | "__mod__" => Carrier::Fills,
        "append" | "extend" | "insert" | "add" => Carrier::Collects,
        _ => return None,
    })
}
