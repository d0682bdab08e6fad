// What the dialog holds, and the move that it asks for.
import { holderOf, isCall, type MoveRequest } from '../../analysis/index.js';
import type { MoveChoices } from '../../analysis/workbench/index.js';

export type Destination = 'name' | 'module' | 'root-module' | 'root';

export interface Form {
  readonly addresses: readonly string[];
  readonly destination: Destination;
  /** Each destination keeps its own text. */
  readonly texts: Readonly<Record<Destination, string>>;
}

/** The last part of an address, which a rename replaces. */
export const LAST_NAME = /[^./]*$/;

export const withText = (form: Form, destination: Destination, text: string): Form => ({
  ...form,
  destination,
  texts: { ...form.texts, [destination]: text },
});

const intoModule = (form: Form, path: string): Form => withText(form, path ? 'module' : 'root-module', path);

/** `tried` is a move that was asked for without the dialog. */
export function firstForm({ addresses, likelyModule, likelyRoot }: MoveChoices, tried?: MoveRequest): Form {
  const texts = { name: addresses[0] ?? '', module: likelyModule, 'root-module': '', root: likelyRoot };
  const form: Form = { addresses, destination: addresses.length === 1 ? 'name' : 'module', texts };
  if (!tried || 'to' in tried) return form;
  return 'into' in tried ? intoModule(form, tried.into) : withText(form, 'root', tried.intoRoot);
}

/** A bare name is taken for a new name or a module's, and a module's address for the module to go into. */
export function requestOf({ addresses, destination, texts }: Form): MoveRequest {
  const text = texts[destination].trim();
  const isBare = !!text && !text.includes('.');
  if (destination === 'root') return { addresses, intoRoot: text };
  if (destination !== 'name') return { addresses, into: isBare ? `module.${text}` : text };
  const [address = ''] = addresses;
  if (isBare) return { address, to: address.replace(LAST_NAME, () => text) };
  const isInto = isCall(text) && !isCall(address);
  return isInto ? { addresses, into: text } : { address, to: text };
}

/** Several blocks have no one new address, so they go into the module of the one that was typed. */
export function takingAlong(form: Form, others: readonly string[]): Form {
  const request = requestOf(form);
  const all = { ...form, addresses: [...new Set([...form.addresses, ...others])] };
  if ('intoRoot' in request) return all;
  return intoModule(all, 'into' in request ? request.into : holderOf(request.to));
}
