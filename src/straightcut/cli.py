"""The `straightcut` command: arguments, printing and exit status."""

import argparse
import atexit
import gc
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
from straightcut.scorecard.text import printable

SUCCESS, NO_SCORECARD, FAILURE, INTERRUPTED = 0, 1, 2, 130

CHECK_OPTIONS = {
    "outcome": ("COLUMN", "the column with the two outcomes (default: the last)"),
    "factors": ("A,B", "the columns that earn points (default: the rest, but for identifiers)"),
    "ignore": ("A,B", "columns to leave out"),
    "levels": ("A,B", "columns in which each value earns its own points"),
    "amounts": ("A,B", "columns that earn points per unit"),
    "rate": ("EVENTS/EXPOSURE", "pool these two columns by the factors, and judge their ratio"),
    "above": ("VALUE", "with --rate, a threshold such as 4.5%%; else the outcome of a high total"),
    "sheet": ("NAME", "the sheet to read, if a workbook has several tables"),
    "decimal": ("point|comma", "the decimal mark, where 1.234 could be read both ways"),
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status. Only "no scorecard exists" gives 1."""
    atexit.register(gc.freeze)  # a last search for garbage would take a tenth of the run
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
        epilog="Exit status: 0 if a scorecard exists, 1 if none does, 2 for bad input.",
    )
    command.add_argument("table", metavar="TABLE", help="a CSV, TSV or xlsx file")
    for name, (value, meaning) in CHECK_OPTIONS.items():
        command.add_argument(f"--{name}", metavar=value, help=meaning)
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
    report = check(table, **options)
    try:
        print(json.dumps(report.to_dict(), indent=2) if as_json else report, flush=True)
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
