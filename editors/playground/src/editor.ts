// One file's editor.
import { acceptCompletion, autocompletion, startCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { lintGutter, nextDiagnostic, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { hoverTooltips, serverCompletionSource, type LSPClient } from "@codemirror/lsp-client";
import { EditorState, Prec, Transaction, type Extension } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
  type ViewUpdate,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type * as lsp from "vscode-languageserver-protocol";
import { byId } from "./dom";
import { paths, uriOf, type FileName } from "./files";
import { setTokens, tokenColours } from "./tokens";
import { yaml } from "./yaml";

const placeholders: Record<FileName, string> = {
  action: "Paste an action, or press Ctrl+Space to start one",
  script: "agents plan use NAME --arg KEY=VALUE",
  config: "callers: [run.sh]",
};

const tooltipLayer = byId("tooltips", HTMLElement);

function showHover(view: EditorView): boolean {
  activateHover(view, view.state.selection.main.head, 1, { until: (change) => change.docChanged || !!change.selection });
  return true;
}

function hideHover(view: EditorView): boolean {
  view.dispatch({ effects: closeHoverTooltips });
  return false;
}

/** A hover that a key has opened would stay for good. The focus may go into it, for its fixes. */
function hideHoverOnLeaving({ relatedTarget }: FocusEvent, view: EditorView): void {
  if (relatedTarget instanceof Node && !tooltipLayer.contains(relatedTarget)) {
    hideHover(view);
  }
}

/** Accepting a key or an argument opens its values. The server asks for that with a command, which the library drops. */
function completeAgain({ view, state, transactions }: ViewUpdate): void {
  const cursor = state.selection.main.head;
  const wasCompleted = transactions.some((transaction) => transaction.isUserEvent("input.complete"));
  if (wasCompleted && /[ =]/.test(state.sliceDoc(cursor - 1, cursor))) {
    startCompletion(view);
  }
}

/** Lets Enter start a new line after a word that is typed in full, where accepting it changes nothing. */
function acceptNewText(view: EditorView): boolean {
  const before = view.state.doc;
  return acceptCompletion(view) && !view.state.doc.eq(before);
}

const common: Extension = [
  lintGutter(),
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  EditorView.lineWrapping,
  history(),
  syntaxHighlighting(classHighlighter),
  tokenColours,
  hoverTooltips(),
  // A pane would cut off a tooltip that is inside it.
  tooltips({ parent: tooltipLayer }),
  EditorView.domEventObservers({ blur: hideHoverOnLeaving }),
  Prec.highest(keymap.of([{ key: "Enter", run: acceptNewText }])),
  autocompletion({ override: [serverCompletionSource], icons: false }),
  EditorView.updateListener.of(completeAgain),
  // Tab does not indent, so that it can always leave the editor.
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "Mod-i", run: showHover },
    { key: "Escape", run: hideHover },
    { key: "F8", run: nextDiagnostic },
    ...defaultKeymap,
    ...historyKeymap,
  ]),
];

export interface Listener {
  /** isTyped is false for a fix or a rename. */
  onEdit(isTyped: boolean): void;
  /** The user has asked for the quick fixes at the cursor. */
  onQuickFix(): void;
  onRename(): void;
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(name: FileName, client: LSPClient, listener: Listener) {
    const quickFix = () => {
      listener.onQuickFix();
      return true;
    };
    const rename = () => {
      listener.onRename();
      return true;
    };
    this.extensions = [
      common,
      name === "script" ? StreamLanguage.define(shell) : yaml,
      placeholder(placeholders[name]),
      client.plugin(uriOf(name)),
      keymap.of([
        { key: "Mod-.", run: quickFix },
        { key: "F2", run: rename },
      ]),
      EditorView.contentAttributes.of({ "aria-label": paths[name], tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) {
          listener.onEdit(update.transactions.some((one) => one.annotation(Transaction.userEvent) !== undefined));
        }
      }),
    ];
    this.view = new EditorView({ parent: byId(name, HTMLElement) });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get cursor(): lsp.Position {
    const { doc, selection } = this.view.state;
    const line = doc.lineAt(selection.main.head);
    return { line: line.number - 1, character: selection.main.head - line.from };
  }

  /** Starts afresh, so that undo cannot bring back another draft's text. */
  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
  }

  spanOf({ start, end }: lsp.Range): { from: number; to: number } {
    const offsetOf = ({ line, character }: lsp.Position) => this.view.state.doc.line(line + 1).from + character;
    return { from: offsetOf(start), to: offsetOf(end) };
  }

  /** Writes a position as the command does: from 1, and counting a character outside UTF-16's first plane once. */
  describe({ line, character }: lsp.Position): string {
    const before = this.view.state.doc.line(line + 1).text.slice(0, character);
    return `${String(line + 1)}:${String(Array.from(before).length + 1)}`;
  }

  /** The number of characters between the cursor and a range. */
  distanceTo(range: lsp.Range): number {
    const { from, to } = this.spanOf(range);
    const cursor = this.view.state.selection.main.head;
    return Math.max(from - cursor, cursor - to, 0);
  }

  select(range: lsp.Range): void {
    const { from, to } = this.spanOf(range);
    this.view.focus();
    this.view.dispatch({ selection: { anchor: to, head: from }, scrollIntoView: true });
  }

  focus(): void {
    this.view.focus();
  }

  /** The edits are one step for undo. Returns the offset at which the last one ends. */
  apply(edits: lsp.TextEdit[]): number {
    const changes = this.view.state.changes(edits.map((edit) => ({ ...this.spanOf(edit.range), insert: edit.newText })));
    let end = 0;
    changes.iterChangedRanges((_from, _to, _newFrom, newTo) => {
      end = newTo;
    });
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    return end;
  }

  goTo(anchor: number): void {
    this.view.focus();
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
  }

  mark(diagnostics: Diagnostic[], tokens: number[]): void {
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics), { effects: setTokens.of(tokens) });
  }
}
