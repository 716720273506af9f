// Builds the playground in out/site, which any static file server can serve.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { npmNotices } from "../../vscode/scripts/notices.mjs";

process.chdir(path.dirname(import.meta.dirname));
const site = "out/site";
rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });

execFileSync("go", ["build", "-trimpath", "-ldflags=-s -w", "-o", "out/server.wasm", "./server"], {
  env: { ...process.env, GOOS: "js", GOARCH: "wasm" },
  stdio: "inherit",
});
// The page inflates the server itself, because many hosts do not compress WebAssembly.
// The name does not end in .gz, because some hosts would have the browser inflate that first.
const server = gzipSync(readFileSync("out/server.wasm"), { level: 9 });
const serverName = `server-${createHash("sha256").update(server).digest("hex").slice(0, 12)}.bin`;
writeFileSync(path.join(site, serverName), server);

const goRoot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
const common = { bundle: true, minify: true, target: "es2023" };
const worker = await build({
  ...common,
  entryPoints: ["src/worker.ts"],
  alias: { "go-runtime": path.join(goRoot, "lib", "wasm", "wasm_exec.js") },
  write: false,
});
const { metafile } = await build({
  ...common,
  entryPoints: ["src/main.ts"],
  outdir: site,
  metafile: true,
  define: {
    SERVER_FILE: JSON.stringify(serverName),
    SERVER_BYTES: JSON.stringify(server.length),
    WORKER_SOURCE: JSON.stringify(worker.outputFiles[0]?.text),
  },
});

for (const name of ["index.html", "style.css", "icon.svg"]) {
  copyFileSync(path.join("src", name), path.join(site, name));
}
const licence = readFileSync("../../LICENSE", "utf8");
const goNotices = execFileSync("bash", ["../../.ci/notices", "./lsp"], { encoding: "utf8" });
writeFileSync(path.join(site, "licences.txt"), `${licence}\n${goNotices}${npmNotices(Object.keys(metafile.inputs))}`);
