"""What the tests of figures share: pressing, dragging and downloading."""

from tests.figures.reading import parse

PHONE = {"width": 390, "has_touch": True, "is_mobile": True}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def press(figure, name):
    figure.get_by_role("button", name=name, exact=True).click(force=True)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def on_screen(tile, plane, point):
    """Where a point of a plane is, in the window."""
    box, (x, y) = tile.bounding_box(), plane.at(point)
    return box["x"] + x * box["width"] / plane.size, box["y"] + y * box["width"] / plane.size


def swipe(page, start, end, moves=6):
    """Drag a finger, as the browser's own input does, so that it scrolls unless it is held."""
    touch = page.context.new_cdp_session(page)
    for move in range(moves + 1):
        x, y = (a + (b - a) * move / moves for a, b in zip(start, end, strict=True))
        kind = "touchMove" if move else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate("new Promise(requestAnimationFrame)")


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def picture(figure):
    return parse(figure.locator(".picture").inner_html())


def download(figure):
    with figure.page.expect_download() as event:
        press(figure, "Download")
    assert event.value.suggested_filename == figure.get_attribute("id") + ".svg"
    return event.value.path().read_text("utf-8")
