import type { Diagnostic, Files, Graph, InstanceKey, Locator, Module } from '../../parser/index.js';
import type { ApplyGraph } from '../apply-graph/index.js';
import type { Cycle, Examined } from '../cycles/index.js';
import type { RuleContext } from '../findings/index.js';
import type { Fix } from '../refactors/index.js';
import type { RootGraph, RootSource } from '../roots/index.js';
import type { Options } from './options.js';
import type { Summary } from './report.js';

export interface ConfigurationSubject extends RuleContext {
  readonly kind: 'configuration';
  readonly examined: Examined;
  readonly origins: RootSource['origins'];
}

export type PlanSummary = Required<Pick<Summary, 'changes' | 'plan' | 'dataSources'>>;

/** Gives each original name a new one, the same wherever it occurs. */
export interface Renaming {
  readonly address: (id: string) => string;
  readonly name: (name: string) => string;
  readonly key: (key: InstanceKey | undefined) => InstanceKey | undefined;
}

/** It brings its functions along, since the code for plans is loaded only when one is opened. */
export interface PlanSubject {
  readonly kind: 'plan';
  readonly applied: ApplyGraph;
  /** Whether `applied` is one run of the way out, and not the whole plan. */
  readonly isStage: boolean;
  readonly describe: (analysis: Analysis) => PlanSummary;
  readonly fixesFor: (cycle: Cycle) => Fix[];
  readonly anonymous: (renaming: Renaming) => Files;
}

/** What is being diagnosed, with what only that kind of input can tell. */
export type Subject =
  | ConfigurationSubject
  | PlanSubject
  | { readonly kind: 'roots'; readonly between: RootGraph }
  | { readonly kind: 'dot' }
  | { readonly kind: 'error' };

/** What reading any kind of input gives. */
export interface Reading {
  readonly subject: Subject;
  readonly graph: Graph;
  readonly cycles: readonly Cycle[];
  readonly diagnostics: readonly Diagnostic[];
  /** What was parsed, for the next analysis to reuse. */
  readonly modules: ReadonlyMap<string, Module>;
}

/** A workspace's graph and cycles. The rest of a diagnosis is derived from it on demand. */
export interface Analysis extends Reading {
  readonly files: Files;
  readonly options: Options;
  readonly root: string;
  /** Every plan, root module and DOT file that could be chosen. */
  readonly roots: readonly string[];
  readonly locate: Locator;
  /** The graph between all the workspace's roots. */
  readonly between: () => RootGraph;
}
