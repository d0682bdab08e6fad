// Terragrunt orders units by each file's own defaults. It then runs a unit with the merged ones, in every file.
import type { Attribute, Body } from '../../../parser/index.js';
import { constant, mapping, OPAQUE, stringOf, type Value } from '../../evaluate/index.js';
import type { UnitContext, UnitFile } from './model.js';
import { isFeatureSet } from './process-environment.js';
import { blocksOf } from './sections.js';

export function featureDefaultsIn(file: Body): Map<string, Attribute> {
  const defaults = new Map<string, Attribute>();
  for (const { labels, attributes } of blocksOf(file, 'feature')) {
    const attribute = attributes.get('default');
    if (attribute) defaults.set(labels[0] ?? '', attribute);
  }
  return defaults;
}

/** An earlier file goes before a later one. */
export function mergedFeatures(files: readonly UnitFile[]): Map<string, Value> {
  const features = new Map<string, Value>();
  for (const file of files.toReversed())
    for (const [name, attribute] of featureDefaultsIn(file.parsed)) features.set(name, file.evaluate(attribute));
  return features;
}

function valueOf(context: UnitContext, name: string, ownDefault: Value | undefined): Value {
  if (isFeatureSet(context, name)) return OPAQUE;
  const merged = context.features.get(name);
  if (ownDefault) return merged ?? ownDefault;
  // A file that does not declare it gets its text.
  const text = stringOf(merged);
  return text === undefined ? OPAQUE : constant(text);
}

/** `feature.NAME`, in a file that declares it with `ownDefault` or not at all. */
export function featureOf(context: UnitContext, name: string, ownDefault: Value | undefined): Value {
  return mapping(new Map([['value', valueOf(context, name, ownDefault)]]), 'object');
}
