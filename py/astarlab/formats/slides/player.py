"""One HTML file that plays a search. It needs neither Python nor a network."""

from collections.abc import Iterable, Iterator

from astarlab.drawing import svg
from astarlab.drawing.markup import Markup, document_of, tag
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.picture import Picture
from astarlab.formats.slides.overlays import Span, overlays
from astarlab.steps.frames import Frames

STYLE = f"""
html, body {{ height: 100%; margin: 0 }}
body {{ display: flex; flex-direction: column; gap: 6px; box-sizing: border-box; padding: 10px;
  font: 16px/1.35 {svg.FONT}; color: {LIGHT["ink"]}; background: #fff; text-align: center }}
h1 {{ margin: 0; font-size: 1.15em }}
h1 small {{ font-weight: 400; color: {LIGHT["muted"]} }}
main {{ flex: 1; min-height: 0 }}
svg {{ width: 100%; height: 100% }}
p {{ margin: 0; height: 4.05em; overflow: auto }}
p b {{ display: block }}
nav {{ display: flex; flex-wrap: wrap; gap: 6px; justify-content: center }}
nav input {{ flex: 0 1 22em; min-width: 6em }}
button {{ font: inherit; min-width: 4.4em; padding: 5px 8px }}
.off, .map main > :nth-child(2), .tree main > :first-child {{ display: none }}
"""
SCRIPT = """
const [back, play, next, slider, view] = document.querySelector("nav").children;
const parts = document.querySelectorAll("[data-first]");
let timer = null;
function show(frame) {
  slider.value = frame;
  const at = slider.valueAsNumber;
  for (const part of parts) {
    part.classList.toggle("off", at < part.dataset.first || at > part.dataset.last);
  }
}
function pause() {
  clearInterval(timer);
  [timer, play.textContent] = [null, "Play"];
}
function move(by) {
  pause();
  show(slider.valueAsNumber + by);
}
function advance() {
  show(slider.valueAsNumber + 1);
  if (slider.value === slider.max) pause();
}
play.onclick = () => {
  if (timer) return pause();
  if (slider.value === slider.max) show(0);
  [timer, play.textContent] = [setInterval(advance, play.dataset.delay), "Pause"];
};
back.onclick = () => move(-1);
next.onclick = () => move(1);
slider.oninput = () => move(0);
onkeydown = (event) => {
  const by = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[event.key];
  if (by && event.target !== slider) move(by);
};
show(slider.max);
if (view) view.onclick = () => {
  document.body.className = view.textContent.toLowerCase();
  view.textContent = view.textContent === "Tree" ? "Map" : "Tree";
};
"""


def player(frames: Frames) -> str:
    """It opens at the last frame, which is also all that it shows if scripts are off."""
    last, trees = len(frames.steps) - 1, frames.trees()
    pictures = [_drawn(frames.maps(), "The map", last)]
    pictures += [_drawn(trees, "The search tree", last)] if trees else []
    captions = (
        tag("span", tag("b", heading), detail, **_shown_in((at, at), last))
        for at, (heading, detail) in enumerate(frames.captions())
    )
    controls = [
        tag("button", "Back"),
        tag("button", "Play", data_delay=round(frames.seconds_each * 1000)),
        tag("button", "Next"),
        Markup(f'<input type="range" max="{last}" value="{last}" aria-label="Frame">'),
        *([tag("button", "Tree")] if trees else []),
    ]
    heading = tag(
        "h1", frames.title, tag("small", f" ({frames.sampling})") if frames.sampling else ""
    )
    parts = (
        heading,
        tag("main", *pictures),
        tag("p", *captions, aria_live="polite"),
        tag("nav", *controls),
    )
    return document_of(
        frames.title, STYLE, tag("body", *parts, tag("script", Markup(SCRIPT)), class_="map")
    )


def _drawn(pictures: Iterable[Picture], title: str, last: int) -> Markup:
    camera, parts = overlays(pictures)

    def groups() -> Iterator[Markup]:
        for span, placed, labels in parts:
            drawn = svg.placed_element(placed) if placed else svg.label_elements(list(labels))
            yield drawn if span == (0, last) else tag("g", drawn, **_shown_in(span, last))

    return svg.svg_file(round(camera.width), round(camera.height), title, list(groups()))


def _shown_in(span: Span, last: int) -> dict[str, object]:
    return {"data_first": span[0], "data_last": span[1], "class_": span[1] < last and "off"}
