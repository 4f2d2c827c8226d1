"""Takes the README's picture: `.venv/bin/python tests/screenshot.py`."""

import io

from PIL import Image

from browser import CHECKOUT, chromium, new_context, self_hosted_site, wait_until_ready

SIZE = {"width": 1400, "height": 800}
GAP = 16


def main():
    with chromium() as browser, self_hosted_site() as url:
        shots = []
        for example, scheme in (("maze81", "light"), ("romania", "dark")):
            page = new_context(browser, viewport=SIZE, color_scheme=scheme).new_page()
            page.goto(f"{url}#example={example}")
            wait_until_ready(page)
            shots.append(Image.open(io.BytesIO(page.screenshot())))
    both = Image.new("RGBA", (2 * SIZE["width"] + GAP, SIZE["height"]))
    for place, shot in enumerate(shots):
        both.paste(shot, (place * (SIZE["width"] + GAP), 0))
    both.save(CHECKOUT / "docs" / "screenshot.png", optimize=True)


if __name__ == "__main__":
    main()
