// Language, numbers and times. The English text is the key of its translation.
import zh from "../locales/zh.js";
import { h, textOf } from "./dom.js";

export const language = localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");
export const chinese = language === "zh";
const locale = chinese ? "zh-CN" : navigator.language.startsWith("en") ? navigator.language : "en";

export function t(text, values = {}) {
  return ((chinese && zh[text]) || text).replace(/\{(\w+)\}/g, (_, name) => {
    return typeof values[name] === "number" ? number(values[name]) : values[name];
  });
}

/** The name of a recorded value in a table of names, or else the value itself. */
export function named(names, value) {
  return Object.hasOwn(names, textOf(value)) ? names[value] : textOf(value ?? "");
}

const numbers = new Intl.NumberFormat(locale);
const shortNumbers = new Intl.NumberFormat(locale, { notation: "compact", maximumFractionDigits: 1 });
export const number = (value) => numbers.format(value);
export const shortNumber = (value) => shortNumbers.format(value);

const DAY = { month: "short", day: "numeric" };
const MINUTE = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
const SECOND = { ...MINUTE, second: "2-digit" };

/** The API gives ISO 8601 texts, and seconds since 1970. */
export const dateOf = (value) => new Date(typeof value === "number" ? value * 1000 : value);

function formatter(options) {
  const format = new Intl.DateTimeFormat(locale, options);
  return (value) => (Number.isNaN(dateOf(value).getTime()) ? String(value) : format.format(dateOf(value)));
}

export const day = formatter(DAY);
export const utcDay = formatter({ ...DAY, timeZone: "UTC" });
export const minute = formatter(MINUTE);
export const second = formatter(SECOND);
export const dayAndMinute = formatter({ ...DAY, ...MINUTE });
export const dayAndSecond = formatter({ ...DAY, ...SECOND });
export const fullTime = formatter({ year: "numeric", ...DAY, ...SECOND, timeZoneName: "short" });

const relative = new Intl.RelativeTimeFormat(locale);

export function fromNow(value) {
  const seconds = (dateOf(value) - Date.now()) / 1000;
  const [unit, size] =
    [
      ["day", 86400],
      ["hour", 3600],
      ["minute", 60],
    ].find((it) => Math.abs(seconds) >= it[1]) ?? [];
  return unit ? relative.format(Math.round(seconds / size), unit) : t("just now");
}

export function time(value, format = fromNow) {
  return value ? h("time", { title: fullTime(value) }, format(value)) : "—";
}
