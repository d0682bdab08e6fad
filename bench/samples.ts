const samples = new Map<string, number[]>();

export function record(name: string, value: number | undefined): void {
  if (value !== undefined) samples.set(name, [...(samples.get(name) ?? []), value]);
}

export const isRecorded = (name: string): boolean => samples.has(name);

export function median(name: string): number {
  const sorted = samples.get(name)?.toSorted((a, b) => a - b) ?? [];
  return sorted[sorted.length >> 1] ?? NaN;
}
