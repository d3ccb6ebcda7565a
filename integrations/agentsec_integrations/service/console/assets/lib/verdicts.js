// How verdicts, findings and data-flow chains are shown, on every page.
import { get } from "./api.js";
import { sum } from "./charts.js";
import { h, listOf, oneLine, textOf } from "./dom.js";
import { icon } from "./icons.js";
import { href } from "./route.js";
import { badge, notice } from "./ui.js";
import { chinese, named, number, t } from "./words.js";

export const VERDICTS = {
  deny: t("Denied"),
  ask: t("Asked"),
  warn: t("Warning"),
  allow: t("Allowed"),
  pass: t("Passed"),
  error: t("Failed"),
  tampered: t("Tampered"),
  drifted: t("Changed"),
  none: t("Not scanned"),
  approved: t("Approved"),
  remembered: t("Remembered"),
  refused: t("Refused"),
};

/** Verdicts as charts group them. Whatever is in no group is a note, such as an approval. */
export const GROUPS = [
  { label: t("Denied"), tone: "bad", verdicts: ["deny", "tampered"] },
  { label: t("Asked"), tone: "ask", verdicts: ["ask"] },
  { label: t("Warned or failed"), tone: "warn", verdicts: ["warn", "drifted", "error"] },
  { label: t("Allowed"), tone: "good", verdicts: ["allow", "pass"] },
];

export const toneOf = (verdict) => GROUPS.find((it) => it.verdicts.includes(verdict))?.tone ?? "plain";
export const countOf = (counts, group) => sum(group.verdicts.map((it) => counts[it] ?? 0));
export const totalOf = (counts) => sum(Object.values(counts));

export function partsOf(counts) {
  const parts = GROUPS.map((it) => [it.tone, countOf(counts, it)]);
  return [...parts, ["plain", totalOf(counts) - sum(parts.map(([, amount]) => amount))]];
}

export function verdictBadge(verdict) {
  return verdict && badge(toneOf(verdict), named(VERDICTS, verdict), toneOf(verdict));
}

export function countBadges(counts, groups = GROUPS) {
  const counted = groups.filter((it) => countOf(counts, it));
  return counted.map((it) => badge(it.tone, `${it.label} ${number(countOf(counts, it))}`));
}

/** Pairs of English and Chinese, the longest first. */
let messages = [];

export async function loadMessages() {
  if (!chinese || messages.length) return;
  const all = { ...(await get("console/api/view/messages")), ...PHRASES };
  messages = Object.entries(all)
    .filter(([english]) => english)
    .sort(([a], [b]) => b.length - a.length);
}

/** The guard's own sentences. */
const PHRASES = {
  "A person approved.": t("A person approved."),
  "The person refused.": t("The person refused."),
  "Nothing was found.": t("Nothing was found."),
  "No rule stops this action.": t("No rule stops this action."),
  "A passage that tried to instruct the model was cut out.": t(
    "A passage that tried to instruct the model was cut out.",
  ),
};

/** A reason starts with such sentences and its rule's message, which the pack also has in Chinese. */
function inOwnWords(reason) {
  const text = textOf(reason);
  const [english, own] = messages.find(([it]) => text.startsWith(it)) ?? [];
  return english ? own + inOwnWords(text.slice(english.length).trimStart()) : text;
}

/** Without the sentence that tells the agent how to have it approved. */
export function reasonOf(result) {
  return inOwnWords(result.reason ?? "").replace(
    / A person can approve this call with `agent-sec-cli approve \w+`; then repeat it unchanged\.$/,
    "",
  );
}

export const ruleChip = (id) => h("a.chip", { href: href("rules", { search: id }) }, id);

export function findings(list) {
  return listOf(list).map((it) => {
    const grave = it.severity === "deny";
    const rule = it.rule_id ?? it.type;
    return h(
      grave ? ".finding.bad" : ".finding.ask",
      h(
        ".row",
        rule && ruleChip(textOf(rule)),
        h("small.muted", it.advisory ? t("Advice") : grave ? t("Grave") : null),
      ),
      h("p", (chinese && it.message_zh) || inOwnWords(it.message ?? it.desc_en ?? "")),
      it.evidence && h("pre", textOf(it.evidence)),
      it.detail && h("small.muted", oneLine(textOf(it.detail))),
      it.safer && h("small", h("strong", t("A safer way:")), " ", textOf(it.safer)),
    );
  });
}

/** The steps by which data reached a call. One step alone is no chain. */
export function chain(steps, tone) {
  if (listOf(steps).length < 2) return null;
  const link = (step, index) => {
    const [, place, name] = textOf(step).match(/^step (\d+): (.*)$/s) ?? [null, null, textOf(step)];
    const caption = place && h("small", t("Step {place}", { place }));
    return h("li", index > 0 && icon("arrow"), h("span.link", caption, h("code", oneLine(name))));
  };
  return h(`ol.chain.${tone}`, { "aria-label": t("Data flow") }, listOf(steps).map(link));
}

/** What a plain verdict would hide: that a mode relaxed it, or that part of the input went unread. */
export function caveats({ observed, coverage }) {
  const unread = coverage?.status && coverage.status !== "complete";
  return [
    observed &&
      notice("warn", t("A mode let this through. Otherwise: {verdict}.", { verdict: named(VERDICTS, observed) })),
    unread &&
      notice(
        "warn",
        t("Not fully checked."),
        " ",
        listOf(coverage.reasons)
          .map((it) => textOf(it))
          .join("; "),
      ),
  ];
}

export const section = (title, body) =>
  (Array.isArray(body) ? body.length : body) ? h(".stack.close", h("h3", title), body) : null;

/** All that explains a decision or a scan. */
export function explanation(result, verdict) {
  return [
    result.reason && h("p", reasonOf(result)),
    caveats(result),
    section(t("Data flow"), chain(result.chain, toneOf(result.observed ?? verdict))),
    section(t("Findings"), findings(result.findings)),
  ];
}
