// A client of agent-sec's service. It decides nothing itself, and it never takes silence for a yes.

import http from "node:http";
import https from "node:https";
import { json } from "node:stream/consumers";

export class ServiceError extends Error {
  name = "ServiceError";

  constructor(message, status, cause) {
    super(message, { cause });
    this.status = status;
  }
}

export class BlockedError extends Error {
  name = "BlockedError";

  constructor(decision) {
    super(decision.reason);
    this.decision = decision;
  }
}

export class Client {
  #url;
  #options;
  #timeoutMs;

  constructor({ url = "http://127.0.0.1:9090", socketPath, token, timeoutMs = 30_000 } = {}) {
    const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
    this.#url = url.replace(/\/+$/, "");
    this.#options = { socketPath, headers };
    this.#timeoutMs = timeoutMs;
  }

  health() {
    return this.request("GET", "/api/v1/health");
  }

  analyze(request) {
    return this.request("POST", "/api/v1/analyze", request);
  }

  scanPrompt(text, options) {
    return this.request("POST", "/api/v1/scan/prompt", { ...options, text });
  }

  scanCode(code, options) {
    return this.request("POST", "/api/v1/scan/code", { ...options, code });
  }

  scanPii(text, options) {
    return this.request("POST", "/api/v1/scan/pii", { ...options, text });
  }

  scanSkill(files, options) {
    return this.request("POST", "/api/v1/scan/skill", { ...options, files });
  }

  async redact(data, options) {
    return (await this.request("POST", "/api/v1/redact", { ...options, data })).data;
  }

  async approvalStatus(id) {
    return (await this.request("GET", `/api/v1/approvals/${encodeURIComponent(id)}/status`)).status;
  }

  async session(options = {}) {
    return new Session(this, await this.request("POST", "/api/v1/sessions", options));
  }

  async request(method, path, body) {
    const url = new URL(this.#url + path);
    const options = { ...this.#options, method, signal: AbortSignal.timeout(this.#timeoutMs) };
    const payload = JSON.stringify(body);
    let response, answer;
    try {
      response = await new Promise((resolve, reject) => {
        (url.protocol === "https:" ? https : http).request(url, options, resolve).on("error", reject).end(payload);
      });
      answer = await json(response);
    } catch (error) {
      const why = `agent-sec's service at ${options.socketPath ?? url.origin} gave no answer (${error.code ?? error.name})`;
      throw new ServiceError(why, response?.statusCode ?? 0, error);
    }
    if (response.statusCode === 200) return answer;
    const { detail } = answer ?? {};
    const why = Array.isArray(detail) ? detail.map((it) => `${it.loc.join(".")}: ${it.msg}`).join("; ") : detail;
    throw new ServiceError(`agent-sec's service answered ${response.statusCode}: ${why}`, response.statusCode);
  }
}

export class Session {
  #client;
  #handle;
  #run = "";

  constructor(client, { id, session, system_note }) {
    this.#client = client;
    this.#handle = session;
    this.id = id;
    this.systemNote = system_note;
  }

  save() {
    return { id: this.id, session: this.#handle, system_note: this.systemNote };
  }

  checkInput(text) {
    this.#run = crypto.randomUUID();
    return this.#check("input", { text });
  }

  checkAction(action) {
    return this.#check("action", action);
  }

  checkResult(action, output) {
    return this.#check("result", { ...action, output: output ?? null });
  }

  checkOutput(text, options) {
    return this.#check("output", { ...options, text });
  }

  guard(tool, run, { cwd } = {}) {
    return async (args) => {
      const action = { tool, arguments: args, cwd };
      const decision = await this.checkAction(action);
      if (decision.outcome !== "allow") throw new BlockedError(decision);
      let output;
      try {
        output = await run(decision.content);
      } catch (error) {
        // A tool's error reaches the model too, and may hold a secret or an injection.
        const message = String(error?.message ?? error);
        const { content } = await this.checkResult(action, message);
        throw content === message ? error : new Error(content);
      }
      return (await this.checkResult(action, output)).content;
    };
  }

  #check(name, body) {
    return this.#client.request("POST", `/api/v1/sessions/${name}`, { ...body, session: this.#handle, run_id: this.#run });
  }
}
