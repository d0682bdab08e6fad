import {
  asReference,
  headerSpan,
  isJsonPath,
  spanOf,
  type Block,
  type Declaration,
  type Files,
  type Module,
} from '../../../parser/index.js';
import { sourceText } from '../source-text.js';
import { recordsIn } from './record-ends.js';
import { refuse } from './relocation.js';

/** The `moved`, `removed` and `import` blocks that speak of what leaves. They may not have been applied, so they go too. */
export interface Records {
  readonly blocks: ReadonlySet<Block>;
  /** Addresses that the state may still have the objects under. */
  readonly formerAddresses: readonly string[];
}

export function addressIn(files: Files, block: Block, name: string): string {
  const value = block.attributes.get(name)?.value;
  if (!value || !asReference(value)) return '';
  return sourceText(files, spanOf(block.file, value)).replace(/^"(.*)"$/, '$1');
}

export const isAtOrBelow = (address: string, top: string): boolean =>
  address.startsWith(top) && /^([.[]|$)/.test(address.slice(top.length));

export function recordsOf(files: Files, module: Module, moved: readonly Declaration[]): Records {
  const leaving = moved.map(({ address }) => address);
  const names = (block: Block, name: string): boolean =>
    leaving.some((top) => isAtOrBelow(addressIn(files, block, name), top));
  const records = recordsIn(module);
  const blocks = new Set<Block>();
  const next = (): Block | undefined =>
    records.find((block) => !blocks.has(block) && names(block, block.type === 'removed' ? 'from' : 'to'));
  for (let block = next(); block; block = next()) {
    blocks.add(block);
    if (block.type === 'moved' && !names(block, 'from')) leaving.push(addressIn(files, block, 'from'));
  }
  const leadingAway = records.find((block) => !blocks.has(block) && names(block, 'from'));
  if (leadingAway)
    refuse('a `moved` block leads from what leaves to what stays. Apply it, and delete it', headerSpan(leadingAway));
  const [reference] = module.imports.flatMap(({ block, references }) => (blocks.has(block) ? references : []));
  if (reference) refuse('an `import` block of what leaves has references. Apply it, and delete it', reference);
  const inJson = [...blocks].find(({ file }) => isJsonPath(file));
  if (inJson) refuse(`a \`${inJson.type}\` block of what leaves is written in JSON`, inJson);
  return { blocks, formerAddresses: leaving.slice(moved.length) };
}
