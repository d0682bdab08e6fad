export type NodeKind =
  | 'resource'
  | 'data'
  | 'ephemeral'
  | 'action'
  | 'variable'
  | 'local'
  | 'output'
  | 'provider'
  | 'module'
  | 'check'
  /** A whole root module, in the graph between roots. */
  | 'root'
  | 'other';

/** Which of an object's vertices is meant. Terraform prints it in trailing parentheses. */
export type Role =
  | 'object'
  | 'expand'
  | 'close'
  | 'validation'
  | 'report'
  | 'destroy'
  /** The destruction of a deposed object. */
  | 'deposed'
  | 'orphan'
  | 'forget'
  | 'prepare state'
  | 'clean up state'
  | 'other';

export type InstanceKey = string | number;

export interface ModuleStep {
  readonly name: string;
  readonly key?: InstanceKey | undefined;
}

/** A node id, or a vertex as Terraform prints it. */
export interface Address {
  /** From the root down. A module call's own vertices end with that call. */
  readonly module: readonly ModuleStep[];
  readonly kind: NodeKind;
  /** A resource's type. For a provider, its source address, or its local name in the form before Terraform 0.13. */
  readonly type: string;
  /** For a provider, its alias. For the kind `other`, all the text after the module path. */
  readonly name: string;
  readonly key?: InstanceKey | undefined;
  readonly role: Role;
  /** The words in the parentheses, which may say more than the role: `destroy deposed 1a2b`. */
  readonly suffix: string;
}

/** The word that an address of each kind starts with. A managed resource starts with its type. */
export const KEYWORDS: Readonly<Partial<Record<NodeKind, string>>> = {
  data: 'data',
  ephemeral: 'ephemeral',
  action: 'action',
  variable: 'var',
  local: 'local',
  output: 'output',
  check: 'check',
};

export function hasType(kind: NodeKind): boolean {
  return kind === 'resource' || kind === 'data' || kind === 'ephemeral' || kind === 'action';
}

/** Whether only an apply has such vertices, so that source alone cannot show them. */
export function isApplyRole(role: Role): boolean {
  return ['destroy', 'deposed', 'orphan', 'forget', 'prepare state', 'clean up state'].includes(role);
}

export function withRole(address: Address, role: Exclude<Role, 'other'>): Address {
  const suffix = role === 'object' ? '' : role === 'deposed' ? 'destroy deposed' : role;
  return { ...address, role, suffix };
}

/** The declared object that a vertex belongs to: no instance keys, and no role. */
export function declarationOf({ module, kind, type, name }: Address): Address {
  return { module: module.map((step) => ({ name: step.name })), kind, type, name, role: 'object', suffix: '' };
}

/** The address as it is written inside the module that lies `depth` calls down. By default, inside its own. */
export function insideModule(address: Address, depth = address.module.length): Address {
  return { ...address, module: address.module.slice(depth) };
}

/** `hashicorp/aws` and `aws` for `registry.terraform.io/hashicorp/aws`. */
export function providerNames(source: string): { readonly qualified: string; readonly short: string } {
  const parts = source.split('/');
  return { qualified: parts.slice(-2).join('/'), short: parts.at(-1) ?? '' };
}

/** A provider by its short name, `provider.aws.west`. Any other address stays as it is. */
export function withShortProvider(address: Address): Address {
  return address.kind === 'provider' ? { ...address, type: providerNames(address.type).short } : address;
}
