import type { Binding } from '../analysis/index.js';

/** The part of `terraform providers schema -json` that is read. */
type ValueType = string | readonly [string, ValueType | Readonly<Record<string, ValueType>>];
export interface Schema {
  readonly attributes?: Readonly<Record<string, { type?: ValueType; required?: boolean; optional?: boolean }>>;
  readonly block_types?: Readonly<Record<string, { block: Schema; min_items?: number }>>;
}

/** `validate` checks no value that it does not know, so nearly every argument can be one of these. */
const PEER = 'terraform_data.peer.id';
const UNKNOWN = 'var.unknown';

/** Arguments that a row reads, by `OWNER.PATH`. An empty one is left out, since the row refuses it. */
const SPELLED_OUT: readonly (readonly [RegExp, string])[] = [
  [/^azuread_application\..*resource_access\.type$/, '"Scope"'],
  [/^google_compute_instance\.attached_disk\..*(encryption|kms_key|force_attach)/, ''],
  [/^aws_s3_bucket\.replication_configuration\.rules\.prefix$/, ''],
  [/^aws_security_group\.\w+\.self$/, 'true'],
];

/** Owners that want one of several arguments, which a schema does not say. */
const ALSO_REQUIRED = new Set([
  'aws_autoscaling_group.launch_configuration',
  'azuread_group.security_enabled',
  'azurerm_mssql_server.administrator_login',
  'azurerm_mssql_server.administrator_login_password',
  'azurerm_virtual_network.address_space',
  'google_compute_instance.boot_disk.source',
]);

/** A list of objects can be written as blocks. */
function asBlock(type: ValueType | undefined): Schema | undefined {
  const element = typeof type === 'object' ? type[1] : undefined;
  if (!Array.isArray(element) || element[0] !== 'object') return undefined;
  const fields = Object.entries(element[1] as Record<string, ValueType>);
  return { attributes: Object.fromEntries(fields.map(([name, inner]) => [name, { type: inner, optional: true }])) };
}

function valueOf(type: ValueType | undefined, path: string, text: string): string {
  const isStrings = typeof type === 'object' && type[0] !== 'map' && type[1] === 'string';
  return (
    SPELLED_OUT.find(([pattern]) => pattern.test(path))?.[1] ??
    (type === 'string' ? text : isStrings ? `[${text}]` : UNKNOWN)
  );
}

/** The required parts of a block, and all of those that `isWanted` names, with everything in them. */
function bodyOf(
  { attributes = {}, block_types = {} }: Schema,
  path: string,
  isWanted: (name: string) => boolean,
  text = PEER,
): string {
  const nested = (name: string, schema: Schema): string =>
    `${name} {\n${bodyOf(schema, `${path}.${name}`, () => isWanted(name), text)}}\n`;
  const written = Object.entries(attributes).map(([name, { type, required, optional }]) => {
    const [block, value] = [asBlock(type), valueOf(type, `${path}.${name}`, isWanted(name) ? text : UNKNOWN)];
    if (!required && !ALSO_REQUIRED.has(`${path}.${name}`) && !(optional && isWanted(name) && value && name !== 'id'))
      return '';
    return block ? nested(name, block) : `${name} = ${value}\n`;
  });
  const blocks = Object.entries(block_types).map(([name, { block, min_items }]) =>
    min_items || isWanted(name) ? nested(name, block) : '',
  );
  return [...written, ...blocks].join('');
}

/** A cycle through the row's inline form, with every argument that the provider allows there. */
export function exampleOf({ owner, inline, keepsOneInline }: Binding, schema: Schema): string {
  const isInline = (name: string): boolean => inline.includes(name);
  const staying = keepsOneInline ? bodyOf({ block_types: schema.block_types }, owner, isInline, UNKNOWN) : '';
  return `variable "unknown" {}

resource "${owner}" "owner" {
${bodyOf(schema, owner, isInline)}${staying}}

resource "terraform_data" "peer" {
  input = ${owner}.owner.id
}
`;
}
