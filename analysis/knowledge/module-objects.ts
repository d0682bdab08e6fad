// What a module creates, told from the name of its source alone.

/** Lookups whose type does not hold the word that modules use for their object. */
const OTHER_WORDS: readonly { readonly lookup: RegExp; readonly module: RegExp }[] = [
  { lookup: /^aws_a?lb$/, module: /^(alb|nlb|lb)$/ },
  { lookup: /^aws_db_instance$/, module: /^rds$/ },
  { lookup: /^aws_rds_cluster$/, module: /^(rds)?aurora$/ },
  { lookup: /^aws_instance$/, module: /^ec2(instance)?$/ },
  { lookup: /^aws_iam_role$/, module: /^iam(assumablerole(withoidc|withsaml)?|roleforserviceaccounts(eks)?|eksrole)$/ },
  { lookup: /^aws_sfn_state_machine$/, module: /^stepfunctions?$/ },
  { lookup: /^aws_msk_cluster$/, module: /^mskkafkacluster$/ },
  { lookup: /^azurerm_kubernetes_cluster$/, module: /^(aks|containerservicemanagedcluster)$/ },
  { lookup: /^azurerm_virtual_network$/, module: /^(vnet|network|networkvirtualnetwork)$/ },
  { lookup: /^azurerm_resource_group$/, module: /^(rg|resourcesresourcegroup)$/ },
  { lookup: /^azurerm_key_vault$/, module: /^keyvaultvault$/ },
  { lookup: /^azurerm_storage_account$/, module: /^storagestorageaccount$/ },
  {
    lookup: /^google_container_cluster$/,
    module: /^(gke|kubernetesengine|(beta)?(autopilot|safer)?(private|public)?cluster)$/,
  },
  { lookup: /^google_compute_network$/, module: /^vpc$/ },
  { lookup: /^google_storage_bucket$/, module: /^(gcs|cloudstorage|simplebucket)$/ },
  { lookup: /^google_sql_database_instance$/, module: /^(sqldb|(safer)?mysql|postgresql|mssql)$/ },
  { lookup: /^google_project$/, module: /^projectfactory$/ },
];

/** The object that a module which is named after a whole service is there for. */
const MAIN_OBJECT = /^(cluster|function|bucket|queue|topic|table|repository|secret|domain|dataset|group)$/;

/** The words of a source that name what the module is about, run together: `s3bucket`. */
function subjectOf(source: string): string {
  const [address = ''] = source.split('?');
  const [, repository = address, subfolder] = /^(.*?[^:])\/\/(.+)$/.exec(address) ?? [];
  const steps = (subfolder ?? repository).replace(/(\.git|\.zip)?\/?$/, '').split('/');
  const isRegistry = !subfolder && !/:|^(github\.com|bitbucket\.org)\//.test(address) && steps.length > 2;
  const name = (steps.at(isRegistry ? -2 : -1) ?? '').toLowerCase();
  const words = name.replace('avm-res-', '').split(/[-_]/);
  return words.filter((word) => !/^(terraform|tf|modules?|aws|azure(rm)?|google|gcp)$/.test(word)).join('');
}

function isAbout(subject: string, lookup: string): boolean {
  if (OTHER_WORDS.some((row) => row.lookup.test(lookup) && row.module.test(subject))) return true;
  const words = lookup.split('_').slice(1);
  // A last word such as `group` alone could be that of any service.
  const endings = words
    .map((_, i) => words.slice(i).join(''))
    .filter((each) => !/^(group|cluster|instance|service|policy)$/.test(each));
  const isService = words.length === 2 && words[0] === subject && MAIN_OBJECT.test(words[1] ?? '');
  return isService || endings.includes(subject);
}

export interface ModuleInputs {
  /** Those that may name the object. */
  readonly names: readonly string[];
  /** Those that, when false, have the module use an object that exists. */
  readonly switches: readonly string[];
}

/**
 * For a module that seems to create what a lookup finds by `argument`. One that is about something else only uses the
 * name, as a module of add-ons does that of its cluster.
 */
export function inputsCreating(source: string, lookup: string, argument: string): ModuleInputs | undefined {
  if (!isAbout(subjectOf(source), lookup)) return undefined;
  const words = lookup.split('_').slice(1);
  const nouns = words.map((_, i) => words.slice(i).join('_'));
  return {
    names: [...nouns.map((noun) => `${noun}_name`), argument, 'name', 'names', 'identifier'],
    switches: ['create', 'enabled', ...nouns.map((noun) => `create_${noun}`)],
  };
}

/** A lookup's arguments that say where it searches, each with the inputs that say the same to a module. */
export const MODULE_AREAS: ReadonlyMap<string, readonly string[]> = new Map([
  ['region', ['region']],
  ['project', ['project_id', 'project']],
  ['resource_group_name', ['resource_group_name']],
  ['vpc_id', ['vpc_id']],
]);
