// Usage: node tools/openapi.js NODE_URL [--check]
// Writes types/openapi.d.ts and server/operations.js from a running node's /openapi.json.
import { join } from "node:path";
import openapiTS, { astToString } from "openapi-typescript";
import { root, update } from "./generated.js";
import { methods } from "./methods.js";

const COMMAND = "go test ./e2e/sdk -run TestTheTypes -update";
const HEADER = `// Generated from /openapi.json. To write it again: ${COMMAND}\n`;
const JSON_TYPE = "application/json";

/** Returns what a method needs to know of each operation, by its route. */
function readOperations(document) {
  const operations = new Map();
  for (const [fullPath, item] of Object.entries(document.paths)) {
    for (const [verb, operation] of Object.entries(item)) {
      const [method, path] = [verb.toUpperCase(), fullPath.replace("/api/v1/", "")];
      const namesIn = (place) => (operation.parameters ?? []).filter((p) => p.in === place).map((p) => p.name);
      const successes = Object.entries(operation.responses).filter(([status]) => status.startsWith("2"));
      const produces = successes.flatMap(([, response]) => Object.keys(response.content ?? {}));
      const consumes = Object.keys(operation.requestBody?.content ?? {});
      operations.set(`${method} ${path}`, {
        method,
        path,
        id: operation.operationId,
        summary: operation.summary,
        params: namesIn("path"),
        query: namesIn("query"),
        needsQuery: operation.parameters?.some((p) => p.in === "query" && p.required),
        idempotent: namesIn("header").includes("Idempotency-Key"),
        takesJSON: consumes.includes(JSON_TYPE),
        takesFile: consumes.some((type) => type !== JSON_TYPE),
        givesJSON: produces.includes(JSON_TYPE),
        givesFile: produces.some((type) => type !== JSON_TYPE),
      });
    }
  }
  return operations;
}

function checkNames(operations) {
  const named = Object.values(methods);
  const faults = [
    ...[...operations.keys()].filter((route) => !named.includes(route)).map((route) => `${route} has no method`),
    ...named.filter((route) => !operations.has(route)).map((route) => `${route} is not in /openapi.json`),
  ];
  if (faults.length > 0) throw new Error(`Mend sdk/tools/methods.js: ${faults.join("; ")}`);
}

/** Returns a method's parameters, each as its name in JSDoc and its type. */
function parametersOf(op) {
  const isQR = op.path.includes("/qr");
  return [
    ...op.params.map((name) => [name, "string"]),
    op.takesJSON && ["body", `Body<"${op.id}">`],
    op.takesFile && ["file", "Upload"],
    op.query.length > 0 && [op.needsQuery ? "query" : "[query]", `Query<"${op.id}">${isQR ? " & Labels" : ""}`],
    ["[options]", op.idempotent ? "IdempotentOptions" : "CallOptions"],
  ].filter(Boolean);
}

function writeMethod(name, op, { summary, returns, via }) {
  const parameters = parametersOf(op);
  const names = parameters.map(([parameter]) => parameter.replace(/[[\]]/g, ""));
  const fields = [
    `route: "${op.method} ${op.path}"`,
    op.params.length > 0 && `params: { ${op.params.join(", ")} }`,
    ...names.filter((parameter) => ["body", "file", "query"].includes(parameter)),
    op.idempotent && "idempotent: true",
    op.givesFile && "download: true",
  ];
  return [
    "/**",
    ` * ${summary} (\`${op.method} ${op.path}\`).`,
    ...parameters.map(([parameter, type]) => ` * @param {${type}} ${parameter}`),
    ` * @returns {${returns}}`,
    " */",
    `${name}: (${names.join(", ")}) =>`,
    `  ${via}({ ${fields.filter(Boolean).join(", ")} }, options),`,
  ];
}

function writeMethods(name, op) {
  const answer = [op.givesJSON && `Answer<"${op.id}">`, op.givesFile && "Response"].filter(Boolean).join(" | ");
  const lines = writeMethod(name, op, { summary: op.summary, returns: `Promise<${answer}>`, via: "send" });
  if (!op.query.includes("cursor")) return lines;
  const returns = `AsyncGenerator<Item<"${op.id}">, void>`;
  return [...lines, ...writeMethod(`${name}All`, op, { summary: "Each item of every page", returns, via: "each" })];
}

function writeOperations(operations) {
  const groups = Map.groupBy(Object.keys(methods), (name) => name.split(".")[0]);
  const body = [...groups].flatMap(([group, names]) => [
    `${group}: {`,
    ...names.flatMap((name) => writeMethods(name.split(".")[1], operations.get(methods[name]))).map((l) => `  ${l}`),
    "},",
  ]);
  return `${HEADER}
/** @import { Answer, Body, Call, CallOptions, IdempotentOptions, Item, Labels, Query, Upload } from "./types.js" */

/**
 * @param {(call: Call, options?: IdempotentOptions) => Promise<any>} send
 * @param {(call: Call, options?: CallOptions) => AsyncGenerator<any, void>} each
 */
export function operations(send, each) {
  return {
${body.map((line) => `    ${line}`).join("\n")}
  };
}
`;
}

const document = await (await fetch(`${process.argv[2]}/openapi.json`)).json();
const operations = readOperations(document);
checkNames(operations);
update(join(root, "server/operations.js"), writeOperations(operations), COMMAND);
// Without this option, a request would have to send every field that has a default.
const types = await openapiTS(document, { defaultNonNullable: false });
update(join(root, "types/openapi.d.ts"), HEADER + astToString(types), COMMAND);
