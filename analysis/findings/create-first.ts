// The fix for a replacement that fails: create the new object first, under a name that the old one does not hold.
import {
  distinct,
  idsOf,
  isDestroyProvisioner,
  reachable,
  type Block,
  type Declaration,
  type GraphNode,
} from '../../parser/index.js';
import {
  addAttribute,
  addIgnoredChanges,
  addToList,
  blockText,
  createEditBuilder,
  lifecycleOf,
  listed,
  replace,
  type EditBuilder,
} from '../editing/index.js';
import { createdFirst, fixedNameOf, isReplacedUnderSameName } from '../impact/index.js';
import { createRun, STEADY, type Run } from '../predict/index.js';
import { editable, NO_MIGRATION, RISK, unfit, type Proposal } from '../refactors/index.js';
import { inEveryCall } from './own-nodes.js';
import { rename } from './renaming.js';
import type { RuleContext } from './rule.js';

export type Runs = Pick<RuleContext, 'chosen' | 'steady'>;

const FLAG = 'create_before_destroy';

const named = (nodes: readonly GraphNode[]): string => listed(idsOf(nodes), 3);

function setFlag(builder: EditBuilder, block: Block, ignored: readonly string[]): void {
  const lifecycle = lifecycleOf(block);
  const line = `${FLAG} = true`;
  const ignoring = ignored.map((name) => `ignore_changes = [${name}]`);
  if (!lifecycle) return addAttribute(builder, block, blockText('lifecycle', [line, ...ignoring]));
  const written = lifecycle.attributes.get(FLAG);
  if (written) replace(builder, written, line);
  else addAttribute(builder, lifecycle, line);
  if (ignored.length) addToList(builder, lifecycle, 'ignore_changes', ignored);
}

/** What has no flag yet, and gets it: Terraform gives it to all that the resource depends on. */
function newlyFlagged({ configuration }: Run, nodes: readonly GraphNode[]): GraphNode[] {
  const flagged = createdFirst(configuration);
  return [...reachable(nodes, 'needs')].filter((each) => each.kind === 'resource' && !flagged.has(each));
}

/** What this change moves, a later one may leave as it is. So the steady state tells what is fixed. */
function assumptionsOnNames(steady: Run, nodes: readonly GraphNode[], inRoot = ''): string[] {
  const fixed = nodes.flatMap((node) => {
    const name = fixedNameOf(steady, node);
    return name ? [{ node, argument: name.attribute.name }] : [];
  });
  if (!fixed.length) return [];
  const holders = named(fixed.map(({ node }) => node));
  const kept = distinct(fixed.map(({ argument }) => `\`${argument}\``)).join(' or ');
  return [
    `It assumes that ${holders}${inRoot} will never be replaced with the same ${kept}. That would fail, since the old object still holds it.`,
  ];
}

function assumptionsOnProvisioners({ configuration }: Run, flagged: readonly GraphNode[]): string[] {
  const provisioned = flagged.filter(({ index }) => {
    const block = configuration.declared[index]?.declaration.block;
    return block?.blocks.some(isDestroyProvisioner);
  });
  if (!provisioned.length) return [];
  return [
    `It assumes that ${named(provisioned)} can do without provisioners on destroy, which may not run under \`${FLAG}\`.`,
  ];
}

/** The block as it stands in one root, with what takes the flag on from it. */
function reachIn(run: Run, declaration: Declaration): { own: GraphNode[]; flagged: GraphNode[]; heirs: GraphNode[] } {
  const own = inEveryCall(run.configuration, declaration).map(({ node }) => node);
  const flagged = newlyFlagged(run, own);
  return { own, flagged, heirs: flagged.filter((each) => !own.includes(each)) };
}

/** Another root may give the block a fixed name, or have it wait for what has one. */
function objectionsIn(declaration: Declaration, isFreed: boolean): NonNullable<Proposal['objectionsIn']> {
  return ({ configuration, run }, inRoot) => {
    const steady = createRun(configuration, STEADY, run.given);
    const { own, heirs } = reachIn(steady, declaration);
    const assumptions = assumptionsOnNames(steady, [...(isFreed ? [] : own), ...heirs], inRoot);
    return assumptions.map((assumption) => ({ assumption }));
  };
}

/** `assumed` are sentences on what else the fix rests on. */
export function createFirst({ chosen, steady }: Runs, node: GraphNode, assumed: readonly string[] = []): Proposal {
  const { configuration } = chosen;
  const declared = editable(configuration.declared[node.index]);
  const { address, block } = declared.declaration;
  const { own: inCalls, flagged, heirs } = reachIn(chosen, declared.declaration);
  const builder = createEditBuilder(configuration.files);
  const name = fixedNameOf(chosen, node);
  const renaming = name && rename(builder, chosen, node, name);
  const clashing = heirs.filter((heir) => isReplacedUnderSameName(chosen, heir));
  if (clashing.length)
    unfit(`\`${FLAG}\` would spread to ${named(clashing)}, whose new object cannot exist beside the old one`);

  const ignored = renaming?.ignored ? [renaming.ignored] : [];
  const hasFlag = createdFirst(configuration).has(node);
  if (hasFlag) addIgnoredChanges(builder, block, ignored);
  else setFlag(builder, block, ignored);

  const settings = [...(hasFlag ? [] : [`\`${FLAG}\``]), ...(renaming ? [renaming.title] : [])];
  // A new name leaves an address as it is.
  const isFreed = !!renaming && !fixedNameOf(steady, node)?.naming.isAddress;
  const own = [...(renaming?.assumptions ?? []), ...assumed, ...assumptionsOnNames(steady, isFreed ? [] : inCalls)];
  const spread = heirs.length ? [`\`${FLAG}\` spreads to ${named(heirs)}.`] : [];
  const ofSpreading = [...assumptionsOnNames(steady, heirs), ...assumptionsOnProvisioners(chosen, flagged)];
  const isSafe = !own.length && !ofSpreading.length;
  return {
    kind: 'create-first',
    within: declared.scope,
    subject: address,
    builder,
    moves: ['lifecycle', ...(renaming?.moves ?? [])],
    objectionsIn: objectionsIn(declared.declaration, isFreed),
    risk: isSafe ? RISK.sameValues : RISK.unproved,
    safety: isSafe ? 'safe' : 'unverified',
    migration: renaming?.migration ?? NO_MIGRATION,
    title: `Set ${settings.join(' and ')} on \`${address}\``,
    summary: 'Terraform then creates the new object, moves what uses it over, and destroys the old one last.',
    costs: [...own, ...spread, ...ofSpreading],
  };
}
