"""The page's markup agrees with the tables of editors, tabs and keys."""

import re

from astarlab.app.editors.table import EDITORS
from astarlab.app.input import keys
from astarlab.app.tabs import table as tabs
from support.app_driver import Driver
from support.data import REPOSITORY

HTML = (REPOSITORY / "index.html").read_text("utf-8")


def test_every_control_has_a_command_and_every_view_has_its_elements():
    app, commands, ids = Driver("example=barred"), set(), set()
    for kind in EDITORS:
        app.do("blank", kind)
        commands |= set(app.page.commands())
        for tab in tabs.TABS:
            app.do("tab", tab)
            ids |= set(app.view())
    rows = keys.ON_THE_MAP + keys.ANYWHERE
    by_key = {text.split()[0] for row in rows for text in row.commands.values()}
    assert by_key | set(re.findall(r'data-do="([\w-]+)"', HTML)) <= commands
    assert ids <= set(re.findall(r'\bid="([\w-]+)"', HTML))
