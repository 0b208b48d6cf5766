import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { gunzipSync } from 'node:zlib';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { remember } from '../core/collections.ts';
import { PACKAGE_ROOT } from '../installation.ts';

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

/** Where the build puts tree-sitter, and the grammars that it lists. */
const FOLDER = join(PACKAGE_ROOT, 'dist', 'grammars');

// WASM modules cannot be unloaded, so each is loaded once for the life of the process.
const grammars = new Map<GrammarName, Promise<Grammar>>();
let runtime: Promise<typeof TreeSitter> | undefined;

export function loadGrammar(name: GrammarName): Promise<Grammar> {
  return remember(grammars, name, async (): Promise<Grammar> => {
    runtime ??= startRuntime();
    const { Language, Parser } = await runtime;
    const language = await Language.load(
      gunzipSync(readFileSync(join(FOLDER, `${name}.wasm.gz`)), { chunkSize: 1 << 20 }),
    );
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
  const treeSitter: typeof TreeSitter = createRequire(import.meta.url)(join(FOLDER, 'tree-sitter.js'));
  await treeSitter.Parser.init();
  return treeSitter;
}
