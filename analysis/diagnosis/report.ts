import type { Diagnostic, EdgeKind, Location, NodeKind, Severity } from '../../parser/index.js';
import type { FindingGroup } from '../findings/index.js';
import type { Effect, Hold, Impact, Wait } from '../impact/index.js';
import type { FixKind, Migration, Safety, TerraformRun } from '../refactors/index.js';
import type { ReadPhase, ReadReason } from '../predict/index.js';
import type { ReportedError } from './printed/error-report.js';
import type { TimelineReport } from './printed/run-report.js';
import type { SinceReport } from './since-report.js';
import type { Verdict } from './verdict.js';

/** Plain data, as `unknot check --json` prints it. In every text, code stands between backticks. */

export interface Place extends Location {
  readonly endLine: number;
  readonly endColumn: number;
}

export interface NodeReport {
  readonly id: string;
  readonly kind: NodeKind;
  readonly location?: Location;
  readonly missing?: 'declaration' | 'source';
  /** Set on an object that `count` or `for_each`, its own or a module call's, leaves without instances. */
  readonly hasInstances?: false;
}

export interface EdgeReport {
  readonly from: string;
  readonly to: string;
  readonly kind: EdgeKind;
  readonly sites: readonly (Location & { readonly attribute: string })[];
  readonly unconfirmed?: boolean;
}

/** One edge, explained. */
export interface StepReport {
  readonly from: string;
  readonly to: string;
  readonly kind: EdgeKind;
  readonly sentence: string;
  readonly location?: Place;
}

export interface FixReport {
  readonly id: string;
  readonly kind: FixKind;
  readonly safety: Safety;
  readonly title: string;
  /** For an edit inside a module: its call, and the title without the words that name it. */
  readonly inModule?: { readonly path: string; readonly title: string };
  readonly summary: string;
  /** Absent until the fix has been proved, which in a big configuration a finding's is only when it is chosen. */
  readonly resolves?: boolean;
  readonly costs: readonly string[];
  readonly migration?: Migration;
  readonly cut: readonly StepReport[];
  /** For `manual`: why the nearest refactors do not fit. */
  readonly obstacles?: readonly string[];
  /** For a way out of a plan's cycle: the arguments of each `terraform` command, in order. */
  readonly runs?: readonly TerraformRun[];
}

export interface CycleReport {
  /** The same as long as the cycle has the same members. */
  readonly id: string;
  /** Set on a loop whose members are root modules. */
  readonly isBetweenRoots?: true;
  /** Set on a loop of reads of state, which the finding `state-cycle` reports. */
  readonly isBetweenStates?: true;
  /** Set on a loop that the plan graph lacks: through a `check` block's data source, or among `moved` blocks. */
  readonly through?: 'checks' | 'moves';
  readonly members: readonly string[];
  readonly path: readonly string[];
  readonly certain: boolean;
  readonly phase: 'config' | 'apply';
  readonly reported: boolean;
  readonly steps: readonly StepReport[];
  /** For a cycle that only an error tells of: the waits that the source writes between its members. */
  readonly written?: readonly StepReport[];
  readonly note?: string;
  readonly fixes: readonly FixReport[];
}

export interface LinkReport {
  readonly node: string;
  /** How many links before this one are left out of a long chain. */
  readonly skipped?: number;
  readonly location?: Place;
}

export interface DataSourceReport {
  readonly id: string;
  readonly read: ReadPhase;
  readonly reason?: ReadReason;
  readonly because: readonly string[];
  readonly hasInstances: boolean;
  readonly explanation: string;
  readonly chain: readonly LinkReport[];
  readonly knownAfterApply: readonly (LinkReport & { readonly attribute: string })[];
  readonly location?: Place;
}

export interface FindingReport {
  /** Unique in its root module, and the same after lines have moved. */
  readonly id: string;
  readonly rule: string;
  readonly severity: Severity;
  readonly node: string;
  readonly message: string;
  /** Undefined for a block that a branch deletes. */
  readonly location: Place | undefined;
  readonly chain: readonly LinkReport[];
  /** The nodes that `node` must wait for, and does not. */
  readonly needs?: readonly string[];
  /** Set where other nodes lack the same wait. They are shown as one entry, and have the same fixes. */
  readonly group?: FindingGroup;
  readonly fixes: readonly FixReport[];
  /** Why it has no fix. It completes "because …". */
  readonly obstacle?: string;
}

export interface DiagnosticReport {
  readonly code?: Diagnostic['code'];
  /** Whether it names input that was not understood, which lowers the verdict. */
  readonly hidesEdges: boolean;
  readonly severity: Severity;
  readonly message: string;
  readonly location?: Place;
}

export interface ImpactReport extends Omit<Impact, 'effects'> {
  /** Whether some of the configuration is not here or was not understood, so that more may change. */
  readonly isPartial: boolean;
  readonly effects: readonly (Omit<Effect, 'span'> & { readonly location?: Place })[];
  /** The resources whose replacement the cloud refuses, each with the id of the finding that says why. */
  readonly failures: readonly {
    readonly id: string;
    readonly rule: string;
    readonly finding: string;
    readonly certain: boolean;
  }[];
  /** The other roots that read what changes, in the order in which to apply them. */
  readonly readers: readonly ReaderReport[];
}

export interface ReaderReport extends Pick<ImpactReport, 'effects' | 'preventDestroy' | 'outputs'> {
  readonly root: string;
  /** Unset where it only may be this state that it reads. */
  readonly certain: boolean;
  /** Whether some of it was not evaluated, so that more may change. */
  readonly isPartial: boolean;
  /** The replaced objects that it may still use when they are destroyed. */
  readonly holds: readonly Hold[];
  /** One without `output` takes the outputs of `root` as a whole. */
  readonly reads: readonly { readonly root: string; readonly output?: string; readonly location: Place }[];
}

export interface OrderReport {
  readonly isApply?: boolean;
  readonly create: readonly (readonly string[])[];
  readonly destroy: readonly (readonly string[])[];
  readonly longestChain: readonly string[];
  /** Set where an apply's log gives the times. `longestChain` is then the longest by time, and took this long. */
  readonly seconds?: number;
  readonly blocked: readonly string[];
  readonly withoutInstances?: readonly string[];
  /** `seconds` is what an entry added to the log's run. Where it is set, `lengthens` goes by it. */
  readonly dependsOn: readonly (StepReport & Omit<Wait, 'edge'> & { readonly seconds?: number })[];
}

/** An argument that the plan changes, and what its value is made from. */
export interface ArgumentReport {
  readonly name: string;
  readonly location?: Place;
  readonly sources: readonly {
    /** With code between backticks. */
    readonly label: string;
    /** A variable or an object. A literal or a function call has none. */
    readonly node?: string;
    readonly location?: Place;
    /** The locals, variables and outputs on the way. */
    readonly through: readonly LinkReport[];
  }[];
}

export interface ChangeReport {
  readonly address: string;
  /** The key, for a deposed object only. */
  readonly deposed?: string;
  /** As in `terraform show -json`. */
  readonly actions: readonly string[];
  readonly reason?: string;
  /** The attributes that force a replacement. */
  readonly forcedBy: readonly string[];
  readonly explanation: string;
  /** Node ids, from this change down to the first cause. */
  readonly because: readonly string[];
  readonly chain: readonly LinkReport[];
  /** The changes that may cause this one, where the plan and its source do not tell which does. */
  readonly candidates: readonly string[];
  /** For a change that no other surely causes: the arguments that bring it about. */
  readonly arguments: readonly ArgumentReport[];
}

/** A change that no other causes, and that replaces something or causes other changes. */
export interface FirstCauseReport {
  readonly node: string;
  readonly explanation: string;
  /** Its own included. */
  readonly replacements: number;
  readonly effects: readonly string[];
}

export interface PlanReport {
  readonly headline: string;
  readonly isDestroy: boolean;
  readonly firstCauses: readonly FirstCauseReport[];
  /** Set where it is from text, and not from a plan file. */
  readonly isPrinted?: true;
  /** What the text does not tell. */
  readonly notes?: readonly string[];
}

/** How to present this kind of input. */
export interface About {
  /** One line under the status. */
  readonly caption: string;
  /** Follows the status, in the place of the root's name. */
  readonly place?: string;
  /** The plan that is assumed, where there is one to choose. */
  readonly scenario?: 'first-apply' | 'steady';
  /** Whether `dataSources` say when each is read. */
  readonly hasReadTimes?: boolean;
  /** What this input cannot tell, and what to open for it. */
  readonly lacking?: string;
  /** Why there is nothing to draw. */
  readonly noGraph?: string;
  /** Whether warnings on the input qualify the answer, and so go before it. */
  readonly areWarningsUrgent?: boolean;
}

/** A diagnosis without the graph and the order, which are as big as the input. */
export interface Summary {
  readonly version: 1;
  readonly status: string;
  readonly verdict: Verdict;
  /** `configuration`, `plan`, `roots`, `dot`, `error`, or `printed` for a text plan or a log alone. */
  readonly input: string;
  readonly about: About;
  readonly root: string;
  readonly counts: {
    readonly nodes: number;
    readonly edges: number;
    readonly resources: number;
    readonly modules: number;
  };
  readonly cycles: readonly CycleReport[];
  readonly dataSources: readonly DataSourceReport[];
  readonly findings: readonly FindingReport[];
  readonly diagnostics: readonly DiagnosticReport[];
  readonly impact?: ImpactReport;
  readonly changes?: readonly ChangeReport[];
  readonly plan?: PlanReport;
  readonly since?: SinceReport;
  /** Where there is printed text: one for each of its errors. */
  readonly reported?: readonly ReportedError[];
  readonly timeline?: TimelineReport;
}

export interface Diagnosis extends Summary {
  readonly nodes: readonly NodeReport[];
  readonly edges: readonly EdgeReport[];
  readonly order: OrderReport;
}
