import type { Derivable, Diagnostic, Files, Graph, InstanceKey, Locator } from '../../parser/index.js';
import type { ApplyGraph } from '../apply-graph/index.js';
import type { Cycle } from '../cycles/index.js';
import type { Finding, RuleContext } from '../findings/index.js';
import type { Project } from '../project/index.js';
import type { Fix, Original } from '../refactors/index.js';
import type { RootSource } from '../roots/index.js';
import type { Options } from './options.js';
import type { KeptPrintout } from './printed/printouts.js';
import type { Summary } from './report.js';

/** A root module's source, with its evaluation in each scenario. */
export interface Evaluated extends RuleContext {
  readonly examined: Original;
  readonly origins: RootSource['origins'];
}

/** Gives each original name a new one, the same wherever it occurs. */
export interface Renaming {
  readonly address: (id: string) => string;
  readonly name: (name: string) => string;
  readonly key: (key: InstanceKey | undefined) => InstanceKey | undefined;
}

/** The part of a report that depends on the kind of input. */
export type SubjectSummary = Pick<Summary, 'about' | 'dataSources' | 'impact' | 'changes' | 'plan'>;

/** What is being diagnosed. Other code asks what it can do, and never which kind it is. */
export interface Subject {
  /** `input` in the report. */
  readonly name: string;
  readonly describe: (analysis: Analysis) => SubjectSummary;
  /** The cycles of what a what-if leaves of its graph. */
  readonly cyclesIn: (graph: Graph) => Cycle[];
  /** How pasted error text counts: not at all, where the graph bears it out, or also where the graph lacks it. */
  readonly errorText: 'ignored' | 'compared' | 'trusted';
  readonly findings?: () => Finding[];
  /** Proved, and best first. Where there are none, the cycle gets advice. */
  readonly fixesFor?: (analysis: Analysis, cycle: Cycle) => Fix[];
  /** Where there is source to evaluate and to edit. */
  readonly evaluated?: Evaluated;
  /** Where the graph is of actions. `run` is set when it is one run of a way out. */
  readonly applied?: { readonly graph: ApplyGraph; readonly run: number | undefined };
  /** Files with the same graph and none of the names. By default, they are written from the source or the graph. */
  readonly anonymous?: (renaming: Renaming) => Files;
}

/** What reading any kind of input gives. */
export interface Reading {
  readonly subject: Subject;
  readonly graph: Graph;
  readonly cycles: readonly Cycle[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Something in a project that can be diagnosed. */
export interface RootChoice {
  readonly root: string;
  readonly label: string;
  /** Set on one that goes before those listed earlier when no root is asked for. */
  readonly isPreferred?: boolean;
}

/** One kind of input. Each has a folder in `subjects/`. */
export interface SubjectKind {
  readonly choices: (project: Project) => RootChoice[];
  /** Undefined for a root that is not of this kind. */
  readonly read: (
    project: Project,
    root: string,
    options: Options,
  ) => Promise<Reading | undefined> | Reading | undefined;
}

type TextPlanDescriber = (
  analysis: Analysis,
  predicted: Summary['dataSources'],
) => Pick<Summary, 'changes' | 'plan' | 'dataSources'> | undefined;

/** One root's graph and cycles. The rest of a diagnosis is derived from it on demand. */
export interface Analysis extends Reading, Derivable {
  readonly project: Project;
  /** The project's. */
  readonly files: Files;
  /** With the settings filled in. */
  readonly options: Options;
  readonly root: string;
  readonly locate: Locator;
  /** What Terraform printed for this root. */
  readonly printouts: readonly KeptPrintout[];
  /** Where those hold a plan, since the code for plans is loaded only then. */
  readonly describeTextPlan: TextPlanDescriber | undefined;
}
