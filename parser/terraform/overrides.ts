import { asReference, type Attribute, type Block } from '../hcl/index.js';
import { gap, type Diagnostic, type Span } from '../source/index.js';
import { headerSpan, nestedBlockType } from './blocks.js';

const NEVER_OVERRIDDEN = new Set(['moved', 'import', 'check']);
const CONDITIONS = new Set(['precondition', 'postcondition', 'validation']);

const isEmpty = ({ value }: Attribute): boolean =>
  (value.kind === 'tuple' || value.kind === 'object') && !value.items.length;

/** What Terraform refuses in a top-level block of an override file. */
export function refusalsOfOverride(block: Block): Diagnostic[] {
  const refusal = (name: string, span: Span): Diagnostic =>
    gap('error', `Terraform refuses \`${name}\` in an override file. Move it to an ordinary file.`, span);
  if (NEVER_OVERRIDDEN.has(block.type)) return [refusal(block.type, headerSpan(block))];
  if (block.type === 'locals' || block.type === 'provider') return [];
  const waits = block.attributes.get('depends_on');
  const hasOwnConditions = block.type === 'output' || block.type === 'variable';
  const holder = hasOwnConditions ? block : block.blocks.find(({ type }) => type === 'lifecycle');
  const conditions = holder?.blocks.filter(({ type }) => CONDITIONS.has(type)) ?? [];
  return [
    ...(waits && !isEmpty(waits) ? [refusal(waits.name, waits)] : []),
    ...conditions.map((condition) => refusal(condition.type, headerSpan(condition))),
  ];
}

function mergeLifecycle(original: Block | undefined, override: Block): Block {
  const ignoresAll = asReference(original?.attributes.get('ignore_changes')?.value)?.root === 'all';
  // Terraform accepts these in an override, and keeps the original.
  const hasNoEffect = (setting: Attribute): boolean =>
    setting.name === 'replace_triggered_by' || (setting.name === 'ignore_changes' && (ignoresAll || isEmpty(setting)));
  const settings = [...override.attributes].filter(([, attribute]) => !hasNoEffect(attribute));
  return { ...(original ?? override), attributes: new Map([...(original?.attributes ?? []), ...settings]) };
}

/** Arguments replace their namesakes, and a nested block replaces all blocks of its type. */
export function mergeOverride(original: Block, override: Block): Block {
  if (original.type === 'ephemeral') return original;
  const lifecycle = original.blocks.find(({ type }) => type === 'lifecycle');
  const incoming = override.blocks
    .filter(({ type }) => type !== 'validation')
    .map((block) => (block.type === 'lifecycle' ? mergeLifecycle(lifecycle, block) : block));
  const hasNoEffect = (argument: Attribute): boolean =>
    argument.name === 'depends_on' ||
    (original.type === 'module' && argument.name === 'providers' && isEmpty(argument));
  const given = new Map([...override.attributes].filter(([, argument]) => !hasNoEffect(argument)));
  const replaced = new Set([...incoming.map(nestedBlockType), ...given.keys()]);
  return {
    ...original,
    attributes: new Map([...[...original.attributes].filter(([name]) => !replaced.has(name)), ...given]),
    blocks: [...original.blocks.filter((block) => !replaced.has(nestedBlockType(block))), ...incoming],
  };
}
