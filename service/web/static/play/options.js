// A ruleset's options as form fields, made from their JSON Schema.

import { h } from "../site/dom.js";
import { t } from "../site/language.js";
import { checkbox, field, select } from "../site/parts.js";
import { optionName, optionValue, optionWord } from "./option-names.js";

export { optionName, optionValue };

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
  const fields = Object.fromEntries(options.map((o) => [o.name, o.element]));
  if (fields.first_dealer) {
    const fit = seatsInUse(
      fields.first_dealer.control,
      () => read().players ?? schema.properties.players.default,
    );
    if (fields.players) fields.players.addEventListener("change", fit);
    fit();
  }
  return { fields, read };
}

/** A function that leaves a list with only the seats that the table has. */
function seatsInUse(list, players) {
  const all = [...list.options];
  return () => {
    const chosen = list.selectedIndex;
    list.replaceChildren(...all.slice(0, players() + 1));
    list.selectedIndex = chosen > players() ? 0 : chosen;
  };
}

function control(name, shape) {
  const label = optionName(name);
  const hint = shape.description?.replace(/`(.*?)`/g, (_, key) => `“${optionWord(key) ?? key}”`);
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
  if (name === "first_dealer") {
    const seats = Array.from({ length: maximum + 1 }, (_, seat) => [seat, optionValue(name, seat)]);
    return [[null, t("Cut for it")], ...seats];
  }
  const choices = values?.map((value) => [value, optionValue(name, value)]);
  return choices && usual === null ? [[null, t("The usual")], ...choices] : choices;
}
