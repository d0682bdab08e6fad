import { codeSpan, withoutRegistry, type Edge, type Files, type Span } from '../../parser/index.js';
import { isThroughChecks } from './check-waits.js';
import { explainMembership, explainOrder } from './explain-order.js';
import type { Cycle } from './find.js';

/** A span's text on one line, shortened for use in a sentence. */
export function sourceOf(files: Files, { file, start, end }: Span): string {
  const text = (files.get(file) ?? '').slice(start, Math.min(end, start + 400)).replace(/\s+/g, ' ');
  return text.length > 120 ? `${text.slice(0, 119)}…` : text;
}

function explainStructure({ from, to }: Edge): string {
  if (from.role === 'close') {
    const part =
      to.module === from.module && to.kind === 'module'
        ? 'its own `depends_on`, `count` and `for_each`'
        : `\`${to.id}\``;
    return `\`${from.module}\` as a whole waits for ${part}`;
  }
  if (to.role === 'expand' && to.kind !== 'module') return `\`${from.id}\` waits for whatever its block waits for`;
  if (to.role === 'expand')
    return `\`${from.id}\` is inside \`${to.module}\`, and so waits for whatever that call waits for`;
  return from.role === 'validation'
    ? `The rules of \`${to.id}\` need its value`
    : `\`${from.id}\` waits for \`${to.id}\``;
}

function explainCheck({ from, to }: Edge): string {
  return from.kind === 'data'
    ? `\`${from.id}\` is in a \`check\` block, so it is read only once the checks start`
    : `The checks start after every resource, and so after \`${to.id}\``;
}

function explainMove(files: Files, { sites: [site] }: Edge, isChained: boolean): string {
  const end = site ? `${site.attribute} ${codeSpan(sourceOf(files, site))}` : '';
  return isChained
    ? `The move ${end} waits for the one that brings objects there`
    : `The move ${end} waits for another move, which takes some of the same objects`;
}

/** One edge as a sentence, with code between backticks. */
export function explainEdge(files: Files, edge: Edge): string {
  const { from, to, kind, cause, sites, unconfirmed } = edge;
  const [site] = sites;
  const subject = `\`${from.kind === 'module' && from.role === 'expand' ? from.module : withoutRegistry(from.id)}\``;
  if (cause.kind === 'order') return explainOrder(cause);
  if (cause.kind === 'membership') return explainMembership(edge);
  if (cause.kind === 'check') return explainCheck(edge);
  if (cause.kind === 'move') return explainMove(files, edge, cause.isChained);
  if (kind === 'structure') return explainStructure(edge);
  if (kind === 'provider') return `${subject} needs \`${withoutRegistry(to.id)}\` to be configured`;
  if (!site)
    return `${subject} ${unconfirmed ? 'may depend' : 'depends'} on \`${to.id}\`${unconfirmed ? ' (unconfirmed)' : ''}`;
  if (cause.kind === 'unit')
    return `${subject} ${unconfirmed ? 'may run' : 'runs'} after \`${to.id}\`, because of \`${site.attribute}\``;
  if (cause.kind === 'remote-state')
    return `${subject} ${unconfirmed ? 'may read' : 'reads'} the state of \`${to.id}\` in \`${site.attribute}\``;
  const whole = to.role === 'close' ? `, which means all of \`${to.module}\`` : '';
  const place =
    from.kind === 'local' || (from.kind === 'output' && site.attribute === 'value') ? '' : ` in \`${site.attribute}\``;
  return `${subject} ${kind === 'explicit' ? 'waits for' : 'needs'} ${codeSpan(sourceOf(files, site))}${place}${whole}`;
}

/** Why a cycle is only possible, and how to settle it. */
export function explainPossibility(cycle: Cycle): string {
  const { nodes, phase } = cycle;
  if (phase === 'apply')
    return 'This rests on an order that Terraform picks at random between providers, or on a `create_before_destroy` that the JSON form of a plan leaves out.';
  const missing = [...nodes].filter((node) => node.missing === 'source').map(({ id }) => `\`${id}\``);
  if ([...nodes].some(({ kind }) => kind === 'root'))
    return 'A step of this loop may not hold. It rests on a backend that is completed elsewhere, on a `count`, `workspace` or `enabled` that cannot be told, or on a unit that may be excluded.';
  if (isThroughChecks(cycle))
    return 'Terraform rejects this only if both the `check` block and a resource that waits for it have instances, which cannot be told from this input.';
  if (!missing.length)
    return 'Terraform rejects this only when the resource has enough instances, and its `count` or `for_each` depends on a value that is not here. Add the `.tfvars` file to settle it.';
  return `The source of ${missing.slice(0, 3).join(', ')} is missing, so it is not known whether the output really waits for the input.`;
}
