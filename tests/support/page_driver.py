"""Works the real page as a user does, and reads back what it has drawn."""

import base64
import io
import re
import time
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from PIL import Image, ImageChops, ImageColor
from playwright.sync_api import expect

from astarlab.app.sources.examples import EXAMPLES

PATIENCE_MS = 30_000  # only a failing test waits this long
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
RESULT = re.compile("expanded")
BLANK_SIZE, BLANK_START, BLANK_GOAL = (32, 20), (6, 10), (25, 10)
BOXES = """elements => elements.map(element => {
    const {left, top, right, bottom} = element.getBoundingClientRect();
    return [element.dataset.node ?? element.textContent, [left, top, right, bottom]];
})"""


class PageDriver:
    """`app["#id"]` is a locator. Points are in CSS pixels from the window's top left."""

    def __init__(self, page):
        self.page, self.mouse, self.keyboard = page, page.mouse, page.keyboard
        self.status = page.get_by_role("status")

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def frame(self):
        """Wait until what has happened so far is drawn."""
        self.page.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def until(self, read, wanted=True):
        """Wait, frame by frame, for `read()` to give `wanted`."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while (found := read()) != wanted and time.monotonic() < deadline:
            self.frame()
        assert found == wanted, f"{found!r} never became {wanted!r}"

    def says(self, text):
        expect(self.status).to_contain_text(text)

    def press(self, *keys):
        for key in keys:
            self.keyboard.press(key)

    def enter(self, selector, text):
        self[selector].fill(str(text))
        self[selector].press("Enter")

    def menu(self, name):
        self.page.locator("header summary", has_text=name).click()

    def choose(self, menu, item):
        self.menu(menu)
        self[".menu[open]"].get_by_role("button", name=re.compile(f"^{re.escape(item)}")).click()

    # Setting a test up. These skip the menus, which have tests of their own.

    def reset(self):
        """A blank graph with nothing open over it, so that the next map's arrival shows."""
        self["[data-do=blank]"].first.wait_for(state="attached")  # menus come after the result
        self.page.evaluate("""() => {
            document.querySelectorAll("dialog").forEach(dialog => dialog.close());
            document.querySelectorAll("details").forEach(details => details.open = false);
            document.activeElement.blur();
            for (const [id, value] of [["colour-by", "state"], ["brush", 1], ["speed", 5]]) {
                const field = document.getElementById(id);
                field.value = value;
                for (const kind of ["input", "change"])
                    field.dispatchEvent(new Event(kind, {bubbles: true}));
            }
            for (const button of ["[data-do=blank][data-arg=graph]", "#tab-frontier", "#tool-move"])
                document.querySelector(button).click();
            scrollTo(0, 0);
        }""")
        self.says("Add nodes")

    def example(self, name):
        self.reset()
        if EXAMPLES[name].about:
            self[f"[data-do=example][data-arg={name}]"].dispatch_event("click")
        else:  # a lesson, which is in no menu
            self.page.evaluate("name => location.hash = `example=${name}`", name)
        expect(self["#title"]).to_have_value(EXAMPLES[name].title)
        self.says(RESULT)

    def blank_grid(self):
        self.reset()
        self["[data-do=blank][data-arg=grid]"].dispatch_event("click")
        self.says("19 steps")
        return self.cells(*BLANK_SIZE)

    def give(self, files):
        """Choose files, given as {name: text}."""
        self["#file"].set_input_files(
            [{"name": n, "mimeType": "text/plain", "buffer": t.encode()} for n, t in files.items()]
        )

    def open(self, files):
        self.reset()
        self.give(files)
        self.says(RESULT)

    def export(self, item):
        """The name and the bytes of the download."""
        with self.page.expect_download() as coming:
            self.choose("Export", item)
        return coming.value.suggested_filename, Path(coming.value.path()).read_bytes()

    # Gestures

    def drag(self, first, *rest, button="left"):
        """One event a point, as in the fastest of strokes."""
        self.mouse.move(*first)
        self.mouse.down(button=button)
        for point in rest:
            self.mouse.move(*point)
        self.mouse.up(button=button)

    def touch(self, *fingers):
        """Each finger is the list of the points that it passes through."""
        with self._devtools() as session:
            for at, points in enumerate([*zip(*fingers, strict=True), ()]):
                kind = "touchEnd" if not points else "touchMove" if at else "touchStart"
                touches = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
                if not points and at > 1:  # a finger that is still moving flings, and eats a tap
                    self.page.wait_for_timeout(150)
                session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
                self.frame()

    @contextmanager
    def _devtools(self):
        session = self.page.context.new_cdp_session(self.page)
        yield session
        session.detach()

    # What is drawn

    def colour(self, name):
        read = "name => getComputedStyle(document.documentElement).getPropertyValue(name)"
        return ImageColor.getrgb(self.page.evaluate(read, f"--{name}").strip())

    def canvas(self):
        self.frame()
        address = self["#canvas"].evaluate("canvas => canvas.toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGBA")

    def pixels(self, name):
        """How many of the canvas's pixels have this colour of the palette."""
        image = self.canvas()
        counts = {colour: n for n, colour in image.getcolors(image.width * image.height)}
        return counts.get((*self.colour(name), 255), 0)

    def cells(self, width, height):
        return Cells(self, width, height)

    def boxes(self, selector):
        """(name, (left, top, right, bottom)) for each element."""
        self.frame()
        return self[selector].evaluate_all(BOXES)

    def nodes(self, state=""):
        """The centre of each of the graph's nodes, or of those in one state."""
        found = self.boxes(f"#graph .node{'.' * bool(state)}{state}")
        return {name: centre(box) for name, box in found}

    def texts(self, selector):
        self.frame()
        return self[selector].all_text_contents()


class Cells:
    """A grid that is wholly in view, located by the lines around it on the canvas."""

    def __init__(self, app, width, height):
        self._app, self._all = app, [(x, y) for y in range(height) for x in range(width)]
        image, self._box = app.canvas(), app["#canvas"].bounding_box()
        self._density = image.width / self._box["width"]
        # Averaged along each axis, so that a disc that juts over the edge does not count.
        floor = Image.new("RGB", image.size, app.colour("floor"))
        inked = ImageChops.difference(image.convert("RGB"), floor).convert("L")
        inked = inked.point(lambda difference: 255 * (difference > 0)).convert("F")
        (self._left, right), (self._top, _) = (
            _solid_span(inked.resize(size, Image.Resampling.BOX))
            for size in ((image.width, 1), (1, image.height))
        )
        self.size = (right - self._left) / width  # in pixels of the canvas

    def pixel(self, x, y):
        return int(self._left + x * self.size), int(self._top + y * self.size)

    def at(self, x, y):
        across, down = self.pixel(x + 0.5, y + 0.5)
        return self._box["x"] + across / self._density, self._box["y"] + down / self._density

    def showing(self, name):
        """The cells with this colour: in the middle for a path, and otherwise near a side."""
        image, colour = self._app.canvas(), (*self._app.colour(name), 255)
        if name == "wall":  # in any corner, since the marks of "no path" may cover one
            corners = list(product((0.15, 0.85), repeat=2))
            return {
                (x, y)
                for (x, y), (dx, dy) in product(self._all, corners)
                if image.getpixel(self.pixel(x + dx, y + dy)) == colour
            }
        dx = {"path": 0.5, "start": 0.16, "goal": 0.16}.get(name, 0.15)
        dy = 0.5 if name in ("path", "start", "goal") else 0.85
        return {
            (x, y) for x, y in self._all if image.getpixel(self.pixel(x + dx, y + dy)) == colour
        }

    def crop(self, x, y):
        return self._app.canvas().crop((*self.pixel(x, y), *self.pixel(x + 1, y + 1)))


def _solid_span(strip):
    values = [strip.getpixel((x, y)) for y in range(strip.height) for x in range(strip.width)]
    least = max(values) / 2
    solid = [at for at, value in enumerate(values) if value > least]
    return solid[0], solid[-1]


def centre(box):
    left, top, right, bottom = box
    return (left + right) / 2, (top + bottom) / 2
