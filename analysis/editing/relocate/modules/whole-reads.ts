// A module that is read as a whole is an object of all its outputs, which a new output would change.
import type { Declared } from '../../../../parser/index.js';
import { quote } from '../../source-text.js';
import { stepsAfter } from '../../syntax.js';
import { refuse } from '../relocation.js';
import { homeOf, rewrite, gainsOf, type Rewiring } from './rewiring.js';
import { moduleReadWhole } from './values.js';

export function hideNewOutputs(rewiring: Rewiring, holder: Declared): void {
  const { declaration } = holder;
  for (const reference of declaration.references) {
    const home = reference.role === 'depends_on' ? undefined : moduleReadWhole(rewiring, holder, reference);
    const steps = stepsAfter(reference);
    if (!home || steps.some(({ kind }) => kind !== 'splat')) continue;
    const added = [...gainsOf(rewiring, home).outputs.values()].map(({ name }) => `name != ${quote(name)}`);
    if (!added.length) continue;
    if (steps.length || homeOf(rewiring, holder) !== home.parent)
      refuse(`\`${declaration.address}\` reads all outputs of \`${home.path}\`, which would get another`, reference);
    const code = `{ for name, value in ${reference.target} : name => value if ${added.join(' && ')} }`;
    rewrite(rewiring, declaration, reference, code);
  }
}
