// A reference where one keeps the value, and else a wait.
import {
  distinct,
  reachable,
  spanOf,
  within,
  type Configuration,
  type GraphNode,
  type Span,
} from '../../../parser/index.js';
import { createEditBuilder, replace, sourceText } from '../../editing/index.js';
import type { Run } from '../../predict/index.js';
import {
  addWaits,
  assuming,
  withCostsOfWaiting,
  editable,
  NO_MIGRATION,
  RISK,
  unfit,
  type Proposal,
} from '../../refactors/index.js';
import { harmOfDeferring } from '../late-values.js';
import { matchingInstance } from '../matching-instance.js';
import type { Tie } from './ties.js';

interface Rewrite {
  readonly span: Span;
  readonly text: string;
  readonly reference: string;
}

/** Where the user's text has the name just as the target writes it, between the signs that set a name off. */
function placeInText({ files }: Configuration, { argument, name }: Tie): Span | undefined {
  const { span, value } = argument;
  if (value.kind !== 'literal' && value.kind !== 'template') return undefined;
  const code = sourceText(files, spanOf(name.span.file, name.value));
  const spelt = code.startsWith('"') ? code.slice(1, -1) : `\${${code}}`;
  const [before = '', after, ...more] = sourceText(files, spanOf(span.file, value)).split(spelt);
  if (after === undefined || more.length || !/[/:"]$/.test(before) || !/^[\s"'@\\]/.test(after)) return undefined;
  const start = value.start + before.length;
  return { file: span.file, start, end: start + spelt.length };
}

/** Whether the argument makes the user wait for a resource that the target does not wait for. */
function carriesWait({ user, argument: { span }, target }: Tie): boolean {
  const edges = user.node.needs.filter(({ sites }) =>
    sites.some((site) => site.file === span.file && within(site, span)),
  );
  const behind = [
    ...reachable(
      edges.map(({ to }) => to),
      'needs',
    ),
  ];
  const made = behind.filter(({ kind, missing }) => kind === 'resource' || missing === 'source');
  const kept = reachable(made.length ? [target.node] : [], 'needs');
  return made.some((node) => !kept.has(node));
}

function rewriteOf(configuration: Configuration, tie: Tie): Rewrite | undefined {
  const { user, argument, target, name, part } = tie;
  const instance = user.scope === target.scope && part !== 'several' && matchingInstance(configuration, user, target);
  if (!instance || name.loops.length || carriesWait(tie)) return undefined;
  const reference = `${instance}.${name.path.replaceAll('.', '[0].')}`;
  if (part === 'whole') return { span: spanOf(argument.span.file, argument.value), text: reference, reference };
  const span = placeInText(configuration, tie);
  return span && { span, text: `\${${reference}}`, reference };
}

const nodesOf = (ties: readonly Tie[], end: 'user' | 'target'): GraphNode[] =>
  distinct(ties.map((tie) => tie[end].node));

export function waitForTargets(configuration: Configuration, ties: readonly Tie[]): Proposal {
  return addWaits(configuration, nodesOf(ties, 'user'), nodesOf(ties, 'target'));
}

function wordsFor(
  ties: readonly Tie[],
  first: Tie,
  { reference }: Rewrite,
): Pick<Proposal, 'title' | 'subject' | 'within'> {
  const { user, argument, target, part } = first;
  if (ties.length > 1) return { subject: target.node.id, title: `Refer to \`${target.node.id}\` where it is named` };
  const { address } = user.declaration;
  const place = `\`${argument.path}\` of \`${address}\``;
  const title =
    part === 'whole' ? `Set ${place} to \`${reference}\`` : `Take the name in ${place} from \`${reference}\``;
  return { within: user.scope, subject: `${address}-${argument.path}`, title };
}

/** For ties to one target. Those that no reference fits get a `depends_on`. */
export function referToTarget(configuration: Configuration, ties: readonly Tie[]): Proposal {
  const rewrites = new Map(ties.map((tie) => [tie, rewriteOf(configuration, tie)]));
  const [first, firstRewrite] = [...rewrites].find(([, rewrite]) => rewrite) ?? [];
  if (!first || !firstRewrite) return unfit('no reference gives the same value');
  const others = ties.filter((tie) => !rewrites.get(tie));
  const waits = others.length ? waitForTargets(configuration, others) : undefined;
  const builder = waits?.builder ?? createEditBuilder(configuration.files);
  for (const [{ user }, rewrite] of rewrites) {
    editable(user);
    if (rewrite) replace(builder, rewrite.span, rewrite.text);
  }
  const rest = waits ? ' Where no reference gives the name, a `depends_on` does that.' : '';
  const proposal: Proposal = {
    kind: 'add-reference',
    ...wordsFor(ties, first, firstRewrite),
    builder,
    risk: RISK.sameValues,
    safety: 'safe',
    migration: NO_MIGRATION,
    summary: `The value stays the same, and Terraform learns the order.${rest}`,
    costs: [],
  };
  return withCostsOfWaiting(proposal, configuration, nodesOf(ties, 'user'), nodesOf(ties, 'target'));
}

/** The lookup is then read during apply, and what cannot do with an unknown value fails instead. */
export function waitForModule(run: Run, lookup: GraphNode, call: GraphNode): Proposal {
  const proposal = addWaits(run.configuration, [lookup], [call]);
  const harm = harmOfDeferring(run, [lookup]);
  const assumption = `It assumes that the lookup may wait. ${harm?.outcome ?? ''} An output of \`${call.id}\` avoids that, if one gives the same value.`;
  return assuming(proposal, harm ? [assumption] : []);
}
