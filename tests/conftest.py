import os

import pytest
from filelock import FileLock
from hypothesis import settings

from tests.support import REPO_URL, ROOT, SITE_URL, run

ADDRESSES = {"SITE_URL": SITE_URL, "REPO_URL": REPO_URL}

# Tests start many interpreters, and each would spend seconds compiling the same libraries.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# CI sets this for the site that it publishes, and a test's server would then move under its path.
os.environ.pop("SITE_URL", None)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The real site, built once for all test processes."""
    shared = tmp_path_factory.getbasetemp()
    folder = (shared if worker_id == "master" else shared.parent) / "site"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.with_suffix(".built").exists():
            built = run("mkdocs", "build", "--site-dir", folder, cwd=ROOT, **ADDRESSES)
            assert built.returncode == 0, built.stdout
            folder.with_suffix(".built").touch()
    return folder
