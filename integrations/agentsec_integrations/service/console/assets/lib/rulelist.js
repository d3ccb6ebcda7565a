// What the pages of rules, paths and checklists share.
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { pinBadge, propose } from "./policy.js";
import { badge, button, toggle } from "./ui.js";
import { fromNow, t } from "./words.js";

export function addButton(label, open, policy) {
  return button([icon("plus"), label], open, {
    class: "primary",
    disabled: Boolean(policy.read_only),
    "data-key": "add",
  });
}

/** A rule or a checklist, with its switch. `controls` stand at its end. */
export function entry(item, op, policy, title, details, controls) {
  const disabled = Boolean(item.pin || policy.read_only);
  const marks = [
    pinBadge(item.pin),
    item.origin === "learned" ? badge("info", t("Learned")) : !item.builtin && badge("info", t("Yours")),
    item.builtin && item.changed && badge("info", t("Changed")),
    item.enabled && !item.active && badge("plain", t("Not in force")),
    (item.agents?.length ? item.agents : [item.agent]).map(
      (agent) => agent && badge("plain", t("Only for {agent}", { agent })),
    ),
    item.expires && badge("plain", t("Ends {when}", { when: fromNow(item.expires) })),
  ];
  const remove = () => propose({ op: "remove", id: item.id });
  return h(
    `.setting.entry${item.pin ? ".pinned" : ""}${item.active ? "" : ".off"}`,
    toggle(item.id, item.enabled, (enabled) => propose({ op, id: item.id, enabled }), { disabled }),
    h(".about", h(".title", title), h(".row", details, marks)),
    h(
      ".row",
      controls,
      !item.builtin &&
        button(t("Remove"), remove, { class: "quiet", disabled, "aria-label": `${t("Remove")} ${item.id}` }),
    ),
  );
}

/** The switch for a whole category. */
export function categorySwitch(key, policy) {
  const category = policy.categories.find((it) => it.key === key);
  const disabled = Boolean(category?.pin || policy.read_only);
  const change = (enabled) => propose({ op: "category", key, enabled });
  return (
    category &&
    h("label.row", h("small.muted", t("Whole category")), toggle(key, category.enabled, change, { disabled }))
  );
}

/** Pairs of a category's key and its members. */
export const byCategory = (items) => [...Map.groupBy(items, (it) => it.category)];
