import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { afterEach, beforeEach, test } from "node:test";
import { findServer, type Environment } from "../src/find-server";

let root: string;
beforeEach(() => {
  root = mkdtempSync(path.join(tmpdir(), "find-server-"));
});
afterEach(() => {
  rmSync(root, { recursive: true });
});

function program(name: string, mode = 0o755): string {
  const file = path.join(root, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, "", { mode });
  return file;
}

function find(changes: Partial<Environment> = {}): string {
  return findServer({
    setting: "",
    extensionFolder: path.join(root, "extension"),
    workspaceFolder: path.join(root, "workspace"),
    workspaceTrusted: true,
    homeFolder: path.join(root, "home"),
    searchPath: [path.join(root, "first"), path.join(root, "second")].join(path.delimiter),
    platform: "linux",
    ...changes,
  });
}

test("the setting comes before the bundled server, and that before PATH", () => {
  const onPath = program("second/actionlint-lsp");
  assert.equal(find(), onPath);
  const bundled = program("extension/server/actionlint-lsp");
  assert.equal(find(), bundled);
  assert.equal(find({ setting: " " }), bundled);
  const configured = program("my tools/server");
  assert.equal(find({ setting: configured }), configured);
});

test("a bundled server that lost its mode is made executable", () => {
  const bundled = program("extension/server/actionlint-lsp", 0o644);
  assert.equal(find(), bundled);
  assert.equal(statSync(bundled).mode & 0o777, 0o755);
});

test("the setting may be a name on PATH, or a path below the home or the workspace", () => {
  const files = [program("first/nightly"), program("home/go/bin/server"), program("workspace/bin/server")];
  assert.deepEqual(
    ["nightly", "~/go/bin/server", "./bin/server"].map((setting) => find({ setting })),
    files,
  );
});

test("a relative setting needs a trusted workspace folder, and an absolute one does not", () => {
  program("workspace/bin/server");
  assert.throws(() => find({ setting: "bin/server", workspaceTrusted: false }), /needs a trusted workspace/);
  assert.throws(() => find({ setting: "bin/server", workspaceFolder: undefined }), /needs a trusted workspace/);
  const own = program("home/server");
  assert.equal(find({ setting: own, workspaceTrusted: false }), own);
});

test("a setting that names no executable is an error, even with a bundled server", () => {
  program("extension/server/actionlint-lsp");
  for (const setting of [path.join(root, "absent"), root, program("notes.txt", 0o644)]) {
    assert.throws(() => find({ setting }), /not an executable file\. Correct it, or clear it/);
  }
  assert.throws(() => find({ setting: "nightly" }), /"nightly", which is not on PATH/);
});

test("the search of PATH skips relative entries, folders and plain files", () => {
  const relative = path.relative(process.cwd(), path.dirname(program("workspace/actionlint-lsp")));
  assert.throws(() => find({ searchPath: relative }), /nor on PATH/);
  program("first/actionlint-lsp/file");
  program("second/actionlint-lsp", 0o644);
  assert.throws(() => find(), /nor on PATH/);
});

test("on Windows, .exe may be left out", () => {
  const onPath = program("first/actionlint-lsp.exe");
  assert.equal(find({ platform: "win32" }), onPath);
  const bundled = program("extension/server/actionlint-lsp.exe");
  assert.equal(find({ platform: "win32" }), bundled);
  assert.equal(find({ platform: "win32", setting: "actionlint-lsp" }), onPath);
  assert.equal(find({ platform: "win32", setting: onPath }), onPath);
});

test("with no server anywhere, the error says how to get one", () => {
  assert.throws(() => find(), /Install the \.vsix for this platform, or set actionlint\.serverPath/);
});
