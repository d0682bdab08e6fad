/** How the rows of shape `rules` spell a rule: inline, in today's standalone types, and in the one before them. */
export const SECURITY_GROUP_RULES = {
  description: 'description',
  protocol: 'protocol',
  ports: ['from_port', 'to_port'],
  /** Both mean every protocol. Today's types take only the first, and no ports with it. */
  allProtocols: ['-1', 'all'],
  /** The flag that makes the group its own source. */
  self: 'self',
  /** The direction whose rules name where traffic comes from. */
  inbound: 'ingress',
  /** Each inline list, with the argument that takes one of its elements. A legacy one of the same name is still a list. */
  sources: [
    { list: 'cidr_blocks', modern: 'cidr_ipv4', legacy: 'cidr_blocks' },
    { list: 'ipv6_cidr_blocks', modern: 'cidr_ipv6', legacy: 'ipv6_cidr_blocks' },
    { list: 'prefix_list_ids', modern: 'prefix_list_id', legacy: 'prefix_list_ids' },
    { list: 'security_groups', modern: 'referenced_security_group_id', legacy: 'source_security_group_id' },
  ],
  /** The inline list that takes a group's name in place of its id. */
  groups: {
    list: 'security_groups',
    idText: /(^|\/)sg-/,
    nameAttributes: [
      { type: 'aws_security_group', name: 'name', id: 'id' },
      { type: 'aws_default_security_group', name: 'name', id: 'id' },
      { type: 'aws_elb', name: 'source_security_group', id: 'source_security_group_id' },
    ],
  },
  modern: {
    protocol: 'ip_protocol',
    /** Takes the group's own id in place of `self`. */
    self: 'referenced_security_group_id',
  },
  legacy: {
    type: 'aws_security_group_rule',
    /** The one type serves both directions, which this argument tells apart. */
    direction: 'type',
    importId: 'GROUP-ID_TYPE_PROTOCOL_FROM-PORT_TO-PORT_SOURCE',
  },
} as const;
