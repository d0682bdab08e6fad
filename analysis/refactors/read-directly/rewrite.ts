import {
  remembered,
  stepKey,
  type Configuration,
  type GraphNode,
  type Reference,
  type Scope,
} from '../../../parser/index.js';
import type { Run } from '../../predict/index.js';
import {
  addAttribute,
  addVariable,
  createEditBuilder,
  lifecycleOf,
  outputFor,
  prefixOf,
  removeWithComments,
  repetitionArgument,
  replace,
  stepsAfter,
  type EditBuilder,
} from '../../editing/index.js';
import { READS_CURRENT_VERSION, SAME_ID, schemaOf, type Field } from '../../knowledge/index.js';
import { assuming, NO_MIGRATION, RISK, type Attempt, type Candidate, type Knot, type Proposal } from '../proposal.js';
import { editable, referencesTo, scopesOf } from '../editable.js';
import { inapplicable, unfit } from '../unfit.js';
import { sharesAttribute } from './attributes.js';
import { managedTwin, standInFor } from './match.js';
import { repetitionText } from './same-text.js';

const READS_WRITTEN_VERSION =
  'The lookup reads the current version, and the resource the one that Terraform wrote. Keep the lookup if the value is rotated.';

/** An attribute on its way to another module. */
interface Carried {
  readonly name: string;
  readonly code: string;
  readonly field: Field | undefined;
}

/** Brings a value from one module to another, up through new outputs and down through new variables. */
function carry(configuration: Configuration, builder: EditBuilder, from: Scope, to: Scope, value: Carried): string {
  const { name, code, field } = value;
  if (from === to) return code;
  const goesDown = to.path.startsWith(from.prefix);
  const { caller, module, downloaded } = goesDown ? to : from;
  if (!caller || !module || downloaded || repetitionArgument(caller.call.block))
    return unfit('the way leads through a downloaded or repeated call');
  const settings = field?.sensitive ? ['sensitive = true'] : [];
  if (!goesDown) {
    const output = `${caller.call.address}.${outputFor(builder, module, [name], code, settings)}`;
    return carry(configuration, builder, caller.scope, to, { ...value, code: output });
  }
  if (scopesOf(configuration, module).length > 1) unfit('other calls have no such value');
  const kind = field?.type.kind ?? '';
  const type = /^(string|number|bool)$/.test(kind) ? kind : 'any';
  const variable = addVariable(builder, module, name, [`type = ${type}`, ...settings]);
  const { block } = editable({ scope: caller.scope, declaration: caller.call }).declaration;
  addAttribute(builder, block, `${variable} = ${carry(configuration, builder, from, caller.scope, value)}`);
  return `var.${variable}`;
}

export function readResourceInstead(run: Run, node: GraphNode, twin: GraphNode): Proposal {
  const { configuration } = run;
  const lookup = editable(configuration.declared[node.index]);
  const resource = configuration.declared[twin.index] ?? unfit('something that it needs is not declared here');
  const { address, block, name } = lookup.declaration;
  const ownRepetition = repetitionText(configuration, lookup);
  const twinRepetition = repetitionText(configuration, resource);
  const isNeighbour = lookup.scope === resource.scope;
  if (lifecycleOf(block)) unfit('its conditions would be lost');
  const repeatsAlike = ownRepetition === twinRepetition || ownRepetition === `for_each ${resource.declaration.address}`;
  const areSingle = !ownRepetition && !twinRepetition;
  if (!(isNeighbour ? repeatsAlike : areSingle)) unfit('their instances differ');

  const builder = createEditBuilder(configuration.files);
  const carried = new Map<string, string>();
  const assumptions = new Set<string>();
  const repoint = (reference: Reference): void => {
    const attribute = stepKey(stepsAfter(reference)[ownRepetition ? 1 : 0]);
    const isWait = reference.role === 'depends_on' && isNeighbour;
    const isShared =
      attribute === undefined
        ? isWait
        : sharesAttribute(run.given.runtime.schemas, lookup, resource, String(attribute));
    if (!isShared) unfit('the resource lacks what is read, or has another value for it');
    if (attribute === 'id' && !SAME_ID.test(lookup.declaration.type))
      assumptions.add(`It assumes that \`${address}\` and \`${twin.id}\` have the same \`id\`.`);
    if (isNeighbour) return replace(builder, prefixOf(reference), resource.declaration.address);
    const key = String(attribute);
    const field = schemaOf(run.given.runtime.schemas, resource)?.get(key);
    const value = { name: `${name}_${key}`, code: `${resource.declaration.address}.${key}`, field };
    const code = remembered(carried, key, () => carry(configuration, builder, resource.scope, lookup.scope, value));
    replace(builder, prefixOf(reference, 1), code);
  };
  for (const { declaration, reference } of referencesTo(lookup.module, address)) {
    editable({ scope: lookup.scope, declaration });
    if (declaration === resource.declaration) unfit('the resource reads its own lookup');
    repoint(reference);
  }
  removeWithComments(builder, block);
  const proposal: Proposal = {
    kind: 'read-directly',
    within: lookup.scope,
    subject: address,
    builder,
    standInFor,
    risk: RISK.sameValues + 0.5,
    safety: 'safe',
    title: `Read \`${twin.id}\` directly, and remove \`${address}\``,
    summary:
      'The data source looks up an object that this configuration manages. The resource has the same values, in the right order.',
    costs: READS_CURRENT_VERSION.test(lookup.declaration.type) ? [READS_WRITTEN_VERSION] : [],
    migration: { ...NO_MIGRATION, steps: ['The data source drops out of the state by itself.'] },
  };
  return assuming(proposal, [...assumptions]);
}

export function* readDirectly({ run, cycle }: Knot): Iterable<Candidate> {
  for (const node of cycle.nodes) {
    if (node.kind !== 'data') continue;
    const attempt: Attempt = () => readResourceInstead(run, node, managedTwin(run, node) ?? inapplicable());
    yield { goal: `replace \`${node.id}\` with its resource`, attempt };
  }
}
