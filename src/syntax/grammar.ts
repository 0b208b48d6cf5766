import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { remember } from '../core/collections.ts';

export type SyntaxNode = TreeSitter.Node;

export type GrammarName =
  | 'c-sharp'
  | 'cpp'
  | 'go'
  | 'java'
  | 'javascript'
  | 'php'
  | 'python'
  | 'ruby'
  | 'rust'
  | 'tsx'
  | 'typescript';

/** Parses source text and hands its tree to `read`. The tree is freed afterwards, so keep no node. */
export type Grammar = <Result>(source: string, read: (root: SyntaxNode) => Result) => Result;

const PACKAGE = '@vscode/tree-sitter-wasm';
const packages = createRequire(import.meta.url);

// WASM modules cannot be unloaded, so each is loaded once for the life of the process.
const grammars = new Map<GrammarName, Promise<Grammar>>();
let runtime: Promise<typeof TreeSitter> | undefined;

export function loadGrammar(name: GrammarName): Promise<Grammar> {
  return remember(grammars, name, async (): Promise<Grammar> => {
    runtime ??= startRuntime();
    const { Language, Parser } = await runtime;
    const language = await Language.load(packages.resolve(`${PACKAGE}/wasm/tree-sitter-${name}.wasm`));
    const parser = new Parser().setLanguage(language);
    return (source, read) => {
      const tree = parser.parse(source) as TreeSitter.Tree;
      try {
        return read(tree.rootNode);
      } finally {
        tree.delete();
      }
    };
  });
}

async function startRuntime(): Promise<typeof TreeSitter> {
  // Node would wait at exit for the optimising compiler, which takes longer than the whole check.
  setFlagsFromString('--liftoff-only');
  const treeSitter: typeof TreeSitter = packages(PACKAGE);
  await treeSitter.Parser.init();
  return treeSitter;
}
