import type { Call } from '../hcl/index.js';
import { addToGroup, derivedOf } from '../source/index.js';
import type { Module } from './model.js';

export const functionNameOf = ({ name }: Call): string =>
  name.startsWith('core::') ? name.slice('core::'.length) : name;

function groupCalls({ files }: Module): ReadonlyMap<string, readonly Call[]> {
  const groups = new Map<string, Call[]>();
  for (const { parsed } of files) for (const call of parsed.calls) addToGroup(groups, call.name, call);
  return groups;
}

/** A module's function calls, by the name as it is written. */
export const functionCallsIn = (module: Module): ReadonlyMap<string, readonly Call[]> => derivedOf(module, groupCalls);
