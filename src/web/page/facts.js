// What a version is made of, piece by piece, so that two can be set side by side.

/** @typedef {{heading: string, value: string, square: number}} Fact */

/** @type {Rule[]} */
let ruleTable = [];

/** @param {About} about */
export function startFacts({ rules }) {
  ruleTable = rules;
}

/** What stands on the squares. @param {Board} board @returns {Fact[]} */
function contentsOf({ jumps, special, labels, paint }) {
  /** @param {string} kind @param {number | string} square @param {string} value */
  const fact = (kind, square, value) => ({ heading: `${kind} ${square}`, value, square: +square });
  return [
    ...jumps.map(([from, to]) => fact("Jump from", from, `${to > from ? "up" : "down"} to ${to}`)),
    ...Object.entries(special).map(([square, action]) => fact("Action on", square, action)),
    ...Object.entries(labels).map(([square, label]) => fact("Label on", square, `“${label}”`)),
    ...Object.entries(paint ?? {}).flatMap(([colour, squares]) =>
      squares.map((square) => ({ heading: `Paint on ${square}`, value: colour, square })),
    ),
  ];
}

/** @param {CheckedGame} game @returns {Fact[]} */
function factsOf({ board, rule_texts }) {
  const size = `${board.squares} (${board.rows}×${board.columns})`;
  return [
    { heading: "Squares", value: size, square: 0 },
    ...ruleTable.map(({ key, name, shape }) => {
      const text = rule_texts[key];
      const value = shape === "switch" ? (text === "true" ? "on" : "off") : text;
      return { heading: name, value, square: 0 };
    }),
    { heading: "Printed rules", value: board.rules_text ?? "", square: 0 },
    ...contentsOf(board),
  ];
}

/**
 * Each thing that is not the same in all the games, with its value in each, or "" if it has none.
 * The size and the rules come first, and then the squares in order.
 * @param {CheckedGame[]} games
 */
export function differences(games) {
  /** @type {Map<string, {heading: string, square: number, values: string[]}>} */
  const all = new Map();
  games.forEach((game, place) => {
    for (const { heading, value, square } of factsOf(game)) {
      const row = all.get(heading) ?? { heading, square, values: games.map(() => "") };
      // The goal may have several colours.
      row.values[place] += row.values[place] ? `, ${value}` : value;
      all.set(heading, row);
    }
  });
  return [...all.values()]
    .filter(({ values }) => new Set(values).size > 1)
    .sort((one, other) => one.square - other.square);
}
