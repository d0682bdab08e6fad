import { readFileSync } from 'node:fs';

export const PLANS = 'cases/plans';
/** The only value in `removed-listener`. */
export const SECRET = 'DUMMY-do-not-show';

export const planBytes = (name, file = 'tfplan') => readFileSync(`${PLANS}/${name}/${file}`);
