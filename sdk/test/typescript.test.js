import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";
import { startCluster } from "./cluster.js";

const { ModuleKind, ModuleResolutionKind } = ts;

/** Parses the standard library and each declaration once, for all programs. */
const parsed = new Map();

function compile(file, settings) {
  const options = { strict: true, target: ts.ScriptTarget.ES2022, types: [], skipDefaultLibCheck: true, ...settings };
  const host = ts.createCompilerHost(options);
  const { getSourceFile } = host;
  host.getSourceFile = (name, ...rest) => {
    if (!name.includes("/typescript/lib/")) return getSourceFile(name, ...rest);
    if (!parsed.has(name)) parsed.set(name, getSourceFile(name, ...rest));
    return parsed.get(name);
  };
  const program = ts.createProgram([file], options, host);
  assert.equal(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host), "");
  return program;
}

test("the server's types hold under each module resolution", () => {
  copyFileSync("test/typed/server.ts", "test/typed/server.cts");
  compile("test/typed/server.ts", { module: ModuleKind.NodeNext });
  compile("test/typed/server.cts", { module: ModuleKind.NodeNext, skipLibCheck: true });
  compile("test/typed/server.ts", { module: ModuleKind.Preserve, skipLibCheck: true });
  const node10 = { module: ModuleKind.CommonJS, moduleResolution: ModuleResolutionKind.Node10, skipLibCheck: true };
  compile("test/typed/server.ts", node10);
});

test("a client from a stock generator creates a link with only a header", async () => {
  const cluster = await startCluster();
  const { api_key } = await cluster.account();
  writeFileSync("test/typed/generated.d.ts", astToString(await openapiTS(new URL("/openapi.json", cluster.url))));
  compile("test/typed/stock.ts", { module: ModuleKind.NodeNext, skipLibCheck: true }).emit();
  const { createLink } = await import("./typed/stock.js");
  assert.equal(await createLink(cluster.url, api_key), "spring");
  assert.deepEqual(await cluster.sql("SELECT slug, target FROM links"), [
    { slug: "spring", target: "https://shop.example/spring" },
  ]);
});
