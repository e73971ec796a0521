// The ways to colour a graph. Each gives a box a tone of page.css, and perhaps its strength.

const COLOURINGS = {
  changes: {
    label: "Colour: changes",
    suits: (_, isDiff) => isDiff,
    of: (box) => ({ tone: box.edit }),
  },
  errors: {
    label: "Colour: error added",
    suits: (model) => model.errors.length > 0,
    of(box, _, model) {
      if (!box.error) return {};
      if (!Number.isFinite(box.error)) return { tone: "error" };
      const worst = model.errors.find(({ error }) => Number.isFinite(error)).error;
      return { tone: "costly", strength: `${Math.round(4 + 56 * Math.sqrt(box.error / worst))}%` };
    },
  },
  partition: {
    label: "Colour: backend",
    suits: (model) => model.backend !== undefined,
    of(box) {
      if (box.refused === 0) return { tone: "supported" };
      return { tone: box.layer || box.refused >= box.layerCount ? "refused" : "mixed" };
    },
  },
  faults: {
    label: "Colour: faults",
    suits: () => true,
    of: (box) => ({ tone: box.macs !== undefined || box.lacksMacs ? "computes" : undefined }),
  },
  cost: {
    label: "Colour: cost",
    suits: () => true,
    of(box, formulas) {
      const share = formulas.share(box);
      return share > 0 ? { tone: "costly", strength: `${Math.round(8 + 52 * Math.sqrt(share))}%` } : {};
    },
  },
};

/** Each as its name and its label; the first is the one to begin with. */
export function colouringsFor(model, isDiff) {
  return Object.entries(COLOURINGS)
    .filter(([, colouring]) => colouring.suits(model, isDiff))
    .map(([name, { label }]) => [name, label]);
}

/** A broken requirement and a fault show in any colouring. */
export function colourOf(box, { colouring, formulas, broken, model }) {
  if (broken.has(box)) return { tone: "broken" };
  return box.fault ? { tone: box.fault.severity } : COLOURINGS[colouring].of(box, formulas, model);
}
