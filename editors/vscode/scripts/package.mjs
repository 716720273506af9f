// Builds a .vsix with the server for one platform inside: npm run package -- [TARGET] [--out FILE]
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { npmNotices } from "./notices.mjs";

const extension = path.dirname(import.meta.dirname);
const repository = path.join(extension, "..", "..");

// VS Code's name for each platform, and Go's. The server is static, so Alpine runs the Linux build.
const platforms = new Map([
  ["linux-x64", { GOOS: "linux", GOARCH: "amd64" }],
  ["linux-arm64", { GOOS: "linux", GOARCH: "arm64" }],
  ["alpine-x64", { GOOS: "linux", GOARCH: "amd64" }],
  ["alpine-arm64", { GOOS: "linux", GOARCH: "arm64" }],
  ["darwin-x64", { GOOS: "darwin", GOARCH: "amd64" }],
  ["darwin-arm64", { GOOS: "darwin", GOARCH: "arm64" }],
  ["win32-x64", { GOOS: "windows", GOARCH: "amd64" }],
  ["win32-arm64", { GOOS: "windows", GOARCH: "arm64" }],
]);

const { values, positionals } = parseArgs({ options: { out: { type: "string" } }, allowPositionals: true });
const target = positionals[0] ?? `${process.platform}-${process.arch}`;
const platform = platforms.get(target);
if (platform === undefined) {
  console.error(`Unknown target ${target}. Choose from: ${[...platforms.keys()].join(", ")}.`);
  process.exit(2);
}

// The package is put together in an empty folder, so that it holds nothing from an earlier build.
const contents = mkdtempSync(path.join(tmpdir(), "actionlint-vsix-"));
try {
  const stamp = `-X github.com/cleveragents/actionlint/internal/version.stamped=${manifest.version}`;
  const serverFolder = path.join(contents, "server") + path.sep;
  execFileSync("go", ["build", "-trimpath", `-ldflags=-s -w ${stamp}`, "-o", serverFolder, "./cmd/actionlint-lsp"], {
    cwd: repository,
    env: { ...process.env, ...platform, CGO_ENABLED: "0" },
    stdio: "inherit",
  });
  const { metafile } = await build({
    entryPoints: [path.join(extension, "src", "extension.ts")],
    outfile: path.join(contents, manifest.main),
    bundle: true,
    metafile: true,
    minify: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  const goNotices = execFileSync("bash", [".ci/notices", "./cmd/actionlint-lsp"], { cwd: repository, encoding: "utf8" });
  writeFileSync(path.join(contents, "THIRD_PARTY_NOTICES.txt"), goNotices + npmNotices(Object.keys(metafile.inputs)));
  cpSync(path.join(extension, "syntaxes"), path.join(contents, "syntaxes"), { recursive: true });
  copyFileSync(path.join(repository, "LICENSE"), path.join(contents, "LICENSE"));
  copyFileSync(path.join(extension, "README.md"), path.join(contents, "README.md"));
  copyFileSync(path.join(extension, "package.json"), path.join(contents, "package.json"));
  await createVSIX({
    cwd: contents,
    target,
    packagePath: path.resolve(values.out ?? path.join(extension, `actionlint-${target}.vsix`)),
    dependencies: false,
    allowMissingRepository: true,
  });
} finally {
  rmSync(contents, { recursive: true, force: true });
}
