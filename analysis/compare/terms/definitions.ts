// What a name stands for.
import { remembered, type Declaration, type Expression } from '../../../parser/index.js';
import { hasFlag, repetitionArgument } from '../../editing/index.js';
import { fixedKeys, type FixedKeys } from '../fixed-keys.js';
import { calledFrame, inInstance, inModule, repetitionOf, termOf } from './build.js';
import { call, constant, keysOf, type Frame, type Instance, type Named, type Term } from './term.js';

/** The name of a call that gives its first argument, or its second where that is null. */
export const OR_DEFAULT = '??';

function flagOf({ block }: Declaration, name: string): string | undefined {
  const written = block.attributes.get(name)?.value;
  return written?.kind === 'literal' ? String(written.value) : undefined;
}

export const isMarkedSensitive = ({ block }: Declaration): boolean => hasFlag(block, 'sensitive');

function givenValue(frame: Frame, variable: Declaration): Term {
  const { name, address, block } = variable;
  const own = (written: Expression | undefined): Term | undefined => written && termOf(written, inModule(frame));
  const typed = (value: Term): Term => {
    const { conversionBy } = frame.side;
    if (conversionBy) {
      const conversion = conversionBy({ scope: frame.scope, declaration: variable });
      return conversion === undefined ? value : call(conversion, value);
    }
    const type = own(block.attributes.get('type')?.value);
    return type ? { kind: 'converted', type, value } : value;
  };
  if (!frame.call) {
    const handed = frame.side.handedIn.get(name);
    return handed ? typed(handed()) : { kind: 'symbol', name: address, variable };
  }
  const fallback = own(block.attributes.get('default')?.value);
  const argument = frame.call.declaration.block.attributes.get(name);
  if (!argument) return fallback ? typed(fallback) : { kind: 'failure', isCaught: false };
  const given = termOf(argument.value, inInstance(frame.call));
  return typed(fallback && flagOf(variable, 'nullable') === 'false' ? call(OR_DEFAULT, given, fallback) : given);
}

/** One instance of a call is the object of its outputs. */
function instanceTerm(instance: Instance): Term {
  const frame = instance.declaration.kind === 'module' ? calledFrame(instance) : undefined;
  if (!frame) return instance;
  const fields = new Map<string, Term>();
  for (const declaration of frame.scope.module?.declarations.values() ?? [])
    if (declaration.kind === 'output') fields.set(declaration.name, { kind: 'named', frame, declaration });
  return { kind: 'object', fields };
}

function listedInstances(frame: Frame, fixed: FixedKeys, isList: boolean, at: (key: Term) => Term): Term {
  if (fixed.kind === 'choice') {
    const branch = (keys: FixedKeys): Term => listedInstances(frame, keys, isList, at);
    const test = termOf(fixed.condition, inModule(frame));
    return { kind: 'choice', test, whenTrue: branch(fixed.whenTrue), whenFalse: branch(fixed.whenFalse) };
  }
  if (isList) return { kind: 'tuple', items: fixed.keys.map((key) => at(constant(key))) };
  return { kind: 'object', fields: new Map(fixed.keys.map((key) => [String(key), at(constant(key))])) };
}

function allInstances(frame: Frame, declaration: Declaration): Term {
  const at = (key: Term | undefined): Term => instanceTerm({ kind: 'instance', frame, declaration, key });
  const [argument, source] = [repetitionArgument(declaration.block), repetitionOf(frame, declaration)];
  if (!argument || !source) return at(undefined);
  const isList = argument.name === 'count';
  const { module } = frame.scope;
  // A move changes no keys, so its proof does better with one instance that stands for each.
  const listsKeys = declaration.kind === 'module' && !frame.side.conversionBy;
  const fixed = listsKeys && module && fixedKeys(frame.side.run.given.runtime, module, argument);
  if (fixed) return listedInstances(frame, fixed, isList, at);
  return { kind: 'keyed', form: isList ? 'list' : 'map', keys: keysOf(source), at };
}

function define(frame: Frame, declaration: Declaration): Term {
  const { kind, value } = declaration;
  if (kind === 'variable' || kind === 'output') {
    const plain = value ? termOf(value.value, inModule(frame)) : givenValue(frame, declaration);
    return isMarkedSensitive(declaration) ? { kind: 'sensitive', value: plain } : plain;
  }
  const viewed = frame.side.viewed?.(frame, declaration);
  if (viewed) return { kind: 'named', frame, declaration: viewed };
  if (value) return termOf(value.value, inModule(frame));
  return (kind === 'data' && frame.side.standInFor?.(frame, declaration)) || allInstances(frame, declaration);
}

export function definitionOf({ frame, declaration }: Named): Term {
  return remembered(frame.definitions, declaration, () => define(frame, declaration));
}
