"""Run a page's steps from the top, and carry on past any that fail."""

import __future__

import ast
import inspect
import linecache
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from importlib import import_module
from symtable import symtable
from types import ModuleType
from typing import Any

from straightcut.page.failures import describe
from straightcut.page.steps import Failure, Result, Step

Names = dict[str, Any]
Printed = Callable[[], str]  # gives what a step has printed


def run_steps(
    steps: Sequence[Step], begin: Callable[[Step], Printed], with_files: bool = False
) -> Iterator[Result]:
    """Each step's result, as it arrives. `begin` starts to capture what one step prints."""
    # An edited function counts from the top of the page, as it would in the package's source.
    for step in steps:
        if step.function and step.edit is not None:
            printed = begin(step)
            try:
                _replace_function(step)
            except BaseException as error:
                yield Result(step.id, printed(), (describe(error, step),))
                return
    page = sys.modules["__main__"] = ModuleType("__main__")
    for step in steps:
        names = dict(vars(page)) if step.alone else vars(page)
        printed = begin(step)
        files: dict[str, str] = {}
        with _gathering(files, names) if with_files and step.markup else nullcontext():
            failures = tuple(_attempt(step, names))
        yield Result(step.id, printed(), failures, files)


def _attempt(step: Step, names: Names) -> Iterator[Failure]:
    try:
        if step.kind == "function":
            module, name = step.function.rsplit(".", 1)
            names[name] = getattr(import_module(module), name)
        elif step.kind == "value":
            print(_value(step, names), end="")
        elif step.kind == "claim":
            yield from _claim(step, names)
        else:
            yield from _statements(step, names)
    except BaseException as error:
        # Later steps must not mistake an older value for the one that this step would have made.
        for name in _assigned(step.code) | _assigned(step.edit or ""):
            names.pop(name, None)
        yield describe(error, step)


def _value(step: Step, names: Names) -> object:
    value = _evaluate(step, names)
    if value is None or callable(value) or isinstance(value, Iterator):
        kind = type(value).__name__
        raise TypeError(f"`= {step.code}` gives a {kind}, which is no value to put in a sentence")
    return value


def _claim(step: Step, names: Names) -> Iterator[Failure]:
    holds = _evaluate(step, names)
    kind = type(holds).__name__
    if kind != "bool":  # numpy's has the same name; anything else might never be false
        raise TypeError(f"`? {step.code}` gives a {kind}, and not True or False")
    if not holds:
        yield Failure(step.line, f"this claim does not hold: {step.code}", refuted=True)


def _evaluate(step: Step, names: Names) -> Any:
    bracketed = f"({step.code})" if "\n" in step.code else step.code  # a sentence may wrap
    return eval(compile(_at_its_line(step, bracketed), step.file, "eval"), names)


def _statements(step: Step, names: Names) -> Iterator[Failure]:
    """Run a block one statement at a time, so that a false `assert` does not end it."""
    code = step.code if step.edit is None else step.edit
    tree: Any = compile(_at_its_line(step, code), step.file, "exec", ast.PyCF_ONLY_AST)
    flags = compile(tree, step.file, "exec").co_flags & __future__.annotations.compiler_flag
    for statement in tree.body:
        is_last_value = statement is tree.body[-1] and isinstance(statement, ast.Expr)
        if step.kind == "cell" and is_last_value and not code.rstrip().endswith(";"):
            compiled = compile(ast.Interactive([statement]), step.file, "single", flags)
        else:
            compiled = compile(ast.Module([statement], []), step.file, "exec", flags)
        try:
            exec(compiled, names)
        except AssertionError as error:
            if not isinstance(statement, ast.Assert):
                raise
            yield describe(error, step, refuted=True)


def _replace_function(step: Step) -> None:
    """Give the package's function the reader's code, so that all who imported it follow."""
    module_name, name = step.function.rsplit(".", 1)
    names = vars(import_module(module_name))
    original = names.pop(name)
    exec(compile(_at_its_line(step, step.edit or ""), step.file, "exec"), names)
    if not inspect.isfunction(names.get(name)):
        raise NameError(f"this code must still define a function named {name}")
    for part in ("__code__", "__defaults__", "__kwdefaults__"):
        setattr(inspect.unwrap(original), part, getattr(inspect.unwrap(names[name]), part))
    names[name] = original


@contextmanager
def _gathering(files: dict[str, str], names: Names) -> Iterator[None]:
    """Give the step a `print` that also gathers the files of any figure passed to it."""

    def print_and_gather(*values: Any, **options: Any) -> None:
        for value in values:
            if callable(getattr(value, "files", None)):
                files.update(value.files())
        print(*values, **options)

    names["print"] = print_and_gather
    yield
    names.pop("print", None)


def _at_its_line(step: Step, code: str) -> str:
    """The code, padded and remembered so that a traceback shows the file's own lines."""
    source = "\n" * (step.line - 1) + code
    earlier = linecache.getlines(step.file)[: step.line - 1]
    lines = earlier + f"{source}\n".splitlines(keepends=True)[len(earlier) :]
    linecache.cache[step.file] = (0, None, lines, step.file)
    return source


def _assigned(code: str) -> set[str]:
    with suppress(SyntaxError, ValueError):
        symbols = symtable(code, "", "exec").get_symbols()
        return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}
    return set()
