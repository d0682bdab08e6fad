// Asks Terraform for the answer to each call in `cases/functions/calls.json`. To add a call, add its key.
import { readFileSync, writeFileSync } from 'node:fs';
import { withTerraform } from './terraform.js';

const FILE = 'cases/functions/calls.json';

const calls = Object.keys(JSON.parse(readFileSync(FILE, 'utf8')) as object);
const answers = withTerraform(new Map(), (terraform) =>
  calls.map((call) => {
    const { status, stdout } = terraform(['console'], `base64encode(jsonencode(${call}))`);
    return [call, status ? 'error' : Buffer.from(stdout, 'base64').toString()] as const;
  }),
);
writeFileSync(FILE, `${JSON.stringify(Object.fromEntries(answers), undefined, 2)}\n`);
