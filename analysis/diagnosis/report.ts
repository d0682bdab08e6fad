import type { EdgeKind, Location, NodeKind, Severity } from '../../parser/index.js';
import type { Effect, Impact } from '../impact/index.js';
import type { FixKind, Migration } from '../refactors/index.js';
import type { ReadPhase, ReadReason } from '../timing/index.js';
import type { Analysis } from './analyse.js';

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
  readonly title: string;
  readonly summary: string;
  /** Absent when the configuration is too big to try out every finding's fix in advance. */
  readonly resolves?: boolean;
  readonly costs: readonly string[];
  readonly migration?: Migration;
  readonly cut: readonly StepReport[];
}

export interface CycleReport {
  readonly members: readonly string[];
  readonly path: readonly string[];
  readonly certain: boolean;
  readonly phase: 'config' | 'apply';
  readonly reported: boolean;
  readonly steps: readonly StepReport[];
  readonly note?: string;
  readonly fixes: readonly FixReport[];
}

export interface LinkReport {
  readonly node: string;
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
  readonly rule: string;
  readonly severity: Severity;
  readonly node: string;
  readonly message: string;
  readonly location: Place;
  readonly chain: readonly LinkReport[];
  readonly fixes: readonly FixReport[];
}

export interface DiagnosticReport {
  readonly severity: Severity;
  readonly message: string;
  readonly location?: Place;
}

export interface ImpactReport extends Omit<Impact, 'effects'> {
  readonly effects: readonly (Omit<Effect, 'span'> & { readonly location?: Place })[];
}

export interface OrderReport {
  readonly create: readonly (readonly string[])[];
  readonly destroy: readonly (readonly string[])[];
  readonly longestChain: readonly string[];
  readonly blocked: readonly string[];
  readonly dependsOn: readonly (StepReport & { readonly lengthens: boolean })[];
}

/** A diagnosis without the graph and the order, which are as big as the input. */
export interface Summary {
  readonly version: 1;
  readonly status: string;
  readonly input: Analysis['input'];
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
}

export interface Diagnosis extends Summary {
  readonly nodes: readonly NodeReport[];
  readonly edges: readonly EdgeReport[];
  readonly order: OrderReport;
}
