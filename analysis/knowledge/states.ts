// Where states are kept, and what reads them.

/** The settings that tell one state from another, for each backend. */
export const STATE_IDENTITY: ReadonlyMap<string, readonly string[]> = new Map([
  ['s3', ['bucket', 'key']],
  ['gcs', ['bucket', 'prefix']],
  ['azurerm', ['storage_account_name', 'container_name', 'key']],
  ['remote', ['organization', 'workspaces.name']],
  ['consul', ['path']],
  ['http', ['address']],
  ['kubernetes', ['secret_suffix']],
  ['pg', ['schema_name']],
  ['oss', ['bucket', 'prefix', 'key']],
  ['cos', ['bucket', 'prefix', 'key']],
]);

/** The data sources that read another root's state. */
export const STATE_READERS = /terraform_remote_state|tfe_outputs/;

/** The one of them that is given no backend, but a workspace: the backend that this means, and its two arguments. */
export const WORKSPACE_READER = {
  type: 'tfe_outputs',
  backend: 'remote',
  organization: 'organization',
  workspace: 'workspace',
} as const;
