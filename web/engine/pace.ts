import { create } from 'zustand';
import { useEngine } from './state.js';

/** Quicker work shows no sign of itself, which would only flicker with each key. */
const QUICK = 300;

/** Whether the analysis or a fix has kept the user waiting. */
export const useIsSlow = create<boolean>(() => false);

let timer: ReturnType<typeof setTimeout> | undefined;

useEngine.subscribe(({ isBusy, fixing }) => {
  if (isBusy || fixing) {
    timer ??= setTimeout(() => useIsSlow.setState(true), QUICK);
    return;
  }
  clearTimeout(timer);
  timer = undefined;
  useIsSlow.setState(false);
});
