"""The Python half of docs/assets/js/python/worker.js. It runs in the reader's browser."""

import importlib
import json
from collections.abc import Callable
from typing import Any


def answer(task: str, request: str, send: Callable[[str], None]) -> str:
    """Hand a request to the module named `task`, which may `tell` of its progress."""

    def tell(kind: str, value: Any) -> None:
        send(json.dumps({kind: value}))

    module = importlib.import_module(f"{__name__}.{task}")
    return json.dumps(module.answer(tell=tell, **json.loads(request)))
