"""Every page in both languages and themes, and the pages on what the service looks after."""

import re

import pytest
from playwright.sync_api import expect

from agentsec_integrations.service.console.files import ASSETS

PAGES = [*sorted(path.stem for path in ASSETS.glob("pages/*.js")), "runs?session=march"]


@pytest.mark.parametrize(("locale", "scheme", "width"), [("en-GB", "light", 1280), ("zh-CN", "dark", 360)])
def test_every_page_loads_and_fits(story, served, visit, locale, scheme, width):
    tab = visit(served, locale=locale, color_scheme=scheme, viewport={"width": width, "height": 800})
    assert tab.page.locator("nav a").count() == len(PAGES) - 1
    for address in PAGES:
        text = tab.go(address).main.inner_text()
        assert not re.search(r"undefined|NaN|\[object|could not be loaded|无法加载", text), address
        assert tab.page.locator("h1").inner_text().endswith(tuple("abcdefghijklmnopqrstuvwxyz")) == (locale == "en-GB")
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= width, address
    if locale == "zh-CN":
        expect(tab.main).to_contain_text("该操作的目的地由不可信内容而非用户指定")
        expect(tab.page.locator("nav")).to_be_hidden()
        tab.press("菜单")
        tab.press("技能", role="link")
        expect(tab.page.locator("h1")).to_have_text("技能")


def test_the_chosen_theme_and_language_last(tab):
    def background():
        return tab.page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = background()
    tab.press("Dark")
    dark = background()
    tab.press("中文")
    expect(tab.page.locator("h1")).to_have_text("总览")
    assert background() == dark != light


def test_token_use(guard, tab):
    guard.token_stats.add("s", "<b>model</b>", (1200, 34), "allow")
    guard.token_stats.add("s", "other", (100, 0), "failed")
    expect(tab.go("tokens").page.locator(".figure strong")).to_have_text(["1,300", "34", "2", "1"])
    expect(tab.page.locator(".column").last).to_have_accessible_name(re.compile("<b>model</b> 1234, other 100"))
    tab.press("Reset")
    tab.apply("Reset")
    expect(tab.main).to_contain_text("No model has been called")


def test_a_machine_enrols_goes_silent_and_is_revoked(served, tab):
    tab.go("machines").press("Enrol a machine")
    tab.press("Make a token")
    expect(tab.dialog).to_contain_text(f"agent-sec-cli fleet enrol {served.url}")
    application = {"token": tab.dialog.locator("pre").last.inner_text(), "name": "build-01", "search_key": "0" * 64}
    machine = served.client(served.anonymous.post("/api/v1/fleet/enrol", json=application).json()["credential"])
    machine.post("/api/v1/fleet/sync", json={"problem": "<b>disk full</b>"}).raise_for_status()
    expect(tab.go("machines").rows).to_contain_text([re.compile("Reporting.*build-01.*<b>disk full</b>")])

    tab.page.wait_for_timeout(1100)
    expect(tab.go("machines?silent_after=0").page.locator("tr.silent")).to_contain_text("Silent")
    tab.press("Revoke")
    tab.apply("Revoke")
    expect(tab.rows).to_contain_text(["Revoked"])
    assert machine.post("/api/v1/fleet/sync", json={}).status_code == 401
