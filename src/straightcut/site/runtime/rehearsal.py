"""Runs in Pyodide, beside a copy of the package: load what a page does, and pack all that.

What is imported before the list is taken goes to every reader, so the rest is imported late.
"""

import json
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

LIBRARY, CACHE = Path(json.__file__).parents[1], Path("/cache")
NOT_IN_PAGES = {"cli.py", "__main__.py"}


def main() -> None:
    package = sorted(Path("straightcut").rglob("*.py"))
    load_what_pages_do([file for file in package if file.parts[1] not in NOT_IN_PAGES])
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    loaded = {Path(spec.origin) for spec in specs if spec and spec.origin}
    libraries = dict(compiled(file) for file in sorted(loaded) if file.is_relative_to(LIBRARY))
    numpy = {name: libraries.pop(name) for name in list(libraries) if "site-packages" in name}
    packs = {
        # The browser opens this one, to start Python. Python opens the others, which are tighter.
        "standard.bin": pack(libraries, "gzip", 9),
        "numpy.bin": pack(numpy, "zstd", 19),
        "bytecode.bin": pack(package_bytecode(package), "zstd", 15),
    }
    Path("packs.json").write_text(json.dumps(packs), encoding="utf-8")


def load_what_pages_do(package: list[Path]) -> None:
    """Import the package, then use the parts of Python that import more only when called."""
    import inspect
    import traceback

    import numpy as np

    for name in ("chardet", "openpyxl"):  # only some tables need them
        sys.modules[name] = None  # type: ignore[assignment]
    for file in package:
        with suppress(Exception, SystemExit):  # the build itself reports a broken module
            import_module(".".join(file.with_suffix("").parts).removesuffix(".__init__"))
    repr(np.median(np.random.default_rng(0).random(2)))
    inspect.getsource(main)
    try:
        exec("import ast; ast.unparse(ast.parse('1')); ast.missing")
    except AttributeError:
        traceback.format_exc()


def compiled(file: Path) -> tuple[str, bytes]:
    """A library file in the form that loads quickest. It never changes, so nothing is checked."""
    from py_compile import PycInvalidationMode, compile

    ready = Path(cache_from_source(file)) if file.suffix == ".py" else file
    if not ready.exists():
        compile(str(file), invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    return ready.relative_to(LIBRARY).as_posix(), ready.read_bytes()


def package_bytecode(package: list[Path]) -> dict[str, bytes]:
    """Python checks this kind against the source, so it never runs a module that is out of date."""
    from py_compile import PycInvalidationMode, compile

    checked = PycInvalidationMode.CHECKED_HASH
    written = [compile(str(file), invalidation_mode=checked, quiet=2) for file in package]
    return {f"site-packages/{name}": Path(name).read_bytes() for name in written if name}


def pack(files: dict[str, bytes], method: str, level: int) -> str:
    """A plain zip compressed as a whole, which is smaller than a compressed zip."""
    from zipfile import ZIP_STORED

    tools = import_module("tools")
    plain = tools.zipped(files, ZIP_STORED)
    name = f"{tools.digest(plain)}.bin"  # a server might unpack a .gz on the way
    if not (CACHE / name).exists():
        packed = import_module(f"compression.{method}").compress(plain, level)
        tools.write_whole(CACHE / name, packed)
    return name
