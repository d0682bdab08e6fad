import {
  addToGroup,
  parseAddress,
  providerNodeOf,
  reachable,
  spanOf,
  type Attribute,
  type Configuration,
  type Scope,
} from '../../parser/index.js';
import { createEditBuilder, isNullLiteral, replace } from '../editing/index.js';
import { NAMED_TYPES } from '../knowledge/index.js';
import { instancesOfNode, repetitionAttribute, type Run } from '../predict/index.js';
import { constantOf, editable, isSameCode, NO_MIGRATION, RISK, unfit, type Proposal } from '../refactors/index.js';
import { ownNodes, ownResources, type DeclaredNode } from './own-nodes.js';
import type { Observation, RuleContext } from './rule.js';

interface Tie {
  readonly user: DeclaredNode;
  readonly argument: Attribute;
  readonly target: DeclaredNode;
  readonly name: Attribute;
}

function referToTarget({ files }: Configuration, { user, argument, target, name }: Tie): Proposal {
  const { address } = editable(user).declaration;
  if (repetitionAttribute(target.declaration)) unfit('the target may not exist');
  const reference = `${target.declaration.address}.${name.name}`;
  const builder = createEditBuilder(files);
  replace(builder, spanOf(argument.file, argument.value), reference);
  return {
    kind: 'add-reference',
    within: user.scope,
    subject: `${address}-${argument.name}`,
    builder,
    risk: RISK.sameValues,
    safety: 'safe',
    migration: NO_MIGRATION,
    title: `Set \`${argument.name}\` of \`${address}\` to \`${reference}\``,
    summary: 'The value stays the same, and Terraform learns the order.',
    costs: [],
  };
}

function isTied(run: Run, { user, argument, target, name }: Tie): boolean {
  if (providerNodeOf(user.node) !== providerNodeOf(target.node) || isNullLiteral(name.value)) return false;
  const wanted = constantOf(run, target, name.value);
  const isSameName =
    isSameCode(run.configuration, [user, argument.value], [target, name.value]) ||
    (wanted !== undefined && wanted === constantOf(run, user, argument.value));
  const exists = ({ node }: DeclaredNode): boolean =>
    instancesOfNode(run, node).some(({ surelyExists }) => surelyExists);
  return isSameName && exists(user) && exists(target) && !reachable([user.node], 'needs').has(target.node);
}

/** The resources of the same module that an argument could be naming, unless it refers to one. */
function possibleTies(user: DeclaredNode, argument: Attribute, targets: readonly DeclaredNode[]): Tie[] {
  const place = `${user.declaration.type}.${argument.name}`;
  const takesNameOf = (type: string): boolean => NAMED_TYPES.get(type)?.usedIn.test(place) ?? false;
  const named = targets.filter(({ declaration }) => takesNameOf(declaration.type));
  if (!named.length) return [];
  const written = user.declaration.references.filter(({ holder }) => holder === argument);
  if (written.some(({ target }) => takesNameOf(parseAddress(target).type))) return [];
  return named.flatMap((target) => {
    const { block, type } = target.declaration;
    const name = block.attributes.get(NAMED_TYPES.get(type)?.name ?? '');
    return name ? { user, argument, target, name } : [];
  });
}

/** Resources that give another's name where they could refer to it, so that nothing orders the two. */
export function* tiesByName({ configuration, firstApply }: RuleContext): Iterable<Observation> {
  const targetsIn = new Map<Scope, DeclaredNode[]>();
  for (const target of ownResources(configuration, NAMED_TYPES)) addToGroup(targetsIn, target.scope, target);
  if (!targetsIn.size) return;
  for (const user of ownNodes(configuration, 'resource').filter(({ scope }) => targetsIn.has(scope))) {
    for (const argument of user.declaration.block.attributes.values()) {
      const tie = possibleTies(user, argument, targetsIn.get(user.scope) ?? []).find((each) =>
        isTied(firstApply, each),
      );
      if (!tie) continue;
      yield {
        severity: 'warning',
        node: user.node.id,
        detail: argument.name,
        span: argument,
        message: `\`${user.node.id}\` is tied to \`${tie.target.node.id}\` by its name only. Nothing orders the two, so a first apply fails now and then.`,
        chain: [
          { node: user.node.id, span: argument },
          { node: tie.target.node.id, span: tie.name },
        ],
        attempts: [() => referToTarget(configuration, tie)],
      };
    }
  }
}
