import { create } from 'zustand';
import { ALL_ROOTS } from '../../analysis/index.js';
import type { Diagnosed, Result } from './protocol.js';

interface EngineState {
  readonly result: Result;
  /** The workspace's `opening` that the result belongs to. */
  readonly opening: number;
  readonly isBusy: boolean;
  /** How far long work has come. */
  readonly progress?: string | undefined;
  /** Set while fixes are being worked out, with how far Fix all has come. */
  readonly fixing?: { readonly cyclesLeft?: number } | undefined;
}

export const useEngine = create<EngineState>(() => ({ result: { kind: 'empty' }, opening: 0, isBusy: false }));

/** A part of the diagnosis, if there is one. A component renders again only when its part changes. */
export function useDiagnosed<T>(part: (diagnosed: Diagnosed) => T): T | undefined {
  return useEngine(({ result }) => (result.kind === 'diagnosed' ? part(result) : undefined));
}

/** The root module on show, unless the input has no source to evaluate. */
export function useConfigurationRoot(): string | undefined {
  return useDiagnosed(({ summary }) => (summary.about.scenario ? summary.root : undefined));
}

export function useHasSeveralRoots(): boolean {
  return useDiagnosed(({ roots }) => roots.filter(({ root }) => root !== ALL_ROOTS).length > 1) ?? false;
}
