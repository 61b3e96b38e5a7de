"""Put the interpreter back as it was, since starting another takes seconds in a browser."""

import sys
from contextvars import Context
from copy import deepcopy
from types import ModuleType
from typing import Any

PAGE = ModuleType("__main__")  # only ever one, because functions hold on to their globals
GENERATORS = {"random": ("getstate", "setstate"), "numpy.random": ("get_state", "set_state")}


class State:
    """What blocks change: names, the package, random seeds, and settings such as print options."""

    def __init__(self, names: dict[str, Any], settings: Context, package: list[ModuleType]) -> None:
        self.names = _copy(names)
        self.settings = settings.copy()
        self.package = {module: dict(vars(module)) for module in package}
        self.seeds = [
            (getattr(sys.modules[name], put), getattr(sys.modules[name], get)())
            for name, (get, put) in GENERATORS.items()
            if names and name in sys.modules
        ]

    def restore(self) -> Context:
        """Go back to this state, and return the context in which to carry on."""
        for module in _package():
            del sys.modules[module.__name__]
        for module, names in self.package.items():
            _reinstate(module, names)
        _reinstate(PAGE, vars(ModuleType("__main__")) | _copy(self.names))
        for put, seed in self.seeds:
            put(seed)
        return self.settings.copy()


def clean_state() -> State:
    return State({}, Context(), [])


def current_state(settings: Context) -> State:
    """The state now. This raises if a value, such as a generator, cannot be copied."""
    names = {name: value for name, value in vars(PAGE).items() if name != "__builtins__"}
    return State(names, settings, _package())


def _reinstate(module: ModuleType, names: dict[str, Any]) -> None:
    vars(module).clear()
    vars(module).update(names)
    sys.modules[module.__name__] = module


def _package() -> list[ModuleType]:
    return [
        module
        for name, module in sys.modules.items()
        if name.partition(".")[0] == "straightcut"
        and name.split(".")[1:2] not in (["site"], ["browser"])
    ]


def _copy(names: dict[str, Any]) -> dict[str, Any]:
    shared = {id(module): module for module in sys.modules.values()}
    return deepcopy(names, shared)
