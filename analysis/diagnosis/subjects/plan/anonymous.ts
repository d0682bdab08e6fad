import type { Files } from '../../../../parser/index.js';
import {
  DEFAULT_WORKSPACE,
  OUTLINE_FILE,
  printOutline,
  type PlanGap,
  type PlanOutline,
} from '../../../../parser/plan/index.js';
import { linksOf, type Wiring } from '../../../apply-graph/index.js';
import type { Renaming } from '../../analysis.js';
import { anonymousChange } from '../../changes/anonymous.js';

/** An outline with the same graph, which needs no source and keeps none of the names. */
export function anonymousPlan(
  outline: PlanOutline,
  openGaps: readonly PlanGap[],
  wiring: Wiring,
  renaming: Renaming,
): Files {
  const { address, name, key } = renaming;
  const names = (all: readonly string[] | undefined): string[] | undefined => all?.map(name);
  const keptName = (argument: string): string => (argument === 'for_each' ? argument : name(argument));
  const { workspace } = outline;
  const gaps = [...openGaps];
  // Links cannot say that a destroy waits for an action.
  if (wiring.configuration?.actionWaits.length) gaps.push({ kind: 'actions' });
  const renamed: PlanOutline = {
    unknotPlan: 1,
    form: outline.form,
    mode: outline.mode,
    targets: outline.targets.map(address),
    excludes: outline.excludes?.map(address),
    hasUnstatedLimits: outline.hasUnstatedLimits,
    variables: names(outline.variables),
    modulesWithChecks: outline.modulesWithChecks?.map((path) => path && address(path)),
    gaps: gaps.map((each) => ({ ...each, address: each.address && address(each.address) })),
    program: outline.program,
    workspace: workspace === undefined || workspace === DEFAULT_WORKSPACE ? workspace : name(workspace),
    changes: outline.changes.map((change) => anonymousChange(change, renaming)),
    objects: outline.objects.map((object) => ({
      address: address(object.address),
      deposed: object.deposed && name(object.deposed),
      provider: address(object.provider),
      dependencies: object.dependencies.map(address),
      formerDependencies: object.formerDependencies?.map(address),
      createBeforeDestroy: object.createBeforeDestroy,
    })),
    links: linksOf(wiring).map((link) => ({
      from: address(link.from),
      to: address(link.to),
      role: link.role,
      argument: link.argument && keptName(link.argument),
      key: key(link.key),
      attribute: link.attribute && name(link.attribute),
      isPart: link.isPart,
    })),
  };
  return new Map([[OUTLINE_FILE, printOutline(renamed)]]);
}
