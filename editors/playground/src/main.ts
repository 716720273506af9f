// Connects the parts of the page.
import { Checker } from "./checker";
import { Client } from "./client";
import { byId } from "./dom";
import { Editor } from "./editor";
import { eachFile, fileNames } from "./files";
import { Library } from "./library";
import { clearPlainNotice, notify } from "./notice";
import { showPreview } from "./preview";
import { Problems } from "./problems";
import { rename } from "./rename";
import { download } from "./server";

const progress = byId("progress", HTMLProgressElement);

/** Undefined until the server has loaded. The editors work before that. */
let checker: Checker | undefined;

const client = new Client((text) => {
  notify("info", text);
});

const editors = eachFile(
  (name): Editor =>
    new Editor(name, client, {
      onEdit(isTyped) {
        check();
        if (isTyped) {
          clearPlainNotice();
        }
        library.edited(eachFile((file) => editors[file].text));
      },
      onQuickFix() {
        problems.focusFixes(name);
      },
      onRename() {
        void rename(client, editors, name);
      },
    }),
);

const problems = new Problems(editors, (command) => void client.request("workspace/executeCommand", command));

const library = new Library((texts) => {
  for (const name of fileNames) {
    editors[name].load(texts[name]);
  }
  check();
});

function check(): void {
  if (checker) {
    problems.outdate();
    checker.check();
  }
}

function showAbsence(text: string): void {
  progress.hidden = true;
  problems.showAbsence(text);
  showPreview("");
}

function onCrash(cause: string, isRestarted: boolean): void {
  if (isRestarted) {
    problems.outdate();
    notify("error", `The linter crashed, and was restarted. Your text is safe. (${cause})`);
    return;
  }
  showAbsence("Nothing is checked until you edit the text or restart the linter.");
  notify("error", `The linter crashed twice on this text. Your text is safe. (${cause})`, { label: "Restart", accept: check });
}

function showProgress(fraction: number): void {
  progress.hidden = false;
  progress.value = fraction;
  problems.showProgress(fraction);
}

async function loadServer(): Promise<void> {
  showProgress(0);
  try {
    const program = await download(showProgress);
    checker = new Checker(client, program, {
      onReport(report) {
        progress.hidden = true;
        problems.show(report);
        showPreview(report.preview);
      },
      onCrash,
    });
    check();
  } catch (error) {
    showAbsence("Nothing is checked, because the linter did not load.");
    notify("error", `The linter did not load. (${String(error)})`, { label: "Try again", accept: () => void loadServer() });
  }
}

void library.followAddress().then(loadServer);
