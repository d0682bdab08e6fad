import { addToGroup, derivedOf, vertexId, type Declaration, type Declared, type Module } from '../../parser/index.js';
import { sourceText } from '../editing/index.js';
import { explain, hopsOf, type Doubt } from '../evaluate/index.js';
import {
  doubtfulCalls,
  mayHaveDoubtfulInstances,
  repetitionAttribute,
  repetitionsOf,
  type Run,
} from '../predict/index.js';
import { knownInstances, outcomeOf, Unfit, type Attempt } from '../refactors/index.js';
import { inGraphOrder, type DeclaredNode } from './own-nodes.js';
import type { Rule } from './rule.js';

const REMEDIES: Readonly<Record<string, string>> = {
  count: 'Base it on a variable or on the length of a list.',
  for_each: 'Use a map with fixed keys, and put what is unknown in its values.',
  enabled: 'Base it on a variable.',
};

const FIRST_APPLY_ONLY = 'For a stack that already exists, choose the steady scenario (`--scenario steady`).';

/** Telling why there is no fix reads the block's module, so it is done for this many findings. */
const MOST_EXPLAINED = 50;

/** Many blocks of a module share one `count`, such as `var.enabled ? 1 : 0`, so each text is evaluated once. */
function groupByRepetition(module: Module): Declaration[][] {
  const files = new Map(module.files.map(({ path, text }) => [path, text]));
  const byText = new Map<string, Declaration[]>();
  for (const declaration of module.declarations.values()) {
    const isRepeatable = declaration.type || declaration.kind === 'module';
    const attribute = isRepeatable ? repetitionAttribute(declaration) : undefined;
    if (attribute) addToGroup(byText, sourceText(files, attribute), declaration);
  }
  return [...byText.values()];
}

/** The blocks whose repetition is in any doubt. */
function doubtfulNodes(run: Run): DeclaredNode[] {
  const { scopes, graph } = run.configuration;
  const found: DeclaredNode[] = [];
  for (const scope of scopes.values()) {
    const { module } = scope;
    const groups = module ? derivedOf(module, groupByRepetition) : [];
    const doubtful = groups.filter(
      ([declaration]) => declaration && mayHaveDoubtfulInstances(run, { scope, declaration }),
    );
    for (const declaration of doubtful.flat()) {
      const id = scope.prefix + declaration.address;
      const node = graph.byId.get(id) ?? graph.byId.get(vertexId(id, 'expand'));
      if (node) found.push({ node, scope, declaration });
    }
  }
  return inGraphOrder(found);
}

/** Why the instances cannot be told, and whether Terraform surely stops there. */
function blockage(run: Run, own: Declared): { doubt: Doubt; isSure: boolean } | undefined {
  const blocked = repetitionsOf(run, own).filter(({ doubt }) => doubt?.kind === 'unknown' || doubt?.likely);
  const { doubt, instances: [sample] = [] } =
    blocked.find((each) => each.doubt?.kind === 'unknown') ?? blocked[0] ?? {};
  return doubt && { doubt, isSure: doubt.kind === 'unknown' && !!sample && !doubtfulCalls(sample.module).length };
}

function fixOrReason(run: Run, own: Declared, isExplained: boolean): { attempts: Attempt[]; reason: string } {
  if (!isExplained) return { attempts: [() => knownInstances(run, own)()], reason: '' };
  const outcome = outcomeOf(() => knownInstances(run, own));
  if (outcome instanceof Unfit) return { attempts: [], reason: ` There is no patch, because ${outcome.message}.` };
  return { attempts: [outcome], reason: '' };
}

export const unknownCount: Rule = {
  name: 'unknown-count',
  about: '`count`, or the keys of `for_each`, are not known at plan time',
  remedy: 'Base `count` and the keys of `for_each` on values that are known at plan time.',
  details: [
    'In the chosen scenario, Terraform stops with "Invalid count argument". The finding shows the chain to the cause. It is a warning where the provider or a missing value has the last word. One that fails only on a first apply says so: check a stack that exists with `--scenario steady`.',
    'Fixes: `known-keys` takes the keys from the collection that the unknown values come from, `known-count` counts that collection, and `known-switch` passes a module the answer to its test of whether a value is set. Where none is sound, the finding says why.',
  ],
  severity: 'error',
  isFixExpected: true,
  *check({ chosen, firstApply, steady }) {
    let found = 0;
    for (const own of doubtfulNodes(chosen)) {
      const { node } = own;
      const attribute = repetitionAttribute(own.declaration);
      const blocked = blockage(chosen, own);
      if (!attribute || !blocked) continue;
      const { doubt, isSure } = blocked;
      const failsLater = (): boolean => mayHaveDoubtfulInstances(steady, own) && !!blockage(steady, own);
      const passesLater = chosen === firstApply && !failsLater();
      const subject = attribute.name === 'for_each' ? 'A key of the `for_each`' : `The \`${attribute.name}\``;
      const problem = `${subject} of \`${own.scope.prefix}${own.declaration.address}\` is not known at plan time: ${explain(doubt)}.`;
      const outcome = `${passesLater ? 'On a first apply only, ' : ''}Terraform ${isSure ? 'stops' : 'probably stops'} with "Invalid ${attribute.name} argument".`;
      const { attempts, reason } = fixOrReason(firstApply, own, found++ < MOST_EXPLAINED);
      yield {
        severity: isSure ? 'error' : 'warning',
        node: node.id,
        span: attribute,
        message: `${problem} ${outcome} ${REMEDIES[attribute.name] ?? ''}${reason}${passesLater ? ` ${FIRST_APPLY_ONLY}` : ''}`,
        attempts,
        chain: [{ node: node.id, span: attribute }, ...hopsOf(doubt.trail)],
      };
    }
  },
};
