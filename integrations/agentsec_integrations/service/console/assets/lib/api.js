// Calls the service. The token lives in the open tabs alone, which hand it to a new one: storage that outlived
// them could be read by whatever listens on this port next.
import { isRecord } from "./dom.js";
import { queryOf } from "./route.js";
import { t } from "./words.js";

const ROOT = new URL("../../../", import.meta.url);

export const signedIn = () => sessionStorage.getItem("token") !== null;
export const keepToken = (token) => sessionStorage.setItem("token", token);

const tabs = new BroadcastChannel("sign-in");
tabs.onmessage = ({ data: token }) => {
  if (token && !signedIn()) {
    keepToken(token);
    dispatchEvent(new Event("signed-in"));
  } else if (!token && signedIn()) {
    tabs.postMessage(sessionStorage.getItem("token"));
  }
};
export const askOtherTabs = () => tabs.postMessage(null);

export function signOut(why = "") {
  sessionStorage.removeItem("token");
  dispatchEvent(new CustomEvent("signed-out", { detail: why }));
}

/** Without a prototype, no key of recorded data is special, and `h` cannot take it for attributes. */
function bare(_, value) {
  return isRecord(value) ? Object.setPrototypeOf(value, null) : value;
}

function explain(detail) {
  return Array.isArray(detail) ? detail.map((it) => `${it.loc.slice(1).join(".")}: ${it.msg}`).join("; ") : detail;
}

export async function call(method, path, body, token = sessionStorage.getItem("token")) {
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(body && { "Content-Type": "application/json" }),
  };
  const request = { method, headers, body: body && JSON.stringify(body), cache: "no-store" };
  const response = await fetch(new URL(path, ROOT), request).catch(() => {
    throw new Error(t("The service does not answer. Is agent-sec-cli server still running?"));
  });
  const answer = await response
    .text()
    .then((text) => JSON.parse(text, bare))
    .catch(() => null);
  if (response.ok) return answer;
  if (response.status === 401 && signedIn()) signOut(t("Your sign-in has ended."));
  const error = new Error(explain(answer?.detail) ?? `${response.status} ${response.statusText}`);
  throw Object.assign(error, { status: response.status });
}

export const get = (path, values = {}) => call("GET", path + queryOf(values));
export const post = (path, body = {}) => call("POST", path, body);
