import type { Core, ElementDefinition } from 'cytoscape';
import { dequal } from 'dequal/lite';

/** Cytoscape measures and draws what changed in the next frame, which stays short with this many. */
const CHANGES_PER_FRAME = 120;

/** Takes Cytoscape some of the way to holding these elements, and says whether it has arrived. */
export function stepTowards(cy: Core, wanted: ReadonlyMap<string, ElementDefinition>): boolean {
  const isStale = (id: string, element: ElementDefinition): boolean =>
    !dequal(cy.getElementById(id).scratch('drawn'), element);
  const gone = cy.elements().filter((element) => !wanted.has(element.id()));
  const stale = [...wanted].filter(([id, element]) => isStale(id, element));
  cy.batch(() => {
    gone.remove();
    for (const [id, element] of stale.slice(0, CHANGES_PER_FRAME)) {
      const present = cy.getElementById(id);
      // Cytoscape keeps and changes the objects that it is given.
      const copy = structuredClone(element);
      if (present.empty()) cy.add(copy);
      else present.json(copy);
      cy.getElementById(id).scratch('drawn', element);
    }
  });
  return stale.length <= CHANGES_PER_FRAME;
}
