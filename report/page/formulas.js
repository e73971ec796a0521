// Puts sizes into formulas. Integers are BigInts, and null is a value that the sizes do not decide.

/** Formulas have no order, so costs are compared with each open dim this large, as `strata info` does. */
const USUAL_SIZE = 256n;

function floorDivide(a, b) {
  if (b === 0n) return null;
  return a % b !== 0n && a < 0n !== b < 0n ? a / b - 1n : a / b;
}

const OPERATIONS = {
  neg: (a) => -a,
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "//": floorDivide,
  "%": (a, b) => (b === 0n ? null : a - b * floorDivide(a, b)),
  min: (...all) => all.reduce((a, b) => (b < a ? b : a)),
  max: (...all) => all.reduce((a, b) => (b > a ? b : a)),
};

const SIGNS = { "==": (a) => a === 0n, "!=": (a) => a !== 0n, ">=": (a) => a >= 0n };

function evaluate(tree, sizes) {
  if (typeof tree === "string") return /^-?\d/.test(tree) ? BigInt(tree) : (sizes.get(tree) ?? null);
  const operands = tree.slice(1).map((operand) => evaluate(operand, sizes));
  return operands.includes(null) ? null : OPERATIONS[tree[0]](...operands);
}

function briefly(amount, isBytes) {
  const [step, units] = isBytes
    ? [1024, ["B", "KiB", "MiB", "GiB", "TiB"]]
    : [1000, ["", "k", "M", "G", "T"]];
  let number = Number(amount);
  let steps = 0;
  for (; number >= step && steps + 1 < units.length; ++steps) number /= step;
  return `${steps === 0 ? number : Number(number.toPrecision(3))} ${units[steps]}`.trim();
}

/** A model's formulas at some sizes. An id that is -1 stands for unknown. */
export class Formulas {
  constructor(model, sizes = new Map()) {
    this.model = model;
    this.sizes = sizes;
    const usual = ({ low, high }) => OPERATIONS.max(low, OPERATIONS.min(USUAL_SIZE, high));
    this.usualSizes = new Map(model.dims.map((dim) => [dim.name, sizes.get(dim.name) ?? usual(dim)]));
  }

  value(id, sizes = this.sizes) {
    return id < 0 ? null : evaluate(this.model.formulas[id][1], sizes);
  }

  /** The number, or the formula with those sizes that are given. */
  text(id) {
    if (id < 0) return "?";
    const [formula] = this.model.formulas[id];
    return String(
      this.value(id) ?? formula.replace(/[^\s()+\-*/%,]+/g, (word) => this.sizes.get(word) ?? word),
    );
  }

  phrase(id) {
    return this.model.phrases[id]
      .map((piece) => (typeof piece === "string" ? piece : this.text(piece)))
      .join("");
  }

  amount(id, isBytes = false) {
    const value = this.value(id);
    return value === null ? this.text(id) : briefly(value, isBytes);
  }

  /** Of all MACs, from 0 to 1. */
  share(box) {
    const macs = (each) => Number(this.value(each.macs ?? -1, this.usualSizes) ?? 0);
    return macs(box) / macs(this.model.root) || 0;
  }

  /** True, false, or null if the sizes do not tell. */
  holds(requirement) {
    const verdicts = requirement.alternatives.map(([id, sign]) => {
      const value = this.value(id);
      return value === null ? null : SIGNS[sign](value);
    });
    return verdicts.includes(true) || (verdicts.includes(null) ? null : false);
  }
}
