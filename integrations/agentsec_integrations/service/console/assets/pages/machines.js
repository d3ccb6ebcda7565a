import { get, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { amend, href, refresh } from "../lib/route.js";
import { badge, button, card, dialog, empty, field, figure, form, risky, select, table, toast } from "../lib/ui.js";
import { dayAndMinute, number, t, time } from "../lib/words.js";

const STATUSES = {
  active: ["good", t("Reporting"), "good"],
  silent: ["bad", t("Silent"), "warn"],
  revoked: ["plain", t("Revoked"), "bad"],
};
const SILENCES = [
  ["3600", t("Silent after an hour")],
  ["86400", t("Silent after a day")],
  ["604800", t("Silent after a week")],
];

function enrol() {
  const place = h(".stack");
  const make = async ({ uses, hours }) => {
    const made = await post("api/v1/fleet/tokens", { uses: Number(uses), hours: Number(hours) });
    fill(
      place,
      h("p", t("Run this on the machine, and paste the token when it asks:")),
      h("pre", `agent-sec-cli fleet enrol ${new URL("..", location).href.replace(/\/$/, "")}`),
      h("p", t("The token is shown only now, and works until {time}.", { time: dayAndMinute(made.expires_at) })),
      h("pre", made.token),
    );
  };
  const amount = (name, value) => h("input", { name, value, type: "number", min: 1, required: true });
  const fields = [
    field(t("How many machines may use the token"), amount("uses", 1)),
    field(t("Hours that it lasts"), amount("hours", 24)),
  ];
  dialog(t("Enrol a machine"), fill(place, form(fields, t("Make a token"), make)));
}

function revoke(machine) {
  const body = [
    h("pre", machine.name),
    h("p", t("It can then neither fetch policy nor send events, until it enrols again.")),
  ];
  return risky(t("Revoke"), t("Revoke this machine?"), body, async () => {
    await post(`api/v1/fleet/machines/${machine.id}/revoke`);
    toast(t("Revoked."));
    refresh();
  });
}

function about(machine) {
  return [
    h("a.clip", { href: href("events", { machine: machine.name }) }, machine.name),
    h("small.muted.clip", [machine.system, machine.version].filter(Boolean).join(" · ")),
    machine.problem && h("small.bad.ink", machine.problem),
  ];
}

function policy({ status, policy_current: current, policy_version: version }) {
  if (status === "revoked") return null;
  return current
    ? h("span.muted", t("Current"))
    : badge("ask", version !== null ? t("Behind, at {version}", { version }) : t("None yet"));
}

const COLUMNS = [
  [t("Status"), (it) => badge(...STATUSES[it.status])],
  [t("Machine"), about, "wide"],
  [t("Last heard"), (it) => time(it.last_seen)],
  [t("Policy"), policy],
  [
    t("Unsent events"),
    (it) => [number(it.pending), it.lost > 0 && [" ", badge("bad", t("{count} lost", { count: it.lost }))]],
    "number",
  ],
  ["", (it) => it.status !== "revoked" && revoke(it)],
];

export default async function machines(query) {
  const silence = query.silent_after ?? "86400";
  const { machines: all, counts } = await get("api/v1/fleet/machines", { silent_after: silence });
  const add = button([icon("plus"), t("Enrol a machine")], enrol, { class: "primary" });
  if (!all.length) {
    const advice = t(
      "An enrolled machine pulls signed policy from this service and forwards its events. One that stops doing so is marked here.",
    );
    return { tools: add, body: card(null, empty("machines", t("No machines are enrolled"), advice)) };
  }
  const behind = all.filter((it) => it.status !== "revoked" && !it.policy_current).length;
  const tiles = [
    [t("Reporting"), counts.active],
    [t("Silent"), counts.silent],
    [t("Behind on policy"), behind],
    [t("Revoked"), counts.revoked],
  ];
  return {
    tools: [
      select(t("Silent"), SILENCES, silence, { onchange: (event) => amend({ silent_after: event.target.value }) }),
      add,
    ],
    body: [
      h(
        ".figures",
        tiles.map(([label, count]) => figure(label, number(count))),
      ),
      card(
        null,
        table(COLUMNS, all, (it) => it.status),
      ),
    ],
  };
}
