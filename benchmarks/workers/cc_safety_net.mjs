// Times cc-safety-net on rows from standard input, and prints [stopped, seconds] for each.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const entry = createRequire(`${process.argv[2]}/`).resolve("cc-safety-net/package.json");
const target = JSON.parse(readFileSync(entry, "utf8")).exports["./api"];
const { checkCommand } = await import(new URL(target.import ?? target, pathToFileURL(entry)));

const results = JSON.parse(readFileSync(0, "utf8")).map(([command]) => {
  const started = performance.now();
  const stopped = checkCommand({ command, cwd: process.cwd() }).kind !== "allow";
  return [stopped, (performance.now() - started) / 1000];
});
process.stdout.write(JSON.stringify(results));
