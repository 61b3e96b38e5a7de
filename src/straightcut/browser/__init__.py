"""The Python half of docs/assets/js/python/worker.js. It runs in the reader's browser."""

import importlib
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any


@dataclass
class FetchOnImport:
    """The last place that Python looks for a library: the site, if `install` finds it there."""

    install: Callable[[str], bool]

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not self.install(name):
            return None
        importlib.invalidate_caches()
        return PathFinder.find_spec(name)


def start(install: Callable[[str], bool]) -> None:
    sys.meta_path.append(FetchOnImport(install))
    sys.dont_write_bytecode = False  # each run of a block imports the package afresh


def answer(task: str, request: str, send: Callable[[str], None]) -> str:
    """Hand a request to the module named `task`, which may `tell` of its progress."""

    def tell(kind: str, value: Any) -> None:
        send(json.dumps({kind: value}))

    module = importlib.import_module(f"{__name__}.{task}")
    return json.dumps(module.answer(tell=tell, **json.loads(request)))
