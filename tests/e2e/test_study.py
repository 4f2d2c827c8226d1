"""Verdict, audit, comparing, practice, lessons, and taking a result home."""

import io
import subprocess
import sys

import pytest
from PIL import Image, ImageSequence
from playwright.sync_api import expect

import astarlab as al
from astarlab.app.sources.examples import LESSONS
from browser import CHECKOUT, axe_source, wait_until_ready


def test_a_longer_path_is_noticed_explained_and_fixed(app):
    app.open({"trap.txt": "....G\n.....\n.#..#\nS...."})
    app["#moves"].select_option("8")
    app["#heuristic"].select_option("manhattan")
    app.says("10.1% longer than the shortest")
    assert app.pixels("best") > 0
    app["#why"].click()
    expect(app["#verdict"]).to_contain_text("overestimates")
    expect(app["#audit"]).to_contain_text("Not admissible")
    app.until(lambda: app.pixels("expanded"), 0)  # the faults are shown in place of the search
    app["#fix"].click()
    app.says("Shortest path: 5 steps, cost 5.828")
    expect(app["#audit h2"]).to_have_text("AdmissibleConsistent")


def test_an_inconsistent_edge_is_marked_on_the_map(app):
    app.example("reopening")
    app["#tab-audit"].click()
    expect(app["#audit h2"]).to_have_text("AdmissibleNot consistent")
    expect(app["#graph .flagged-edges"]).to_have_count(1)


def test_no_path_is_explained(app):
    app.open({"shut.txt": "S.#..\n..#.G\n"})
    app["#why"].click()
    expect(app["#verdict"]).to_contain_text("4 cells")
    app.page.get_by_role("button", name="Remove 1 wall").click()
    app.says("Shortest path: 5 steps")


def test_two_searches_side_by_side(app):
    app.example("romania")
    app["#tab-compare"].click()
    expect(app["#compare-rows tr"]).to_have_count(12)
    expect(app["#compare-chart rect"]).to_have_count(12)
    app["#rival-algorithm"].select_option("greedy")
    expect(app["#caption-rival"]).to_contain_text("7.7% longer")
    app["#go-parting"].click()
    expect(app["#position"]).to_have_text("step 3 of 6")
    assert "Rimnicu Vilcea" in app.nodes("expanded")
    second = dict(app.boxes("#map-rival .node.expanded"))
    assert set(second) == {"Arad", "Sibiu", "Fagaras"}


def test_a_link_opens_straight_into_an_exercise(app):
    app.example("romania")
    app["#tab-practice"].click()
    app["#practice-start"].click()
    app["#share"].click()
    link = app["#share-link"].input_value()
    app.reset()
    app.page.goto(link)
    app.says("Which node is expanded next?")
    app.mouse.click(*app.nodes()["Arad"])
    app.says("Right: Arad")
    app.mouse.click(*app.nodes()["Zerind"])
    app.says("its f is 75 + 374 = 449")
    app["#practice-rows"].get_by_role("button", name="Sibiu").press("Enter")
    app.says("Right: Sibiu")
    name, sheet = app.export("Worksheet")
    assert name.endswith(".html") and b"Answer key" not in sheet


def test_the_copied_script_reproduces_the_result(app):
    app.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.example("germany")
    app.choose("Export", "Copy as Python")
    expect(app["#script-copied"]).to_have_text("Copied.")
    script = app.page.evaluate("navigator.clipboard.readText()")
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert b"294" in ran.stdout


def test_each_lesson_opens_with_its_text(app):
    for name in LESSONS:
        app.example(name)
        text = al.load(CHECKOUT / f"static/examples/lesson-{name}.json").view.lesson
        expect(app["#lesson"]).to_have_text(text)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_tabs_are_accessible(app, scheme):
    app.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    app.page.evaluate(axe_source())
    app.example("greedy")
    shown = {"audit": "#audit h2", "python": ".cm-content", "compare": "#compare-chart svg"}
    for tab, content in {**shown, "practice": "#practice-start"}.items():
        app[f"#tab-{tab}"].click()
        expect(app[content]).to_be_visible()
        found = app.page.evaluate("axe.run({preload: false})")["violations"]
        assert [(tab, v["id"], v["nodes"][0]["html"]) for v in found] == []


def test_a_course_is_chosen_and_an_exercise_survives_a_double_click_and_a_reload(app):
    app.example("romania")
    app["#conventions summary"].click()
    app["#course"].select_option("cs188")
    expect(app["#guarantee"]).to_have_text("A shortest path, if h is consistent.")
    app["#tab-practice"].click()
    app["#practice-start"].click()
    app["#practice-rows button"].dblclick()
    app["#practice-rows button"].filter(has_text="Zerind").click()
    app.says("Not Zerind")
    app.page.reload()
    wait_until_ready(app.page)
    expect(app["#position"]).to_have_text("step 1")
    for _ in range(5):
        app["#practice-hint"].click()
    expect(app["#practice-rule"]).to_have_text("Done, with 1 wrong pick and 5 hints.")


def test_a_generated_exercise_leads_to_another_and_to_a_range_of_h(app):
    app.reset()
    app.choose("New", "Exercise")
    app.says("Shortest path")
    app["#tab-audit"].click()
    app["#tool-node"].click()
    app.mouse.click(*app.nodes()["G"])
    expect(app[".h-range"].first).to_contain_text("h is admissible for h(G) = 0.")
    app["#tab-practice"].click()
    app["#practice-another"].click()
    app.says("Which node is expanded next?")
    app["#practice-end"].click()


def test_the_gif_and_the_player_show_each_step(app):
    app.example("romania")
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(app.export("Animation")[1])))
    assert len({frame.convert("RGB").tobytes() for frame in frames}) == 7
    player = app.page.context.browser.new_page(offline=True)
    player.set_content(app.export("Player")[1].decode())
    for button, step in ("Back", "5 of 6: expand Pitesti"), ("Next", "6 of 6"), ("Play", "1 of 6"):
        player.get_by_role("button", name=button).click()
        expect(player.locator("p span:visible")).to_contain_text(f"Step {step}")
    expect(player.get_by_text("366+160=526")).to_be_hidden()
    player.close()
