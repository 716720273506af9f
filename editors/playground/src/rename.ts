// Renames an argument or an action in every file. The library's own command would offer only the word at the cursor,
// which is half of a name such as ops/deploy.
import type { LSPClient } from "@codemirror/lsp-client";
import type * as lsp from "vscode-languageserver-protocol";
import { byId } from "./dom";
import type { Editor } from "./editor";
import { eachFile, fileNames, isSame, uriOf, type FileName } from "./files";
import { clearNotice, notify } from "./notice";

const dialog = byId("rename", HTMLDialogElement);
const input = byId("new-name", HTMLInputElement);

/** Returns undefined if the user cancels. */
async function askName(old: string): Promise<string | undefined> {
  input.value = old;
  dialog.returnValue = "";
  dialog.showModal();
  input.select();
  await new Promise((resolve) => (dialog.onclose = resolve));
  return dialog.returnValue === "rename" ? input.value.trim() : undefined;
}

export async function rename(client: LSPClient, editors: Record<FileName, Editor>, name: FileName): Promise<void> {
  const readTexts = () => eachFile((file) => editors[file].text);
  const before = readTexts();
  const place = { textDocument: { uri: uriOf(name) }, position: editors[name].cursor };
  try {
    client.sync();
    const found = await client.request<object, { placeholder: string } | null>("textDocument/prepareRename", place);
    if (found === null) {
      notify("info", "To rename, put the cursor on an argument or on the action's name.");
      return;
    }
    const newName = await askName(found.placeholder);
    if (newName === undefined) {
      return;
    }
    clearNotice(); // before the request, since the server may say what it did not rename
    const edit = await client.request<object, lsp.WorkspaceEdit | null>("textDocument/rename", { ...place, newName });
    if (!isSame(before, readTexts())) {
      throw new Error("The text has changed meanwhile");
    }
    for (const file of fileNames) {
      editors[file].apply(edit?.changes?.[uriOf(file)] ?? []);
    }
  } catch (error) {
    // The protocol's errors have a message, but are not of the class Error.
    notify("error", `Nothing was renamed. ${(error as Error).message}`);
  }
}
