// The OpenClaw plugin. Each event goes to the command in hook.json, which is never run synchronously:
// that would stall the whole gateway.
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";

const FORMAT = 1;
const TIMEOUT_MS = 60_000;
const REMEMBERED = 1024;
const DESCRIPTION_CHARS = 512;

// OpenClaw may call `register` more than once, and tells tool and message hooks less than it tells a run.
const runs = new Map();

// There OpenClaw would refuse a question in its own words, which do not say how to approve the call.
const isUnattended = (run) =>
  ["cron", "heartbeat"].includes(run?.trigger) || (process.argv.includes("agent") && process.argv.includes("--local"));

async function run(event) {
  const { command } = JSON.parse(await readFile(new URL("hook.json", import.meta.url), "utf8"));
  const output = await new Promise((resolve, reject) => {
    const options = { timeout: TIMEOUT_MS - 2000, maxBuffer: 256 * 1024 * 1024, windowsHide: true };
    const child = execFile(command[0], command.slice(1), options, (error, out) => (error ? reject(error) : resolve(out)));
    child.stdin.on("error", () => {}); // The exit status reports it.
    child.stdin.end(JSON.stringify(event));
  });
  const reply = JSON.parse(output);
  if (!["allow", "ask", "deny"].includes(reply.outcome)) throw new TypeError("no outcome");
  return reply;
}

function register(api) {
  const key = (ctx) => ctx.sessionKey ?? ctx.sessionId;
  const on = (name, handler) =>
    api.on(name, (event, ctx) => handler(event, ctx ?? {}), { priority: 1000, timeoutMs: TIMEOUT_MS });

  async function ask(point, ctx, fields) {
    try {
      const known = runs.get(key(ctx)) ?? {};
      const reply = await run({
        format: FORMAT,
        point,
        session_id: ctx.sessionId ?? known.sessionId ?? ctx.sessionKey,
        cwd: ctx.workspaceDir ?? known.workspaceDir ?? api.runtime?.agent?.resolveAgentWorkspaceDir(api.config, ctx.agentId),
        ids: { run_id: ctx.runId, call_id: ctx.callId, trace_id: ctx.trace?.traceId },
        settings: api.pluginConfig,
        ...fields,
      });
      if (reply.notice) api.logger?.warn(reply.notice);
      return reply;
    } catch (error) {
      const why = error.code ?? error.name;
      return { outcome: "deny", reason: `agent-sec's hook did not answer (${why}). The person can run \`agent-sec-cli doctor\`.` };
    }
  }

  on("before_agent_run", async (event, ctx) => {
    const isNew = runs.get(key(ctx))?.sessionId !== ctx.sessionId;
    runs.delete(key(ctx));
    runs.set(key(ctx), { sessionId: ctx.sessionId, workspaceDir: ctx.workspaceDir, trigger: ctx.trigger });
    if (runs.size > REMEMBERED) runs.delete(runs.keys().next().value);
    if (isNew) await ask("start", ctx, {});
    const reply = await ask("prompt", ctx, { text: event.prompt, from_owner: event.senderIsOwner });
    return reply.outcome === "allow" ? { outcome: "pass" } : { outcome: "block", reason: reply.reason, message: reply.reason };
  });

  on("before_tool_call", async (event, ctx) => {
    const toolKind = event.toolKind === "code_mode_exec" ? event.toolKind : undefined; // Then `exec` holds JavaScript.
    const reply = await ask("call", ctx, {
      tool: event.toolName,
      arguments: toolKind ? { ...event.params, toolKind } : { ...event.params, toolKind: undefined },
      call_id: event.toolCallId,
      attended: isUnattended(runs.get(key(ctx))) ? false : undefined,
    });
    if (reply.outcome === "deny") return { block: true, blockReason: reply.reason };
    if (reply.content) delete reply.content.toolKind;
    const rewritten = reply.content && { params: reply.content };
    if (reply.outcome === "allow") return rewritten;
    const description = reply.reason.length > DESCRIPTION_CHARS ? `${reply.reason.slice(0, 380)}…${reply.reason.slice(-130)}` : reply.reason;
    const title = `agent-sec: allow ${event.toolName}?`.slice(0, 80);
    return { ...rewritten, requireApproval: { title, description, severity: "warning", allowedDecisions: ["allow-once", "deny"] } };
  });

  api.registerAgentToolResultMiddleware(
    async (event, ctx) => {
      const reply = await ask("result", ctx ?? {}, {
        tool: event.toolName,
        arguments: event.args,
        output: event.result,
        failed: event.isError,
        call_id: event.toolCallId,
      });
      const text = (text) => ({ type: "text", text });
      if (reply.outcome !== "allow") return { result: { content: [text(reply.reason)], details: {} } };
      const result = reply.content ?? event.result;
      if (reply.context) return { result: { ...result, content: [...(result.content ?? []), text(reply.context)] } };
      return reply.content && { result };
    },
    { runtimes: ["openclaw"] },
  );

  on("message_sending", async (event, ctx) => {
    const reply = await ask("answer", ctx, { text: event.content });
    const content = reply.outcome === "allow" ? reply.content : reply.reason;
    return content === undefined ? undefined : { content };
  });

  const note = (hook, step, metrics) =>
    on(hook, async (event, ctx) => {
      await ask("note", { ...ctx, callId: event.callId }, { step, metrics: metrics(event) });
    });
  note("model_call_started", "before_llm_call", (it) => ({ model_id: it.model, model_provider: it.provider }));
  note("model_call_ended", "after_llm_call", (it) => ({ latency_ms: it.durationMs, outcome: it.outcome }));
  note("agent_end", "after_agent_run", (it) => ({ success: it.success, duration_ms: it.durationMs }));
}

export default { id: "agent-sec", name: "agent-sec", register };
