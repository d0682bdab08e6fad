import type { Location } from '../../parser/index.js';
import type { ImpactReport } from '../diagnosis/index.js';

/** Splits a text at its backticks. Parts at odd positions are code. */
export function splitCode(text: string): string[] {
  return text.split('`');
}

export function where(location: Location | undefined): string {
  return location ? `${location.file}:${location.line}` : '';
}

export function impactNotes({ preventDestroy, createBeforeDestroy }: ImpactReport): string[] {
  return [
    ...preventDestroy.map(
      ({ id, certain }) =>
        `\`${id}\` has \`prevent_destroy\`, so the plan aborts${certain ? '' : ' if the provider replaces it'}.`,
    ),
    ...createBeforeDestroy.map(
      ({ id, from }) => `\`${id}\` takes on \`create_before_destroy\` from \`${from}\`, which depends on it.`,
    ),
  ];
}
