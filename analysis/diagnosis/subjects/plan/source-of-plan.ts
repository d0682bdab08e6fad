// Whether the source beside a plan may stand for the one that it was made from.
import {
  buildForApply,
  createModuleLoader,
  declarationsOfKind,
  distinct,
  gap,
  isGap,
  readVariableValues,
  remark,
  withoutInstanceKeys,
  type Attribute,
  type Configuration,
  type Diagnostic,
  type ModuleLoader,
} from '../../../../parser/index.js';
import type { PlanLink, PlanOutline } from '../../../../parser/plan/index.js';
import {
  isConfigured,
  wiringOfLinks,
  wiringOfSource,
  type Evaluation,
  type Wiring,
} from '../../../apply-graph/index.js';
import { listed } from '../../../editing/index.js';
import { hasSameReferences } from './same-references.js';

const NO_SOURCE =
  'This graph is approximate: the JSON form of a plan has no source lines, no local values and no `create_before_destroy`. Open the plan file itself, or the source together with the JSON.';
const OTHER_SOURCE = 'The source beside this plan is not the one that it was made from, so it is not used.';
const PART_OF_SOURCE =
  'The source beside this plan lacks some of its modules, so it is not used. Run `terraform init`.';
const NO_FLAGS = 'The order of removals is approximate, since the JSON form of a plan leaves out their `lifecycle`.';

interface Wired {
  readonly wiring: Wiring;
  readonly diagnostics: readonly Diagnostic[];
}

/** An import may have its block generated, and that has no references. */
function undeclaredIn({ changes }: PlanOutline, { graph }: Wiring): string[] {
  const isDeclared = (id: string): boolean => graph.byId.has(id) && !graph.byId.get(id)?.missing;
  const declared = changes.filter((change) => isConfigured(change) && !change.isImported && !change.deposed);
  return distinct(declared.map(({ address }) => withoutInstanceKeys(address))).filter((id) => !isDeclared(id));
}

function undeclaredGaps(outline: PlanOutline, wiring: Wiring, message: (names: string) => string): Diagnostic[] {
  const undeclared = undeclaredIn(outline, wiring);
  return undeclared.length ? [gap('warning', message(listed(undeclared)))] : [];
}

function fromSource(outline: PlanOutline, source: Configuration): Wired {
  const wiring = wiringOfSource(source);
  const lacksFlags =
    outline.form === 'json' && outline.changes.some(({ action, deposed }) => action === 'delete' && !deposed);
  const stale = (names: string): string =>
    `The source does not declare ${names}, which the plan has. Undo the edit, or make a new plan.`;
  // A plan was made, so the source had all that it refers to.
  const ofSource = source.diagnostics.flatMap((each) => {
    if (each.code === 'missing-reference') return [gap(each.severity, each.message, each.span)];
    return each.severity === 'error' || isGap(each) ? [each] : [];
  });
  const flags = lacksFlags ? [remark('warning', NO_FLAGS)] : [];
  return { wiring, diagnostics: [...undeclaredGaps(outline, wiring, stale), ...flags, ...ofSource] };
}

function fromLinks(outline: PlanOutline, links: readonly PlanLink[], whyNotSource: string | undefined): Wired {
  const wiring = wiringOfLinks(links);
  const remarks = outline.form === 'json' ? [NO_SOURCE, ...(whyNotSource ? [whyNotSource] : [])] : [];
  const lacking = (names: string): string =>
    `The plan has no configuration for ${names}, so what that waits for is not known. Open the plan file itself.`;
  const gaps = undeclaredGaps(outline, wiring, lacking);
  return { wiring, diagnostics: [...gaps, ...remarks.map((message) => remark('warning', message))] };
}

/** Terraform does not read `.tofu` files. */
export function sourceFor({ program }: PlanOutline, loader: ModuleLoader, folder: string): Configuration {
  const unread =
    program === 'terraform' ? [...loader.files.keys()].filter((path) => /\.tofu(\.json)?$/.test(path)) : [];
  if (!unread.length) return buildForApply(loader, folder);
  const files = new Map(loader.files);
  for (const path of unread) files.delete(path);
  return buildForApply(createModuleLoader(files), folder);
}

export function wiringFor(outline: PlanOutline, source: Configuration): Wired {
  const { links } = outline;
  if (!links) return fromSource(outline, source);
  if (!source.root.module) return fromLinks(outline, links, undefined);
  if (source.graph.nodes.some(({ missing }) => missing === 'source')) return fromLinks(outline, links, PART_OF_SOURCE);
  const wiring = wiringOfSource(source);
  const isSame = !undeclaredIn(outline, wiring).length && (!links.length || hasSameReferences(links, wiring));
  return isSame ? fromSource(outline, source) : fromLinks(outline, links, OTHER_SOURCE);
}

/** The outline has only the names of variables, and those tell which values in the files at hand the plan had. */
export function variablesOfPlan(
  { variables, setVariables }: PlanOutline,
  { loader, root }: Configuration,
): Omit<Evaluation, 'given'> {
  const inFiles = readVariableValues(loader, root.module).values;
  const hiddenVariables: string[] = [];
  const defaults = new Map<string, Attribute>();
  for (const { name, address, block } of declarationsOfKind(root.module, 'variable')) {
    const isSet = setVariables?.includes(name) ?? true;
    const isAsInFile = inFiles.has(name) && variables?.includes(name) === false;
    const fallback = block.attributes.get('default');
    if (!isSet && fallback) defaults.set(name, fallback);
    else if (!isSet || !isAsInFile) hiddenVariables.push(address);
  }
  return { hiddenVariables, defaults };
}
