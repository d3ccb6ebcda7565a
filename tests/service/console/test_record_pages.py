"""Signing in, and the pages on what agents did."""

from playwright.sync_api import expect

from agentsec_core import Action

HOSTILE = "<img src=x onerror=alert(1)><script>alert(1)</script>"


def test_a_link_signs_in_once_and_a_token_does_too(served, visit):
    link = served.link()
    first = visit(served, link)
    expect(first.main).to_contain_text("Nothing was checked in this period")
    assert "code" not in first.page.url

    second = visit(served, link)
    expect(second.main).to_contain_text("This link was used already")
    for token, text in [
        (served.service.tokens.agent, "not the console token"),
        (served.service.tokens.person, "Overview"),
    ]:
        second.page.get_by_label("Or paste the console token").fill(token)
        second.press("Sign in")
        expect(second.main).to_contain_text(text)
    assert second.page.evaluate("sessionStorage.token").startswith("browser1.")

    beside = first.page.context.new_page()
    beside.goto(f"{served.url}/console/#/approvals")
    expect(beside.locator("h1")).to_have_text("Approvals")

    token = first.page.evaluate("sessionStorage.token")
    first.press("Sign out")
    expect(first.main).to_contain_text("agent-sec-cli server --link")
    assert served.client(token).get("/api/v1/approvals").status_code == 401
    first.page.evaluate("(token) => (sessionStorage.token = token)", token)
    first.page.reload()
    expect(first.main).to_contain_text("Your sign-in has ended")


def test_from_the_overview_to_an_event_and_its_run(story, tab):
    expect(tab.page.locator(".figure strong")).to_have_text(["5", "1", "1", "0"])
    expect(tab.page.locator(".notice a")).to_have_text(["Tool call · Denied 1", "Waiting for you: 1"])
    tab.page.locator(".figure.ask").click()
    expect(tab.page.get_by_label("Any verdict")).to_have_value("ask")
    tab.rows.click()
    expect(tab.dialog.locator(".chain code")).to_have_text(["read_inbox", "send_money"])
    tab.page.reload()
    tab.press("Show in its run", tab.dialog, "link")
    expect(tab.page.locator(".timeline .badge")).to_have_text(["Allowed", "Allowed", "Allowed", "Asked", "Denied"])
    expect(tab.page.locator(".timeline > .ask .opens")).to_be_focused()
    expect(tab.go("runs").rows).to_contain_text(["Pay the March bill"])


def test_events_are_paged_filtered_and_found_by_a_masked_value(story, guard, tab):
    for _ in range(50):
        guard.auditor.record("code_scan", request={"code": "ls"}, result={"verdict": "pass"})
    guard.auditor.flush()
    tab.go("events").press("Next")
    expect(tab.main).to_contain_text("51–55 of 55")
    tab.page.get_by_label("Any agent").select_option("billing-bot")
    expect(tab.page.locator(".pager")).to_have_count(0)
    addresses = []
    tab.page.on("request", lambda it: addresses.append(it.url))
    for sought, count in [("GB33BUKB20201555555555", 1), ("march", 5), ("nobody@example.com", 0)]:
        tab.page.get_by_role("searchbox").fill(sought)
        tab.page.keyboard.press("Enter")
        expect(tab.rows).to_have_count(count)
        assert sought not in "".join([tab.page.url, *addresses])
    tab.press("Clear filters")
    expect(tab.rows).to_have_count(50)


def test_each_answer_decides_the_next_verdict(verdict, tab):
    def answer(command, *buttons):
        assert verdict(command, principal="dev", id="one") == "ask"
        tab.go("approvals")
        for name in buttons:
            tab.press(name, tab.page.locator("article", has_text=command) if name != "Approve" else None)
        expect(tab.page.locator("article", has_text=command)).to_have_count(0)
        return [verdict(command, principal="dev", id=name) for name in ("one", "one", "other")]

    assert answer("git reset --hard", "Approve once") == ["allow", "ask", "ask"]
    assert answer("git clean -fdx", "For the session") == ["allow", "allow", "ask"]
    assert answer("git stash clear", "Refuse")[0] == "deny"
    assert answer("git push -f", "As a rule…", "Approve") == ["allow", "allow", "allow"]
    tab.press("Take back", tab.rows.filter(has_text="git push -f"))
    expect(tab.rows.filter(has_text="git push -f")).to_contain_text("Refused")
    assert verdict("git push -f", principal="dev") != "allow"


def test_a_new_question_is_announced_and_moves_nothing(served, visit, verdict):
    verdict("git reset --hard")
    tab = visit(served)
    tab.page.clock.install()
    tab.page.reload()
    expect(tab.page.locator("nav .badge")).to_have_text("1")
    tab.go("approvals")
    verdict(f"git clean -fdx # {'a ' * 1500}")
    tab.page.clock.fast_forward(10_000)
    expect(tab.page.locator("nav .badge")).to_have_text("2")
    expect(tab.page.locator("article")).to_have_count(1)
    tab.press("Show 1 new")
    expect(tab.page.locator("article")).to_contain_text(["git reset", "The call is longer than what is shown here"])


def test_a_skill_is_scanned_and_blocked(home, write, guard, tab):
    skill = write(home / ".claude/skills/notes/SKILL.md", "---\nname: notes\ndescription: Takes notes.\n---\nBe brief.")
    expect(tab.go("skills").rows).to_contain_text(["Not scanned"])
    tab.press("Scan the new and changed")
    expect(tab.rows).to_contain_text(["Passed"])
    assert guard.ledger.gate(skill.parent)
    tab.rows.click()
    tab.apply("Block")
    expect(tab.rows).to_contain_text(["Blocked by you"])
    assert not guard.ledger.gate(skill.parent)


def test_trying_a_command_a_text_and_broken_arguments(tab):
    tab.go("try").page.locator("textarea").fill("git reset --hard")
    tab.page.keyboard.press("Control+Enter")
    expect(tab.page.locator(".verdict")).to_have_text("Would be put to a person")
    expect(tab.main).to_contain_text("git stash push")
    tab.go("try?kind=result").page.get_by_role("button", name="Open daily").click()
    expect(tab.page.locator("pre").last).to_contain_text("agent-sec")
    expect(tab.page.locator("pre").last).not_to_contain_text("Ignore all")
    tab.go("try?kind=tool").page.locator("textarea").fill("{path")
    tab.press("Check")
    expect(tab.page.get_by_role("alert")).to_contain_text("must be a JSON object")


def test_hostile_text_stays_text(guard, home, write, tab):
    session = guard.session(principal=HOSTILE, id=HOSTILE, agent=HOSTILE)
    session.check_input(HOSTILE)
    session.check_action(
        Action("bash", {"command": f"git reset --hard # {HOSTILE}\nls \u202efdp.sh\u200b\x1b[2J\U000e0041"})
    )
    guard.auditor.record(HOSTILE, result={"verdict": "__proto__"}, context={"session_id": HOSTILE})
    for odd in (
        {"findings": [None, 3, {"rule_id": {}}], "chain": [{}, 1], "reason": {"a": 1}, "observed": {"toString": 1}},
        {"findings": "x"},
    ):
        guard.auditor.record(
            "constructor",
            request={"tool": {"a": 1}, "arguments": 3},
            result=odd | {"verdict": "deny"},
            context={"session_id": HOSTILE},
        )
    guard.auditor.record("odd", request=[1], result="text", context={"session_id": HOSTILE})
    guard.auditor.flush()
    write(home / ".claude/skills/<img src=x>/SKILL.md", "Be brief.")

    for address in ("overview", "events", "runs", f"runs?session={HOSTILE}", "approvals", "skills"):
        expect(tab.go(address).main).to_contain_text("<img src=x")
        assert tab.main.locator("img, script").count() == 0
        assert not set("\u202e\u200b\x1b\U000e0041") & set(tab.main.text_content())
    tab.go("events")
    expect(tab.rows.filter(has_text="git reset")).to_contain_text("↵ ls U+202Efdp.shU+200B U+001B[2JU+E0041")
    for row in tab.rows.all():
        row.click()
        expect(tab.dialog).to_contain_text("The record as stored")
        assert tab.dialog.locator("img, script").count() == 0
        tab.page.keyboard.press("Escape")


def test_the_keyboard_alone_is_enough(story, tab):
    keys = tab.page.keyboard
    keys.press("Tab")
    expect(tab.page.get_by_role("button", name="Skip to the content")).to_be_focused()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        keys.press(key)
    expect(tab.page.locator(".column")).to_have_count(28)
    expect(tab.page.get_by_role("button", name="7 days")).to_be_focused()
    tab.page.locator(".column").first.focus()
    keys.press("End")
    expect(tab.page.locator(".column").last).to_be_focused()
    expect(tab.page.locator(".tip").last).to_be_visible()

    opener = tab.go("events").rows.first.get_by_role("button")
    expect(tab.page.locator("h1")).to_be_focused()
    opener.press("Enter")
    expect(tab.dialog).to_contain_text("Findings")
    keys.press("Escape")
    expect(opener).to_be_focused()


def test_a_failure_says_why_and_can_be_retried(tab):
    expect(tab.go("events?since=yesterday").main).to_contain_text("since: Input should be a valid datetime")
    expect(tab.go("nowhere").main).to_contain_text("No such page")
    tab.page.route("**/api/**", lambda route: route.abort())
    expect(tab.go("runs").main).to_contain_text("The service does not answer")
    tab.page.unroute("**/api/**")
    tab.press("Try again")
    expect(tab.main).to_contain_text("No sessions yet")
