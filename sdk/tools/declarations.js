// Type-checks the source, and writes its declarations to types/. With --check it fails if they differ instead.
import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import ts from "typescript";
import { root, update } from "./generated.js";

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

const wanted = compile();
const committed = readdirSync(types, { recursive: true }).map((name) => join(types, name));
const generated = committed.filter((path) => path.endsWith(".d.ts") && path !== fromOpenAPI);
for (const path of new Set([...wanted.keys(), ...generated])) {
  update(path, wanted.get(path), "npm run types --prefix sdk");
}
