// The parts that pages are made of. A control with a `key` keeps the focus when its page is drawn again.
import { fill, h, plain } from "./dom.js";
import { icon } from "./icons.js";
import { amend } from "./route.js";
import { t } from "./words.js";

export function card(title, body, { note, tools } = {}) {
  return h("section.card", title && h("header", h("div", h("h2", title), note && h("p.muted", note)), tools), body);
}

export const badge = (tone, text, symbol) => h(`span.badge.${tone}`, symbol && icon(symbol), text);
export const code = (text) => h("code", text);
export const notice = (tone, ...text) => h(`.notice.${tone}`, icon(tone), h("div", text));

export function empty(symbol, title, advice, command) {
  return h(".empty", icon(symbol), h("h2", title), advice && h("p.muted", advice), command && h("pre", command));
}

export function figure(label, value, { tone = "plain", link, more } = {}) {
  return h(`${link ? "a" : ""}.card.figure.${tone}`, { href: link }, h("span.muted", label), h("strong", value), more);
}

/** Pairs of a name and a value. Those without a value are left out. */
export function facts(pairs) {
  return h(
    "dl.facts",
    pairs.filter(([, value]) => value).map(([name, value]) => [h("dt", name), h("dd", value)]),
  );
}

/** A column is `[heading, cell(row), class]`. A click anywhere on a row presses its `.opens` control. */
export function table(columns, rows, rowClass = () => null) {
  const onclick = ({ target, currentTarget }) => {
    if (!target.closest("a, button, input, select") && getSelection().isCollapsed) {
      currentTarget.querySelector(".opens")?.click();
    }
  };
  const cells = (row) => columns.map(([name, cell, kind]) => h("td", { class: kind, "data-name": name }, cell(row)));
  return h(
    "table",
    h(
      "thead",
      h(
        "tr",
        columns.map(([name, , kind]) => h(name ? "th" : "td", { class: kind }, name)),
      ),
    ),
    h(
      "tbody",
      rows.map((row) => h("tr", { onclick, class: rowClass(row) }, cells(row))),
    ),
  );
}

export function pager(
  offset,
  size,
  total,
  go = (to) => amend({ offset: to || "" }),
  [back, on] = [t("Previous"), t("Next")],
) {
  if (total <= size && !offset) return null;
  const step = (label, to, disabled) => button(label, () => go(to), { disabled, "data-key": label });
  return h(
    "footer.pager",
    h("span.muted", t("{first}–{last} of {total}", { first: offset + 1, last: Math.min(total, offset + size), total })),
    step(back, Math.max(0, offset - size), !offset),
    step(on, offset + size, offset + size >= total),
  );
}

/** Runs `work` once at a time for a control, and tells of a failure. */
export async function busy(control, work, report = (error) => toast(error.message, "bad")) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    report(error);
  } finally {
    control.ariaBusy = null;
  }
}

export function button(label, work, attributes = {}) {
  return h("button.button", { type: "button", onclick: (it) => busy(it.currentTarget, work), ...attributes }, label);
}

/** It shows what is in force, so it moves only when the page is drawn again. */
export function toggle(label, on, change, { disabled, key = label } = {}) {
  const onclick = (event) => busy(event.currentTarget, () => change(!on));
  const state = { role: "switch", "aria-checked": String(on), "aria-label": label };
  return h("button.switch", { type: "button", ...state, disabled, onclick, "data-key": key });
}

/** Options are `[value, label]`. */
export function select(label, options, chosen, attributes = {}) {
  const option = ([value, text]) => h("option", { value, selected: String(value) === String(chosen) }, plain(text));
  return h("select", { "aria-label": label, "data-key": label, ...attributes }, options.map(option));
}

export function segments(label, options, chosen, change, { disabled } = {}) {
  const segment = ([value, text]) => {
    const state = { "aria-pressed": String(value === chosen), "data-key": `${label} ${value}`, disabled };
    return button(text, () => value === chosen || change(value), state);
  };
  return h(".segments", { role: "group", "aria-label": label }, options.map(segment));
}

export function field(label, control, hint) {
  return h("label.field", h("span", label), control, hint && h("small.muted", hint));
}

/** `submit` gets the values by name. Its failure is shown beside the fields, which keep what was typed. */
export function form(fields, label, submit) {
  const problem = h("div", { role: "alert" });
  const onsubmit = (event) => {
    event.preventDefault();
    fill(problem);
    const values = Object.fromEntries(new FormData(event.target));
    busy(
      event.target,
      () => submit(values),
      (error) => fill(problem, notice("bad", error.message)),
    );
  };
  return h("form.stack", { onsubmit }, fields, problem, h(".actions", h("button.button.primary", label)));
}

/** A modal window, or with `drawer` a panel at the side. Esc closes it, and the focus goes back to where it was. */
export function dialog(title, body, { drawer = false, onclose } = {}) {
  const close = button(icon("close"), () => element.close(), { class: "quiet", "aria-label": t("Close") });
  const element = h(
    drawer ? "dialog.drawer" : "dialog",
    { "aria-label": title, onmousedown: (event) => drawer && event.target === element && element.close() },
    h(".sheet", h("header", h("h2", title), close), h(".stack", body)),
  );
  element.addEventListener("close", () => {
    element.remove();
    onclose?.();
  });
  document.body.append(element);
  element.showModal();
  element.querySelector("input, textarea")?.focus();
  return element;
}

/** Resolves to whether the person agreed. */
export function agreed(title, body, label, tone = "primary") {
  return new Promise((resolve) => {
    const yes = button(label, () => element.close("yes"), { class: tone });
    const actions = h(
      ".actions",
      button(t("Cancel"), () => element.close()),
      yes,
    );
    const element = dialog(title, [body, actions], { onclose: () => resolve(element.returnValue === "yes") });
  });
}

export function toast(text, tone = "good") {
  const shelf = document.querySelector(".toasts");
  const note = h(`.toast.${tone}`, icon(tone), h("span", text));
  shelf.replaceChildren(note);
  shelf.hidePopover();
  shelf.showPopover(); // The last one shown lies above any open dialog.
  setTimeout(() => note.remove(), tone === "good" ? 4000 : 12000);
}

/** A button that asks before it does what cannot be undone. */
export function risky(label, question, body, work) {
  return button(label, async () => (await agreed(question, body, label, "bad")) && work(), { class: "quiet" });
}
