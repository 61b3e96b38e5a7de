"""Read the first line of a fence. Anything that would be ignored or garbled is an error."""

import ast
import re

from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound

from straightcut.site import PACKAGE

OPTION = re.compile(r"""\s+(\w+)=(["'])(.*?)\2""")
ON, OFF = ("on", "yes", "true", "1"), ("off", "no", "false", "0")
LISTING_OPTIONS = ("title", "linenums", "hl_lines")
FORMS = {"linenums": r"\d+( \d+)*", "hl_lines": r"\d+([ -]\d+)*", "title": r'[^"]*'}
CHOICES = {"exec": ON + OFF, "html": ON + OFF, "source": ("above", "below")}
OPTIONS = (*CHOICES, "result", "function", "download", *LISTING_OPTIONS)


def read_options(header: str) -> dict[str, str]:
    language, *leftover = OPTION.sub("", f" {header}").split() or [""]
    if leftover:
        raise ValueError(f'cannot read {leftover[0]}: write name="value", with straight quotes')
    options: dict[str, str] = {}
    for name, _, value in OPTION.findall(header):
        if name not in OPTIONS:
            raise ValueError(f"unknown option {name}; the options are {', '.join(OPTIONS)}")
        if name in CHOICES and value not in CHOICES[name]:
            raise ValueError(f'unknown value {name}="{value}"; use {", ".join(CHOICES[name])}')
        if not re.fullmatch(FORMS.get(name, ".*"), value):
            raise ValueError(f'cannot read {name}: write title="A", linenums="1", hl_lines="2 4-6"')
        if name in options:
            raise ValueError(f"{name} is given twice")
        options[name] = value
    name = _language_name(language)
    if "Python" in name and "exec" not in options:
        raise ValueError('a Python fence must say exec="on", or exec="off" if it is not to run')
    if options.get("exec") in ON and name != "Python":
        raise ValueError(f"only python fences can run, not {language}")
    if "function" in options:
        options.setdefault("source", "above")
    _check_together(options)
    return options


def for_the_highlighter(header: str) -> str:
    """The header of a fence that does not run, without the options that would garble it."""
    return OPTION.sub(lambda option: option[0] if option[1] in LISTING_OPTIONS else "", header)


def function_source(dotted_name: str) -> str:
    """Read from the file, since a module that `serve` has imported may be out of date."""
    *module, name = dotted_name.split(".")
    file = PACKAGE.parent.joinpath(*module).with_suffix(".py")
    source = file.read_text(encoding="utf-8") if module and file.is_file() else ""
    for node in ast.parse(source, file).body:
        if isinstance(node, ast.FunctionDef) and node.name == name:
            first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            return "\n".join(source.split("\n")[first - 1 : node.end_lineno])
    raise ValueError(f"the package defines no function {dotted_name}")


def _check_together(options: dict[str, str]) -> None:
    _language_name(options.get("result", "text"))
    runs = options.get("exec") in ON
    if "result" in options and options.get("html") in ON:
        raise ValueError('result= highlights text, so it cannot go with html="on"')
    for name in ("function", "download"):
        if name in options and not runs:
            raise ValueError(f'{name}= needs exec="on"')
    for name in (*LISTING_OPTIONS, "download"):
        if name in options and runs and "source" not in options:
            raise ValueError(f'{name}= is for code that is shown; add source="above"')


def _language_name(alias: str) -> str:
    try:
        return str(find_lexer_class_by_name(alias).name)
    except ClassNotFound:
        raise ValueError(f"unknown language {alias!r}; name one, such as python or text") from None
