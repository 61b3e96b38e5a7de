"""Add to the site what it needs to run Python in the browser."""

from mkdocs.config.base import LegacyConfig
from mkdocs.plugins import BasePlugin


class BrowserPlugin(BasePlugin[LegacyConfig]):
    pass
