"""The page in Firefox, over WebDriver BiDi, since Playwright drives only its own build."""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from itertools import count

import pytest
from websockets.sync.client import connect

from browser import BOOT_TIMEOUT_MS, LOOPBACK, self_hosted_site

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE = BOOT_TIMEOUT_MS / 1000
STATUS = """document.documentElement.hasAttribute("data-ready")
    ? document.querySelector("[role=status]").textContent : "not ready" """

pytestmark = pytest.mark.skipif(
    FIREFOX is None, reason="neither firefox nor firefox-esr is on PATH"
)

SWITCHED_OFF = """
    app.normandy.enabled app.update.auto browser.newtabpage.enabled browser.region.update.enabled
    browser.safebrowsing.downloads.enabled browser.safebrowsing.malware.enabled
    browser.safebrowsing.phishing.enabled browser.search.update
    datareporting.healthreport.uploadEnabled datareporting.policy.dataSubmissionEnabled
    dom.push.connection.enabled extensions.getAddons.cache.enabled extensions.update.enabled
    media.gmp-manager.updateEnabled network.captive-portal-service.enabled
    network.connectivity-service.enabled network.proxy.allow_bypass network.proxy.failover_direct
    toolkit.telemetry.enabled
"""


def preferences(dead_port):
    """No background traffic. The rest goes to a proxy that refuses it, which loopback skips."""
    return {
        **dict.fromkeys(SWITCHED_OFF.split(), False),
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.proxy.type": 1,
        "network.proxy.http": LOOPBACK,
        "network.proxy.http_port": dead_port,
        "network.proxy.ssl": LOOPBACK,
        "network.proxy.ssl_port": dead_port,
    }


def eventually(read):
    """The first true value of `read()`, or its last when patience runs out."""
    deadline = time.monotonic() + PATIENCE
    while not (value := read()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return value


def described(entry):
    """The text of a logged object is only its size, so give its fields."""
    fields = [part.get("value") for part in entry.get("args", ()) if part["type"] == "object"]
    return " ".join(map(str, [entry["text"], *fields]))


class Tab:
    def __init__(self, connection):
        self.connection, self.ids, self.errors = connection, count(), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self.connection.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (message := json.loads(self.connection.recv(PATIENCE)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(described(message["params"]))
        assert message["type"] == "success", message
        return message["result"]

    def go(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self.context}
        reply = self.call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def says(self, text):
        found = eventually(lambda: text in self.evaluate(STATUS))
        assert found, (self.evaluate(STATUS), self.errors)


@contextmanager
def firefox(profile):
    with socket.socket() as dead, (profile / "log.txt").open("wb") as log:
        dead.bind((LOOPBACK, 0))  # held, and never listening
        chosen = preferences(dead.getsockname()[1]).items()
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in chosen)
        (profile / "user.js").write_text("".join(lines))
        command = FIREFOX, "--headless", "--no-remote", "--remote-debugging-port=0", "--profile"
        env = os.environ | {"HOME": str(profile), "MOZ_CRASHREPORTER_DISABLE": "1"}
        process = subprocess.Popen([*command, profile], env=env, stdout=log, stderr=log)
        try:
            said = (profile / "log.txt").read_text
            address = eventually(lambda: re.search(r"listening on (ws://\S+)\n", said()))
            assert address, said()
            with connect(f"{address[1]}/session", proxy=None, max_size=None) as connection:
                yield Tab(connection)
        finally:
            process.terminate()
            process.wait(PATIENCE)


def test_the_maze_and_romania_are_solved_with_no_console_error(tmp_path):
    with self_hosted_site() as url, firefox(tmp_path) as tab:
        tab.go(url + "#example=maze81")
        tab.says("339")
        tab.evaluate("document.querySelector('[data-do=example][data-arg=romania]').click()")
        tab.says("418")
        assert tab.errors == []

        tab.evaluate("console.error('heard')")
        assert eventually(lambda: tab.evaluate("true") and tab.errors) == ["heard"]
