import { createContext } from 'react';
import { create } from 'zustand';
import { WHOLE_NAMES } from '../../analysis/index.js';

/** The characters of code that fit on a line of the Diagnosis pane. */
export const NAME_ROOM = 32;

export const NamesContext = createContext(WHOLE_NAMES);

export const useWholeAddresses = create<boolean>(() => false);

export function toggleWholeAddresses(): void {
  useWholeAddresses.setState((isOn) => !isOn, true);
}
