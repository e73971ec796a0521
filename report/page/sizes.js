// The fields in which sizes are typed, and the requirements that those meet or break.

import { byId, fill, html } from "./elements.js";
import { linkTo } from "./panel.js";

/** Formulas hold only within a dim's range, so a size outside it counts as not given. */
function sizeIn(text, { low, high }) {
  return /^\d+$/.test(text) && BigInt(text) >= low && BigInt(text) <= high ? BigInt(text) : undefined;
}

export class SizeFields {
  /** By name, so that it stays when the other model of a difference is shown. */
  #typed = new Map();
  #findings = html("div");

  constructor(view) {
    this.view = view;
  }

  sizes() {
    const pairs = this.view.model.dims.map((dim) => [dim.name, sizeIn(this.#typed.get(dim.name) ?? "", dim)]);
    return new Map(pairs.filter(([, size]) => size !== undefined));
  }

  showFields() {
    const fields = this.view.model.dims.map((dim) => {
      const input = ({ target }) => {
        this.#typed.set(dim.name, target.value.trim());
        target.setAttribute("aria-invalid", this.#isRefused(dim));
        this.view.resize();
      };
      const value = this.#typed.get(dim.name);
      return html(
        "label",
        {},
        dim.name,
        html("input", { value, input, inputmode: "numeric", placeholder: "any" }),
      );
    });
    const form = html("form", { submit: (event) => event.preventDefault() }, fields);
    fill(byId("sizes"), fields.length > 0 && [html("h3", {}, "Sizes"), form], this.#findings);
  }

  showFindings() {
    const { model, formulas } = this.view;
    const refusals = model.dims
      .filter((dim) => this.#isRefused(dim))
      .map(
        ({ name, low, high }) =>
          `The formulas hold for ${name} from ${low} to ${high}; --dim sets that range.`,
      );
    const requirements = model.requirements.map((requirement) => {
      const holds = formulas.holds(requirement);
      return html(
        "p",
        { class: `finding ${holds === null ? "open" : holds ? "holds" : "broken"}` },
        html("code", {}, requirement.text),
        holds === false && html("strong", {}, " is broken"),
        requirement.layer && [" at ", linkTo(this.view, requirement.layer)],
      );
    });
    if (!model.hasAllRequirements)
      requirements.push(html("p", { class: "quiet" }, "It may need more than Strata can tell."));
    fill(
      this.#findings,
      refusals.map((text) => html("p", { class: "finding warning" }, text)),
      model.dims.length > 0 && requirements.length > 0 && [html("h3", {}, "Requires"), requirements],
    );
  }

  #isRefused(dim) {
    const text = this.#typed.get(dim.name) ?? "";
    return text !== "" && sizeIn(text, dim) === undefined;
  }
}
