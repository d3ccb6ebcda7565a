import { get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { refresh } from "../lib/route.js";
import { agreed, badge, button, card, code, dialog, empty, facts, figure, notice, table, toast } from "../lib/ui.js";
import { findings, section, toneOf, verdictBadge } from "../lib/verdicts.js";
import { fullTime, named, number, t, time } from "../lib/words.js";

const LEDGER = "api/v1/ledger";
const GRAVEST_FIRST = ["tampered", "deny", "error", "drifted", "warn", "none", "pass"];
const DECISIONS = {
  allow: t("Allowed by you"),
  always_allow: t("Always allowed by you"),
  block: t("Blocked by you"),
  rollback: t("Rolled back"),
};
const MEANINGS = {
  tampered: t("Its signed history was altered. It does not load."),
  deny: t("The scan found something grave. It loads only if you allow this version."),
  drifted: t("Its files have changed since the scan. It is scanned again before it loads."),
  none: t("It is scanned before it first loads."),
};

const decisionBadge = ({ userDecision: it }) =>
  it && badge(it.action === "block" ? "bad" : "info", named(DECISIONS, it.action));

/** The ledger has its own names for a finding's fields. */
function finding({ rule, level, message, file, line, metadata }) {
  const detail = [[file, line].filter(Boolean).join(":"), metadata?.detail].filter(Boolean).join(" · ");
  return { ...metadata, rule_id: rule, severity: level, advisory: level === "pass", message, detail };
}

function open(skill) {
  const act = async (verb, values, told) => {
    await post(`${LEDGER}/${verb}`, { path: skill.canonicalSkillDir, ...values });
    element.close();
    toast(told);
    refresh();
  };
  const decide = (action) => act("decide", { action }, t("Your decision is signed."));
  const allow = async () => {
    const warning = h("p", t("Agents can then load this version, in spite of what the scan found."));
    if (await agreed(t("Allow this version?"), warning, t("Allow"), "bad")) await decide("allow");
  };
  const signed = skill.versionId && skill.status !== "tampered";
  const files = (names) =>
    names?.length > 0 &&
    h(
      ".row",
      names.map((it) => h("code.chip", it)),
    );
  const actions = [
    signed && skill.userDecision && button(t("Take back"), () => decide(null)),
    signed && skill.userDecision?.action !== "block" && button(t("Block"), () => decide("block"), { class: "bad" }),
    skill.status === "deny" && !skill.userDecision && button(t("Allow"), allow),
    button(t("Scan now"), () => act("scan", { force: true }, t("Scanned and signed.")), { class: "primary" }),
  ];
  const body = [
    h(".row", verdictBadge(skill.status), decisionBadge(skill), h(".actions.push", actions)),
    MEANINGS[skill.status] && notice(toneOf(skill.status), MEANINGS[skill.status]),
    (skill.reason ?? skill.error) && h("pre", skill.reason ?? skill.error),
    facts([
      [t("Folder"), code(skill.canonicalSkillDir)],
      [t("Version"), skill.versionId],
      [t("Signed"), skill.updatedAt && fullTime(skill.updatedAt)],
      [t("Files"), skill.fileCount && number(skill.fileCount)],
      [t("Added"), files(skill.added)],
      [t("Changed"), files(skill.modified)],
      [t("Removed"), files(skill.removed)],
    ]),
    section(t("Findings"), findings(skill.findings?.map(finding))),
  ];
  const element = dialog(skill.skillName, body, { drawer: true });
}

const COLUMNS = [
  [t("Status"), (it) => [verdictBadge(it.status), " ", decisionBadge(it)]],
  [
    t("Skill"),
    (it) => [
      h("button.opens.clip", { type: "button", onclick: () => open(it) }, h("strong", it.skillName)),
      h("code.muted.clip", it.canonicalSkillDir),
    ],
    "wide",
  ],
  [t("Findings"), (it) => it.findings && number(it.findings.length), "number"],
  [t("Version"), (it) => it.versionId && code(it.versionId), "optional"],
  [t("Signed"), (it) => h("span.muted", time(it.updatedAt))],
];

export default async function skills() {
  const { skills: all } = await get(`${LEDGER}/skills`);
  if (!all.length) {
    const advice = t("Skills in your hosts' folders are found by themselves. To add another:");
    return {
      body: card(null, empty("skills", t("No skills were found"), advice, "agent-sec-cli skill-ledger scan FOLDER")),
    };
  }
  all.sort((a, b) => GRAVEST_FIRST.indexOf(a.status) - GRAVEST_FIRST.indexOf(b.status));
  const having = (...statuses) => all.filter((it) => statuses.includes(it.status));
  const due = having("none", "drifted");
  const scan = async () => {
    try {
      for (const skill of due) await post(`${LEDGER}/scan`, { path: skill.canonicalSkillDir });
    } finally {
      refresh();
    }
  };
  const tiles = [
    [t("Passed"), having("pass")],
    [t("With warnings"), having("warn")],
    [t("New or changed"), due],
    [t("Not trusted"), having("deny", "tampered", "error")],
  ];
  return {
    tools: due.length > 0 && button(t("Scan the new and changed"), scan, { class: "primary" }),
    body: [
      h(
        ".figures",
        tiles.map(([label, some]) => figure(label, number(some.length))),
      ),
      card(null, table(COLUMNS, all)),
    ],
  };
}
