// All that a move across modules adds and rewrites. It is collected first, and written last.
import {
  remembered,
  type Attribute,
  type Configuration,
  type Declaration,
  type Declared,
  type ProviderKey,
  type Reference,
  type Scope,
  type Span,
} from '../../../../parser/index.js';
import type { Schemas } from '../../../knowledge/index.js';
import { freshName, type EditBuilder } from '../../edit-builder.js';
import { sourceText } from '../../source-text.js';
import type { TextEdit } from '../../text-edits.js';
import { refuse } from '../relocation.js';
import type { Shape } from '../shape.js';
import type { Place } from '../shapes-in-source.js';
import type { Home, Homes } from './homes.js';
import { checkEditable } from '../selection.js';

/** What only evaluation or the repository can tell. */
export interface Surroundings {
  readonly schemas: Schemas;
  readonly isFreeFolder: (folder: string) => boolean;
  readonly seesCallersOf: (folder: string) => boolean;
  /** The waits of a call, or for a whole module, that close a cycle. They no longer hold for what leaves the module. */
  readonly loosened: ReadonlySet<Reference>;
  /** Refuses a module that has other calls. */
  readonly checkShared: (home: Home) => void;
  /** Whether the block has that instance for every value of the variables. */
  readonly hasInstance: (declared: Declared, key: string | number) => boolean;
}

/** A value, or a mere wait, that has to cross a border. */
export interface BorderValue {
  readonly home: Home;
  /** As `home` writes it. */
  readonly code: string;
  /** Best first. */
  readonly names: readonly string[];
  readonly description: string;
  readonly shape: Shape;
  readonly isEphemeral: boolean;
  /** Whether its reader takes a list for a tuple, and a map for an object. */
  readonly isLoose: boolean;
  /** The variable that it is, whose declaration serves as a model. */
  readonly variable?: Declaration | undefined;
  /** For a wait: the entry of a `depends_on` in `home`. */
  readonly wait?: string;
}

/** A new variable or output. */
export interface Port {
  readonly name: string;
  /** The call's argument, or the output's value. */
  readonly code: string;
  readonly borderValue: BorderValue;
  /** What an output waits for. */
  readonly wait: string | undefined;
  isLoose: boolean;
}

export type ProviderPair = readonly [inner: ProviderKey, outer: ProviderKey];

/** What a module gains. Ports and locals are by their code. */
export interface Gains {
  readonly variables: Map<string, Port>;
  readonly outputs: Map<string, Port>;
  /** One that takes over an argument's value is keyed by that argument. */
  readonly locals: Map<string | Attribute, string>;
  /** Variables that nothing reads, and that the module as a whole waits for. */
  readonly keptVariables: Set<string>;
  /** The source of each provider, by its local name. */
  readonly requirements: Map<string, string>;
  readonly aliases: ProviderKey[];
  /** For its call. */
  readonly passed: ProviderPair[];
  /** The addresses of the providers that it now needs a default configuration of. */
  readonly defaults: Set<string>;
}

/** What becomes of a block's `depends_on`. */
export interface WaitChange {
  readonly replaced: Map<Reference, readonly string[]>;
  readonly added: Set<string>;
}

/** A data source's wait for an object that is now behind a border. Addresses are whole, and as they were. */
export interface WidenedWait {
  readonly reader: string;
  readonly target: string;
  /** The one of the two that does not move. */
  readonly stays: string;
  readonly span: Span;
}

export interface Moved extends Declared {
  readonly from: Home;
  readonly address: string;
}

export interface Rewiring extends Surroundings {
  readonly configuration: Configuration;
  readonly homes: Homes;
  /** The innermost module that holds both ends. Its own border stays as it is. */
  readonly top: Home;
  readonly destination: Home;
  /** With the locals that go along. */
  readonly moved: ReadonlyMap<Declaration, Moved>;
  /** Only keeps the names that are given out. */
  readonly names: EditBuilder;
  readonly shapes: Place['known'];
  /** Edits inside blocks, wherever those end up. */
  readonly rewrites: TextEdit[];
  readonly newArguments: Map<Declaration, string[]>;
  readonly waits: Map<Declaration, WaitChange>;
  readonly widenedWaits: WidenedWait[];
  readonly gains: Map<Home, Gains>;
  /** How each module reads some value of a declaration from elsewhere, and so waits for it. */
  readonly carried: Map<Declaration, Map<Home, string>>;
}

export const gainsOf = ({ gains }: Rewiring, home: Home): Gains =>
  remembered(gains, home, () => ({
    variables: new Map(),
    outputs: new Map(),
    locals: new Map(),
    keptVariables: new Set(),
    requirements: new Map(),
    aliases: [],
    passed: [],
    defaults: new Set(),
  }));

/** `top`, and the modules below it whose borders are crossed. */
export const openHomes = ({ homes, top }: Pick<Rewiring, 'homes' | 'top'>): Home[] =>
  [...homes.values()].filter(({ path }) => path.length >= top.path.length);

/** The home of a scope whose border is crossed. */
export function crossedHome({ homes, top }: Rewiring, scope: Scope | undefined): Home | undefined {
  return scope && scope.path.length > top.path.length ? homes.get(scope.path) : undefined;
}

/** Where a declaration is after the move. */
export function homeOf(rewiring: Rewiring, { scope, declaration }: Declared): Home {
  const home = rewiring.moved.has(declaration) ? rewiring.destination : rewiring.homes.get(scope.path);
  return home ?? refuse(`\`${scope.path}\` is not on the way`);
}

export function targetOf(scope: Scope, { target }: Reference): Declared | undefined {
  const declaration = scope.module?.declarations.get(target);
  return declaration && { scope, declaration };
}

export const addressOf = ({ moved }: Rewiring, declaration: Declaration): string =>
  moved.get(declaration)?.address ?? declaration.address;

/** A reference's code from its start up to `end`, on one line, with its target's new name. */
export function codeOf(rewiring: Rewiring, target: Declaration, reference: Reference, end = reference.end): string {
  const start = reference.syntax.steps[reference.addressSteps - 1]?.end ?? end;
  const steps = sourceText(rewiring.configuration.files, { file: reference.file, start, end });
  return addressOf(rewiring, target) + steps.replace(/\s*\n\s*/g, '');
}

export const placeIn = ({ schemas, shapes }: Rewiring, scope: Scope): Place => ({
  schemas,
  scope,
  known: shapes,
  depth: 0,
});

export function rewrite({ rewrites }: Rewiring, holder: Declaration, { file, start, end }: Span, text: string): void {
  checkEditable(holder);
  rewrites.push({ file, start, end, text });
}

/** Declares a local value with this code, or with that of an argument, which then reads it. Gives the reference. */
export function localFor(rewiring: Rewiring, home: Home, value: string | Attribute, names: readonly string[]): string {
  const { locals } = gainsOf(rewiring, home);
  return `local.${remembered(locals, value, () => freshName(rewiring.names, home.module, 'local.', ...names))}`;
}
