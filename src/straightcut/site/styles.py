"""Drop the styles for parts that the site lacks: they are a tenth of a page's first load."""

import re
from pathlib import Path

RULE = re.compile(r"(?<=[{}])([^{}@]+)(\{[^{}]*\})")  # a selector list, and its declarations
OUTER_COMMA = re.compile(r",(?![^(]*\))")
ICON = re.compile(r"(--[\w-]+):url\('data:[^']*'\);?")
CHOICE = re.compile(r"\[data-md-color-(?:primary|accent)=([\w-]+)\]")
REFERENCE_STYLES = re.compile(r'<link rel="stylesheet" href="[^"]*/_mkdocstrings\.css">')


def trim_page(html: str) -> str:
    """mkdocstrings links its styles from every page, and few pages have its markup."""
    return html if 'class="doc ' in html else REFERENCE_STYLES.sub("", html)


def trim_theme(site: Path) -> None:
    names = _class_names(site)
    for sheet in site.glob("assets/stylesheets/*.min.css"):
        sheet.write_text(trimmed(sheet.read_text(encoding="utf-8"), names), encoding="utf-8")


def trimmed(styles: str, names: set[str]) -> str:
    """Minified styles, less the selectors that need other classes, and the icons left unused."""

    def can_match(selector: str) -> bool:
        required = re.sub(r"\(.*\)", "", selector)  # `:not(.x)` does not need an x
        classes = re.findall(r"\.([a-zA-Z_][\w-]*)", re.sub(r"\[.*?\]", "", required))
        return "[dir=rtl]" not in required and names.issuperset(classes + CHOICE.findall(required))

    def rule(found: re.Match[str]) -> str:
        selectors = ",".join(filter(can_match, OUTER_COMMA.split(found[1])))
        return selectors and selectors + found[2]

    kept = RULE.sub(rule, styles)
    return ICON.sub(lambda icon: icon[0] if f"var({icon[1]})" in kept else "", kept)


def _class_names(site: Path) -> set[str]:
    """Each class and colour in a page, and each word in a script, which might add it."""
    texts = [
        classes
        for page in site.rglob("*.html")
        for classes in re.findall(
            r'(?:class|data-md-color-\w+)="([^"]*)"', page.read_text(encoding="utf-8")
        )
    ]
    for script in (*site.glob("assets/javascripts/*.js"), *site.glob("assets/js/**/*.js")):
        texts.append(script.read_text(encoding="utf-8"))
    return set(re.findall(r"[\w-]+", " ".join(texts)))
