// Colours the server's semantic tokens: the text that is filled in before an agent sees it.
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";

export const setTokens = StateEffect.define<number[]>();

const filledIn = Decoration.mark({ class: "filled-in" });

/** A token is five numbers. The first three are the lines and columns since the last token, and its length. */
function decorationsOf(data: number[], text: Text): DecorationSet {
  const ranges = [];
  let line = 1;
  let column = 0;
  for (let i = 0; i < data.length; i += 5) {
    const [lines = 0, columns = 0, length = 0] = data.slice(i, i + 3);
    line += lines;
    column = lines === 0 ? column + columns : columns;
    const from = text.line(line).from + column;
    ranges.push(filledIn.range(from, from + length));
  }
  return Decoration.set(ranges);
}

export const tokenColours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const data = transaction.effects.find((effect) => effect.is(setTokens))?.value;
    return data ? decorationsOf(data, transaction.newDoc) : decorations.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
