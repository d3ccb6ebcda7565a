import { titleOf } from "../lib/categories.js";
import { h } from "../lib/dom.js";
import { compose, loadPolicy, policyNotices } from "../lib/policy.js";
import { href } from "../lib/route.js";
import { addButton, byCategory, categorySwitch, entry } from "../lib/rulelist.js";
import { button, card, field, notice } from "../lib/ui.js";
import { t } from "../lib/words.js";

const MOST_CHARS = 600;

function write(checklist) {
  const text = h("textarea", { name: "text", rows: 6, required: true, maxlength: MOST_CHARS });
  text.value = checklist?.text ?? "";
  const fields = [
    field(
      t("Name"),
      h("input", { name: "id", required: true, value: checklist?.id, readonly: Boolean(checklist) }),
      t("Letters, digits and hyphens."),
    ),
    field(t("What to look for"), text, t("At most {count} characters.", { count: MOST_CHARS })),
    field(
      t("Keywords"),
      h("input", { name: "keywords", value: checklist?.keywords.join(", ") }),
      t("It is used for calls that hold one of these. Separate them with commas."),
    ),
  ];
  const words = (given) =>
    given
      .split(/[,，]/)
      .map((it) => it.trim())
      .filter(Boolean);
  compose(checklist ? t("Edit") : t("Add a checklist"), fields, (values) => ({
    op: "checklist",
    ...values,
    keywords: words(values.keywords),
  }));
}

export default async function checklists() {
  const policy = await loadPolicy();
  const row = (it) => {
    const edit =
      !it.builtin &&
      button(t("Edit"), () => write(it), { class: "quiet", disabled: Boolean(it.pin || policy.read_only) });
    return entry(
      it,
      "checklist",
      policy,
      [h("strong", it.id), h("p.muted", it.text)],
      it.keywords.map((word) => h("span.chip", word)),
      edit,
    );
  };
  const idle = !policy.layers.find((it) => it.key === "review").enabled;
  const body = [
    policyNotices(policy),
    idle &&
      notice(
        "plain",
        t("No model reviews calls at present, so checklists have no effect."),
        " ",
        h("a", { href: href("layers") }, t("Layers")),
      ),
    byCategory(policy.checklists).map(([key, members]) =>
      card(titleOf(key), members.map(row), { tools: categorySwitch(key, policy) }),
    ),
  ];
  return { tools: addButton(t("Add a checklist"), () => write(), policy), body };
}
