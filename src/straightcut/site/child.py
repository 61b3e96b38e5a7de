"""The script that runs one page's code, in an interpreter of its own.

Output goes to stdout, with a separator after each step. Anything on stderr is a failure.
"""

import ast
import faulthandler
import json
import linecache
import os
import re
import sys
import traceback
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

PACKAGE = Path(__file__).parents[1]
READS = ("open", "os.listdir", "os.scandir")
UNTRACEABLE = ("subprocess.", "os.system", "os.fork", "os.posix_spawn", "socket.", "sqlite3.")


def execute(kind: str, code: str, file: str, line: int, namespace: dict[str, Any]) -> None:
    """Run a block, or print a sentence's result or a notebook cell's last value."""
    code = f"({code})" if kind == "result" and "\n" in code else code  # a wrapped sentence
    source = "\n" * (line - 1) + code  # so that tracebacks give the page's own line numbers
    known = linecache.cache.get(file, (0, None, [], file))[2]  # type: ignore[misc]
    lines = (source + "\n").splitlines(keepends=True)
    linecache.cache[file] = (0, None, known[: line - 1] + lines[len(known[: line - 1]) :], file)
    if kind == "result":
        value = eval(compile(source, file, "eval"), namespace)
        if value is None or callable(value):
            raise TypeError(f"`= {code}` gives {value!r}, which is no result to put in a sentence")
        print(value, end="")
        return
    tree: Any = compile(source, file, "exec", ast.PyCF_ONLY_AST)
    statements = tree.body
    echo = kind == "cell" and statements and isinstance(statements[-1], ast.Expr)
    last = [statements.pop()] if echo and not code.endswith(";") else []
    exec(compile(ast.Module(statements, []), file, "exec"), namespace)
    exec(compile(ast.Interactive(last), file, "single"), namespace)


def describe(error: BaseException) -> str:
    """A traceback of the author's code, without this script's frames."""
    report = traceback.TracebackException.from_exception(error)
    machinery = (__file__, "<frozen importlib")
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(machinery)]
    return "".join(report.format())


def stamp(path: str) -> list[int]:
    """Numbers that change when a file or folder does."""
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return []
    return [status.st_mtime_ns, status.st_ctime_ns, status.st_size]


class SourceOnlyImporter(SourceFileLoader):
    """Imports the package without .pyc files, which miss a same-length edit in the same second."""

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name.partition(".")[0] != PACKAGE.name:
            return None
        spec = PathFinder.find_spec(name, path or [str(PACKAGE.parent)])
        if spec and spec.origin:
            spec.loader = cls(name, spec.origin)
        return spec

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def watch_reads() -> dict[str, list[int] | None]:
    """Stamp each file as it is read. What is installed shows in the stamps of `sys.path`."""
    stamps: dict[str, list[int] | None] = {folder: stamp(folder) for folder in sys.path}
    own_folders: list[str] = []

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in READS and not isinstance(arguments[0], int):
            path = str(Path(os.fsdecode(arguments[0] or ".")).absolute())
            path = re.sub(
                r"__pycache__.([^.]+)\..*", r"\1.py", path
            )  # a .pyc stands for its source
            if not path.startswith(tuple(own_folders)):
                stamps.setdefault(path, stamp(path))
        elif event == "tempfile.mkdtemp":
            own_folders.append(arguments[0])
        elif event.startswith(UNTRACEABLE):
            stamps[event] = None  # matches no stamp, so this run is never reused

    sys.addaudithook(audit)
    return stamps


def main(folder: Path) -> None:
    job = json.loads((folder / "job").read_text(encoding="utf-8"))
    stamps = watch_reads()
    sys.meta_path.insert(0, SourceOnlyImporter)
    page = sys.modules["__main__"] = ModuleType("__main__")
    for kind, code, file, line in job["steps"]:
        faulthandler.dump_traceback_later(job["timeout"], exit=True)
        try:
            execute(kind, code, file, line, vars(page))
        except BaseException as error:
            cause = f"{type(error).__name__}: {error}".removesuffix(": ").partition("\n")[0]
            (folder / "cause").write_text(cause, encoding="utf-8", errors="replace")
            os.write(2, describe(error).encode(errors="replace"))
        if os.fstat(2).st_size:
            os._exit(1)
        os.write(1, job["separator"].encode())
    (folder / "stamps").write_text(json.dumps(dict(stamps)), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv.pop()))
