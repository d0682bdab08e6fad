import type { Files, Severity } from '../../parser/index.js';
import { checkAddresses } from '../impact/index.js';
import { analyse } from './analyse.js';
import type { Analysis } from './analysis.js';
import type { Options } from './options.js';
import { describeOrder, summarise } from './describe.js';
import type { Diagnosis, Summary } from './report.js';

/** Throws an `InputError` for an address to replace or change that does not exist. */
export function checkOptions({ subject, options: { replace = [], change = [] } }: Analysis): void {
  if (subject.kind !== 'configuration') return;
  checkAddresses(subject.steady, 'replace', replace);
  checkAddresses(subject.steady, 'change', change);
}

export function describeAll(analysis: Analysis): Diagnosis {
  const { graph, locate } = analysis;
  return {
    ...summarise(analysis),
    nodes: graph.nodes.map(({ id, kind, span, missing }) => ({ id, kind, location: span && locate(span), missing })),
    edges: graph.edges.map(({ from, to, kind, sites, unconfirmed }) => ({
      from: from.id,
      to: to.id,
      kind,
      unconfirmed,
      sites: sites.map((site) => {
        const { file, line, column } = locate(site);
        return { file, line, column, attribute: site.attribute };
      }),
    })),
    order: describeOrder(analysis),
  };
}

/** Everything that Unknot has to say about a workspace. Throws an `InputError` for input that it cannot use. */
export async function diagnose(files: Files, options: Options = {}): Promise<Diagnosis> {
  const analysis = await analyse(files, options);
  checkOptions(analysis);
  return describeAll(analysis);
}

/** The least that makes a check fail. */
export type FailOn = 'cycle' | 'error' | 'warning' | 'never';

/** By default, whether Terraform would fail: a certain cycle, a syntax error or another error finding. */
export function fails({ cycles, findings, diagnostics }: Summary, failOn: FailOn = 'error'): boolean {
  if (failOn === 'never') return false;
  if (cycles.some(({ certain, isBetweenStates }) => (certain || failOn === 'warning') && !isBetweenStates)) return true;
  const severities = { cycle: [], error: ['error'], warning: ['error', 'warning'] }[failOn] as Severity[];
  return [...findings, ...diagnostics].some(({ severity }) => severities.includes(severity));
}
