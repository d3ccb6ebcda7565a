import { get } from "../lib/api.js";
import { fill, h, oneLine } from "../lib/dom.js";
import { subjectOf } from "../lib/records.js";
import { amend, href } from "../lib/route.js";
import { timeline } from "../lib/timeline.js";
import { button, card, empty, segments, table } from "../lib/ui.js";
import { countBadges, GROUPS, totalOf } from "../lib/verdicts.js";
import { number, t, time } from "../lib/words.js";

function about(session) {
  const link = href("runs", { session: session.session_id, uid: session.uid });
  const subject = oneLine(subjectOf(session.about).slice(0, 300));
  const title = (session.about.category === "input_decision" && subject) || h("code", subject || session.session_id);
  const who = [session.agent_name, session.principal, session.session_id].filter(Boolean);
  return [
    h("a.opens.clip", { href: link }, title),
    h(
      "small.muted.clip",
      who.map((it, index) => [index > 0 && " · ", h("bdi", it)]),
    ),
  ];
}

const COLUMNS = [
  [t("Session"), about, "wide"],
  [t("Stops"), (it) => countBadges(it.verdicts, GROUPS.slice(0, 3)).map((badge) => [badge, " "])],
  [t("Events"), (it) => number(totalOf(it.verdicts)), "number"],
  [t("Machine"), (it) => h("span.clip.muted", it.machine), "optional"],
  [t("Latest"), (it) => h("span.muted", time(it.timestamp))],
];

export default async function runs(query) {
  if (query.session) return timeline(query);
  const stopped = query.stopped === "1";
  const sessions = new Map();
  const list = h("div");
  const nothing = stopped
    ? empty("runs", t("No session was stopped"))
    : empty("runs", t("No sessions yet"), t("A session appears once a guard has checked something in it."));

  async function load(until) {
    const page = await get("console/api/view/sessions", { stopped, until });
    for (const session of page.sessions) {
      const key = `${session.uid} ${session.session_id}`;
      if (!sessions.has(key)) sessions.set(key, session);
    }
    const older = page.older && button(t("Look further back"), () => load(page.older));
    fill(
      list,
      card(null, [
        sessions.size ? table(COLUMNS, [...sessions.values()]) : nothing,
        older && h("footer.pager", h("span"), older),
      ]),
    );
    if (until && older) older.focus({ preventScroll: true });
  }

  await load();
  const views = [
    ["", t("All")],
    ["1", t("With stops")],
  ];
  return {
    tools: segments(t("Sessions"), views, stopped ? "1" : "", (value) => amend({ stopped: value })),
    body: list,
  };
}
