import { get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { CATEGORIES, eventTable, IDS, showEvent } from "../lib/records.js";
import { amend, href, offsetOf, refresh, remember } from "../lib/route.js";
import { button, card, empty, pager, select } from "../lib/ui.js";
import { VERDICTS } from "../lib/verdicts.js";
import { dayAndMinute, named, t } from "../lib/words.js";

const SIZE = 50;
const PERIODS = [
  ["", t("Any time")],
  ["1", t("Last hour")],
  ["24", t("24 hours")],
  ["168", t("7 days")],
  ["720", t("30 days")],
];
const MENUS = [
  ["verdict", t("Any verdict"), VERDICTS],
  ["category", t("Any kind"), CATEGORIES],
  ["agent_name", t("Any agent"), {}],
];
const CHIPS = {
  event_id: t("Event"),
  since: t("From"),
  until: t("Before"),
  result: t("Result"),
  uid: t("User id"),
  ...IDS,
};
const SEARCHED = ["mentions", "event_id", "session_id", "run_id", "tool_call_id", "trace_id", "principal"];

/** What is sought may be a secret, so it stays out of every address, and with that out of histories and logs. */
let sought = "";

function seek(text) {
  sought = text.trim();
  remember({ offset: "" });
  refresh();
}

function searchBox() {
  const label = t("Find a masked value or an id");
  const input = h("input", {
    type: "search",
    value: sought,
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
    "data-key": "search",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    seek(input.value);
  };
  return h("form", { role: "search", onsubmit }, input);
}

function menu([name, any, names], present, query) {
  const values = [...new Set([...present, query[name]])].filter(Boolean);
  const options = [["", any], ...values.map((value) => [value, named(names, value)])];
  return select(any, options, query[name] ?? "", { onchange: (event) => amend({ [name]: event.target.value }) });
}

function chips(query) {
  const given = Object.keys(CHIPS).filter((name) => query[name] && name !== "agent_name");
  return given.map((name) => {
    const text = `${CHIPS[name]}: ${name === "since" || name === "until" ? dayAndMinute(query[name]) : query[name]}`;
    return button([h("span.clip", text), icon("close")], () => amend({ [name]: "" }), {
      title: t("Remove this filter"),
    });
  });
}

/** The first field in which the sought text occurs gives the results. */
async function find(where) {
  if (!sought) return get("api/v1/events", where);
  const given = Object.fromEntries(Object.entries(where).filter(([, value]) => value));
  let page;
  for (const name of SEARCHED.filter((it) => !where[it])) {
    page = await post("api/v1/events/search", { ...given, [name]: sought });
    if (page.total) break;
  }
  return page;
}

function nothing(filtered) {
  if (filtered) {
    const advice = t(
      "The search finds ids, and values that were masked, such as an address or a key. Give the whole value.",
    );
    return empty("events", t("No event matches"), sought && advice);
  }
  const advice = t("Every decision of a guard, and every scan from the command line, appears here.");
  return empty("events", t("No events yet"), advice, "agent-sec-cli scan-code --code 'git reset --hard'");
}

export default async function events(query) {
  const offset = offsetOf(query);
  const since = query.hours > 0 ? new Date(Date.now() - query.hours * 3_600_000).toJSON() : query.since;
  const names = [...Object.keys(CHIPS), "verdict", "category"];
  const where = { ...Object.fromEntries(names.map((name) => [name, query[name]])), since };
  const [page, present, opened] = await Promise.all([
    find({ ...where, limit: SIZE, offset }),
    get("console/api/view/kinds"),
    query.event && get("api/v1/events", { event_id: query.event }),
  ]);

  const open = (event) => {
    remember({ event: event.event_id });
    showEvent(event, () => remember({ event: "" }));
  };
  const clear = () => {
    history.pushState(null, "", href("events"));
    seek("");
  };
  const filtered = Boolean(sought || offset || Object.values(where).some(Boolean));
  const onchange = (event) => amend({ hours: event.target.value, since: "", until: "" });
  const body = [
    h(
      ".row.filters",
      searchBox(),
      MENUS.map((it) => menu(it, present[it[0]], query)),
      select(t("Period"), PERIODS, query.hours ?? "", { onchange }),
    ),
    h(".row", chips(query), filtered && button(t("Clear filters"), clear, { class: "quiet" })),
    card(null, page.items.length ? [eventTable(page.items, open), pager(offset, SIZE, page.total)] : nothing(filtered)),
  ];
  return { body, shown: () => opened?.items?.length && !document.querySelector("dialog") && open(opened.items[0]) };
}
