import { withoutRegistry, type Edge, type Files, type Span } from '../../parser/index.js';
import type { Cycle } from './find.js';

/** A span's text on one line, shortened for use in a sentence. */
export function sourceOf(files: Files, { file, start, end }: Span): string {
  const text = (files.get(file) ?? '')
    .slice(start, Math.min(end, start + 400))
    .replace(/\s+/g, ' ')
    .replaceAll('`', "'");
  return text.length > 120 ? `${text.slice(0, 119)}…` : text;
}

function explainStructure({ from, to }: Edge): string {
  if (from.id.endsWith(' (close)')) {
    const part =
      to.module === from.module && to.kind === 'module'
        ? 'its own `depends_on`, `count` and `for_each`'
        : `\`${to.id}\``;
    return `\`${from.module}\` as a whole waits for ${part}`;
  }
  if (to.id.endsWith(' (expand)'))
    return `\`${from.id}\` is inside \`${to.module}\`, and so waits for whatever that call waits for`;
  return from.id.endsWith(' (validation)')
    ? `The rules of \`${to.id}\` need its value`
    : `\`${from.id}\` waits for \`${to.id}\``;
}

/** One edge as a sentence, with code between backticks. */
export function explainEdge(files: Files, edge: Edge): string {
  const {
    from,
    to,
    kind,
    sites: [site],
  } = edge;
  const subject = `\`${from.kind === 'module' ? from.id.replace(/ \(expand\)$/, '') : withoutRegistry(from.id)}\``;
  if (kind === 'structure') return explainStructure(edge);
  if (kind === 'provider') return `${subject} needs \`${withoutRegistry(to.id)}\` to be configured`;
  if (!site)
    return `${subject} ${edge.unconfirmed ? 'may depend' : 'depends'} on \`${to.id}\`${edge.unconfirmed ? ' (unconfirmed)' : ''}`;
  if (from.kind === 'root') return `${subject} reads the state of \`${to.id}\` in \`${site.attribute}\``;
  const whole = to.id.endsWith(' (close)') ? `, which means all of \`${to.module}\`` : '';
  const place =
    from.kind === 'local' || (from.kind === 'output' && site.attribute === 'value') ? '' : ` in \`${site.attribute}\``;
  return `${subject} ${kind === 'explicit' ? 'waits for' : 'needs'} \`${sourceOf(files, site)}\`${place}${whole}`;
}

/** Why a cycle is only possible, and how to settle it. */
export function explainPossibility({ nodes }: Cycle): string {
  const missing = [...nodes].filter((node) => node.missing === 'source').map(({ id }) => `\`${id}\``);
  if (!missing.length)
    return 'Terraform rejects this only when the resource has enough instances, and its `count` or `for_each` depends on a value that is not here. Add the `.tfvars` file to settle it.';
  return `The source of ${missing.slice(0, 3).join(', ')} is missing, so it is not known whether the output really waits for the input. Run \`terraform init\`, then open the folder to settle it.`;
}
