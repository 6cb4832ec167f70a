// Type-checks the source, and writes its declarations to types/. With --check it fails if they differ instead.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ts from "typescript";

const root = dirname(import.meta.dirname);
const types = join(root, "types");
const fromOpenAPI = join(types, "openapi.d.ts");

function compile() {
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const emitting = { noEmit: false, declaration: true, emitDeclarationOnly: true, newLine: ts.NewLineKind.LineFeed };
  const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, root, emitting);
  const program = ts.createProgram(fileNames, options);
  const declarations = new Map();
  const emitted = program.emit(undefined, (path, text) => declarations.set(join(types, relative(root, path)), text));
  const faults = [...errors, ...ts.getPreEmitDiagnostics(program), ...emitted.diagnostics];
  if (faults.length > 0) {
    console.error(ts.formatDiagnostics(faults, ts.createCompilerHost(options)));
    process.exitCode = 1;
  }
  return declarations;
}

function readCommitted() {
  mkdirSync(types, { recursive: true });
  const paths = readdirSync(types, { recursive: true }).map((name) => join(types, name));
  const generated = paths.filter((path) => path.endsWith(".d.ts") && path !== fromOpenAPI);
  return new Map(generated.map((path) => [path, readFileSync(path, "utf8")]));
}

const wanted = compile();
const committed = readCommitted();
for (const path of new Set([...wanted.keys(), ...committed.keys()])) {
  if (wanted.get(path) === committed.get(path)) continue;
  if (process.argv.includes("--check")) {
    console.error(`${relative(root, path)} is stale: run "npm run types" in sdk/`);
    process.exitCode = 1;
  } else if (wanted.has(path)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, wanted.get(path));
  } else {
    rmSync(path);
  }
}
