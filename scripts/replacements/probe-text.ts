// One type's probe: an object in the state, and a block that gives each of its arguments a value that is not known yet.
import { nestedSchema, usesOlderSdk, type Field, type FieldType, type Schema } from '../../analysis/knowledge/index.js';

export interface Probe {
  readonly type: string;
  readonly schema: Schema;
  /** What the state holds. A provider that parses its state refuses a dummy value, and takes a null. */
  readonly stored: 'dummies' | 'nulls';
  /** Names of the blocks that are unknown as a whole, which hides them from the provider's checks. */
  readonly closed: ReadonlySet<string> | 'all';
  /** Names of the arguments that are not set. */
  readonly omitted: ReadonlySet<string>;
}

/** A variable is not known while Terraform validates, so a block that is refused fails its own resource only. */
export const PREAMBLE = `
variable "once" { default = [1] }
resource "terraform_data" "new" {}
locals { unknown = jsondecode(terraform_data.new.id) }
`;

/** Helm opens its chart while it plans, so that one is real. */
export const CHART = { folder: 'chart', text: 'apiVersion: v2\nname: dummy\nversion: 1.0.0\n' };

/** Some schemas repeat themselves to a great depth. */
const DEEPEST = 4;

const DUMMY_TEXTS: readonly (readonly [RegExp, string])[] = [
  [/(^|_)arns?$/, 'arn:aws:iam::123456789012:role/dummy'],
  [/^region$/, 'us-east-1'],
  [/_pem$/, '-----BEGIN DUMMY-----\nAAAA\n-----END DUMMY-----\n'],
  [/cidr/, '10.0.0.0/16'],
  [/(policy|json|document)$/, '{}'],
  [/(^id|_at|_time|_date|rfc3339)$/, '2100-01-01T00:00:00Z'],
];

export function isProbed(name: string, field: Field, depth: number): boolean {
  const isOwnId = depth === 0 && name === 'id' && field.computed;
  return (field.required || field.optional) && name !== 'timeouts' && !isOwnId;
}

/** A set's flag covers all of its members, so only those that every configuration has may earn it. */
function membersOf(type: FieldType): Schema {
  const schema = nestedSchema(type) ?? new Map<string, Field>();
  const required = [...schema].filter(([, field]) => field.required);
  return type.kind === 'set' && required.length ? new Map(required) : schema;
}

function dummyOf(name: string, type: FieldType, members: () => unknown): unknown {
  switch (type.kind) {
    case 'string':
      return DUMMY_TEXTS.find(([names]) => names.test(name))?.[1] ?? 'dummy';
    case 'number':
      return 7;
    case 'bool':
      return false;
    case 'dynamic':
      return { type: 'string', value: 'dummy' };
    case 'object':
      return members();
    case 'map':
      return { dummy: dummyOf(name, type.element, members) };
    case 'list':
    case 'set':
      return [dummyOf(name, type.element, members)];
  }
}

export function storedObject(probe: Probe, schema = probe.schema, depth = 0): Record<string, unknown> {
  // To the older SDK, an object with no id does not exist.
  const object: Record<string, unknown> = depth === 0 && usesOlderSdk(probe.type, schema) ? { id: 'dummy' } : {};
  for (const [name, field] of schema) {
    const isUnset = probe.omitted.has(name) && !field.computed;
    const isLeftOut = isUnset || field.writeOnly || name === 'timeouts' || name in object;
    if (isLeftOut || (depth === DEEPEST && nestedSchema(field.type))) continue;
    // A provider fills in a region that the state lacks, which spoils the plan.
    if (field.isBlock || probe.stored === 'dummies' || name === 'region')
      object[name] = dummyOf(name, field.type, () => storedObject(probe, membersOf(field.type), depth + 1));
  }
  return object;
}

/** Whether a block is written out, with each of its arguments. */
export const isOpen = ({ closed }: Probe, name: string, depth: number): boolean =>
  depth < DEEPEST && closed !== 'all' && !closed.has(name);

function bodyLines(probe: Probe, schema: Schema, depth: number): string[] {
  return [...schema].flatMap(([name, field]) => {
    if (!isProbed(name, field, depth) || probe.omitted.has(name)) return [];
    if (probe.type === 'helm_release' && name === 'chart') return [`chart = "./${CHART.folder}"`];
    if (!field.isBlock) return [`${name} = local.unknown`];
    const isWritten = isOpen(probe, name, depth);
    const members = [...membersOf(field.type)].filter(([, member]) => isWritten || member.required);
    const content = bodyLines(probe, new Map(members), depth + 1);
    const source = isWritten ? 'var.once' : 'local.unknown';
    return [`dynamic "${name}" {`, `for_each = ${source}`, 'iterator = unused', 'content {', ...content, '}', '}'];
  });
}

export function resourceBlock(probe: Probe): string {
  return [`resource "${probe.type}" "probe" {`, ...bodyLines(probe, probe.schema, 0), '}\n'].join('\n');
}
