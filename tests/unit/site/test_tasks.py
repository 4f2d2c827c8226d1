"""The set-up that py/tasks.py does."""

import pytest

import tasks


@pytest.mark.parametrize("package", ["webkit2gtk-driver", "webkitgtk-webdriver"])
def test_webkits_driver_is_installed_under_either_name(package, monkeypatch):
    programs = {"firefox", "Xvfb"}

    def install(name):
        assert "WebKitWebDriver" not in programs, f"{name} is not needed"
        if name == package:
            programs.add("WebKitWebDriver")

    monkeypatch.setattr(tasks.shutil, "which", programs.__contains__)
    monkeypatch.setattr(tasks, "install_debian_package", install)
    tasks.install_other_engines()
    assert "WebKitWebDriver" in programs
