"""Say what produced a page's results."""

import platform
import shutil
import subprocess
from importlib.metadata import version

import numpy as np

from straightcut.site import PACKAGE


def provenance() -> str:
    return (
        '<p class="provenance" data-search-exclude>Results computed when this page was built, by'
        f" straightcut {_revision()}, Python {platform.python_version()}"
        f" and numpy {np.__version__}.</p>"
    )


def _revision() -> str:
    checkout = PACKAGE.parents[1]
    if (checkout / ".git").exists() and shutil.which("git"):
        command = ["git", "describe", "--always", "--exclude=*", "--dirty= with local edits"]
        if commit := subprocess.run(command, cwd=checkout, capture_output=True, text=True).stdout:
            return f"at commit {commit.strip()}"
    return version("straightcut")  # it is the commit's tag, or else it ends in the commit's hash
