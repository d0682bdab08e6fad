import type { Expression } from '../../../parser/index.js';

/** An argument of a resource that is being written. `code` may hold loop variables. */
export interface Field {
  readonly name: string;
  readonly code: string;
  readonly expression?: Expression;
  readonly comment?: string;
  readonly mayBeNull?: boolean;
}

export interface NestedBlock {
  readonly name: string;
  readonly items: readonly Item[];
  readonly dynamic?: { readonly forEach: string; readonly iterator: string };
}

export type Item = Field | NestedBlock;

export const isField = (item: Item): item is Field => 'code' in item;

export const fieldOf = (items: readonly Item[], name: string): Field | undefined =>
  items.filter(isField).find((item) => item.name === name);
