"""Build the site, so that every result on a page is the real one. Needs the `site` extra."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
