// Where states are kept, and what reads them.

/** How a backend names one state among those that it keeps. */
export interface StateNaming {
  /** The first of these that is set holds the name. */
  readonly settings: readonly string[];
  /** The name where none is set. Left out where one has to be given, or where the root's folder tells states apart. */
  readonly unset?: string;
  /** Settings that belong to one state too. */
  readonly follow?: readonly string[];
  /** Settings that hold a path from the working directory. */
  readonly paths?: readonly string[];
}

export const STATE_NAMES = new Map<string, StateNaming>([
  ['local', { settings: ['path'], follow: ['workspace_dir'], paths: ['path', 'workspace_dir'] }],
  ['s3', { settings: ['key'], paths: ['shared_credentials_file', 'custom_ca_bundle'] }],
  ['gcs', { settings: ['prefix'], unset: '' }],
  ['azurerm', { settings: ['key'], paths: ['client_certificate_path'] }],
  ['remote', { settings: ['name', 'prefix'] }],
  ['cloud', { settings: ['name'] }],
  ['consul', { settings: ['path'], paths: ['ca_file', 'cert_file', 'key_file'] }],
  ['http', { settings: ['address'], follow: ['lock_address', 'unlock_address'] }],
  ['kubernetes', { settings: ['secret_suffix'], paths: ['config_path'] }],
  ['pg', { settings: ['schema_name'], unset: 'terraform_remote_state' }],
  ['oss', { settings: ['key'], unset: 'terraform.tfstate' }],
  ['cos', { settings: ['key'], unset: 'terraform.tfstate' }],
  ['oci', { settings: ['key'], unset: 'terraform.tfstate' }],
]);

/** Ephemeral resources that make up a value each time that they are opened. */
export const GENERATES_VALUES = /^(random_\w+|tls_private_key|aws_secretsmanager_random_password)$/;

/** The data sources that read another root's state. */
export const STATE_READERS = /terraform_remote_state|tfe_outputs/;

/** Their attributes that hold the outputs. */
export const OUTPUTS_ATTRIBUTE = /^(outputs|values|nonsensitive_values)$/;

/** The one of them that is given no backend, but a workspace: the backend that this means, and its argument for each setting. */
export const WORKSPACE_READER = {
  type: 'tfe_outputs',
  backend: 'remote',
  arguments: new Map([
    ['organization', 'organization'],
    ['workspaces.name', 'workspace'],
  ]),
};
