import { h } from "../lib/dom.js";
import { compose, loadPolicy, policyNotices, propose } from "../lib/policy.js";
import { addButton, categorySwitch, entry } from "../lib/rulelist.js";
import { card, code, field, segments, select } from "../lib/ui.js";
import { DENY_MODES, SEVERITIES } from "../lib/vocabulary.js";
import { t } from "../lib/words.js";

const MOST_LISTED = 6;

function add() {
  const fields = [
    field(
      t("Path"),
      h("input", { name: "value", required: true, placeholder: "/srv/payroll", spellcheck: "false" }),
      t("A folder covers all that is in it."),
    ),
    h(
      ".grid",
      field(t("Deny mode"), select(t("Deny mode"), Object.entries(DENY_MODES), "deny_both", { name: "deny_mode" })),
      field(t("Verdict"), select(t("Verdict"), Object.entries(SEVERITIES), "deny", { name: "severity" })),
    ),
  ];
  compose(t("Protect a path"), fields, (values) => ({ op: "add", kind: "path", ...values }));
}

function listed(paths) {
  const chips = (some) => some.map((it) => h("code.chip", it));
  const rest = paths.slice(MOST_LISTED);
  const more = h(
    "details",
    h("summary", h("small", t("{count} more", { count: rest.length }))),
    h(".row", chips(rest)),
  );
  return [chips(paths.slice(0, MOST_LISTED)), rest.length > 0 && more];
}

export default async function paths() {
  const policy = await loadPolicy();
  const row = (rule) => {
    const change = (mode) => propose({ op: "rule", id: rule.id, deny_mode: mode });
    const modes = segments(rule.id, Object.entries(DENY_MODES), rule.deny_mode, change, {
      disabled: Boolean(rule.pin || policy.read_only),
    });
    return entry(
      rule,
      "rule",
      policy,
      rule.value ? code(rule.value) : h("strong", rule.id.replace(/^place-/, "")),
      listed(rule.paths ?? []),
      modes,
    );
  };
  const yours = policy.rules.filter((it) => it.kind === "path");
  const body = [
    policyNotices(policy),
    card(t("Yours"), yours.length ? yours.map(row) : h("p.muted", t("You have protected no paths of your own."))),
    card(t("Built in"), policy.rules.filter((it) => it.section === "places").map(row), {
      note: t("The rules on each place decide whether a call is denied or put to a person."),
      tools: categorySwitch("places/builtin", policy),
    }),
  ];
  return { tools: addButton(t("Protect a path"), add, policy), body };
}
