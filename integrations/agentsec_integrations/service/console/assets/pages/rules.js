import { get } from "../lib/api.js";
import { titleOf } from "../lib/categories.js";
import { fill, h } from "../lib/dom.js";
import { compose, loadPolicy, policyNotices, propose } from "../lib/policy.js";
import { amend, remember } from "../lib/route.js";
import { addButton, byCategory, categorySwitch, entry } from "../lib/rulelist.js";
import { badge, card, code, empty, field, segments, select } from "../lib/ui.js";
import { KINDS, own, permits, SEVERITIES } from "../lib/vocabulary.js";
import { named, number, t } from "../lib/words.js";

const SECTIONS = {
  rules: t("Actions"),
  sessions: t("Sessions"),
  prompts: t("Prompts"),
  pii: t("Sensitive data"),
  skills: t("Skills"),
  custom: t("Custom"),
};
const HINTS = {
  command: [t("Matches the parsed command, behind any wrapper or variable."), "kubectl delete namespace"],
  pattern: [t("Searched for in the text of the call."), "docker\\s+rm\\s+-f"],
  keyword: [t("A phrase that marks a text as an injection."), ""],
  tool: [t("A tool's name. * stands for any text."), "crm_delete_*"],
  trusted_tool: [t("A tool that only keeps data. Name the agent too."), "notes-*"],
  trusted_skill: [t("A skill that this agent is trusted with. Name the agent too."), "house-style"],
};
const STATES = [
  ["", t("Any state")],
  ["changed", t("Changed or yours")],
  ["off", t("Not in force")],
  ["pinned", t("Pinned")],
];
const IS = { changed: (it) => it.changed || !it.builtin, off: (it) => !it.active, pinned: (it) => it.pin };

function add() {
  const value = h("input", { name: "value", required: true, autocomplete: "off", spellcheck: "false" });
  const hint = h("span");
  const explain = (kind) => ([hint.textContent, value.placeholder] = HINTS[kind]);
  explain("command");
  const kinds = Object.keys(HINTS).map((it) => [it, KINDS[it]]);
  const fields = [
    field(
      t("Kind"),
      select(t("Kind"), kinds, "command", { name: "kind", onchange: (event) => explain(event.target.value) }),
    ),
    field(t("What it matches"), value, hint),
    h(
      ".grid",
      field(t("Verdict"), select(t("Verdict"), Object.entries(SEVERITIES), "deny", { name: "severity" })),
      field(t("Only for this agent (optional)"), h("input", { name: "agent" })),
    ),
    field(t("What the agent is told (optional)"), h("input", { name: "reason", autocomplete: "off" })),
  ];
  compose(t("Add a rule"), fields, (values) => ({ op: "add", ...values }));
}

function severity(rule, policy) {
  if (permits(rule)) return badge("good", t("Allows"));
  // A finding in a text is a warning. Only a call can be put to a person.
  const mild = ["prompts", "pii", "skills"].includes(rule.section) || rule.advisory ? t("Warn") : SEVERITIES.warn;
  const change = (to) =>
    propose({ op: "rule", id: rule.id, severity: rule.builtin && to === rule.default_severity ? "" : to });
  const fixed = policy.read_only || (rule.pin && (rule.severity === "deny" || !rule.builtin));
  return segments(
    rule.id,
    [
      ["warn", mild],
      ["deny", SEVERITIES.deny],
    ],
    rule.severity,
    change,
    { disabled: Boolean(fixed) },
  );
}

function row(rule, policy) {
  const title = rule.kind
    ? [h("span.muted", named(KINDS, rule.kind)), " ", code(rule.value || rule.path)]
    : own(rule.message);
  const details = [
    h("code.muted", rule.ids.join(" · ")),
    rule.rule && h("small.muted", [rule.rule, rule.path, rule.project].filter(Boolean).join(" · ")),
    rule.value && h("small.muted", own(rule.message)),
    rule.advisory && badge("plain", t("Advice")),
  ];
  return entry(rule, "rule", policy, title, details, severity(rule, policy));
}

function matches(rule, text) {
  return [...rule.ids, rule.message.en, rule.message.zh, rule.category, rule.value].some((it) =>
    it?.toLowerCase().includes(text),
  );
}

export default async function rules(query) {
  const [policy, aliases] = await Promise.all([loadPolicy(), get("console/api/view/aliases")]);
  for (const rule of policy.rules) rule.ids = [rule.id, ...(aliases[rule.id] ?? [])];
  const section = Object.hasOwn(SECTIONS, query.section) ? query.section : "rules";
  const narrowed = Object.hasOwn(IS, query.state);
  const list = h(".stack");
  const tabs = h("div");

  function show(search) {
    const text = search.trim().toLowerCase();
    const everywhere = text || narrowed;
    const found = policy.rules.filter((it) =>
      everywhere ? matches(it, text) && (!narrowed || IS[query.state](it)) : it.section === section,
    );
    const group = ([key, members]) => {
      const title = [everywhere && h("span.muted", named(SECTIONS, members[0].section), " / "), titleOf(key)];
      return card(
        title,
        members.map((it) => row(it, policy)),
        { tools: categorySwitch(key, policy) },
      );
    };
    const count = (name) => number(policy.rules.filter((it) => it.section === name).length);
    const options = Object.entries(SECTIONS).map(([name, label]) => [name, [label, h("small.muted", count(name))]]);
    fill(
      tabs,
      segments(t("Kind"), options, everywhere ? null : section, (to) => amend({ section: to, search: "", state: "" })),
    );
    fill(list, found.length ? byCategory(found).map(group) : card(null, empty("rules", t("No rule matches"))));
  }

  const oninput = ({ target }) => {
    remember({ search: target.value });
    show(target.value);
  };
  const label = t("Search all rules");
  const search = h("input", {
    type: "search",
    value: query.search,
    placeholder: label,
    "aria-label": label,
    oninput,
    "data-key": "search",
  });
  const state = select(t("Any state"), STATES, query.state ?? "", {
    onchange: (event) => amend({ state: event.target.value }),
  });
  show(query.search ?? "");
  return {
    tools: addButton(t("Add a rule"), add, policy),
    body: [policyNotices(policy), h(".row.filters", tabs, search, state), list],
  };
}
