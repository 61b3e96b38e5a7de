"""The build: read each page, run its steps, and put the results in it. Start at `plugin`."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
