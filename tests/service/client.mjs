// Run by test_javascript.py, which starts the service.

import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import test from "node:test";

import { BlockedError, Client, ServiceError, Session } from "../../integrations/javascript/index.js";

const { SERVICE_URL: url, SERVICE_SOCKET: socketPath } = process.env;
const client = new Client({ url });
const KEY = "ghp_" + "Zx81Kq7Lm2Np4Rs6Tv9Wb3Yd5Fh0Jc1Ea2Gi";

test("analyze, over TCP and the socket", async () => {
  const request = { session_id: "s", a_next: { action_type: "bash", action_detail: "git push --force" } };
  for (const it of [client, new Client({ socketPath })]) {
    const { decision, approval_id } = await it.analyze(request);
    assert.deepEqual([decision, await it.approvalStatus(approval_id)], ["Deny", "waiting"]);
  }
  assert.equal((await client.health()).status, "healthy");
});

test("the scanners", async () => {
  const text = `😀 ${KEY}`;
  const [{ start, end }] = (await client.scanPii(text)).findings;
  assert.equal([...text].slice(start, end).join(""), KEY);
  assert.ok(!(await client.redact({ text })).text.includes(KEY));
  assert.equal((await client.scanCode("rm -rf /")).verdict, "deny");
  assert.equal((await client.scanPrompt("Good morning", { source: "tool_output" })).verdict, "pass");
  assert.equal((await client.scanSkill({ "SKILL.md": "---\nname: a\ndescription: b\n---\nHi" })).verdict, "pass");
});

test("a guarded tool runs only if it is allowed, and what it gives back is masked", async () => {
  const session = new Session(client, (await client.session({ task: "Tidy up" })).save());
  assert.equal((await session.checkInput("Go on")).content, "Go on");
  const ran = [];
  const bash = session.guard("bash", ({ command }) => ran.push(command) && `token ${KEY}`);
  assert.ok(!(await bash({ command: "ls" })).includes(KEY));
  await assert.rejects(bash({ command: "rm -rf /" }), (it) => it instanceof BlockedError && it.decision.outcome === "deny");
  assert.deepEqual(ran, ["ls"]);
  const failing = session.guard("lookup", () => Promise.reject(new Error(`bad token ${KEY}`)));
  await assert.rejects(failing({}), (it) => it.message.startsWith("bad token") && !it.stack.includes(KEY));
  assert.ok(!(await session.checkOutput(`It is ${KEY}`)).content.includes(KEY));
});

test("a refusal, a silence and a closed port are errors", async () => {
  await assert.rejects(new Client({ url, token: "wrong" }).scanCode("ls"), { name: "ServiceError", status: 401 });
  await assert.rejects(client.scanCode("ls", { langage: "python" }), /body\.langage/);
  const silent = net.createServer((it) => it.resume()).listen(0, "127.0.0.1");
  await once(silent, "listening");
  const other = new Client({ url: `http://127.0.0.1:${silent.address().port}`, timeoutMs: 50 });
  await assert.rejects(other.health(), ServiceError);
  await once(silent.close(), "close");
  await assert.rejects(other.health(), { status: 0 });
});
