// The names of the policy's parts, and a sentence for each kind of change.
import { h, textOf } from "./dom.js";
import { chinese, named, t } from "./words.js";

export const LAYERS = {
  actions: t("Rules on actions"),
  sessions: t("Rules on sessions"),
  review: t("Review by a model"),
  provenance: t("Provenance"),
  prompts: t("Injection detector"),
  fence: t("Fences around results"),
  allowlist: t("Allowed tools"),
  arguments: t("Checks on arguments"),
  gates: t("Gates on recipients and hosts"),
  masking: t("Masking"),
};
export const CAPABILITIES = {
  code: t("Tool calls"),
  prompt: t("Prompt injection"),
  pii: t("Sensitive data"),
  skill: t("Skills"),
};
export const MODES = { "": t("Default"), observe: t("Observe"), warn: t("Warn"), ask: t("Ask"), block: t("Block") };
export const SEVERITIES = { warn: t("Ask"), deny: t("Deny") };
export const DENY_MODES = { deny_write: t("No writing"), deny_read: t("No reading"), deny_both: t("No access") };
export const KINDS = {
  command: t("Command"),
  pattern: t("Regular expression"),
  keyword: t("Injection keyword"),
  tool: t("Tool"),
  trusted_tool: t("Trusted tool"),
  trusted_skill: t("Trusted skill"),
  path: t("Path"),
  exception: t("Exception"),
};
export const PINNED_BY = {
  administrator: t("Set by the administrator"),
  "self-protection": t("Protects the guard"),
  fleet: t("Set by the fleet"),
  settings: t("Set by your settings file"),
};

/** Of `{en, zh}`. */
export const own = (texts) => (chinese && texts.zh) || texts.en;

/** Whether a custom rule lets something through. */
export const permits = ({ kind }) => ["trusted_tool", "trusted_skill", "exception"].includes(kind);

const state = (enabled) => (enabled ? t("on") : t("off"));
const joined = (...parts) =>
  parts
    .filter(Boolean)
    .map((it) => textOf(it))
    .join(" · ");

/** The kind of thing, its name, and what becomes of it. */
const DESCRIPTIONS = {
  layer: (it) => [t("Layer"), named(LAYERS, it.key), state(it.enabled)],
  observe: (it) => [t("Mode"), t("Observe only"), state(it.enabled)],
  mode: (it) => [t("Mode"), named(CAPABILITIES, it.capability), named(MODES, it.mode)],
  category: (it) => [t("Category"), it.key, state(it.enabled)],
  rule: (it) => [
    t("Rule"),
    it.id,
    joined(
      typeof it.enabled === "boolean" && state(it.enabled),
      it.severity === "" ? t("Default") : named(SEVERITIES, it.severity),
      named(DENY_MODES, it.deny_mode),
    ),
  ],
  add: (it) => [
    named(KINDS, it.kind),
    it.value || it.path,
    joined(
      t("added"),
      it.rule,
      it.value && it.path,
      it.project,
      it.kind === "path" ? named(DENY_MODES, it.deny_mode) : null,
      permits(it) ? null : named(SEVERITIES, it.severity),
      it.agent,
    ),
  ],
  remove: (it) => [t("Rule"), it.id, t("removed")],
  checklist: (it) => [t("Checklist"), it.id, it.text ? t("written") : state(it.enabled)],
  reject: (it) => [t("Draft"), it.id, t("Rejected")],
  restore: (it) => [t("Policy"), t("Version {version}", { version: textOf(it.version) }), t("restored")],
  reset: () => [t("Policy"), t("Every change"), t("undone")],
};

export function sentenceOf(change) {
  if (!Object.hasOwn(DESCRIPTIONS, textOf(change.op))) return textOf(change);
  const [kind, name, outcome] = DESCRIPTIONS[change.op](change);
  return `${kind} ${textOf(name)} → ${outcome}`;
}

export function describe(change) {
  if (!Object.hasOwn(DESCRIPTIONS, change.op)) return h("code", textOf(change));
  const [kind, name, outcome] = DESCRIPTIONS[change.op](change);
  return [h("span.muted", kind), " ", h("strong", h("bdi", name)), " → ", outcome];
}
