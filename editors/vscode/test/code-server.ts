// Runs code-server, which is VS Code served to a browser, with the extension installed in a folder of its own.
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { eventually, timeoutMs } from "./eventually";

const searchPath = (process.env.PATH ?? "").split(path.delimiter);

/** Returns the path of a program that the tests need. */
export function installed(name: string): string {
  const file = searchPath.map((folder) => path.join(folder, name)).find((candidate) => existsSync(candidate));
  if (file === undefined) {
    throw new Error(`${name} is not on PATH; .ci/checks/vscode.sh installs it`);
  }
  return file;
}

// Nothing may cover the editor, save a file unasked, or go to the network.
const quietSettings = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.startupPrompt": "never",
  "workbench.colorTheme": process.env.ACTIONLINT_THEME ?? "Default Dark Modern",
  "workbench.editor.useModal": "off",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export class CodeServer {
  private readonly home = mkdtempSync(path.join(tmpdir(), "code-"));
  private readonly userData = path.join(this.home, "data");
  private readonly extensions = path.join(this.home, "extensions");
  private process: ChildProcess | undefined;
  readonly workspace = path.join(this.home, "project");
  /** A folder on the editor's PATH, empty at first. */
  readonly bin = path.join(this.home, "bin");

  /** Installs the .vsix, starts the editor on a free port, and returns the address of the workspace. */
  async start(vsix: string, settings: object): Promise<string> {
    mkdirSync(this.bin);
    write(path.join(this.userData, "User", "settings.json"), JSON.stringify({ ...quietSettings, ...settings }));
    const program = installed("code-server");
    const flags = ["--user-data-dir", this.userData, "--extensions-dir", this.extensions];
    const env = {
      HOME: this.home,
      TMPDIR: this.home,
      EXTENSIONS_GALLERY: "{}",
      // Keeps a login shell from replacing PATH.
      VSCODE_CLI: "1",
      PATH: [path.dirname(program), this.bin, "/usr/bin", "/bin"].join(path.delimiter),
    };
    execFileSync(program, [...flags, "--install-extension", vsix], { env, timeout: timeoutMs });

    flags.push("--bind-addr", "127.0.0.1:0", "--auth", "none");
    flags.push("--disable-telemetry", "--disable-update-check", "--disable-proxy");
    // Its own process group lets stop end the extension host and the language server too.
    this.process = spawn(program, flags, { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
    process.once("exit", () => {
      this.stop();
    });
    let printed = "";
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream?.on("data", (chunk: Buffer) => (printed += chunk.toString()));
    }
    return eventually(() => {
      const address = /listening on (http:\S+)/.exec(printed)?.[1];
      if (address === undefined) {
        throw new Error(`code-server is not listening:\n${printed}`);
      }
      return `${address}?folder=${encodeURIComponent(this.workspace)}`;
    });
  }

  stop(): void {
    const pid = this.process?.exitCode === null ? this.process.pid : undefined;
    this.process = undefined;
    if (pid !== undefined) {
      process.kill(-pid, "SIGKILL");
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }

  write(name: string, text: string, mode?: number): void {
    write(path.join(this.workspace, name), text, mode);
  }

  read(name: string): string {
    return readFileSync(path.join(this.workspace, name), "utf8");
  }

  /** Runs git in the workspace, with none of the user's settings. */
  git(...words: string[]): void {
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    const env = { PATH: process.env.PATH, HOME: this.home, GIT_CONFIG_NOSYSTEM: "1" };
    execFileSync("git", [...identity, ...words], { cwd: this.workspace, env, stdio: "pipe" });
  }

  bundledServer(): string {
    const folder = readdirSync(this.extensions).find((name) => name.startsWith("cleveragents.actionlint-"));
    return path.join(this.extensions, folder ?? "not-installed", "server", "actionlint-lsp");
  }

  /** Returns what the extension's output channel holds. */
  log(): string {
    const logs = path.join(this.userData, "logs");
    return readdirSync(logs, { recursive: true, encoding: "utf8" })
      .filter((name) => path.basename(name) === "actionlint.log")
      .map((name) => readFileSync(path.join(logs, name), "utf8"))
      .join("");
  }

  /** Returns the path of each language server that was started, in order. */
  serversStarted(): string[] {
    return this.log().match(/(?<=Started .* from ).*/g) ?? [];
  }
}

function write(file: string, text: string, mode?: number): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text, { mode });
}
