// The words for what a proof finds.
import { vertexId, type Configuration, type Span } from '../../parser/index.js';
import type { Difference, Setting } from '../compare/index.js';
import { listed } from '../editing/index.js';

/** A `refusal` completes "because …". An `assumption` is a sentence, and makes the fix `unverified`. */
export type Objection =
  { readonly refusal: string; readonly span?: Span | undefined } | { readonly assumption: string };

function when(setting: Setting): string {
  if (setting.kind === 'as-given') return '';
  if (setting.kind === 'file') return ` with \`${setting.path}\``;
  const values = [...setting.values].slice(0, 3).map(([name, code]) => `\`var.${name}\` is \`${code}\``);
  return ` when ${values.join(' and ')}`;
}

/** A call's `(expand)` vertex is the call, to a reader. */
const nameOf = ({ id }: Difference): string => `\`${vertexId(id, 'object')}\``;

const partOf = (difference: Difference): string =>
  `${difference.argument === undefined ? 'the instances' : `\`${difference.argument}\``} of ${nameOf(difference)}`;

const anyPartOf = (difference: Difference): string =>
  difference.argument === undefined ? nameOf(difference) : partOf(difference);

function wordsFor(difference: Difference, inRoot: string): Objection {
  const id = `${nameOf(difference)}${inRoot}`;
  switch (difference.kind) {
    case 'changed':
      return { refusal: `that would change ${partOf(difference)}${inRoot}${when(difference.setting)}` };
    case 'fails':
      return { refusal: `${anyPartOf(difference)}${inRoot} would fail${when(difference.setting)}` };
    case 'unknown-count':
      return { refusal: `the instances of ${id} would not be known at plan time${when(difference.setting)}` };
    case 'sensitivity':
      return { refusal: `that would change whether ${anyPartOf(difference)}${inRoot} is sensitive` };
    case 'sensitive-keys':
      return { refusal: `the \`for_each\` of ${id} would be sensitive, which Terraform refuses` };
    case 'removed':
      return { refusal: `that would remove ${id}` };
    case 'missing-input':
      return { refusal: `${id} would lack its input \`${difference.argument}\`` };
    case 'unknown-input':
      return { refusal: `${id} would set \`${difference.argument}\`, which its module no longer has` };
    case 'unproved':
      return {
        assumption: `It assumes that ${partOf(difference)}${inRoot} ${difference.argument ? 'stays' : 'stay'} the same for every value of the variables, which could not be proved.`,
      };
    case 'may-not-plan':
      return {
        assumption: `It assumes that the instances of ${id} are known on a first plan, which otherwise fails with "Invalid count argument" or "Invalid for_each argument".`,
      };
    case 'other-object': {
      const resource = difference.resource ? `\`${difference.resource}\`` : 'a resource of that root';
      if (difference.setting) return { refusal: `${id} does not look up ${resource}${when(difference.setting)}` };
      return { assumption: `It assumes that ${id} looks up ${resource} for every value of the variables.` };
    }
    case 'replaced-when-deferred':
      return {
        assumption: `It assumes that ${id} may be replaced whenever the read waits, since its \`${difference.argument}\` is then unknown.`,
      };
    case 'dropped-wait':
      return {
        assumption: `It assumes that ${id} need not wait for ${listed(difference.targets, 2)}, either for what it reads or for its readers.`,
      };
    case 'lost-order':
      return { assumption: `It assumes that ${id} need not wait for ${listed(difference.targets, 2)}.` };
    case 'lost-wait': {
      const creators = listed(difference.creators, 2);
      if (difference.isLikely)
        return { refusal: `${id} would no longer wait for ${creators}, which may create what it reads` };
      return { assumption: `It assumes that what ${id} reads exists without ${creators}.` };
    }
    case 'added':
      return { refusal: `that would add ${id}` };
    case 'stranded':
      return { refusal: `no \`moved\` block would lead to the new address from \`${difference.other}\`${inRoot}` };
    case 'clashing-moves':
      return { refusal: `the \`moved\` blocks of ${id} would contradict each other` };
    case 'stale-record':
      return { refusal: `an \`import\` or \`removed\` block would still name ${id}. Apply it, and delete it` };
    case 'other-provider':
      return { refusal: `${id} would get another provider configuration` };
    case 'invalid-argument':
      return { refusal: `Terraform would refuse ${partOf(difference)}${inRoot}` };
    case 'broken-order':
      return { refusal: `${id} would no longer wait for \`${difference.other}\`` };
    case 'deferred':
      return { refusal: `any change to \`${difference.other}\` would put off reading ${id} until apply` };
    case 'undeferred':
      return { refusal: `${id} would be read before a pending change to \`${difference.other}\`` };
    case 'may-read-early':
      return { assumption: `It assumes that ${id} may be read before a pending change to \`${difference.other}\`.` };
    case 'converted':
      return { refusal: `the type of \`${difference.other}\` would change a value of ${id}` };
    case 'not-ephemeral':
      return { refusal: `${id} would get an ephemeral value through \`${difference.other}\`, which is not ephemeral` };
    case 'other-folder':
      return {
        assumption: `It assumes that no resource keeps the \`path.module\` of ${id}, which changes with the call's address.`,
      };
  }
}

function spanIn({ graph, declared }: Configuration, { id, argument = '', span }: Difference): Span | undefined {
  const node = graph.byId.get(id) ?? graph.byId.get(vertexId(id, 'expand'));
  const block = node && node.kind !== 'local' ? declared[node.index]?.declaration.block : undefined;
  return span ?? block?.attributes.get(argument) ?? node?.span;
}

/** `before` is the old revision. `inRoot` names the root, where it is another than the one that is diagnosed. */
export function objectionTo(difference: Difference, before: Configuration, inRoot = ''): Objection {
  const objection = wordsFor(difference, inRoot);
  return 'refusal' in objection ? { ...objection, span: spanIn(before, difference) } : objection;
}
