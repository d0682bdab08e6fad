// A root whose names are as long, and whose modules as deep, as those of real ones.

const OUTER = 'module.payments_reconciliation_pipeline';
export const INNER = `${OUTER}.module.settlement_report_processing`;
const LISTENER = 'aws_security_group.internal_loadbalancer_listener_for_settlement_reports';
export const WORKERS = 'aws_security_group.settlement_report_processing_worker_instances';
export const ROTATION = 'terraform_data.database_credentials_rotation_schedule';

function groupAdmitting(address: string, other: string): string {
  return `resource "aws_security_group" "${address.slice(address.indexOf('.') + 1)}" {
  ingress {
    from_port       = 443
    to_port         = 443
    protocol        = "tcp"
    security_groups = [${other}.id]
  }
}
`;
}

const numbered = (count: number, write: (i: number) => string): string[] =>
  Array.from({ length: count }, (_, i) => write(i));

/** Replacing `ROTATION` replaces one resource, may replace eight, updates one, and leaves six waiting. */
const DEPENDENTS = [
  'resource "terraform_data" "database_credentials_rotation_schedule" {}',
  ...numbered(6, (i) => `resource "terraform_data" "bystander_${i}" { depends_on = [${ROTATION}] }`),
  `resource "terraform_data" "audit_note" { input = ${ROTATION}.id }`,
  ...numbered(
    8,
    (i) => `resource "aws_ssm_parameter" "reporting_database_credentials_${i}" { value = ${ROTATION}.id }`,
  ),
  `resource "terraform_data" "restart" { triggers_replace = ${ROTATION}.id }`,
];

/** Has one cycle, two modules down and far down its file, which is one of many. */
export const LONG_NAMES: Readonly<Record<string, string>> = {
  'main.tf': `module "payments_reconciliation_pipeline" { source = "./modules/pipeline" }\n${DEPENDENTS.join('\n')}\n`,
  ...Object.fromEntries(numbered(70, String).map((i) => [`part-${i}.tf`, `# Part ${i}\n`])),
  'modules/pipeline/main.tf': 'module "settlement_report_processing" { source = "../processing" }\n',
  'modules/processing/main.tf':
    '#\n'.repeat(200) + groupAdmitting(LISTENER, WORKERS) + groupAdmitting(WORKERS, LISTENER),
};
