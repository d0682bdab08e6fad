/** An argument with its value, as code. */
export interface Setting {
  readonly name: string;
  readonly code: string;
}

/** One way in which a standalone resource spells an entry differently. `name` is the argument or block that it is about. */
export type Conversion =
  /** Sets the argument on the entries of one of a row's inline forms, where one type serves several. */
  | ({ readonly kind: 'mark'; readonly inline: string } & Setting)
  /** Sets the argument on the first resource alone, which must not be repeated. */
  | ({ readonly kind: 'add-to-first' } & Setting)
  /** Sets the argument where it is unset or null. With `after`, it counts only beside such a block. */
  | ({ readonly kind: 'default'; readonly after?: string } & Setting)
  /** Keeps just these arguments, in this order, each with the default that it had inline. */
  | { readonly kind: 'require'; readonly defaults: readonly Setting[] }
  /** Leaves the argument out where `beside` is set. */
  | { readonly kind: 'drop'; readonly name: string; readonly beside: string }
  /** Only one of these arguments may be set. Inline, an empty string counts as unset, and so do empty `lists`. */
  | { readonly kind: 'one-of'; readonly names: RegExp; readonly lists?: RegExp }
  /** An entry in which the argument has this value cannot move. `reason` completes "because …". */
  | { readonly kind: 'refuse-value'; readonly name: string; readonly value: string; readonly reason: string }
  /** An entry with such an argument cannot move. */
  | { readonly kind: 'refuse'; readonly names: RegExp }
  /** An entry with both cannot move. */
  | { readonly kind: 'refuse-both'; readonly name: string; readonly beside: string }
  /** Where the block is empty, the move rests on this. It completes "It assumes that …". */
  | { readonly kind: 'assume'; readonly name: string; readonly ifEmpty: string }
  | { readonly kind: 'rename'; readonly name: string; readonly to: string }
  /** Exchanges some literal values for others. */
  | { readonly kind: 'respell'; readonly name: string; readonly values: ReadonlyMap<string, string> }
  /** A boolean becomes the argument `to`, which takes one of two words. */
  | { readonly kind: 'switch'; readonly name: string; readonly to: string; readonly on: string; readonly off: string }
  /** Puts the argument into a block of its own, perhaps under another name. Null makes no block. */
  | { readonly kind: 'wrap'; readonly name: string; readonly block: string; readonly to?: string }
  /** Converts what each such block holds, and perhaps renames the block. */
  | {
      readonly kind: 'inside';
      readonly name: string;
      readonly to?: string;
      readonly conversions: readonly Conversion[];
    }
  /** A map of one literal pair, standing alone, becomes the block `pair`. Otherwise all goes into the block `group`. */
  | {
      readonly kind: 'pair-or-group';
      readonly name: string;
      readonly pair: { readonly block: string; readonly key: string; readonly value: string };
      readonly group: string;
    }
  /** Blocks become lists of their `element`: one list argument for each value of their `by`. */
  | {
      readonly kind: 'collect';
      readonly name: string;
      readonly element: string;
      readonly by: string;
      readonly lists: Readonly<Record<string, string>>;
    };
