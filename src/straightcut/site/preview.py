"""Under `mkdocs serve`, show failures in the browser and keep serving."""

import logging
from collections.abc import Callable
from functools import partial
from html import escape
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from mkdocs.livereload import LiveReloadServer
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler
from watchdog.observers.polling import PollingObserver

from straightcut.site.reuse import CompiledTemplates, RenderedPages

log = logging.getLogger("mkdocs.plugins.straightcut")
ARTICLE = '<article class="md-content__inner md-typeset">'


class Preview:
    def __init__(self) -> None:
        self.templates, self.pages = CompiledTemplates(), RenderedPages()
        self.logged = BufferingHandler(capacity=10_000)
        self.logged.setLevel(logging.WARNING)
        logging.getLogger("mkdocs").addHandler(self.logged)

    def begin(self) -> None:
        """Strict mode would stop the server, so show its warnings in place of counting them."""
        mkdocs = logging.getLogger("mkdocs")
        mkdocs.handlers = [each for each in mkdocs.handlers if not isinstance(each, CountHandler)]

    def attach(self, server: LiveReloadServer, watched: list[str]) -> None:
        """Look for edits five times as often as MkDocs does, and survive any failed rebuild."""
        for path in watched:
            server.unwatch(path)
        server.observer = PollingObserver(timeout=0.1)
        for path in watched:
            server.watch(path)
        server.builder = partial(self._rebuild, server.builder, Path(server.root))

    def render(self, page: Page, render: Callable[..., None], *arguments: Any) -> None:
        """A page that fails shows why, in place of its results."""
        try:
            render(*arguments)
        except Exception as error:
            log.error("%s", error)
            page.content = _notice("This page failed", str(error))

    def show_warnings(self, site: Path) -> None:
        """What would fail a strict build, such as a broken link, heads every page."""
        messages = [record.getMessage() for record in self.logged.buffer if record.name != log.name]
        self.logged.flush()
        if messages:
            self.pages.kept.clear()  # a warning is logged only when its page is rendered
            notice = _notice("The build would fail", "\n".join(messages))
            for file in site.rglob("*.html"):
                file.write_text(file.read_text("utf-8").replace(ARTICLE, ARTICLE + notice), "utf-8")

    def _rebuild(self, build: Callable[[], None], site: Path) -> None:
        """When the whole build fails, as on a bad mkdocs.yml, every page shows why."""
        pages = list(site.rglob("*.html"))
        try:
            build()
        except Exception as error:
            log.error("%s", error)
            cause = "\n".join(record.getMessage() for record in self.logged.buffer)
            self.logged.flush()
            self.pages.kept.clear()
            notice = _notice("The build failed", cause)
            for file in pages:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(
                    f'<!doctype html><meta charset="utf-8"><body>{notice}</body>', "utf-8"
                )


def _notice(title: str, cause: str) -> str:
    return f'<div class="failure" role="alert"><h1>{title}</h1><pre>{escape(cause)}</pre></div>'
