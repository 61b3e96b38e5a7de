"""Show in the browser what would stop a build, and keep serving."""

import logging
from collections.abc import Callable
from functools import partial
from html import escape
from logging.handlers import BufferingHandler
from pathlib import Path

from mkdocs.livereload import LiveReloadServer
from mkdocs.utils import CountHandler
from watchdog.observers.polling import PollingObserver

from straightcut.site import PACKAGE
from straightcut.site.snapshot import changed, snapshot

SHOWN = "mkdocs.plugins.straightcut.shown"  # logs what a page already shows for itself
ARTICLE = '<article class="md-content__inner md-typeset">'
OWN_CODE = [PACKAGE / "site", PACKAGE / "page"]

log = logging.getLogger("mkdocs")


def notice(title: str, cause: str) -> str:
    return f'<div class="failure" role="alert"><h1>{title}</h1><pre>{escape(cause)}</pre></div>'


class Notices:
    def __init__(self) -> None:
        self.own_code = snapshot(OWN_CODE)
        self.logged = BufferingHandler(capacity=10_000)
        self.logged.setLevel(logging.WARNING)
        # The server logs a warning for each 404, which is no fault of the build.
        self.logged.addFilter(lambda record: record.name != "mkdocs.livereload")
        log.addHandler(self.logged)

    def begin(self) -> None:
        """Strict mode would stop the server, so show its warnings in place of counting them."""
        log.handlers = [each for each in log.handlers if not isinstance(each, CountHandler)]

    def attach(self, server: LiveReloadServer, watched: list[str]) -> None:
        """Look for edits five times as often as MkDocs does, and survive any failed rebuild."""
        for path in watched:
            server.unwatch(path)
        server.observer = PollingObserver(timeout=0.1)
        for path in watched:
            server.watch(path)
        server.builder = partial(self._rebuild, server.builder, Path(server.root))
        # A page that is missing now may be there after the next save, so a 404 reloads too.
        missing = server.error_handler
        server.error_handler = lambda code: server._inject_js_into_html(
            missing(code) or b"There is no page here.", server._visible_epoch
        )

    def show_warnings(self, site: str) -> bool:
        """Head every page with what would fail a strict build, and say whether there was any."""
        # Links into a failed page break too, and would bury the cause that it shows.
        explained = any(record.name == SHOWN for record in self.logged.buffer)
        warnings = self._take_logged()
        notices = notice("The build would fail", warnings) if warnings and not explained else ""
        edited = [p for p in changed(self.own_code, snapshot(OWN_CODE)) if p.endswith(".py")]
        if edited:
            cause = f"{edited[0]} is the build's own code, and has changed: restart the server."
            log.info(cause)
            notices += notice("Restart the server", cause)
        for file in Path(site).rglob("*.html") if notices else ():
            file.write_text(file.read_text("utf-8").replace(ARTICLE, ARTICLE + notices), "utf-8")
        return bool(warnings)

    def _rebuild(self, build: Callable[[], None], site: Path) -> None:
        """When the whole build fails, as on a bad mkdocs.yml, every page shows why."""
        pages = list(site.rglob("*.html"))
        try:
            build()
        except Exception as error:
            log.error("%s", error)
            body = notice("The build failed", self._take_logged())
            for file in pages:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(
                    f'<!doctype html><meta charset="utf-8"><body>{body}</body>', "utf-8"
                )

    def _take_logged(self) -> str:
        messages = [record.getMessage() for record in self.logged.buffer]
        self.logged.flush()
        return "\n".join(messages)
