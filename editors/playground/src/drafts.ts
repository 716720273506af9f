// Keeps what the user has written in the browser's storage, with one key for each draft.
import { textsIn, type Texts } from "./files";

export interface Draft {
  id: string;
  /** When it was last saved, in milliseconds since 1970. */
  time: number;
  texts: Texts;
}

const prefix = "actionlint-draft-";

export function isDraft(id: string): boolean {
  return id.startsWith(prefix);
}

export function newDraftId(): string {
  return prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Returns undefined if the draft is gone or damaged, or if the browser refuses storage. */
export function readDraft(id: string): Draft | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(id) ?? "") as { time: unknown; texts: unknown };
    return { id, time: Number(stored.time), texts: textsIn(stored.texts) };
  } catch {
    return undefined;
  }
}

/** The newest is first. There are none if the browser refuses storage. */
export function listDrafts(): Draft[] {
  try {
    const ids = Object.keys(localStorage).filter(isDraft);
    return ids.flatMap((id) => readDraft(id) ?? []).sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

/** Returns false if the storage is full or refused. */
export function saveDraft(id: string, texts: Texts): boolean {
  try {
    localStorage.setItem(id, JSON.stringify({ time: Date.now(), texts }));
    return true;
  } catch {
    return false;
  }
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(id);
}
