// Security events as rows and in detail. Any program may record one, so no field is taken to have a certain shape.
import { h, isRecord, listOf, oneLine, textOf } from "./dom.js";
import { href } from "./route.js";
import { badge, dialog, facts, notice, table } from "./ui.js";
import { explanation, reasonOf, section, verdictBadge } from "./verdicts.js";
import { sentenceOf } from "./vocabulary.js";
import { dayAndSecond, fullTime, named, t, time } from "./words.js";

export const CATEGORIES = {
  action_decision: t("Tool call"),
  input_decision: t("User input"),
  result_decision: t("Tool result"),
  output_decision: t("Model answer"),
  definition_decision: t("Tool definition"),
  prompt_scan: t("Prompt scan"),
  code_scan: t("Code scan"),
  pii_scan: t("Personal data scan"),
  skill_ledger: t("Skill check"),
  approval: t("Approval"),
  policy_change: t("Policy change"),
  fleet: t("Fleet"),
  hooks: t("Hooks"),
  pause: t("Pause"),
  sandbox: t("Sandbox"),
  asset_verify: t("Asset check"),
  audit: t("Gap in the record"),
};

export const IDS = {
  session_id: t("Session"),
  run_id: t("Run"),
  tool_call_id: t("Tool call"),
  trace_id: t("Trace"),
  agent_name: t("Agent"),
  principal: t("Principal"),
  machine: t("Machine"),
};

export const resultOf = (event) => Object(event.details?.result);

const listed = (entries) => entries.map(([key, value]) => `${key}: ${JSON.stringify(value)}`).join(", ");

/** A call as one would type it. With `whole`, no argument is left out. */
export function callText(tool, given, whole = false) {
  const entries = isRecord(given) ? Object.entries(given) : [];
  const keys = ["command", "code", ...(tool === "bash" || tool === "shell" ? ["input"] : [])];
  const [name, script] = entries.find(([key]) => keys.includes(key)) ?? [];
  if (typeof script === "string") {
    const others = whole ? entries.filter(([key]) => key !== name) : [];
    return [script, ...others.map(([key, value]) => `${key}: ${textOf(value)}`)].join("\n\n");
  }
  return `${textOf(tool)}(${typeof given === "string" ? given : listed(entries)})`;
}

/** What was checked. */
export function subjectOf(event, whole = false) {
  const request = Object(event.details?.request);
  if (event.category === "policy_change" && request.changes) return listOf(request.changes).map(sentenceOf).join("; ");
  if (request.tool)
    return "arguments" in request ? callText(request.tool, request.arguments, whole) : textOf(request.tool);
  const text = request.text ?? request.code ?? request.summary ?? resultOf(event).skillName ?? request.command;
  return textOf(
    text ?? (isRecord(event.details?.request) ? listed(Object.entries(request)) : (event.details?.request ?? "")),
  );
}

/** Something was let through, yet is worth a look. */
export function remarkOf(event) {
  const { observed, findings, coverage, approval_id: approval } = resultOf(event);
  if (event.verdict !== "allow") return null;
  if (observed) return t("Observed only");
  if (approval) return t("Approved");
  if (coverage?.status && coverage.status !== "complete") return t("Partly checked");
  return listOf(findings).some((it) => it.severity === "deny") ? t("Flagged") : null;
}

export function eventBadges(event) {
  const remark = remarkOf(event);
  return [
    verdictBadge(event.verdict ?? (event.result === "failed" && "error")),
    remark && [" ", badge("warn", remark)],
  ];
}

export function eventTable(events, open = showEvent) {
  const what = (event) => {
    const subject = oneLine(subjectOf(event).slice(0, 300));
    const why = (event.verdict !== "allow" || remarkOf(event)) && reasonOf(resultOf(event));
    const kind =
      (!subject || event.category === "result_decision") && h("span.muted", named(CATEGORIES, event.category), " ");
    const label = [kind, subject && h("code", subject)];
    return [
      h("button.opens.clip", { type: "button", onclick: () => open(event) }, label),
      why && h("small.muted.clip", why),
    ];
  };
  return table(
    [
      [t("Time"), (it) => h("span.muted", time(it.timestamp, dayAndSecond))],
      [t("Verdict"), eventBadges],
      [t("What was checked"), what, "wide"],
      [t("Kind"), (it) => h("span.clip", named(CATEGORIES, it.category)), "optional"],
      [t("Agent"), (it) => h("span.clip", it.agent_name), "optional"],
    ],
    events,
  );
}

export function showEvent(event, onclose) {
  const [subject, result] = [subjectOf(event, true), resultOf(event)];
  const filter = (name) => event[name] && h("a", { href: href("events", { [name]: event[name] }) }, event[name]);
  const run = href("runs", { session: event.session_id, uid: event.uid, event: event.event_id });
  const body = [
    h(
      ".row",
      eventBadges(event),
      h("span.muted", fullTime(event.timestamp)),
      event.session_id && h("a.button.push", { href: run }, t("Show in its run")),
    ),
    subject && h("pre", subject),
    event.details?.error && notice("bad", textOf(event.details.error)),
    explanation(result, event.verdict),
    section(
      t("Context"),
      facts([
        [t("By"), textOf(event.details?.request?.author ?? "")],
        [t("Why"), textOf(event.details?.request?.reason ?? "")],
        [t("Folder"), textOf(event.details?.request?.cwd ?? "")],
        ...Object.entries(IDS).map(([name, label]) => [label, filter(name)]),
        [t("Event"), event.event_id],
      ]),
    ),
    h("details", h("summary", t("The record as stored")), h("pre", textOf(event, 2))),
  ];
  return dialog(named(CATEGORIES, event.category), body, { drawer: true, onclose });
}
