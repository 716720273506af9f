// Starts and stops the language server.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  State,
  type MessageSignature,
  type Middleware,
} from "vscode-languageclient/node";
import { Callers } from "./callers";
import { findServer } from "./find-server";
import { trailerMiddleware } from "./trailer";

// The server tells actions and callers from other files, and is silent on the rest.
// callers.ts adds the files of other languages that mention a call.
const documentSelector = [
  // The name counts too, because VS Code and its extensions give dialects of YAML their own languages.
  { scheme: "file", pattern: "**/*.{yaml,yml}" },
  ...["yaml", "shellscript", "makefile", "markdown"].map((language) => ({ scheme: "file", language })),
  { scheme: "untitled", language: "yaml" },
];

// The server logs on standard error, and the client would mark each line as an error.
const stdioOptions = { stdout: copyLines, stderr: copyLines };

function copyLines(input: Readable, output: vscode.LogOutputChannel): void {
  createInterface({ input }).on("line", (line) => {
    output.info(line);
  });
}

class Client extends LanguageClient {
  // VS Code sends requests of its own accord, so a restart can cut one short. That is no error to show.
  override handleFailedRequest<T>(
    type: MessageSignature,
    token: vscode.CancellationToken | undefined,
    error: unknown,
    defaultValue: T,
    ...options: (boolean | undefined)[]
  ): T {
    return this.isRunning() ? super.handleFailedRequest(type, token, error, defaultValue, ...options) : defaultValue;
  }
}

/** The params of the notification actionlint/status. */
interface Report {
  /** The git ref that the workspace is compared with. It is empty if there is none. */
  against?: string;
  /** What the command would print as notes, such as a caller that it could not read. */
  notes?: string[] | null;
}

export interface Status extends Report {
  state: "starting" | "running" | "stopped";
  /** Says which server runs, or why none does. */
  detail: string;
}

const starting: Status = { state: "starting", detail: "The server is starting." };

export class Server {
  private readonly statusChanged = new vscode.EventEmitter<Status>();
  readonly onDidChangeStatus = this.statusChanged.event;
  private readonly configChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeConfig = this.configChanged.event;
  status = starting;
  private running: LanguageClient | undefined;
  // Starts and stops are queued, so that two quick restarts leave one process.
  private queue = Promise.resolve();

  constructor(
    private readonly extensionFolder: string,
    private readonly output: vscode.LogOutputChannel,
  ) {}

  /** Returns the client once the server has started, or undefined if it could not. */
  async client(): Promise<LanguageClient | undefined> {
    await this.queue;
    return this.running?.isRunning() === true ? this.running : undefined;
  }

  async sendSettings(): Promise<void> {
    await (await this.client())?.sendNotification(DidChangeConfigurationNotification.type, { settings: settings() });
  }

  /** Looks for the server again and starts it, replacing one that is running. */
  restart(): Promise<void> {
    this.queue = this.stop()
      .then(() => this.start())
      .catch((error: unknown) => void this.explain(error));
    return this.queue;
  }

  stop(): Promise<void> {
    this.queue = this.queue.then(async () => {
      const client = this.running;
      this.running = undefined;
      // A server that does not answer is killed by the client, and must not hold up the next one.
      await client?.dispose().catch((error: unknown) => {
        this.output.warn(`The server did not stop cleanly: ${messageOf(error)}`);
      });
    });
    return this.queue;
  }

  private setStatus(status: Status): void {
    this.status = status;
    this.statusChanged.fire(status);
  }

  private takeReport({ against = "", notes }: Report): void {
    // The tooltip has room for a few notes only, so the log gets each one as it appears.
    const known = new Set(this.status.notes);
    for (const note of notes ?? []) {
      if (!known.has(note)) {
        this.output.info(`Note: ${note}`);
      }
    }
    this.setStatus({ ...this.status, against, notes: notes ?? [] });
  }

  private async start(): Promise<void> {
    this.setStatus(starting);
    const command = findServer({
      setting: vscode.workspace.getConfiguration("actionlint").get<string | null>("serverPath") ?? "",
      extensionFolder: this.extensionFolder,
      workspaceFolder: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath,
      workspaceTrusted: vscode.workspace.isTrusted,
      homeFolder: homedir(),
      searchPath: process.env.PATH ?? "",
      platform: process.platform,
    });
    const version = await versionOf(command);
    const middleware: Middleware = {
      ...trailerMiddleware,
      provideRenameEdits(document, position, name, token, next) {
        callers.attachUnsaved();
        return next(document, position, name, token);
      },
    };
    const client = new Client(
      "actionlint",
      "actionlint",
      { command, args: ["--stdio"] },
      // The server registers the files to watch, so watchers here would report each change twice.
      { documentSelector, outputChannel: this.output, initializationOptions, stdioOptions, middleware },
    );
    const callers = new Callers(client, documentSelector);
    client.registerFeature(callers);
    client.onNotification("actionlint/status", (report: Report) => {
      if (client === this.running) {
        this.takeReport(report);
      }
    });
    client.onNotification("actionlint/configChanged", () => {
      this.configChanged.fire();
    });
    // The client restarts a server that crashes, a few times. A client that we have stopped has nothing to report.
    client.onDidChangeState(({ newState }) => {
      if (client !== this.running) {
        return;
      }
      if (newState === State.Running) {
        this.setStatus({ state: "running", detail: `${version} is running.` });
      } else if (newState === State.Starting) {
        this.setStatus(starting);
      } else {
        this.setStatus({ state: "stopped", detail: "It has stopped. “actionlint: Show Output” has its log." });
      }
    });
    this.running = client;
    await client.start();
    this.output.info(`Started ${version} from ${command}`);
  }

  private async explain(error: unknown): Promise<void> {
    const message = messageOf(error);
    this.output.error(message);
    this.setStatus({ state: "stopped", detail: message });
    const choice = await vscode.window.showErrorMessage(message, "Open Setting", "Try Again");
    if (choice === "Open Setting") {
      await vscode.commands.executeCommand(settingsPage(), { query: "actionlint.serverPath" });
    } else if (choice === "Try Again") {
      await this.restart();
    }
  }
}

function settings(): object {
  const section = vscode.workspace.getConfiguration("actionlint");
  return {
    // Comparing has git read the repository's history under the repository's own config.
    against: vscode.workspace.isTrusted ? section.get<string | null>("against") : "",
    lintClosedFiles: section.get<boolean>("lintClosedFiles"),
  };
}

function initializationOptions(): object {
  return { ...settings(), statusNotification: true, configNotification: true };
}

// The setting belongs to the workspace or the machine, so a remote window's User page does not list it.
function settingsPage(): string {
  if (vscode.workspace.getConfiguration("actionlint").inspect("serverPath")?.workspaceValue !== undefined) {
    return "workbench.action.openWorkspaceSettings";
  }
  return vscode.env.remoteName === undefined ? "workbench.action.openSettings" : "workbench.action.openRemoteSettings";
}

// Asking first turns the wrong program, or one for another platform, into one message and not a crash loop.
async function versionOf(command: string): Promise<string> {
  const advice = "Install the .vsix for this platform, or set actionlint.serverPath to an actionlint-lsp that runs here.";
  const { stdout } = await promisify(execFile)(command, ["--version"], { timeout: 30_000 }).catch((cause: unknown) => {
    throw new Error(`The server does not run. ${advice} ${messageOf(cause)}`, { cause });
  });
  if (!stdout.startsWith("actionlint-lsp")) {
    throw new Error(`${command} is not actionlint's language server. ${advice}`);
  }
  return stdout.trim();
}

/** Returns an error's message for a notification, in which [this](command:that) would be a link that runs. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replaceAll(/\](\(\w+:)/g, "] $1");
}
