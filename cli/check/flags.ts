import type { FailOn } from '../../analysis/index.js';
import type { InputFlags } from '../target.js';

export interface CheckFlags extends InputFlags {
  readonly format: 'text' | 'json' | 'markdown' | 'sarif';
  readonly order?: boolean;
  readonly verbose?: boolean;
  readonly failOn?: FailOn | undefined;
  readonly since?: string;
  readonly baseline?: string | undefined;
  readonly writeBaseline?: string;
}
