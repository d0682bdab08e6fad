import type { Files } from '../../parser/index.js';
import { checkAddresses } from '../impact/index.js';
import { analyse, type Analysis, type Options } from './analyse.js';
import { describeOrder, summarise } from './describe.js';
import type { Diagnosis, Summary } from './report.js';

/** Throws an `InputError` for an address to replace that does not exist. */
export function checkOptions({ terraform, options: { replace = [] } }: Analysis): void {
  if (terraform) checkAddresses(terraform.steady, replace);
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

/** Whether Terraform would fail: a certain cycle, a syntax error or another error finding. */
export function hasErrors({ cycles, findings, diagnostics, input }: Summary): boolean {
  return (
    (input !== 'roots' && cycles.some(({ certain }) => certain)) ||
    [...findings, ...diagnostics].some(({ severity }) => severity === 'error')
  );
}
