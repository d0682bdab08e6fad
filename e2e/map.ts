import { expect } from './app.js';

/** The map has no element for a node, so places and looks are read from Cytoscape. Clicks are real. */
export function mapOn(page) {
  const picture = (size = '') => page.getByRole('img', { name: `A map of ${size}` });
  const settled = () => expect(picture()).toHaveAttribute('aria-busy', 'false');
  const elements = async (selector) => {
    await settled();
    return picture().evaluate((container, chosen) => {
      const { left, top } = container.getBoundingClientRect();
      return container._cyreg.cy.$(chosen).map((element) => {
        const { x, y } = element.isNode() ? element.renderedPosition() : element.renderedMidpoint();
        const colour = element.style(element.isNode() ? 'background-color' : 'line-color');
        return { ...element.data(), x: left + x, y: top + y, colour };
      });
    }, selector);
  };
  return {
    picture,
    elements,
    async open() {
      await page.getByRole('button', { name: 'Map', exact: true }).click();
      await settled();
    },
    labels: async (selector) => (await elements(selector)).map(({ label }) => label).sort(),
    box: async (id) => (await elements('.box')).find((box) => box.id === `node ${id}`),
    zoom: () => picture().evaluate((container) => container._cyreg.cy.zoom()),
    /** How many pixels of the lights, which lie over the map from afar, have the colour of a custom property. */
    litPixels: (property) =>
      page
        .locator('.map-tiles')
        .last()
        .evaluate((canvas, name) => {
          const colour = getComputedStyle(canvas).getPropertyValue(name).trim();
          const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
          const hex = (i) => `#${[...data.slice(i, i + 3)].map((part) => part.toString(16).padStart(2, '0')).join('')}`;
          let count = 0;
          for (let i = 0; i < data.length; i += 4) if (data[i + 3] === 255 && hex(i) === colour) count++;
          return count;
        }, property),
  };
}

export async function withShift(page, act) {
  await page.keyboard.down('Shift');
  await act();
  await page.keyboard.up('Shift');
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 6 });
  await page.mouse.up();
}
