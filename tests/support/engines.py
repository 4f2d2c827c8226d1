"""One tab in Chromium, Firefox or WebKit, each behind the same few methods.

    with self_hosted_site() as url, webkit_tab() as tab:
        tab.resize(450, 844)
        tab.go(url + "#example=maze81")
        tab.says("339")
        Path("phone.png").write_bytes(tab.screenshot())

Playwright drives only its own builds of Firefox and WebKit, so these two are driven by the
standard protocols: WebDriver BiDi and classic WebDriver. No browser can reach beyond loopback.
"""

import json
import shutil
import tempfile
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path

from websockets.sync.client import connect

from browser import LOOPBACK, VIEWPORT, chromium, new_context
from support.processes import eventually, is_listening, printed, started, unused_port
from support.tabs import ChromiumTab, FirefoxTab, WebKitTab

# The programs that each engine needs, and the Debian package of each. py/tasks.py installs them.
PROGRAMS = {
    "chromium": {},
    "firefox": {"firefox": "firefox-esr"},
    "webkit": {"WebKitWebDriver": "webkit2gtk-driver (or webkitgtk-webdriver)", "Xvfb": "xvfb"},
}


def missing_packages(engine):
    return [package for program, package in PROGRAMS[engine].items() if not shutil.which(program)]


@contextmanager
def chromium_tab(browser=None):
    """Playwright cannot start twice in one process, so pass its browser if there is one."""
    with (
        nullcontext(browser) if browser else chromium() as browser,
        new_context(browser, service_workers="allow") as context,
    ):
        yield ChromiumTab(context)


FIREFOX_SWITCHED_OFF = """
    app.normandy.enabled app.update.auto browser.newtabpage.enabled browser.region.update.enabled
    browser.safebrowsing.downloads.enabled browser.safebrowsing.malware.enabled
    browser.safebrowsing.phishing.enabled browser.search.update
    datareporting.healthreport.uploadEnabled datareporting.policy.dataSubmissionEnabled
    dom.push.connection.enabled extensions.getAddons.cache.enabled extensions.update.enabled
    media.gmp-manager.updateEnabled network.captive-portal-service.enabled
    network.connectivity-service.enabled network.proxy.allow_bypass network.proxy.failover_direct
    toolkit.telemetry.enabled
"""


def firefox_preferences(dead_port):
    """No background traffic. The rest goes to a proxy that refuses it, which loopback skips."""
    chosen = {
        **dict.fromkeys(FIREFOX_SWITCHED_OFF.split(), False),
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.proxy.type": 1,
        "network.proxy.http": LOOPBACK,
        "network.proxy.http_port": dead_port,
        "network.proxy.ssl": LOOPBACK,
        "network.proxy.ssl_port": dead_port,
    }
    return "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in chosen.items())


@contextmanager
def firefox_tab():
    with tempfile.TemporaryDirectory() as folder, unused_port() as dead_port:
        home = Path(folder)
        (home / "user.js").write_text(firefox_preferences(dead_port))
        command = "firefox", "--headless", "--no-remote", "--remote-debugging-port=0", "--profile"
        with started([*command, home], home, MOZ_CRASHREPORTER_DISABLE="1") as (process, log):
            address = printed(log, r"listening on (ws://\S+)\n")
            with connect(f"{address}/session", proxy=None, max_size=None) as connection:
                tab = FirefoxTab(process, connection)
                tab.resize(**VIEWPORT)
                yield tab


@contextmanager
def webkit_tab():
    """WebKitGTK's MiniBrowser. It has no headless mode, so it gets a screen of its own."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        dead_port = stack.enter_context(unused_port())
        screen = "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 2000x1400x24"
        _, log = stack.enter_context(started(screen.split(), home))
        display = ":" + printed(log, r"(?m)^(\d+)\n")
        with unused_port() as port:
            command = "WebKitWebDriver", f"--host={LOOPBACK}", f"--port={port}"
        # MiniBrowser sometimes crashes while it reads WebDriver's own proxy settings.
        proxy = f"http://{LOOPBACK}:{dead_port}"
        proxies = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": LOOPBACK}
        process, log = stack.enter_context(
            started(command, home, DISPLAY=display, GDK_BACKEND="x11", **proxies)
        )
        assert eventually(lambda: is_listening(port)), log.read_text()
        tab = WebKitTab(process, port)
        tab.resize(**VIEWPORT)
        yield tab


ENGINES = {"chromium": chromium_tab, "firefox": firefox_tab, "webkit": webkit_tab}
