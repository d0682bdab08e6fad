// Compares what Terraform and its providers are given, as expressions, and so for every value of the variables.
import { isMetaArgument, type Declared } from '../../parser/index.js';
import { schemaOf } from '../knowledge/index.js';
import type { Difference, Intent } from './difference.js';
import { declaredAs, standsForDeclaration, type Reach } from './reach.js';
import { rekeyingDifferences } from './rekeying.js';
import { instanceIn, isRekeyed, type Root, type Sides } from './sides.js';
import {
  asStored,
  bodyTerms,
  equivalence,
  inInstance,
  isFullyTyped,
  keysOf,
  mayHaveSensitiveKeys,
  repetitionOf,
  writtenRepetition,
  type Equivalence,
  type Term,
} from './terms/index.js';

/** No argument has this name. */
const INSTANCES = '';

const OF_THE_CALL = new Set(['version', 'providers']);

/** Local values, and the inputs of a module that is at hand, count only where they end up. */
function counts({ scope, declaration: { kind, name } }: Declared, argument: string): boolean {
  if (kind === 'module') return OF_THE_CALL.has(argument) || !scope.children.get(name)?.module;
  return kind !== 'variable' || !scope.caller || argument === 'validation';
}

function termsOf(root: Root, declared: Declared): Map<string, Term> {
  const { declaration } = declared;
  const terms = new Map<string, Term>();
  if (declaration.kind === 'local') return terms;
  const instance = instanceIn(root, declared);
  const source = repetitionOf(instance.frame, declaration);
  if (source) terms.set(INSTANCES, keysOf(source));
  const schema = schemaOf(root.run.given.runtime.schemas, declared);
  for (const [name, term] of bodyTerms(declaration.block, inInstance(instance))) {
    if (!counts(declared, name) || (isMetaArgument(name) && name !== 'provider')) continue;
    terms.set(name, asStored(schema?.get(name), term));
  }
  return terms;
}

function takesAnyForm({ run, frameOf }: Root, declared: Declared, argument: string): boolean {
  if (!frameOf(declared.scope).side.conversionBy) return false;
  const field = schemaOf(run.given.runtime.schemas, declared)?.get(argument);
  return declared.declaration.kind === 'provider' || (!!field && isFullyTyped(field.type));
}

export function* declarationDifferences(
  sides: Sides,
  id: string,
  [old, root, current]: readonly [Declared, Root, Declared],
  excused: readonly string[] = [],
): Iterable<Difference> {
  const [before, after] = [termsOf(sides.before, old), termsOf(root, current)];
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    if (excused.includes(name)) continue;
    const [a, b] = [before.get(name), after.get(name)];
    const verdictOn = (heedsForms: boolean): Equivalence =>
      a && b ? equivalence(sides.correspondence, a, b, heedsForms) : 'unproved';
    const exact = verdictOn(true);
    const verdict = exact === 'unproved' && takesAnyForm(root, current, name) ? verdictOn(false) : exact;
    if (verdict !== 'same') yield { kind: verdict, id, argument: name || undefined };
  }
}

function repeatsOverSecret({ frameOf }: Root, { scope, declaration }: Declared): boolean {
  const source = declaration.block.attributes.has('for_each') && writtenRepetition(frameOf(scope), declaration);
  return !!source && mayHaveSensitiveKeys(source);
}

export function* expressionDifferences(
  sides: Sides,
  { rewritten, affected }: Reach,
  intent: Intent,
): Iterable<Difference> {
  const { before, after } = sides;
  for (const node of affected) {
    const old = declaredAs(before.run.configuration, node.id);
    const current = after.run.configuration.declared[node.index];
    if (!current || !standsForDeclaration(node)) continue;
    if (!old && repeatsOverSecret(after, current)) yield { kind: 'sensitive-keys', id: node.id };
    if (old && isRekeyed(intent, current)) yield* rekeyingDifferences(sides, node.id, old, current);
    if (old)
      yield* declarationDifferences(sides, node.id, [old, after, current], rewritten.has(node) ? intent.moves : []);
  }
}
