import assert from "node:assert/strict";
import { test } from "node:test";
import ts from "typescript";

test("the declarations fit the real Expo, Expo Router and React Navigation", () => {
  const { options, fileNames } = ts.parseCommandLine(
    "--strict --skipLibCheck --jsx react-jsx --module preserve --target es2022 test/typed/expo.tsx".split(" "),
  );
  const program = ts.createProgram(fileNames, { ...options, types: [] });
  assert.equal(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), ts.createCompilerHost(options)), "");
});
