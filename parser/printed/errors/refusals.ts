// The words in which clouds, Kubernetes and Helm refuse a step. The rows are model-labelled.
import type { StepAction } from '../model.js';
import type { Refusal } from './model.js';
import { anyOf } from './phrases.js';

/** No wait mends these, whatever else the message says. */
const NOT_ORDER = anyOf(
  'ExpiredToken|InvalidClientTokenId|SignatureDoesNotMatch|UnrecognizedClient|InvalidAccessKeyId|AuthFailure',
  'NoCredentialProviders|no valid credential|failed to refresh cached credentials|security token…(invalid|expired)',
  'could not find default credentials|invalid_grant|invalid authentication credentials|bad credentials',
  'InvalidAuthenticationToken|ExpiredAuthenticationToken|AADSTS\\d|az login|401 Unauthorized',
  'quota.{0,80}(exceed|reached)|exceed.{0,80}quota|insufficient.{0,30}quota|LimitExceeded|limit exceeded',
  'configuring Terraform \\w+ Provider|building (account|AzureRM Client)',
  'TooManyBuckets|Throttl|rate exceeded|Insufficient\\w*Capacity|SkuNotAvailable|RESOURCE_POOL_EXHAUSTED',
  'billing (account )?…(disabled|not enabled|must be enabled|not found)',
  'executable…not found|command not found|could not download chart|chart "…not found',
  'deletion.?protection|RequestDisallowedByPolicy|explicit deny in a service control policy',
);

/** These count only where no refusal fits, since clouds call a role that is not ready an invalid value too. */
const BAD_VALUE = anyOf(
  'invalid value|is not a valid|invalid (format|character|syntax|json|cidr)|is malformed|contains an invalid',
  'failed to satisfy constraint|must (be between|be one of|match|contain only|start with)|is too (long|short)',
  'expected \\S+ to (be|contain|match)',
  '(Validation(Exception|Error)|InvalidParameter\\w*|InvalidInput\\w*|Error 400|BadRequest)…(must|may|can|should) ?not (be (empty|null|blank|longer|shorter|greater|less|more|prefixed)|contain|include|exceed|(start|begin|end) with)',
  'must not (be (empty|null|blank)|contain|exceed|(start|begin|end) with)|(can|may) only (contain|include|consist)',
  'must (be (at (least|most)|(less|greater|longer|shorter) than|a valid|lower.?case)|(begin|end) with|consist of|have length|satisfy)',
  'validation errors? detected|exceeds the maximum (allowed )?(length|size)|only \\w+ \\w+ characters',
);

/** The first that fits counts: a service that is off answers 403, and an object in use may be "not deletable". */
const ROWS: readonly (readonly [Refusal, RegExp])[] = [
  [
    'not-enabled',
    anyOf(
      'has not been used in project|SERVICE_DISABLED|accessNotConfigured|API…(is not enabled|is disabled)',
      'MissingSubscriptionRegistration|not registered to use namespace|SubscriptionNotRegistered',
      'is not (enabled|subscribed|onboarded)|OptInRequired|must enable a service-linked role',
    ),
  ],
  [
    'concurrent-change',
    anyOf(
      'AnotherOperationInProgress|another (operation|update|request)…in progress|CanceledAndSuperseded',
      'Concurrent(Modification|Update|Access)|concurrent (policy changes|update|operation)|OperationAborted',
      'conflicting (conditional )?operation|(operation|update) (is )?(already |currently )?in.?progress',
      'incompatible operation|OperationInProgress|peering operation|the object has been modified|ServerIsBusy',
    ),
  ],
  [
    'already-exists',
    anyOf(
      'already.?exist|AlreadyOwnedByYou|\\.Duplicate|Duplicate(TargetGroup|LoadBalancer|Listener|Record)',
      'QueueNameExists|already taken|name…(already|still) in use|already scheduled for deletion',
      'PriorityInUse|InvalidSubnet\\.Conflict|PrivateIPAddressInUse|DnsRecordInUse|InvalidIPAddress\\.InUse',
      'exists and cannot be imported|NetcfgSubnetRangesOverlap|WAFDuplicateItem|IP…is already being used',
    ),
  ],
  [
    'in-use',
    anyOf(
      'DependencyViolation|DeleteConflict|(?<!Not)InUse|\\bin use\\b|being used by|CannotBeDeleted|cannot be deleted',
      'has (a )?dependen(t|cies)|NotEmpty|is not empty|still contains|still (using|attached|associated|referenced)',
      'has some mapped public address|WAFAssociatedItem|objects depend on it|must (detach|remove|delete)…first',
      'must be (moved|removed|deleted|detached)|is (used|referenced) (by|in)|while it (has|is)',
      'still members of|Invalid(Option|CacheParameter|DBParameter)GroupState',
      'ClusterContains|nested resources|is (currently )?(attached|associated) (to|with)',
    ),
  ],
  [
    'not-permitted',
    anyOf(
      'Access.?Denied|not.?authori[sz]ed|Authorization.?(Fail|Error|Permission)|UnauthorizedOperation|Forbidden',
      "permission…denied|(does not|doesn't|did not) (have|give|include)…(permission|access|polic)",
      '(missing|insufficient|required|necessary|sufficient).{0,40}(permission|privilege|policy)',
      '(cannot|could not|unable to) (be )?(assume|access)|Error 403|Status(Code)?[=:] ?403',
      'ensure (that )?the role|bucket permission|validate the following destination',
      '(could not|cannot|unable to) (deliver|execute|invoke|write|publish|pull)|failed to (access|validate permissions)',
      'access test failed|write failed for bucket|role does not have|check the role|AccessPolicyException|Access Policy',
      'role is not configured|using Managed identity|InaccessibleImage|must be given permission|needs \\S+ permission',
      'Permissions verification|at least one role like|BlockPublicPolicy|not from a trusted service',
    ),
  ],
  [
    'not-found',
    anyOf(
      "not.?found|NoSuch(?! host)|(does not|doesn't|do not).?exist|(could not|couldn't|cannot|can't) (be found|find)",
      'unable to find|non.?existent|Error 404|Status(Code)?[=:] ?404|404 \\(|no matches for kind',
      'did not recognize GroupVersionKind|CRDs? (may not be|are) installed|invalid principal',
      'invalid \\w+ identifier specified|invalid IAM instance profile|InvalidResourceReference',
      'No scalable target|has to be an existing|NoAvailable\\w+Exception|invalid reference|routes exist in this API',
    ),
  ],
  [
    'not-ready',
    anyOf(
      'not.?ready|NotProvisioned|Incorrect\\w*State|Invalid\\w*State|invalid state|not in (an? |the )?\\S+ state',
      'NotAttached|is not (yet )?(active|available|attached)|failed calling webhook|no endpoints available',
      'does not have an associated|NETWORK_NOT_PEERED|private services connection|UnsupportedCertificate',
      'failed to join|No integration defined|contain any methods|must be .Enabled|does not allow ACLs',
      'connection refused|no such host|FAILED_PRECONDITION|is being terminated',
      'not a member of an organization|NotInUseException',
      'not enable ACL|must have (versioning|a NAT gateway)|not.?(associated|linked|installed)|must be set in account',
      'life cycle state yet|only to active|InvalidViewerCertificate|HasNoGateways|InactiveHealthProbe|no enabled CAs',
      'at least one enabled|TXT record pointing|RequireCustomHostname|container failed to start|subnetwork is required',
      'must be configured with an|not a shared VPC host|No service connection policy|Invalid mapping expression',
    ),
  ],
  ['timed-out', anyOf('timeout while waiting|timed out|deadline exceeded|i/o timeout|Waiting for rollout')],
];

/** What a provider's message says is wrong. Undefined where its words are not known. */
export function refusalIn(message: string, action?: StepAction): Refusal | 'other' | undefined {
  if (NOT_ORDER.test(message)) return 'other';
  // Nothing uses what is only being created.
  const rows = ROWS.filter(([each]) => each !== 'in-use' || action !== 'create');
  const refusal = rows.find(([, words]) => words.test(message))?.[0];
  return refusal ?? (BAD_VALUE.test(message) ? 'other' : undefined);
}
