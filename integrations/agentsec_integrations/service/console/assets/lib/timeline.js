// One session: its runs, each step's verdict, and the chain behind each stop.
import { get } from "./api.js";
import { sum } from "./charts.js";
import { h, listOf, oneLine, textOf } from "./dom.js";
import { icon } from "./icons.js";
import { callText, CATEGORIES, eventBadges, IDS, remarkOf, resultOf, showEvent, subjectOf } from "./records.js";
import { href, offsetOf } from "./route.js";
import { badge, card, empty, pager } from "./ui.js";
import { chain, countBadges, reasonOf, ruleChip, toneOf } from "./verdicts.js";
import { dayAndMinute, named, second, t, time } from "./words.js";

const ICONS = {
  input_decision: "person",
  action_decision: "try",
  result_decision: "result",
  output_decision: "answer",
  approval: "approvals",
  skill_ledger: "skills",
};
const HOOKS = {
  before_agent_run: t("Run starts"),
  after_llm_call: t("Model call"),
  before_tool_call: t("Tool call"),
  after_tool_call: t("Tool result"),
  after_agent_run: t("Run ends"),
};
const MOST_CHARS = 400;

const cut = (text) => (text.length > MOST_CHARS ? `${text.slice(0, MOST_CHARS)} …` : text);

function item(step, tone, symbol, ...content) {
  return h(`li.${tone}`, time(step.timestamp, second), h("span.dot", icon(symbol)), h(".step.stack.close", content));
}

/** A step that the host reported, and to which no verdict belongs. */
function observed(step) {
  const { metrics, hook } = step;
  const text =
    hook === "before_tool_call"
      ? callText(metrics.tool_name, metrics.parameters)
      : textOf(metrics.model_id ?? metrics.tool_name ?? "");
  const count = sum([metrics.input_tokens, metrics.output_tokens].filter(Number.isFinite));
  const tokens = count > 0 && t("{count} tokens", { count });
  const line = h(
    ".row.muted",
    h("span", named(HOOKS, hook)),
    text && h("code", oneLine(cut(text))),
    tokens && h("small", tokens),
    hook.endsWith("tool_call") && badge("plain", t("No verdict")),
  );
  return item(step, "plain", hook === "after_llm_call" ? "tokens" : "plain", line);
}

function checked(event) {
  const result = resultOf(event);
  const tone = remarkOf(event) ? "warn" : toneOf(event.verdict);
  const subject = cut(subjectOf(event));
  const shown = event.metrics?.result ?? event.metrics?.response;
  const brief = event.category === "result_decision";
  const rules = new Set(
    listOf(result.findings)
      .map((it) => textOf(it.rule_id ?? it.type ?? ""))
      .filter(Boolean),
  );
  const name = h(
    "button.opens",
    { type: "button", onclick: () => showEvent(event), "data-key": event.event_id },
    h("strong", named(CATEGORIES, event.category)),
  );
  const why =
    Boolean(result.reason) &&
    tone !== "good" &&
    h(".why.stack.close", h("p", reasonOf(result)), chain(result.chain, tone), h(".row", [...rules].map(ruleChip)));
  return item(
    event,
    tone,
    Object.hasOwn(ICONS, event.category) ? ICONS[event.category] : "rules",
    h(".row", name, brief && h("code.muted", oneLine(subject)), h("span.push", eventBadges(event))),
    !brief && subject && h("pre", subject),
    shown && h("pre", cut(textOf(shown))),
    why,
  );
}

/** Neighbouring steps of one run. A step of none, such as an approval, stays where it happened. */
function byRun(steps) {
  const runs = [];
  for (const step of steps) {
    if (!runs.length || (step.run_id && step.run_id !== runs.at(-1).id)) runs.push({ id: step.run_id, steps: [] });
    runs.at(-1).steps.push(step);
  }
  return runs;
}

export async function timeline(query) {
  const offset = offsetOf(query);
  const data = await get("console/api/view/timeline", {
    session_id: query.session,
    uid: query.uid,
    offset,
    event_id: query.offset ? null : query.event,
  });
  const tools = h("a.button", { href: href("runs") }, t("All sessions"));
  const steps = data.steps.filter((it) => it.hook !== "before_llm_call");
  if (!steps.length)
    return { tools, body: card(null, empty("runs", t("No such session"), t("Its events may have expired."))) };

  const fact = (name) => {
    const value = steps.find((it) => it[name])?.[name];
    return value && h("div", h("small.muted", IDS[name]), h("span.clip", value));
  };
  const run = ({ id, steps: own }) => {
    const list = h(
      "ol.timeline",
      own.map((step) => (step.hook ? observed(step) : checked(step))),
    );
    return card(dayAndMinute(own[0].timestamp), list, { tools: id && h("small.muted", `${t("Run")} ${id}`) });
  };
  const turn = (to) => (location.hash = href("runs", { session: query.session, uid: query.uid, offset: String(to) }));
  const body = [
    card(
      null,
      h(
        ".summary",
        ["session_id", "agent_name", "principal", "machine"].map(fact),
        h(".row.push", countBadges(data.verdicts)),
      ),
    ),
    pager(data.offset, data.limit, data.total, turn, [t("Later"), t("Earlier")]),
    byRun(steps).map(run),
  ];
  const shown = () =>
    query.event && document.querySelector(`[data-key="${CSS.escape(query.event)}"]`)?.focus({ focusVisible: true });
  return { tools, body, shown };
}
