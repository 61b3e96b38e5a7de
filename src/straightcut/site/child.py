"""The script that runs one page's steps for the build, in an interpreter of its own.

It reads its job from a folder, and writes a line there for each result.
"""

import faulthandler
import json
import os
import sys
from dataclasses import asdict
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

PACKAGE = Path(__file__).parents[1]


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


def main(folder: Path) -> None:
    sys.meta_path.insert(0, SourceOnlyImporter)
    from straightcut.page.running import Printed, run_steps
    from straightcut.page.steps import Step

    job = json.loads((folder / "job").read_text(encoding="utf-8"))
    # Reading stdout back from its file also catches what C code and subprocesses print.
    with (
        (folder / "stdout").open(encoding="utf-8", errors="backslashreplace") as stdout,
        (folder / "results").open("w", encoding="utf-8") as results,
    ):

        def begin(step: Step) -> Printed:
            faulthandler.dump_traceback_later(job["timeout"], exit=True)
            return stdout.read

        for result in run_steps([Step(**step) for step in job["steps"]], begin, with_files=True):
            if os.fstat(2).st_size and not result.failures:  # it wrote to stderr
                os._exit(1)
            print(json.dumps(asdict(result)), file=results, flush=True)
            if result.failures:
                os._exit(1)
        os.ftruncate(1, 0)  # whatever is found there now was printed too late


if __name__ == "__main__":
    main(Path(sys.argv.pop()))
