import io
from functools import partial

import pytest
import tqdm

from straightcut.scorecard import EXAMPLE, check


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, terminal):
    class Eager(tqdm.tqdm):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options | {"delay": 0})

    screen = io.StringIO()
    screen.isatty = partial(bool, terminal)
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setattr(tqdm, "tqdm", Eager)
    str(check(EXAMPLE))
    shown = [step in screen.getvalue() for step in ("Reading", "Repairing")]
    assert shown == [terminal] * 2
