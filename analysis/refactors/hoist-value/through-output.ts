import {
  spanOf,
  stepKey,
  within,
  type Attribute,
  type Declaration,
  type Reference,
  type Scope,
} from '../../../parser/index.js';
import {
  addLocal,
  asOperand,
  isNullLiteral,
  prefixOf,
  referencesIn,
  repetitionArgument,
  replace,
  rewritten,
  slug,
  soleReference,
  sourceText,
  stepsAfter,
  unwrap,
} from '../../editing/index.js';
import { unfit } from '../unfit.js';
import { differsEachTime, targetOf, writtenArgument, type Hoist } from './lift.js';

const DEEPEST = 8;

/** A call's argument, lifted in the caller so that the call and the reader share it. */
function sharedArgument({ knot, reader, builder, made }: Hoist, call: Declaration, variable: Declaration): string {
  const given = call.block.attributes.get(variable.name);
  const source = given ?? variable.block.attributes.get('default');
  if (!source || isNullLiteral(source.value)) return unfit('the provider may generate the name');
  const span = spanOf(source.file, source.value);
  const code = sourceText(knot.configuration.files, span);
  if (!given) return unfit(`the default of \`${variable.address}\` would be copied out of its module`);
  if (soleReference(call, given.value)) return code;
  const key = `${call.address} ${variable.name}`;
  const local =
    made.get(key)?.code ?? addLocal(builder, reader.module, call.block, slug(`${call.name}_${variable.name}`), code);
  made.set(key, { code: local, perInstance: false, origin: 'written' });
  replace(builder, span, local);
  return local;
}

/** An expression of the called module, written with only what the caller has. */
function inCallersTerms(
  hoist: Hoist,
  scope: Scope,
  call: Declaration,
  holder: Declaration,
  { file, value }: Attribute,
  depth: number,
): string {
  const inner = holder.references.filter((reference) => reference.file === file && within(reference, value));
  const code = sourceText(hoist.knot.configuration.files, spanOf(file, value));
  if (
    depth > DEEPEST ||
    referencesIn(value).some(({ root }) => /^(path|each|count|self)$/.test(root)) ||
    differsEachTime(code)
  )
    unfit('the value means something else outside its module');
  const replacements = inner.map((reference) => {
    const target = targetOf(scope.module, reference);
    if (target.kind === 'variable') return { ...prefixOf(reference), text: sharedArgument(hoist, call, target) };
    const written =
      target.kind === 'resource' && !repetitionArgument(target.block)
        ? writtenArgument(target, stepsAfter(reference))
        : undefined;
    const attribute =
      written?.attribute ??
      (target.kind === 'local' ? target.value : undefined) ??
      unfit('the configuration does not determine the value');
    return {
      ...prefixOf(reference, written?.used),
      text: asOperand(inCallersTerms(hoist, scope, call, target, attribute, depth + 1)),
    };
  });
  return rewritten(hoist.knot.configuration.files, spanOf(file, unwrap(value)), replacements);
}

/** Reads, in the caller, what a module's output merely repeats of the call's own arguments. The module is not edited. */
export function readAroundModule(hoist: Hoist, reference: Reference): string {
  const { scope: callerScope, module } = hoist.reader;
  const call = targetOf(module, reference);
  const scope = callerScope.children.get(call.name);
  const output = scope?.module?.declarations.get(`output.${stepKey(stepsAfter(reference)[0]) ?? ''}`);
  if (!scope || !output?.value || repetitionArgument(call.block) || output.block.attributes.has('depends_on'))
    return unfit('the output is more than a value that the call passes in');
  const code = inCallersTerms(hoist, scope, call, output, output.value, 0);
  return /^(var|local)\.[\w-]+$/.test(code)
    ? code
    : addLocal(hoist.builder, module, call.block, slug(`${call.name}_${output.name}`), code);
}
