"""Streets, images, and files that can be read in two ways."""

import io
import json

from PIL import Image
from playwright.sync_api import expect

from support.data import REPOSITORY
from support.page_driver import centre

# A slow lane straight across, a quick road around, and a footpath that cars may not take.
TOWN = """<osm version="0.6">
  <node id="1" lat="50.000" lon="8.000"/><node id="2" lat="50.000" lon="8.010"/>
  <node id="3" lat="50.002" lon="8.005"/><node id="4" lat="49.999" lon="8.005"/>
  <way id="1"><nd ref="1"/><nd ref="4"/><nd ref="2"/>
    <tag k="highway" v="living_street"/><tag k="name" v="Slow &lt;i&gt;Lane"/></way>
  <way id="2"><nd ref="1"/><nd ref="3"/><nd ref="2"/>
    <tag k="highway" v="primary"/><tag k="name" v="Ring Road"/></way>
  <way id="3"><nd ref="1"/><nd ref="2"/><tag k="highway" v="footway"/><tag k="name" v="Cut"/></way>
</osm>"""


def give_bytes(app, name, kind, data):
    app["#file"].set_input_files({"name": name, "mimeType": kind, "buffer": data})


def test_streets_by_car_by_time_and_on_foot(app):
    app.open({"town.osm": TOWN})
    app["#pick-start"].select_option(label="1")
    app["#pick-goal"].select_option(label="2")
    app.says("Shortest path: 749 m, 4.5 min · by Slow <i>Lane")
    expect(app["#credit"]).to_have_text("© OpenStreetMap contributors")
    app["#fastest"].select_option(label="Fastest")
    app.says("Fastest path: 51 s, 842 m · by Ring Road")
    app["#profile"].select_option("walk")
    app.says("715 m · by Cut")
    assert app.export("Route (GPX)")[1].count(b'lat="50.0') == 2


def test_the_generated_town_is_searched_along_its_streets(app):
    app.example("town")
    expect(app["#credit"]).to_contain_text("not a real place")
    widths = app["#streets .road"].evaluate_all(
        "paths => paths.map(path => +path.getAttribute('stroke-width'))"
    )
    assert widths == sorted(widths) and widths[0] < widths[-1]
    assert app.texts("#graph .scale")[0].endswith("m")

    x, y = centre(app.boxes("#map")[0][1])
    app.mouse.click(x + 40, y - 60)
    app.until(lambda: abs(centre(app.boxes("#graph .goal")[0][1])[0] - x - 40) < 40)
    app.says("expanded")
    line = json.loads(app.export("Route (GeoJSON)")[1])
    assert "LineString" in json.dumps(line)

    def spread():
        return app["#streets .tree"].evaluate_all(
            "ps => ps.reduce((n, p) => n + p.getTotalLength(), 0)"
        )

    whole = spread()
    app["#scrub"].fill("10")
    app.until(lambda: 0 < spread() < whole)

    # The sheet and the markers over it stay together through a zoom.
    app["#last"].click()
    app["#zoom-in"].click()
    end = """path => {
        const tip = path.getPointAtLength(path.getTotalLength());
        const {x, y} = tip.matrixTransform(path.getScreenCTM());
        return [x, y];
    }"""

    def apart():
        goal, tip = centre(app.boxes("#graph .goal")[0][1]), app["#streets .path"].evaluate(end)
        return max(abs(a - b) for a, b in zip(goal, tip, strict=True)) > 2

    app.until(apart, False)


def test_the_browser_decodes_an_image(app):
    image = Image.new("1", (5, 5))
    for cell in [(1, 0), (1, 1), (1, 2), (2, 2), (3, 2), (3, 3), (3, 4)]:
        image.putpixel(cell, 1)
    image.save(data := io.BytesIO(), "PNG")
    app.reset()
    give_bytes(app, "maze.png", "image/png", data.getvalue())
    app.says("6 steps")

    Image.new("1", (5, 5)).save(data := io.BytesIO(), "PNG")
    give_bytes(app, "closed.png", "image/png", data.getvalue())
    app.says("There is no start")
    give_bytes(app, "broken.png", "image/png", data.getvalue()[:20])
    expect(app["#notice"]).to_contain_text("broken.png: the browser cannot decode")


def test_two_cost_columns_are_previewed_and_the_reading_can_be_changed(app):
    app.reset()
    app.give({"roads.csv": "from,to,km,time\nA,B,3,40\nB,C,4,50"})
    expect(app["#reading-data tbody tr"].first).to_have_text("AB340")
    expect(app["#reading-choices img"]).to_have_count(2)
    app["#reading-choices button"].filter(has_text="Costs from column time").click()
    app.says("90")
    expect(app["#about"]).to_contain_text("two-way")
    app["#reading"].click()
    app["#read-directed"].select_option(label="One-way")
    expect(app["#about"]).to_contain_text("one-way")
    expect(app["#reading-preview img"]).to_be_visible()
    menu = app.page.get_by_label("Role of column km")
    menu.focus()
    app.keyboard.press("c")  # the first role that begins with that letter
    app.says("7 km")
    expect(menu).to_be_focused()
    app["#reading-done"].click()
    expect(app["#reading-dialog"]).to_be_hidden()


def test_cells_pasted_from_a_spreadsheet_are_a_table_and_not_their_picture(app):
    app.reset()
    app.page.evaluate("""() => {
        const data = new DataTransfer();
        data.setData("text/plain", "from\\tto\\tkm\\r\\nA\\tB\\t31\\r\\n");
        data.items.add(new File(["picture"], "image.png", {type: "image/png"}));
        const paste = new ClipboardEvent("paste", {clipboardData: data, bubbles: true});
        document.body.dispatchEvent(paste);
    }""")
    app.says("31 km")


def test_a_workbook_is_named_with_the_advice_to_paste_its_cells(app):
    app.reset()
    app["#file"].set_input_files(REPOSITORY / "tests" / "inputs" / "roads.xlsx")
    expect(app["#notice"]).to_contain_text("Excel workbook: copy its cells and paste them")


def test_an_encoding_can_be_named(app):
    app.reset()
    give_bytes(app, "roads.csv", "text/csv", "from,to,km\nKöln,Bonn,30".encode("cp1252"))
    expect(app["#reading-says"]).to_contain_text("not UTF-8")
    app["#reading-choices button"].filter(has_text="Western").click()
    app.says("Köln")
