// Decides which actionlint-lsp to run. It knows nothing of VS Code, so plain Node.js can test it.
import { accessSync, chmodSync, constants, existsSync, statSync } from "node:fs";
import * as path from "node:path";

export interface Environment {
  /** The value of actionlint.serverPath. */
  setting: string;
  extensionFolder: string;
  workspaceFolder: string | undefined;
  workspaceTrusted: boolean;
  homeFolder: string;
  /** The value of PATH. */
  searchPath: string;
  platform: NodeJS.Platform;
}

const serverName = "actionlint-lsp";

/** Returns the absolute path of the configured server, else the bundled one, else the one on PATH. */
export function findServer(where: Environment): string {
  const setting = where.setting.trim();
  if (setting !== "") {
    return configuredServer(setting, where);
  }
  const server = bundledServer(where) ?? onPath(serverName, where);
  if (server === undefined) {
    throw new Error(
      `${serverName} is neither in this extension nor on PATH. ` +
        "Install the .vsix for this platform, or set actionlint.serverPath.",
    );
  }
  return server;
}

// A setting that names no executable is an error: falling back to another server would hide the mistake.
function configuredServer(setting: string, where: Environment): string {
  const isName = path.basename(setting) === setting;
  const server = isName ? onPath(setting, where) : executable(absolute(setting, where), where);
  if (server === undefined) {
    throw new Error(
      `actionlint.serverPath is "${setting}", which is ${isName ? "not on PATH" : "not an executable file"}. ` +
        "Correct it, or clear it to use the bundled server.",
    );
  }
  return server;
}

function absolute(setting: string, where: Environment): string {
  if (/^~[/\\]/.test(setting)) {
    return path.join(where.homeFolder, setting.slice(2));
  }
  if (path.isAbsolute(setting)) {
    return setting;
  }
  // VS Code withholds an untrusted workspace's settings, but the user's own could still point into it.
  if (where.workspaceFolder === undefined || !where.workspaceTrusted) {
    throw new Error(
      `actionlint.serverPath is the relative path "${setting}", which needs a trusted workspace folder. ` +
        "Make it absolute, or clear it to use the bundled server.",
    );
  }
  return path.join(where.workspaceFolder, setting);
}

function bundledServer(where: Environment): string | undefined {
  const file = path.join(where.extensionFolder, "server", serverName);
  // A .vsix that was packed on Windows has no file modes.
  if (existsSync(file) && !isExecutable(file)) {
    try {
      chmodSync(file, 0o755);
    } catch {
      return undefined;
    }
  }
  return executable(file, where);
}

function onPath(name: string, where: Environment): string | undefined {
  return where.searchPath
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder)) // A relative entry could lead into the workspace.
    .map((folder) => executable(path.join(folder, name), where))
    .find((file) => file !== undefined);
}

function executable(file: string, where: Environment): string | undefined {
  const spellings = where.platform === "win32" ? [`${file}.exe`, file] : [file];
  return spellings.find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
