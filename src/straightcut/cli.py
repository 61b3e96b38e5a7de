"""The `straightcut` command: arguments, printing and exit status."""

import argparse
import io
import json
import os
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from straightcut.scorecard import check
from straightcut.scorecard.reading.options import LISTS
from straightcut.scorecard.text import printable

SUCCESS, NO_SCORECARD, FAILURE, INTERRUPTED = 0, 1, 2, 130

CHECK_OPTIONS = {
    "outcome": ("COLUMN", "the column of outcomes (default: one named as such, or the last)"),
    "order": ("LOW,MID,HIGH", "the outcomes from the lowest total to the highest"),
    "factors": ("A,B", "the columns that earn points (default: all but identifiers and comments)"),
    "ignore": ("A,B", "columns to leave out"),
    "levels": ("A,B", "columns in which each value earns its own points"),
    "amounts": ("A,B", "columns that earn points per unit"),
    "literal": ("A,B", 'columns in which "-", "any", ranges and lists are only labels'),
    "blank": ("any|level", "what an empty cell in a factor means"),
    "rate": ("EVENTS/EXPOSURE", "pool two columns and judge their ratio; or one of yes and no"),
    "count": ("COLUMN", "with a --rate of one column, how many cases each row is"),
    "above": ("VALUE", "with --rate, a threshold such as 4.5%%; else the outcome of a high total"),
    "sheet": ("NAME", "the sheet to read, if a workbook has several tables"),
    "decimal": ("point|comma", "the decimal mark, where 1.234 could be read both ways"),
}
CHECK_FLAGS = {
    "grid": "one factor runs down the side, and another along the top",
    "first-match": "where rules overlap, the first row wins",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status. Only "no scorecard exists" gives 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a legacy code page lacks most letters
    try:
        options = vars(parser().parse_args(argv))
        return int(options.pop("run")(**options))
    except SystemExit as stop:  # from --help, or from a build that failed
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
        return FAILURE if stop.code else SUCCESS
    except (ValueError, OSError, MemoryError) as error:
        print(f"straightcut: {printable(str(error)) or 'out of memory'}", file=sys.stderr)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception:  # a fault of ours; left alone, Python would exit with 1
        traceback.print_exc()
    return FAILURE


def parser() -> Parser:
    top = Parser(prog="straightcut", description="What can one straight cut express?")
    top.add_argument(
        "--version",
        action=Version,
        nargs=0,
        default=argparse.SUPPRESS,
        help="show the version and exit",
    )
    commands = top.add_subparsers(required=True, title="commands")

    command = commands.add_parser(
        "check",
        help="decide whether a scorecard can express a table",
        epilog="Exit status: 0 if a scorecard exists, 1 if not, 2 for bad input or a question.",
    )
    command.add_argument("table", metavar="TABLE", help="a CSV, TSV or xlsx file")
    for name, (value, meaning) in CHECK_OPTIONS.items():
        action = "append" if name in LISTS else "store"
        command.add_argument(f"--{name}", action=action, metavar=value, help=meaning)
    for name, meaning in CHECK_FLAGS.items():
        command.add_argument(f"--{name}", action="store_true", help=meaning)
    command.add_argument("--json", dest="as_json", action="store_true", help="print JSON")
    command.set_defaults(run=run_check)

    command = commands.add_parser("serve", help="read the site on this computer")
    command.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
    command.set_defaults(run=lambda port: run_site("serve", port))

    command = commands.add_parser("build", help="write the site to a directory")
    command.add_argument("directory", type=Path, metavar="DIRECTORY")
    command.set_defaults(run=lambda directory: run_site("build", directory))
    return top


class Version(argparse.Action):
    """Unlike argparse's own, this looks the version up only when asked, which is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(parser.prog, version("straightcut"))
        parser.exit()


def run_check(table: str, as_json: bool, **options: Any) -> int:
    options.update({name: ",".join(options[name]) for name in LISTS if options[name]})
    report = check(table, **options)
    try:
        parts = [json.dumps(report.to_dict(), indent=2)] if as_json else report.parts()
        for place, part in enumerate(parts):  # the verdict need not wait for the repair
            print(f"\n{part}" if place else part, flush=True)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return SUCCESS if report.expressible else NO_SCORECARD


def run_site(action: str, argument: int | Path) -> int:
    try:
        getattr(import_module("straightcut.site.bundled"), action)(argument)
    except ModuleNotFoundError as error:
        raise ValueError(
            f'{action} needs the site extra ({error.name} is missing): run pip install ".[site]" '
            "in a clone, or add [site] when you install from the git URL or the wheel"
        ) from None
    return SUCCESS
