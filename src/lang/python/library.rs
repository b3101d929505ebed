//! How Python's standard library passes values on.

use crate::lang::library::Model;

pub fn function(name: &str) -> Option<Model> {
    Some(match name {
        "functools.partial" | "str" | "bytes" | "bytearray" | "memoryview" | "list" | "tuple" | "sorted"
        | "reversed" | "iter" | "os.fspath" | "os.fsdecode" | "os.path.abspath" | "os.path.expanduser"
        | "os.path.expandvars" | "os.path.normpath" | "os.path.realpath" | "contextlib.closing" | "textwrap.dedent"
        | "textwrap.indent" | "gzip.compress" | "zlib.compress" | "bz2.compress" | "lzma.compress" | "io.StringIO"
        | "io.BytesIO" => Model::Same,
        "os.path.join" | "posixpath.join" | "pathlib.Path" | "pathlib.PurePath" | "pathlib.PosixPath" | "Path"
        | "anyio.Path" | "trio.Path" => Model::Joins,
        "json.dumps" | "repr" | "dict" | "pprint.pformat" => Model::Rewrites,
        "map" => Model::Maps,
        _ => return None,
    })
}

pub fn method(name: &str) -> Option<Model> {
    Some(match name {
        "encode" | "decode" | "strip" | "rstrip" | "lstrip" | "splitlines" | "split" | "getvalue" | "getbuffer"
        | "copy" | "values" | "resolve" | "absolute" | "expanduser" | "as_posix" | "fileno" | "__enter__" => {
            Model::Same
        }
        "join" | "joinpath" | "with_suffix" | "with_name" | "enter_context" | "enter_async_context" => Model::Joins,
        "replace" | "lower" | "upper" | "removeprefix" | "removesuffix" | "ljust" => Model::Rewrites,
        "format" | "__mod__" => Model::Fills,
        "append" | "extend" | "insert" | "add" => Model::Collects,
        _ => return None,
    })
}
