import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, relative } from "node:path";

export const root = dirname(import.meta.dirname);

/** Gives a generated file its text, or with none deletes it. Under --check it only fails if that would change it. */
export function update(path, text, command) {
  if (text === (existsSync(path) ? readFileSync(path, "utf8") : undefined)) return;
  if (process.argv.includes("--check")) {
    console.error(`sdk/${relative(root, path)} is stale. Run: ${command}`);
    process.exitCode = 1;
  } else if (text === undefined) {
    rmSync(path);
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
