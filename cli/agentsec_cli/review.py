"""The terminal browser: sessions, then runs, then events, then one event with its verdicts.

Recorded text always goes into a `Text`, never into a string, which Textual would read as markup.
"""

import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import DataTable, Footer, Input, Static

from agentsec_cli.records import COLOURS, duration, gist, local_time
from agentsec_cli.report import as_json
from agentsec_core import AgentSecError
from agentsec_core.auditor.history import History
from agentsec_core.auditor.records import Record
from agentsec_core.text.display import printable

_PAGE = 200
_WORST_FIRST = ("red", "yellow", None, "green")
_MATCHES = {
    "tool_call_id": "the same tool call",
    "run_id": "the same run",
    "field+time": "weak: alike text, near in time",
}


class Level(NamedTuple):
    """One list: how it is fetched, how an item is shown, and where Enter leads."""

    name: str
    columns: tuple[str, ...]
    fetch: Callable[[str, int], list[Record]]
    """Takes the text searched for, and how many items are already shown."""
    cells: Callable[[Record], tuple[object, ...]]
    enter: Callable[[Record, str], Screen[None]]


class _Page(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "back", "Back", key_display="esc")]

    def action_back(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        else:
            self.app.exit()


class Listing(_Page):
    AUTO_FOCUS = "DataTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search", "Search", key_display="/", priority=True),
        Binding("r", "reload", "Reload"),
    ]

    def __init__(self, trail: str, level: Level, search: str = "") -> None:
        super().__init__()
        self._trail = trail
        self._level = level
        self._search = search
        self._items: list[Record] = []
        self._more = False

    def compose(self) -> ComposeResult:
        yield Static(Text(self._trail), id="trail")
        yield _Table(cursor_type="row", cursor_foreground_priority="renderable")
        yield Input(self._search, placeholder="Text, or an address or key that was masked. Enter searches.")
        yield Static(id="status")
        yield Footer()

    def on_mount(self) -> None:
        self.query_one(Input).display = False
        self.query_one(DataTable).add_columns(*self._level.columns)
        self.action_reload()

    def action_reload(self) -> None:
        self._items = []
        self.query_one(DataTable).clear()
        self._load()

    def action_search(self) -> None:
        box = self.query_one(Input)
        box.display = True
        self.set_focus(box)  # At once, so that no letter of a pasted search goes to the table.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "search" or not isinstance(self.focused, Input)

    def action_back(self) -> None:
        if self.query_one(Input).display:
            self._hide_search()
        else:
            super().action_back()

    def on_input_submitted(self, message: Input.Submitted) -> None:
        self._search = message.value.strip()
        self._hide_search()
        self.action_reload()

    def on_data_table_row_selected(self, message: DataTable.RowSelected) -> None:
        if self._items:
            self.app.push_screen(self._level.enter(self._items[message.cursor_row], self._search))

    def on_data_table_row_highlighted(self, message: DataTable.RowHighlighted) -> None:
        if self._more and message.cursor_row == len(self._items) - 1:
            self._load()

    def _hide_search(self) -> None:
        self.query_one(Input).display = False
        self.query_one(DataTable).focus()

    def _load(self) -> None:
        status = self.query_one("#status", Static)
        try:
            items = self._level.fetch(self._search, len(self._items))
        except AgentSecError as error:
            status.update(Text(printable(str(error)), "red"))
            return
        self._items += items
        self._more = len(items) == _PAGE
        self.query_one(DataTable).add_rows(map(_cell, self._level.cells(item)) for item in items)
        shown = len(self._items)
        text = f"{shown or 'No'}{'+' * self._more} {self._level.name}{'s' * (shown != 1)}"
        matching = f" with “{printable(self._search)}”" if self._search else ""
        status.update(Text(f"{text}{matching}. Times are local ({local_time(time.time(), '%Z')})."))


class _Table(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select_cursor", "Open")]


class Detail(_Page):
    def __init__(self, trail: str, step: Record) -> None:
        super().__init__()
        self._trail = trail
        self._step = step

    def compose(self) -> ComposeResult:
        step = self._step
        yield Static(Text(self._trail), id="trail")
        with VerticalScroll(id="step") as box:
            box.border_title = "What happened"
            when = {"time": local_time(step["observedAt"], "%Y-%m-%d %H:%M:%S.%f %Z")}
            origin = {name: step[name] for name in ("uid", "machine", "seq")}
            yield Static(_fields(when | step["metrics"] | step["metadata"] | origin))
        with VerticalScroll(id="verdicts") as box:
            box.border_title = "Linked verdicts"
            yield from map(Static, _linked(step["security"]))
        yield Footer()


class Review(App[None]):
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    #trail { background: $panel; text-style: bold; padding: 0 1; height: 1; }
    #status { color: $text-muted; padding: 0 1; }
    DataTable { height: 1fr; }
    DataTable > .datatable--cursor { background: $primary 35%; }
    VerticalScroll { border: round $panel-lighten-2; border-title-color: $text; padding: 0 1; }
    VerticalScroll:focus { border: round $primary; }
    #step { height: auto; max-height: 50%; }
    #verdicts { height: 1fr; }
    #verdicts Static { margin-bottom: 1; }
    """

    def __init__(self, history: History) -> None:
        super().__init__()
        self._history = history

    def on_mount(self) -> None:
        level = Level(
            "session",
            ("Last seen", "Session", "Agent", "Runs", "Events", "Verdicts"),
            lambda search, shown: self._history.sessions(search=search, limit=_PAGE, offset=shown),
            lambda it: (
                *(local_time(it["last_seen_epoch"], "%Y-%m-%d %H:%M"), _short(it["session_id"]), it["agent_name"]),
                *(it["turn_count"], it["observability_event_count"], _verdicts(it["verdicts"])),
            ),
            self._runs,
        )
        self.push_screen(Listing("Sessions", level))

    def _runs(self, session: Record, search: str) -> Screen[None]:
        name, uid = session["session_id"], session["uid"]
        trail = f"Sessions › {_short(name)}"
        level = Level(
            "run",
            ("Started", "Run", "Took", "Events", "Verdicts", "Input"),
            lambda search, shown: self._history.runs(name, uid=uid, search=search)[shown : shown + _PAGE],
            lambda it: (
                *(local_time(it["started_at_epoch"], "%m-%d %H:%M:%S"), _short(it["run_id"])),
                *(duration(it["ended_at_epoch"] - it["started_at_epoch"]), it["observability_event_count"]),
                *(_verdicts(it["verdicts"]), it["user_input_preview"]),
            ),
            lambda run, search: self._steps(f"{trail} › {_short(run['run_id'])}", session, run, search),
        )
        return Listing(trail, level, search)

    def _steps(self, trail: str, session: Record, run: Record, search: str) -> Screen[None]:
        def fetch(search: str, shown: int) -> list[Record]:
            steps = self._history.timeline(session["session_id"], run["run_id"], uid=run["uid"], search=search)
            return steps[shown : shown + _PAGE]

        level = Level(
            "event",
            ("Time", "Event", "Verdict", "What"),
            fetch,
            lambda it: (local_time(it["observedAt"], "%H:%M:%S"), it["hook"], _worst(it["security"]), _what(it)),
            lambda step, _: Detail(f"{trail} › {printable(step['hook'])}", step),
        )
        return Listing(trail, level, search)


def _cell(value: object) -> Text:
    return value if isinstance(value, Text) else Text(printable(str(value)))


def _short(name: str) -> str:
    return printable(name if len(name) <= 16 else f"{name[:8]}…{name[-7:]}")


def _badge(verdict: str, text: str = "") -> Text:
    return Text(printable(text or verdict), COLOURS.get(verdict, ""))


def _gravity(verdict: str) -> int:
    return _WORST_FIRST.index(COLOURS.get(verdict))


def _verdicts(counts: Mapping[str, int]) -> Text:
    names = sorted(counts, key=_gravity)
    worrying = [name for name in names if COLOURS.get(name) != "green"]
    return Text(", ").join(_badge(name, f"{counts[name]} {name}") for name in worrying or names)


def _worst(events: list[Record]) -> Text:
    """A question mark warns of a weak match."""
    for event in sorted(events, key=lambda it: _gravity(it["verdict"] or it["result"])):
        weak = event["match"]["reason"] == "field+time"
        return Text.assemble(_badge(event["verdict"] or event["result"]), "?" if weak else "")
    return Text()


def _what(step: Record) -> str:
    rest = dict(step["metrics"])
    name = rest.pop("tool_name", "") or (rest.pop("model_id", "") if "llm" in step["hook"] else "")
    return ": ".join(filter(None, [gist(name, 30), gist(rest)]))


def _fields(fields: Mapping[str, Any]) -> Table:
    table = Table.grid(Column(style="dim", min_width=12), Column(overflow="fold"), padding=(0, 2))
    for name, value in fields.items():
        body = value if isinstance(value, str) else as_json(value, 2 if len(as_json(value)) > 56 else None)
        table.add_row(_cell(name), Text("\n".join(map(printable, body.expandtabs(4).split("\n")))))
    return table


def _linked(events: list[Record]) -> Iterator[RenderableType]:
    if not events:
        yield Text("No verdict is linked to this step.", "dim")
    for event in sorted(events, key=lambda it: _gravity(it["verdict"] or it["result"])):
        match, details = event["match"], event["details"]
        result = details["result"] if isinstance(details.get("result"), dict) else {}
        findings = result["findings"] if isinstance(result.get("findings"), list) else []
        names = (found.get("rule_id") or found.get("type") for found in findings if isinstance(found, dict))
        fields = {
            "match_reason": f"{match['reason']} ({_MATCHES[match['reason']]})",
            "match_rank": match["rank"],
            "time": f"{local_time(event['timestamp'], '%H:%M:%S')} ({match['time_delta_seconds']:+.3f} s)",
            "why": result.get("reason") or details.get("error") or gist(result.get("summary"), 400),
            "rules": ", ".join(map(str, dict.fromkeys(filter(None, names)))),
            "chain": "\n".join(map(str, result["chain"])) if isinstance(result.get("chain"), list) else "",
            "request": gist(details.get("request"), 400),
            "event_id": event["event_id"],
        }
        title = Text.assemble(_badge(event["verdict"] or event["result"]), "  ", (printable(event["category"]), "bold"))
        yield Group(title, _fields({name: value for name, value in fields.items() if value != ""}))
