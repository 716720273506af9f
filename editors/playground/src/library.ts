// Decides which text the editors show: an example, a link or a draft. Only a draft is ever written to.
// Editing either of the others makes a new draft, so opening one loses nothing.
import { byId, element, redraw } from "./dom";
import { deleteDraft, isDraft, listDrafts, newDraftId, readDraft, saveDraft, type Draft } from "./drafts";
import { examples } from "./examples";
import { isSame, type Texts } from "./files";
import { decode, encode } from "./link";
import { clearNotice, notify } from "./notice";

type Entry = Pick<Draft, "id" | "texts">;

const linkId = "link";
const picker = byId("picker", HTMLSelectElement);
const deleteButton = byId("delete", HTMLButtonElement);
const hint = byId("hint", HTMLElement);
const timeFormat = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });

function find(id: string): Entry | undefined {
  return isDraft(id) ? readDraft(id) : examples.find((example) => example.id === id);
}

function labelOf({ texts, time }: Draft): string {
  const firstLine = /\S.{0,39}/u.exec(texts.action)?.[0] ?? "Empty";
  return `${firstLine.replace(/^name:\s*/, "")} · ${timeFormat.format(time || 0)}`;
}

function group(label: string, options: HTMLOptionElement[]): HTMLOptGroupElement[] {
  return options.length === 0 ? [] : [Object.assign(element("optgroup", "", ...options), { label })];
}

export class Library {
  private current: Entry = examples[0];
  private isSaved = true;

  constructor(private readonly showTexts: (texts: Texts) => void) {
    picker.addEventListener("change", () => {
      this.pick(picker.value);
    });
    deleteButton.addEventListener("click", () => {
      this.delete();
    });
    byId("share", HTMLButtonElement).addEventListener("click", () => void this.share());
    addEventListener("popstate", () => void this.followAddress());
    addEventListener("storage", () => {
      this.drawPicker();
    });
    addEventListener("beforeunload", (event) => {
      if (!this.isSaved) {
        event.preventDefault();
      }
    });
  }

  /** Shows the link in the address, or else what this tab last showed, or else the newest draft. */
  async followAddress(): Promise<void> {
    const fragment = location.hash;
    const linked = fragment === "" ? undefined : await decode(fragment);
    if (fragment !== location.hash || !this.mayLeave()) {
      return;
    }
    clearNotice();
    const drafts = listDrafts();
    if (typeof linked !== "object") {
      this.open(find(String(history.state)) ?? drafts[0] ?? examples[0], fragment); // so that it can be corrected
      if (linked !== undefined) {
        notify("error", linked);
      }
      return;
    }
    const known = [...drafts, ...examples].find((entry) => isSame(entry.texts, linked));
    this.open(known ?? { id: linkId, texts: linked }, fragment);
    if (!known && drafts.length > 0) {
      notify("info", "This text came from the link. Your own is kept in the menu, under “Your drafts”.");
    }
  }

  /** Saves what the user has typed. */
  edited(texts: Texts): void {
    const before = this.current;
    const stored = readDraft(before.id);
    // Another tab may have changed the draft since this one saved it, and must keep its text.
    const isOurs = stored !== undefined && isSame(stored.texts, before.texts);
    const isFree = isDraft(before.id) && stored === undefined;
    this.current = { id: isOurs || isFree ? before.id : newDraftId(), texts };
    const wasSaved = this.isSaved;
    this.isSaved = saveDraft(this.current.id, texts);
    if (wasSaved && !this.isSaved) {
      notify("error", "This browser will not store your text, so a reload would lose it. Use Share to keep it in a link.");
    } else if (!wasSaved && this.isSaved) {
      clearNotice();
    }
    if (this.current.id !== before.id || location.hash !== "") {
      this.setAddress("");
    }
    this.drawPicker();
  }

  private mayLeave(): boolean {
    return this.isSaved || confirm("Your text could not be stored in this browser. Discard it?");
  }

  private pick(id: string): void {
    const entry = find(id);
    if (entry === undefined || !this.mayLeave()) {
      this.drawPicker();
      return;
    }
    clearNotice();
    if (this.current.id === linkId) {
      history.pushState(null, ""); // Back is the only way to the link's text
    }
    this.open(entry);
  }

  private open(entry: Entry, fragment = ""): void {
    this.current = entry;
    this.isSaved = true;
    this.setAddress(fragment);
    this.drawPicker();
    hint.textContent = examples.find((example) => example.id === entry.id)?.hint ?? "";
    this.showTexts(entry.texts);
  }

  /** The history's state outlives a reload, and each tab has its own. */
  private setAddress(fragment: string): void {
    history.replaceState(this.current.id, "", location.pathname + location.search + fragment);
  }

  private drawPicker(): void {
    const drafts = listDrafts();
    redraw(picker, [
      ...group("Examples", examples.map(({ title, id }) => new Option(title, id))),
      ...group("Your drafts", drafts.map((draft) => new Option(labelOf(draft), draft.id))),
    ]);
    picker.value = this.current.id;
    deleteButton.hidden = !drafts.some((draft) => draft.id === this.current.id);
    if (picker.selectedIndex < 0) {
      const label = this.current.id === linkId ? "From a link" : "Not stored";
      picker.append(new Option(label, this.current.id, true, true));
    }
  }

  private delete(): void {
    // Another tab may have changed the draft, and Undo must bring back what is deleted.
    const stored = this.isSaved ? readDraft(this.current.id) : undefined;
    const { id, texts } = stored ?? this.current;
    deleteDraft(id);
    this.open(examples[0]);
    picker.focus();
    const restore = () => {
      this.open({ id, texts });
      this.edited(texts);
    };
    notify("info", "The draft is deleted.", { label: "Undo", accept: restore });
  }

  private async share(): Promise<void> {
    const fragment = await encode(this.current.texts);
    if (fragment === undefined) {
      notify("error", "There is too much text for a link.");
      return;
    }
    this.setAddress(fragment);
    try {
      await navigator.clipboard.writeText(location.href);
      notify("info", "Link copied. It holds the text of all three files, so anyone who has it can read them.");
    } catch {
      notify("info", "Copy the link from the address bar. It holds the text of all three files.");
    }
  }
}
