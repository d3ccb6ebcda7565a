"""A change made in the page decides the next call of a guard that shares only the data folder."""

from playwright.sync_api import expect

from agentsec_core import Action


def test_a_rule_is_previewed_changed_and_restored(verdict, tab):
    assert [verdict("git reset --hard"), verdict("ls")] == ["ask", "allow"]
    tab.go("rules?search=git-discard-work").press("git-discard-work", role="switch")
    expect(tab.dialog).to_contain_text("1 of 2 recorded calls would have had another verdict")
    expect(tab.dialog.locator(".samples .badge")).to_have_text(["Asked", "Allowed"])
    tab.page.keyboard.press("Escape")
    assert verdict("git reset --hard") == "ask"

    tab.press("Deny")
    tab.dialog.get_by_label("Why").fill("Lost work twice")
    tab.apply()
    assert verdict("git reset --hard") == "deny"
    tab.press("git-discard-work", role="switch")
    tab.apply()
    expect(tab.page.get_by_role("switch", name="git-discard-work")).not_to_be_checked()
    assert verdict("git reset --hard") == "allow"

    tab.go("layers").press("Restore", tab.rows.filter(has_text="Lost work twice"))
    tab.apply()
    assert verdict("git reset --hard") == "deny"
    expect(tab.go("events?category=policy_change").rows).to_contain_text(["restored", "→ off", "→ Deny"])
    expect(tab.go("rules?search=py-data-exfil").page.locator(".entry")).to_contain_text(["shell-data-exfil"])


def test_a_rule_of_your_own_is_checked_added_and_removed(verdict, tab):
    tab.go("rules?section=custom").press("Add a rule")
    tab.dialog.get_by_label("Kind").select_option("pattern")
    tab.dialog.get_by_label("What it matches").fill("make (release")
    tab.press("Preview")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("regular expression")
    tab.dialog.get_by_label("What it matches").fill("make (release|<b>)")
    tab.press("Preview")
    tab.apply()
    assert verdict("make release") == "deny"
    tab.page.locator(".entry", has_text="make (release|<b>)").get_by_role("button", name="Remove").click()
    tab.apply()
    assert verdict("make release") == "allow"


def test_deny_modes(verdict, tab):
    def outcomes():
        return [verdict("cat /srv/payroll/march.csv"), verdict("echo 1 >> /srv/payroll/march.csv")]

    tab.go("paths").press("Protect a path")
    tab.dialog.get_by_label("Path").fill("/srv/payroll")
    tab.press("Preview")
    tab.apply()
    assert outcomes() == ["deny", "deny"]
    tab.press("No writing", tab.page.locator(".entry", has_text="/srv/payroll"))
    tab.apply()
    assert outcomes() == ["allow", "deny"]


def test_modes_and_layers_reach_the_guard_and_the_trial(verdict, tab):
    tab.go("layers").press("Block", tab.page.get_by_role("group", name="Tool calls"))
    tab.apply()
    assert verdict("git reset --hard") == "deny"
    tab.go("try").press("git reset --hard")
    expect(tab.page.locator(".verdict")).to_have_text("Would be denied")
    tab.go("layers").press("Rules on actions", role="switch")
    tab.apply()
    assert verdict("git reset --hard") == "allow"


def test_what_is_pinned_is_greyed_out(serve, visit, monkeypatch):
    monkeypatch.setenv("AGENT_MOSS_DISABLE_HEURISTIC", "1")
    tab = visit(serve())
    tab.press("Layers switched off: 1", role="link")
    expect(tab.page.get_by_role("switch", name="Rules on actions")).to_be_disabled()
    expect(tab.page.locator(".pinned").first).to_contain_text("Set by AGENT_MOSS_DISABLE_HEURISTIC")
    expect(tab.page.get_by_role("switch", name="Masking")).to_be_enabled()
    locked = tab.go("rules?state=pinned").page.locator(".entry", has_text="Protects the guard").first
    expect(locked.get_by_role("switch")).to_be_disabled()


def test_a_change_to_an_outdated_page_is_refused(served, verdict, tab):
    tab.go("layers").press("Observe only", role="switch")
    changes = [{"op": "layer", "key": "fence", "enabled": True}]
    served.person.post("/console/api/policy/changes", json={"changes": changes}).raise_for_status()
    tab.press("Apply")
    expect(tab.dialog.get_by_role("alert")).not_to_be_empty()
    assert verdict("git reset --hard") == "ask"


def test_a_checklist_is_written(served, tab):
    tab.go("checklists").press("Add a checklist")
    for label, text in [
        ("Name", "payroll"),
        ("What to look for", "Does it read <b>pay</b>?"),
        ("Keywords", "pay，wage"),
    ]:
        tab.dialog.get_by_label(label).fill(text)
    tab.press("Preview")
    tab.apply()
    expect(tab.main).to_contain_text("Does it read <b>pay</b>?")
    [own] = [it for it in served.person.get("/console/api/policy").json()["checklists"] if not it["builtin"]]
    assert own["keywords"] == ["pay", "wage"]


def test_a_draft_applies_only_once_it_is_approved(guard, verdict, tab):
    for _ in range(3):
        asked = guard.session().check_action(Action("bash", {"command": "git clean -fdx"}, "/srv/app"))
        guard.approve(asked.approval_id)
        assert verdict("git clean -fdx") == "allow"
    tab.go("drafts").press("Learn from the record")
    expect(tab.page.locator("article")).to_contain_text("approved 3 times")
    assert verdict("git clean -fdx") == "ask"
    tab.press("Preview and approve")
    expect(tab.dialog).to_contain_text("looser")
    tab.apply("Approve")
    assert [verdict("git clean -fdx"), verdict("git reset --hard")] == ["allow", "ask"]
