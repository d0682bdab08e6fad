// The plan of a new revision of a root, on top of an old one that was applied.
import { declarationsOfKind } from '../../parser/index.js';
import type { Change } from './change.js';
import { planAll } from './changes.js';
import { likenessOf } from './forms/index.js';
import type { Form } from './forms/index.js';
import { moduleOf } from './instances.js';
import { missingMovesOf, type MissingMove } from './missing-moves.js';
import type { Revision, Side } from './model.js';
import { declaredForm } from './references.js';
import { oldSideOf, sidesOf } from './sides.js';

export interface Forecast {
  /** The worst first. */
  readonly changes: readonly Change[];
  /** The root's outputs that are new, gone or get another value, each with whether that is sure. */
  readonly outputs: ReadonlyMap<string, boolean>;
  /** Worked out when it is called. */
  readonly missingMoves: () => MissingMove[];
}

function outputsOf(side: Side): Map<string, Form> {
  const { root } = side.configuration;
  const outputs = declarationsOfKind(root.module, 'output');
  return new Map(outputs.map((output) => [output.name, declaredForm(moduleOf(side, root, undefined), output)]));
}

function changedOutputs(old: Side, current: Side): Map<string, boolean> {
  const [before, now] = [outputsOf(old), outputsOf(current)];
  const changed = new Map<string, boolean>();
  for (const name of new Set([...now.keys(), ...before.keys()])) {
    const [a, b] = [before.get(name), now.get(name)];
    const likeness = a && b ? likenessOf(a, b) : 'differs';
    // What is unknown during a replacement may come back the same, as an id does that is made from a name.
    const mayComeBack =
      b?.shape.isUnknown && !(a?.shape.content.kind === 'symbol' && a.shape.content.role === 'identity');
    if (likeness !== 'same') changed.set(name, likeness === 'differs' && !mayComeBack);
  }
  return changed;
}

export function foretell(old: Revision, current: Revision): Forecast {
  const sides = sidesOf(oldSideOf(old, current), current, []);
  const planned = planAll(sides);
  return {
    changes: planned.changes,
    outputs: changedOutputs(sides.state.side, sides.current),
    missingMoves: () => missingMovesOf(sides, current, planned),
  };
}
