// CodeMirror's YAML, for colours and indentation. Its parser and its highlighter recurse, and would overflow the
// stack on deep nesting. Such a text goes without colours, and the server says what is wrong with it.
import { yamlLanguage } from "@codemirror/lang-yaml";
import { NodeType, Tree, type PartialParse } from "@lezer/common";

const maxDepth = 500;

function isShallow(tree: Tree): boolean {
  let depth = 0;
  let deepest = 0;
  tree.iterate({
    enter() {
      if (deepest > maxDepth) {
        return false;
      }
      depth++;
      deepest = Math.max(deepest, depth);
      return true;
    },
    leave() {
      depth--;
    },
  });
  return deepest <= maxDepth;
}

function guarded(parse: PartialParse): PartialParse {
  const advance = parse.advance.bind(parse);
  const plain = () => new Tree(NodeType.none, [], [], parse.parsedPos);
  parse.advance = () => {
    try {
      const tree = advance();
      return tree === null || isShallow(tree) ? tree : plain();
    } catch (error) {
      if (error instanceof RangeError) {
        return plain();
      }
      throw error;
    }
  };
  return parse;
}

export const yaml = yamlLanguage.configure({ wrap: guarded });
