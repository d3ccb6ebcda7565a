import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { changeList, loadPolicy, POLICY, policyNotices, propose, setting } from "../lib/policy.js";
import { badge, button, card, segments, table, toggle } from "../lib/ui.js";
import { CAPABILITIES, LAYERS, MODES, own } from "../lib/vocabulary.js";
import { dayAndMinute, named, t, time } from "../lib/words.js";

function switched(title, about, { enabled, pin }, change, frozen) {
  return setting(
    title,
    about,
    toggle(title, enabled, (to) => propose({ ...change, enabled: to }), { disabled: Boolean(pin || frozen) }),
    pin,
  );
}

function mode({ capability, mode: chosen, choices, pin }, frozen) {
  const title = named(CAPABILITIES, capability);
  const options = Object.entries(MODES).filter(([it]) => choices.includes(it));
  const change = (to) => propose({ op: "mode", capability, mode: to });
  return setting(title, null, segments(title, options, chosen, change, { disabled: Boolean(pin || frozen) }), pin);
}

function history(versions, policy) {
  if (!versions.length) return h("p.muted", t("Nothing has been changed. The defaults are in force."));
  const restore = ({ version }) => {
    if (version === policy.version) return badge("good", t("In force"));
    return button(t("Restore"), () => propose({ op: "restore", version }), {
      class: "quiet",
      disabled: Boolean(policy.read_only),
    });
  };
  const columns = [
    [t("Version"), (it) => h("span.chip", it.version)],
    [t("Change"), (it) => [changeList(it.changes), it.reason && h("small.muted", it.reason)], "wide"],
    [t("By"), (it) => h("span.clip.muted", it.author), "optional"],
    [t("Time"), (it) => h("span.muted", time(it.time, dayAndMinute))],
    ["", restore],
  ];
  return table(columns, versions);
}

export default async function layers() {
  const [policy, { versions }] = await Promise.all([loadPolicy(), get(`${POLICY}/history`)]);
  const frozen = policy.read_only;
  const observe = switched(
    t("Observe only"),
    t("Record what would be stopped, and stop only tampering with the guard."),
    policy.observe,
    { op: "observe" },
    frozen,
  );
  const layer = (it) =>
    switched(
      named(LAYERS, it.key),
      [own(it.about), it.pin?.by === "settings" && [" ", t("None is configured.")]],
      it,
      { op: "layer", key: it.key },
      frozen,
    );
  const reset =
    versions.length > 0 &&
    button(t("Back to the defaults"), () => propose({ op: "reset" }), { class: "quiet", disabled: Boolean(frozen) });
  const note = t("Observe and Warn let everything through. Ask never denies outright, and Block never asks.");
  const body = [
    policyNotices(policy),
    h(
      ".halves",
      card(t("Layers"), policy.layers.map(layer)),
      card(t("Modes"), [observe, policy.modes.map((it) => mode(it, frozen))], { note }),
    ),
    card(t("History"), history(versions, policy), { tools: reset }),
  ];
  return { body };
}
