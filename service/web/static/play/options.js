// A ruleset's options as form fields, made from their JSON Schema.

import { h } from "../site/dom.js";
import { checkbox, field, prose, select } from "../site/parts.js";
import { phrase } from "../site/words.js";

/** `{ fields, read }`: the fields by option, and a function that gives the options that were changed. */
export function optionFields(schema) {
  const options = Object.entries(schema.properties).map(([name, option]) => {
    const shape = { ...option.anyOf?.find((one) => one.type !== "null"), ...option };
    return { name, ...control(name, shape) };
  });
  const read = () =>
    Object.fromEntries(
      options
        .filter(({ value, usual }) => value() !== null && value() !== usual)
        .map(({ name, value }) => [name, value()]),
    );
  return { fields: Object.fromEntries(options.map((o) => [o.name, o.element])), read };
}

function control(name, shape) {
  const label = phrase(name);
  const hint = shape.description && prose(shape.description);
  if (shape.type === "boolean") {
    const element = checkbox(label, { name, checked: shape.default }, hint);
    return { element, value: () => element.control.checked, usual: shape.default };
  }
  const choices = choicesOf(name, shape);
  if (choices) {
    const input = select({ name }, choices, shape.default);
    const element = choices.length > 1 && field(label, input, hint);
    return { element, value: () => choices[input.selectedIndex][0], usual: shape.default };
  }
  // The default is only a placeholder, since it can depend on the other options. So a number that is
  // typed is always sent.
  const bounds = { min: shape.minimum, max: shape.maximum, step: shape.multipleOf };
  const input = h("input", { name, type: "number", placeholder: shape.default, ...bounds });
  return {
    element: field(label, input, hint),
    value: () => (input.value ? input.valueAsNumber : null),
  };
}

function choicesOf(name, { enum: values, maximum, default: usual }) {
  // The API counts seats from 0, and these pages from 1.
  if (name === "first_dealer") {
    const seats = Array.from({ length: maximum + 1 }, (_, seat) => [seat, `Seat ${seat + 1}`]);
    return [[null, "Cut for it"], ...seats];
  }
  const choices = values?.map((value) => [value, phrase(value)]);
  return choices && usual === null ? [[null, "The usual"], ...choices] : choices;
}
