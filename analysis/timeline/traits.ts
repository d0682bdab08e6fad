// What two blocks may have in common, which hints that one needs the other.
import {
  isMetaArgument,
  parseAddress,
  printModule,
  visitExpressions,
  type Block,
  type Configuration,
  type GraphNode,
} from '../../parser/index.js';

export type TraitKind = 'object' | 'value' | 'text' | 'name' | 'module' | 'service' | 'provider';

export interface Trait {
  readonly kind: TraitKind;
  /** What it may be called by. For a text that is its argument, since the text itself may be a secret. */
  readonly label: string;
}

/** By a key that is the same for all that have the trait. */
export type Traits = ReadonlyMap<string, Trait>;

/** How many values are followed to what they are made from, and how many words of a block are kept. */
const MOST_FOLLOWED = 40;
const MOST_WORDS = 200;

const WORD = /[\w.@-]{3,}/g;
const ONLY_DESCRIBES = /^(description|tags|labels|lifecycle)$/;

/** Names that say nothing of what a block is for. */
const USUAL_NAME = /^(this|main|default|example|test)$/;

function addWords(traits: Map<string, Trait>, block: Block): void {
  const most = traits.size + MOST_WORDS;
  const bodies = [block];
  for (const { attributes, blocks } of bodies) {
    for (const inner of blocks) if (!ONLY_DESCRIBES.test(inner.type)) bodies.push(inner);
    for (const [name, { value }] of attributes) {
      if (isMetaArgument(name) || ONLY_DESCRIBES.test(name)) continue;
      const keys = new Set<unknown>();
      visitExpressions(value, (expression) => {
        if (expression.kind === 'object') for (const { key } of expression.items) keys.add(key);
        if (expression.kind !== 'literal' || typeof expression.value !== 'string' || keys.has(expression)) return;
        for (const [word] of expression.value.matchAll(WORD))
          if (traits.size < most && /^\W*[a-z]/i.test(word)) traits.set(`text ${word}`, { kind: 'text', label: name });
      });
    }
  }
}

/** Through locals, outputs and modules' variables, so that two modules that are given the same thing share it. */
function addReferences(traits: Map<string, Trait>, node: GraphNode): void {
  const followed = new Set([node]);
  for (const { needs } of followed) {
    for (const { to, kind } of needs) {
      if (kind !== 'implicit' || to.role !== 'object') continue;
      const isValue = to.kind === 'variable' || to.kind === 'local' || to.kind === 'output';
      if (isValue && followed.size > MOST_FOLLOWED) continue;
      traits.set(to.id, { kind: isValue ? 'value' : 'object', label: to.id });
      if (isValue) followed.add(to);
    }
  }
}

/** `block` is an address without instance keys. Without source, that is all there is to go by. */
export function traitsOf(block: string, node: GraphNode | undefined, configuration: Configuration | undefined): Traits {
  const traits = new Map<string, Trait>();
  const add = (kind: TraitKind, label: string): void => {
    if (label) traits.set(`${kind} ${label}`, { kind, label });
  };
  const { module, type, name } = parseAddress(block);
  const [provider = '', service] = type.split('_');
  add('name', USUAL_NAME.test(name) ? '' : name);
  add('module', printModule(module));
  add('service', service ? `${provider}_${service}` : '');
  add('provider', provider);
  const declared = node && !node.missing ? configuration?.declared[node.index] : undefined;
  if (node && declared) {
    addReferences(traits, node);
    addWords(traits, declared.declaration.block);
  }
  return traits;
}
