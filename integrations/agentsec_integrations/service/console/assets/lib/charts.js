// Charts are plain elements, so they follow the window's width and the theme by themselves.
import { fill, h } from "./dom.js";
import { number, shortNumber } from "./words.js";

const percent = (part, whole) => `${whole ? (100 * part) / whole : 0}%`;
export const sum = (numbers) => numbers.reduce((total, it) => total + it, 0);

/** The top of a scale whose four steps are round whole numbers. */
function ceiling(most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, most / 4)));
  return 4 * [1, 2, 3, 4, 5, 6, 8, 10].map((it) => it * power).find((step) => 4 * step >= most);
}

function moveFocus(event) {
  const all = [...event.currentTarget.children];
  const at = all.indexOf(event.target);
  const next = all[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: all.length - 1 }[event.key]];
  if (!next) return;
  event.preventDefault();
  [event.target.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
}

/**
 * Stacked columns. A series is `{label, tone, values, hidden}` and a slot `{tick, title, link}`.
 * The legend shows and hides series, and the arrow keys move between columns.
 */
export function columns(label, slots, series) {
  const plot = h(".plot");
  const hidden = new Set(series.filter((it) => it.hidden));
  const every = Math.ceil(slots.length / 6);

  function column(slot, index, shown, top) {
    const parts = series.map((it) => h(`.key.${it.tone}`, h("span", it.label), h("b", number(it.values[index]))));
    const spoken = `${slot.title}: ${series.map((it) => `${it.label} ${it.values[index]}`).join(", ")}`;
    const bar = (it) =>
      it.values[index] > 0 && h(`i.${it.tone}`, { style: { height: percent(it.values[index], top) } });
    return h(
      slot.link ? "a.column" : ".column",
      { href: slot.link, role: slot.link ? null : "img", tabindex: index ? -1 : 0, "aria-label": spoken },
      shown.map(bar),
      index % every === 0 && h(index % (2 * every) ? "span.tick.minor" : "span.tick", slot.tick),
      h(index < slots.length / 2 ? ".tip" : ".tip.left", h("strong", slot.title), parts),
    );
  }

  function draw() {
    const shown = series.filter((it) => !hidden.has(it));
    const top = ceiling(Math.max(0, ...slots.map((_, index) => sum(shown.map((it) => it.values[index])))));
    const bars = slots.map((slot, index) => column(slot, index, shown, top));
    fill(
      plot,
      h(
        ".scale",
        { "aria-hidden": "true" },
        [4, 3, 2, 1, 0].map((it) => h("div", h("span", shortNumber((top * it) / 4)))),
      ),
      h(".columns", { role: "group", "aria-label": label, onkeydown: moveFocus }, bars),
    );
  }

  function key(one) {
    const onclick = (event) => {
      if (!hidden.delete(one)) hidden.add(one);
      event.currentTarget.ariaPressed = String(!hidden.has(one));
      draw();
    };
    return h(`button.key.${one.tone}`, { type: "button", "aria-pressed": String(!one.hidden), onclick }, one.label);
  }

  draw();
  return h(".chart", plot, h(".legend", series.map(key)));
}

export function spark(values) {
  const top = Math.max(...values);
  return h(
    ".spark",
    { "aria-hidden": "true" },
    values.map((it) => h("i", { style: { height: percent(it, top) } })),
  );
}

/** One bar of `[tone, amount]` parts, as a share of `whole`. */
export function meter(parts, whole) {
  const part = ([tone, amount]) => amount > 0 && h(`i.${tone}`, { style: { width: percent(amount, whole) } });
  return h(".meter", { "aria-hidden": "true" }, parts.map(part));
}

/** A row is `{label, title, link, parts}`. */
export function ranking(rows) {
  const totals = rows.map((row) => sum(row.parts.map(([, amount]) => amount)));
  const entry = ({ label, title, link, parts }, index) => {
    const content = [h("span.clip", label), h("b", number(totals[index])), meter(parts, Math.max(...totals))];
    return h("li", h(link ? "a" : "div", { href: link, title }, content));
  };
  return h("ol.ranking", rows.map(entry));
}
