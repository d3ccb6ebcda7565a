// Reading and changing policy. Every change is first replayed on the record, and made only when the person agrees.
import { get, post } from "./api.js";
import { h, oneLine } from "./dom.js";
import { icon } from "./icons.js";
import { href, refresh } from "./route.js";
import { badge, dialog, field, form, notice, toast } from "./ui.js";
import { verdictBadge } from "./verdicts.js";
import { describe, PINNED_BY } from "./vocabulary.js";
import { dayAndMinute, named, number, t, time } from "./words.js";

export const POLICY = "console/api/policy";
const PREVIEW_DAYS = 30;
const SKIPPED = {
  masked: t("masked"),
  cut: t("cut short"),
  texts: t("texts, which are not kept"),
  limit: t("past the limit"),
  context: t("that depend on their session"),
};

/** What the page shows. A change to anything older is refused by the service. */
let shownVersion;

export async function loadPolicy() {
  const policy = await get(POLICY);
  shownVersion = policy.version;
  return policy;
}

/** Says who has fixed a setting, such as the variable's name. */
export function pinBadge(pin) {
  const label = pin && (pin.by === "variable" ? t("Set by {name}", { name: pin.name }) : named(PINNED_BY, pin.by));
  return pin && h("span", { title: pin.reason }, badge("plain", label, "lock"));
}

export function policyNotices({ read_only: pin, notices, observe }) {
  return [
    pin && notice("plain", h(".row", h("strong", t("The policy cannot be changed here.")), pinBadge(pin))),
    observe.enabled &&
      notice("warn", t("The guard only observes: nothing is stopped but tampering with the guard itself.")),
    notices.map((text) => notice("warn", text)),
  ];
}

/** One row of a list of settings. With a `pin` it is greyed out. */
export function setting(title, about, control, pin) {
  return h(
    pin ? ".setting.pinned" : ".setting",
    h("div", h(".row", h("strong", title), pinBadge(pin)), about && h("p.muted", about)),
    control,
  );
}

function sample(it) {
  const link = h(
    "a.clip",
    { href: href("events", { event: it.event_id, event_id: it.event_id }), title: it.summary },
    h("code", oneLine(it.summary)),
  );
  return h(
    "li",
    link,
    h(
      ".row",
      verdictBadge(it.before),
      icon("arrow"),
      verdictBadge(it.after),
      h("small.muted.push", time(it.timestamp, dayAndMinute)),
    ),
  );
}

export function previewOf({ replayed, changed, stricter, looser, samples, notes, not_replayed: skipped }) {
  const gaps = Object.entries(skipped).map(([why, count]) => `${number(count)} ${named(SKIPPED, why)}`);
  const outcome = changed
    ? t("{changed} of {replayed} recorded calls would have had another verdict.", { changed, replayed })
    : t("None of {replayed} recorded calls would have had another verdict.", { replayed });
  const counts = [
    stricter > 0 && badge("info", t("{count} stricter", { count: stricter })),
    looser > 0 && badge("ask", t("{count} looser", { count: looser }), "warn"),
  ];
  return h(
    ".stack.close.preview",
    h("h3", t("Had this been in force for the last {days} days", { days: PREVIEW_DAYS })),
    h(".row", replayed ? outcome : t("The record holds no call that could be replayed."), counts),
    h("ul.samples", samples.map(sample)),
    gaps.length > 0 && h("small.muted", t("Not replayed: {gaps}.", { gaps: gaps.join("; ") })),
    notes.map((text) => h("small.muted", text)),
  );
}

/** Shows what is being changed and its preview, with a button that calls `apply`. Resolves when it closes. */
export function review(title, what, preview, label, apply, fields = []) {
  return new Promise((onclose) => {
    const finish = async (values) => {
      await apply(values);
      element.close();
      toast(t("Applied. It holds from the next call on."));
      refresh();
    };
    const element = dialog(title, [what, previewOf(preview), form(fields, label, finish)], { onclose });
  });
}

export const changeList = (changes) =>
  h(
    "ul.changes",
    changes.map((it) => h("li", describe(it))),
  );

/** Rejects if the service would not accept the change. `applied` is called once it is made. */
export async function propose(change, applied = () => {}) {
  const [changes, version] = [[change], shownVersion];
  const preview = await post(`${POLICY}/preview`, { changes, days: PREVIEW_DAYS });
  const why = field(
    t("Why (optional, kept in the record)"),
    h("input", { name: "reason", maxlength: 200, autocomplete: "off" }),
  );
  const apply = async ({ reason }) => {
    await post(`${POLICY}/changes`, { changes, version, reason }).catch((error) => {
      if (error.status === 409) refresh();
      throw error;
    });
    applied();
  };
  await review(t("Review this change"), changeList(changes), preview, t("Apply"), apply, why);
}

/** A dialog of fields that make a change. It stays open, with what was typed, until the change is applied. */
export function compose(title, fields, changeOf) {
  const element = dialog(
    title,
    form(fields, t("Preview"), (values) => propose(changeOf(values), () => element.close())),
  );
}
