"""The licences of other people's work that the site passes on."""

import json
from importlib.metadata import distribution
from pathlib import PurePosixPath

from straightcut.site.runtime.pins import NPM

PATH = "licences.txt"  # on the site

# npm's Pyodide carries no licence texts, so they come from SPDX's list.
IN_PYODIDE = [
    ("Pyodide", "the Pyodide contributors and Mozilla", "MPL-2.0"),
    ("CPython", "2001 Python Software Foundation. All rights reserved", "Python-2.0.1"),
    ("Emscripten", "the Emscripten authors; Joyent, Inc. and other Node contributors", "MIT"),
    ("musl", "Rich Felker, et al.", "MIT"),
    ("Expat", "Thai Open Source Software Center Ltd, Clark Cooper, Expat maintainers", "MIT"),
    ("libffi", "Anthony Green, Red Hat, Inc. and others", "MIT"),
    ("HACL*", "INRIA, CMU and Microsoft Corporation; HACL* Contributors", "MIT"),
    ("libmpdec", "Stefan Krah. All rights reserved", "BSD-2-Clause"),
    ("Zstandard", "Meta Platforms, Inc. and affiliates. All rights reserved", "BSD-3-Clause"),
    ("zlib", "Jean-loup Gailly and Mark Adler", "Zlib"),
    ("bzip2", "Julian R Seward. All rights reserved", "bzip2-1.0.6"),
]
SOURCES = """\
The site serves Pyodide {version} unchanged, but for its standard library, which is cut into
smaller archives and partly compiled to bytecode. Its source is at
https://github.com/pyodide/pyodide. It includes SQLite and liblzma, which ask for no notice,
and the works below. CPython's other notices are at https://docs.python.org/3/license.html.
"""


def runtime_licences(npm: dict[str, bytes], installed: dict[str, bytes]) -> str:
    notices = [f"{work}: copyright (c) {owner}. {kind}." for work, owner, kind in IN_PYODIDE]
    texts = {"Pyodide": "\n".join([SOURCES.format(version=NPM["pyodide"][0]), *notices])}
    for kind in dict.fromkeys(kind for *_, kind in IN_PYODIDE):
        texts[kind] = json.loads(npm[f"spdx-license-list/licenses/{kind}.json"])["licenseText"]
    for package in ("fflate", "prism-code-editor"):
        texts[package] = npm[f"{package}/LICENSE"].decode()
    for name, content in sorted(installed.items()):
        if ".dist-info/" in name and _is_licence(PurePosixPath(name)):
            texts[name.removeprefix("site-packages/")] = content.decode()
    return _joined(texts)


def theme_licences() -> str:
    """The theme's own licence, and those of the icons that it puts in pages."""
    files = distribution("mkdocs-material").files or []
    return _joined({str(file): file.read_text("utf-8") for file in files if _is_licence(file)})


def _is_licence(path: PurePosixPath) -> bool:
    return "licenses" in path.parts or path.name.startswith(("LICENSE", "LICENCE"))


def _joined(texts: dict[str, str]) -> str:
    rule = "=" * 80
    return "".join(f"{rule}\n{name}\n{rule}\n\n{text.strip()}\n\n" for name, text in texts.items())
