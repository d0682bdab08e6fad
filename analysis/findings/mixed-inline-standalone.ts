import { headerSpan, referencesOf, textOf, type Configuration, type GraphNode } from '../../parser/index.js';
import { BINDINGS, SECURITY_GROUP_RULES, type Binding } from '../knowledge/index.js';
import { inlineParts, splitOut } from '../refactors/index.js';
import { argumentsOf, instancesOfNode, isIgnored, type Run } from '../predict/index.js';
import { isNull } from '../evaluate/index.js';
import { ownResources } from './own-nodes.js';
import type { Rule } from './rule.js';

const OWNERS = new Set(BINDINGS.map(({ owner }) => owner));

/** Standalone resources that point back at the owner, directly or through values that only pass its id on. */
function standalonesOf({ declared }: Configuration, owner: GraphNode, binding: Binding): GraphNode[] {
  const backArguments = new Map([
    [binding.standalone, Object.keys(binding.back)[0]],
    ...Object.entries(binding.rivals ?? {}),
  ]);
  const carriers = new Set([owner]);
  const found = [];
  for (const carrier of carriers) {
    for (const edge of carrier.neededBy.filter(({ kind }) => kind === 'implicit')) {
      const { type = '', block } = declared[edge.from.index]?.declaration ?? {};
      const references = referencesOf(edge).filter(({ holder, syntax }) => holder.value === syntax);
      if (!type && references.length) carriers.add(edge.from);
      const direction = textOf(block?.attributes.get(SECURITY_GROUP_RULES.legacy.direction)?.value);
      const isOtherDirection = binding.rivals && type in binding.rivals && !binding.inline.includes(direction ?? '');
      const element = binding.shape === 'elements' ? binding.renames?.[binding.inline[0] ?? ''] : undefined;
      const isOtherList = element !== undefined && !block?.attributes.has(element);
      const pointsBack = references.some(({ attribute }) => attribute === backArguments.get(type));
      if (edge.from.kind === 'resource' && pointsBack && !isOtherDirection && !isOtherList) found.push(edge.from);
    }
  }
  return found;
}

/** Modules often offer both forms and let a variable pick one, so each must surely be in use. */
function claimsInline(run: Run, owner: GraphNode, name: string): boolean {
  return instancesOfNode(run, owner).some((instance) => {
    const { block } = instance.declaration;
    const value = argumentsOf(instance).get(name);
    if (!value || isNull(value)) return false;
    if (value.kind === 'list') return value.form !== 'blocks' || value.items.length > 0;
    return inlineParts(block, [name]).some((part) => {
      if (!('value' in part)) return part.type !== 'dynamic';
      const isOpenVariable = value.kind === 'opaque' && part.value.kind === 'reference' && part.value.root === 'var';
      return part.value.kind !== 'conditional' && !isOpenVariable;
    });
  });
}

export const mixedInlineStandalone: Rule = {
  name: 'mixed-inline-standalone',
  about: 'Inline and standalone forms manage the same thing',
  remedy: 'Use inline blocks or standalone resources, not both, or each apply undoes the other.',
  details: ['The two undo each other on every apply. Fix: `split-binding`.'],
  severity: 'warning',
  *check({ configuration, firstApply, onCycles }) {
    for (const { node, declaration } of ownResources(configuration, OWNERS)) {
      const { type, block } = declaration;
      for (const binding of BINDINGS.filter(({ owner }) => owner === type)) {
        const [part] = inlineParts(block, binding.inline);
        const name =
          part && binding.inline.find((inline) => !isIgnored(block, inline) && claimsInline(firstApply, node, inline));
        const standalone =
          name &&
          standalonesOf(configuration, node, binding).find((other) => instancesOfNode(firstApply, other).length > 0);
        if (!standalone) continue;
        yield {
          node: node.id,
          span: 'value' in part ? part : headerSpan(part),
          message: `\`${node.id}\` has inline \`${name}\`, and \`${standalone.id}\` manages the same thing. The inline form claims all of it, so each apply undoes the other.`,
          attempts: [() => splitOut(firstApply, node, [binding], onCycles)],
        };
      }
    }
  },
};
