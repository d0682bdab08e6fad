// Unknot and Terraform draw providers and module borders differently, so they are compared on named objects.

function objectAt(vertex) {
  const address = vertex.replace(/ \((expand|validation)\)$/, '');
  const local = address.replace(/^(module\.[^.]+(\.|$))+/, '');
  const isScaffolding = !local || local === 'root' || /^(provider\[|check\.)/.test(local) || address.endsWith(')');
  return isScaffolding ? [] : [address];
}

const objectsAmong = (vertices) => [...new Set([...vertices].flatMap(objectAt))].sort();

/** From `{ vertex: targets }`: all that each object waits for, and the objects of each strong component. */
export function waitsAndCycles(edges) {
  const below = new Map();
  for (const vertex of Object.keys(edges)) {
    const found = new Set(edges[vertex]);
    found.forEach((next) => edges[next]?.forEach((target) => found.add(target)));
    below.set(vertex, found);
  }
  const waits = {};
  const cycles = new Set();
  for (const [vertex, found] of below) {
    for (const object of objectAt(vertex))
      waits[object] = objectsAmong([...(waits[object] ?? []), ...found]).filter((other) => other !== object);
    const component = [...found].filter((other) => below.get(other)?.has(vertex));
    if (component.length > 1) cycles.add(objectsAmong(component).join(', '));
  }
  return { waits, cycles: [...cycles].sort() };
}

export function edgesOf({ nodes, edges }) {
  const targets = Object.fromEntries(nodes.map(({ id }) => [id, []]));
  for (const { from, to } of edges) targets[from].push(to);
  return targets;
}
