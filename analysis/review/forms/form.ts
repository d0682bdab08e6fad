// A value as far as the source spells it out, with a symbol for each part that only Terraform has.
import { remembered, type Primitive, type Span } from '../../../parser/index.js';
import { joinTrails, type Constant, type Hop, type Trail, type Value } from '../../evaluate/index.js';
import type { Memo } from '../../predict/index.js';
import type { Cause } from '../change.js';

/** `identity` is like no other object's. `unknown` is "(known after apply)", and `fresh` is known and not what it was. */
export type SymbolRole = 'given' | 'stored' | 'identity' | 'unknown' | 'fresh' | 'cycle';

export type Content =
  | { readonly kind: 'constant'; readonly constant: Constant }
  | { readonly kind: 'list'; readonly items: readonly Form[]; readonly isSet: boolean }
  | { readonly kind: 'map'; readonly fields: ReadonlyMap<string, Form> }
  | { readonly kind: 'symbol'; readonly role: SymbolRole; readonly owner?: string | undefined }
  /** A function or an operator that could not be worked out. */
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Form[] }
  /** A resource or a data source. `get` is undefined for an attribute that it surely lacks. */
  | { readonly kind: 'object'; readonly get: (attribute: string) => Form | undefined };

export interface Shape {
  readonly content: Content;
  /** Equal for equal values, in both revisions. */
  readonly id: number;
  /** Whether some part is not known at plan time. */
  readonly isUnknown: boolean;
  /** Whether some part comes from a resource or a data source. */
  readonly readsObjects: boolean;
  /** Whether it raises an error, which `try` would catch. */
  readonly fails: boolean;
  /** Whether some part needs itself, and so has no value to compare. */
  readonly isOnCycle: boolean;
  /** Whether some part is new on each run, as `timestamp()` is. */
  readonly isOfTheRun: boolean;
  /** These three have no bearing on `id`. */
  readonly hasSensitivePart: boolean;
  /** Where it is known: whether it is as written between brackets, or was converted to a list, a set or a map. */
  readonly typing?: 'written' | 'collection';
  readonly hasCollection: boolean;
}

/** Where a value comes from. It has no bearing on what the value is. */
export type Origin =
  | { readonly kind: 'written'; readonly span: Span | undefined; readonly inputs?: readonly Form[] | undefined }
  | { readonly kind: 'reference'; readonly hop: Hop; readonly name: string; readonly target: Form }
  | { readonly kind: 'member'; readonly source: Form; readonly key: Form; readonly member: Form }
  | { readonly kind: 'file'; readonly path: string }
  /** It follows from something that changes. */
  | { readonly kind: 'effect'; readonly cause: Cause };

export interface Form {
  readonly shape: Shape;
  readonly origin: Origin;
  /** The references through which it came. */
  readonly way: Trail | undefined;
  /** No address may quote it. */
  readonly isSensitive: boolean;
}

/** What the forms of both revisions share. */
export interface Forms {
  readonly memo: Memo;
  readonly ids: Map<string, number>;
  /** What the evaluator is given for each shape, and the way back. */
  readonly values: Map<Shape, Value>;
  readonly ofValues: Map<Value, Form>;
}

/** The names of calls that are no functions. */
export const TEMPLATE = '${}';
export const CHOICE = '?:';
export const MEMBER = '.';
const FAILURE = '!!';
/** A collection whose keys cannot be listed: what decides those, and what stands for each member. */
export const EACH = '<each>';
/** The member of such a collection, and its key. */
export const AT = '<at>';

const NOWHERE: Origin = { kind: 'written', span: undefined };

export function createForms(fuel: number): Forms {
  const memo = { running: [], depth: 0, hasSensitivePart: false, fuel };
  return { memo, ids: new Map(), values: new Map(), ofValues: new Map() };
}

export const holdsSensitive = ({ isSensitive, shape }: Form): boolean => isSensitive || shape.hasSensitivePart;

type Traits = Partial<Pick<Shape, 'isUnknown' | 'readsObjects' | 'fails' | 'isOnCycle' | 'isOfTheRun'>>;

function made({ ids }: Forms, key: string, content: Content, parts: readonly Form[], traits: Traits = {}): Form {
  const shape: Shape = {
    content,
    id: remembered(ids, key, () => ids.size),
    isUnknown: traits.isUnknown ?? parts.some((part) => part.shape.isUnknown),
    readsObjects: traits.readsObjects ?? parts.some((part) => part.shape.readsObjects),
    fails: traits.fails ?? parts.some((part) => part.shape.fails),
    isOnCycle: traits.isOnCycle ?? parts.some((part) => part.shape.isOnCycle),
    isOfTheRun: traits.isOfTheRun ?? parts.some((part) => part.shape.isOfTheRun),
    hasSensitivePart: parts.some(holdsSensitive),
    hasCollection: parts.some((part) => part.shape.hasCollection),
  };
  const isSensitive = content.kind === 'call' && parts.some((part) => part.isSensitive);
  return { shape, origin: NOWHERE, way: undefined, isSensitive };
}

const idsOf = (forms: readonly Form[]): string => forms.map(({ shape }) => shape.id).join();

export function ofConstant(forms: Forms, constant: Constant): Form {
  const { value, exact } = constant;
  const key = `${typeof value} ${exact ? exact.join('/') : String(value)}`;
  return made(forms, key, { kind: 'constant', constant }, []);
}

export const literal = (forms: Forms, value: Primitive): Form => ofConstant(forms, { kind: 'constant', value });

export function listOf(forms: Forms, items: readonly Form[], isSet = false): Form {
  return made(forms, `[${idsOf(items)}`, { kind: 'list', items, isSet }, items);
}

export function mapOf(forms: Forms, fields: ReadonlyMap<string, Form>): Form {
  const entries = [...fields].map(([name, { shape }]) => `${JSON.stringify(name)}${shape.id}`);
  return made(forms, `{${entries.sort().join()}`, { kind: 'map', fields }, [...fields.values()]);
}

/** `owner` is the object whose attribute it is. */
export function symbol(forms: Forms, name: string, role: SymbolRole, owner?: string): Form {
  const traits = { isUnknown: role === 'unknown', readsObjects: role !== 'given', isOnCycle: role === 'cycle' };
  return made(forms, `$${role} ${name}`, { kind: 'symbol', role, owner }, [], traits);
}

export function call(forms: Forms, name: string, args: readonly Form[], traits?: Traits): Form {
  return made(forms, `(${name} ${idsOf(args)}`, { kind: 'call', name, args }, args, traits);
}

export const failed = (forms: Forms, parts: readonly Form[]): Form => call(forms, FAILURE, parts, { fails: true });

export function objectOf(
  forms: Forms,
  name: string,
  get: (attribute: string) => Form | undefined,
  isUnknown: boolean,
): Form {
  return made(forms, `@${name}`, { kind: 'object', get }, [], { isUnknown, readsObjects: true });
}

export function withOrigin({ shape, isSensitive }: Form, origin: Origin): Form {
  return { shape, origin, way: undefined, isSensitive };
}

/** The value as a reference yields it. `name` is what the reference says. */
export function referred(target: Form, name: string, hop: Hop): Form {
  const { shape, way, isSensitive } = target;
  return { shape, origin: { kind: 'reference', hop, name, target }, way: joinTrails(hop, way), isSensitive };
}

export const constantIn = ({ shape: { content } }: Form): Constant | undefined =>
  content.kind === 'constant' ? content.constant : undefined;

export const isNullForm = (form: Form): boolean => constantIn(form)?.value === null;

/** The arguments, if it is a call of that name. */
export function argumentsIn({ shape: { content } }: Form, name: string): readonly Form[] | undefined {
  return content.kind === 'call' && content.name === name ? content.args : undefined;
}

export const isListed = ({ shape: { content } }: Form): boolean => content.kind === 'list' || content.kind === 'map';

/** What a list, a map or a call is made of. */
export function partsOf({ shape: { content } }: Form): readonly Form[] {
  if (content.kind === 'list') return content.items;
  if (content.kind === 'map') return [...content.fields.values()];
  return content.kind === 'call' ? content.args : [];
}
