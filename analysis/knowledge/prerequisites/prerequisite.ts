// The words that a row of prerequisites is written in.

/**
 * A place in a resource: `vpc_config.subnet_ids`. `*` is any blocks or none, and `|` parts alternatives.
 * `subnet_id > vpc_id` goes on in the resource that the first argument refers to, and `provider > host` in the provider.
 */
export type Path = string;

export type Types = Pick<RegExp, 'source' | 'test'>;

/** A sort of object that two resources can both point at. */
export interface Sort {
  /** The resources and data sources that stand for one. */
  readonly types: Types;
  /** The arguments by which those name it. */
  readonly names: readonly string[];
  /** The provider's setting that holds where a resource names none. */
  readonly providerSetting?: string;
}

/** `spelt`, a global pattern, takes the names of objects out of a longer text. */
export type Mention = Path | { readonly at: Path; readonly spelt: RegExp };

export type Side = 'waiter' | 'needed';

export interface Link {
  readonly kind: 'same';
  readonly sort: Sort;
  readonly waiter: Mention;
  readonly needed: Mention;
  /** `if-set` also holds where one of the two names nothing. `undeclared` holds only if no resource is that object. */
  readonly only?: 'if-set' | 'undeclared';
}

export type Test = { readonly side: Side; readonly at: Path; readonly isNegated: boolean } & (
  | { readonly kind: 'sets' }
  /** `is` looks at the value, in which `«…»` stands for a part that the source does not give. `says` looks at all the code behind it, such as a policy's document. */
  | { readonly kind: 'is' | 'says'; readonly pattern: RegExp }
);

export type Condition = Link | Test;

/** "`waiter` needs `needs`, where …, because it …. It fails with …." */
export interface Prerequisite {
  readonly waiter: Types;
  readonly needs: Types;
  /** The first link tells what the two share. One resource that is done first suffices for each thing that is shared. */
  readonly where: readonly Condition[];
  /** Set where each of them gives a part of what is needed, as a role's policies do. */
  readonly needsEach?: true;
  /** Completes "It …", and says what is missing without the wait. */
  readonly because: string;
  /** The cloud's words, where it has any. */
  readonly failsWith?: string;
  /** Set where the apply succeeds, and leaves something wrong. */
  readonly isSilent?: true;
  /** Set where the provider retries on that error for some minutes. */
  readonly isRetried?: true;
  /** Why the failure is rare, as a sentence. The finding is then a note. */
  readonly isRare?: string;
  /** What the wait leaves undone, as a sentence. It is a cost of the fix. */
  readonly leaves?: string;
  /** The attribute of the needed resource that has the same value as the waiter's argument. */
  readonly referTo?: string;
}

/**
 * Whole type names, each of which may be a pattern. Compiling hundreds of patterns would slow every run, so one is
 * compiled only for a type that starts as it does.
 */
export function types(...names: readonly string[]): Types {
  const source = `^(${names.join('|')})$`;
  let starts: readonly string[] | undefined;
  let pattern: RegExp | undefined;
  const test = (type: string): boolean => {
    starts ??= names.map((name) => /^\w*(?![?*])/.exec(name)?.[0] ?? '');
    if (!starts.some((start) => type.startsWith(start))) return false;
    return names.includes(type) || (pattern ??= new RegExp(source)).test(type);
  };
  return { source, test };
}

export const sort = (type: string, ...names: readonly string[]): Sort => ({ types: types(`(${type})`), names });

/** A plain name, which no resource stands for. */
export const NAME: Sort = sort('');

export function same(shared: Sort, waiter: Mention, needed: Mention = waiter): Link {
  return { kind: 'same', sort: shared, waiter, needed };
}

export const ifSet = (link: Link): Link => ({ ...link, only: 'if-set' });
export const undeclared = (link: Link): Link => ({ ...link, only: 'undeclared' });

interface Tests {
  readonly sets: (at: Path) => Test;
  readonly lacks: (at: Path) => Test;
  readonly is: (at: Path, pattern: RegExp) => Test;
  readonly isNot: (at: Path, pattern: RegExp) => Test;
  readonly says: (at: Path, pattern: RegExp) => Test;
}

function testsOf(side: Side): Tests {
  return {
    sets: (at) => ({ kind: 'sets', side, at, isNegated: false }),
    lacks: (at) => ({ kind: 'sets', side, at, isNegated: true }),
    is: (at, pattern) => ({ kind: 'is', side, at, pattern, isNegated: false }),
    isNot: (at, pattern) => ({ kind: 'is', side, at, pattern, isNegated: true }),
    says: (at, pattern) => ({ kind: 'says', side, at, pattern, isNegated: false }),
  };
}

export const waiter: Tests = testsOf('waiter');
export const needed: Tests = testsOf('needed');
