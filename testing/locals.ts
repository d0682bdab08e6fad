import { diagnosisOf } from './source.js';

/** An unknown value. A data source that named the resource itself would wait for it whatever its arguments. */
export const ID = 'local.id';

/** Locals of which each is made from the one before, which `@` stands for. `#` is its number. */
export function chain(length, first, step) {
  const line = (_, i) => `l${i + 1} = ${step.replaceAll('@', `local.l${i}`).replaceAll('#', i)}\n`;
  return `l0 = ${first}\n${Array.from({ length }, line).join('')}last = local.l${length}\n`;
}

export const withLocals = (locals, read = 'local.last') => `
variable "open" {}
resource "terraform_data" "new" {}
locals {\nid = terraform_data.new.id\n${locals}\n}
data "local_file" "read" { filename = jsonencode(${read}) }
`;

export async function readOf(locals, read, files = {}) {
  return (await diagnosisOf({ 'main.tf': withLocals(locals, read), ...files })).dataSources[0];
}
