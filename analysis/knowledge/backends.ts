// How each backend turns its settings and a workspace into the place of one state.
import { joinPath } from '../../parser/index.js';

export const DEFAULT_WORKSPACE = 'default';

type SettingOf = (name: string) => string;

export interface Backend {
  /** The settings that name what holds the states. One that is left out, and has no default, is given elsewhere. */
  readonly store: readonly string[];
  /** Those that tell one server from another. Where two roots leave one out, they share it. */
  readonly server?: readonly string[];
  readonly defaults?: Readonly<Record<string, string>>;
  /** The setting that tells states apart, where that has a default. */
  readonly optionalName?: string;
  /** The place within the store. Undefined for a workspace that these settings do not allow. */
  readonly locate: (setting: SettingOf, workspace: string) => string | undefined;
  /** Whether that place is a path from the folder that Terraform runs in. */
  readonly isOnDisk?: boolean;
}

const STATE_FILE = 'terraform.tfstate';

const isDefault = (workspace: string): boolean => workspace === DEFAULT_WORKSPACE;

/** Two addresses of one server may differ in who logs in. */
export const withoutUser = (address: string): string => address.replace(/\/\/[^/]*@/, '//');

const keyBelowWorkspacePrefix: Backend['locate'] = (setting, workspace) =>
  isDefault(workspace) ? setting('key') : joinPath(setting('workspace_key_prefix'), workspace, setting('key'));

const keyBelowPrefix: Backend['locate'] = (setting, workspace) =>
  joinPath('/', setting('prefix'), isDefault(workspace) ? '' : workspace, setting('key'));

const withSuffix =
  (name: string, separator: string): Backend['locate'] =>
  (setting, workspace) =>
    setting(name) + (isDefault(workspace) ? '' : separator + workspace);

const REMOTE: Backend = {
  store: ['organization'],
  server: ['hostname'],
  defaults: { hostname: 'app.terraform.io', 'workspaces.name': '', 'workspaces.prefix': '' },
  locate(setting, workspace) {
    if (isDefault(workspace)) return setting('workspaces.name') || undefined;
    const prefix = setting('workspaces.prefix');
    if (!prefix) return undefined;
    return workspace.startsWith(prefix) ? workspace : prefix + workspace;
  },
};

export const BACKENDS: ReadonlyMap<string, Backend> = new Map(
  Object.entries<Backend>({
    local: {
      store: [],
      defaults: { path: STATE_FILE, workspace_dir: `${STATE_FILE}.d` },
      locate: (setting, workspace) =>
        isDefault(workspace) ? setting('path') : joinPath(setting('workspace_dir'), workspace, STATE_FILE),
      isOnDisk: true,
    },
    s3: {
      store: ['bucket'],
      server: ['endpoint', 'endpoints.s3'],
      defaults: { workspace_key_prefix: 'env:' },
      locate: keyBelowWorkspacePrefix,
    },
    gcs: {
      store: ['bucket'],
      server: ['storage_custom_endpoint'],
      defaults: { prefix: '' },
      optionalName: 'prefix',
      locate: (setting, workspace) => joinPath('/', setting('prefix'), `${workspace}.tfstate`),
    },
    azurerm: {
      store: ['storage_account_name', 'container_name'],
      server: ['environment'],
      defaults: { environment: 'public' },
      locate: withSuffix('key', 'env:'),
    },
    remote: REMOTE,
    cloud: REMOTE,
    consul: { store: [], server: ['address', 'datacenter'], locate: withSuffix('path', '-env:') },
    http: {
      store: [],
      locate: (setting, workspace) =>
        isDefault(workspace) ? withoutUser(setting('address')).replace(/\/$/, '') : undefined,
    },
    kubernetes: {
      store: ['namespace'],
      server: ['host', 'config_context'],
      defaults: { namespace: 'default' },
      locate: (setting, workspace) => `${setting('secret_suffix')}/${workspace}`,
    },
    pg: {
      store: ['conn_str'],
      defaults: { schema_name: 'terraform_remote_state', table_name: 'states' },
      optionalName: 'schema_name',
      locate: (setting, workspace) => `${setting('schema_name')}/${setting('table_name')}/${workspace}`,
    },
    oss: {
      store: ['bucket'],
      defaults: { prefix: 'env:', key: STATE_FILE },
      optionalName: 'prefix',
      locate: keyBelowPrefix,
    },
    cos: {
      store: ['bucket'],
      defaults: { prefix: '', key: STATE_FILE },
      optionalName: 'prefix',
      locate: keyBelowPrefix,
    },
    oci: {
      store: ['namespace', 'bucket'],
      server: ['region'],
      defaults: { key: STATE_FILE, workspace_key_prefix: 'tf-state-env' },
      optionalName: 'key',
      locate: keyBelowWorkspacePrefix,
    },
  }),
);
