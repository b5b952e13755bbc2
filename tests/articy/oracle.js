// Prints seeded walks through Maniac Manfred as articy-js plays them: node oracle.js EXPORT COUNT.
// A walk starts in each container in turn, and its variables are drawn at random but for the first.
const fs = require("fs");
const articy = require("articy-js");

const data = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const models = data.Packages.flatMap((it) => it.Models);
const containers = models.filter((it) => ["Dialogue", "FlowFragment"].includes(it.Type));
const config = { stopAtTypes: ["DialogueFragment"] };

// articy-js has no setProp, and leaves running a template's script to the game.
const morale = models.find((it) => it.Properties.TechnicalName === "Chr_Manfred").Template.Morale;
const db = new articy.Database(data);
function runMoraleScript(line) {
  const script = line.template?.DialogChoice?.MoraleChange ?? "";
  const set = (object, name, value) => (morale.MoraleValue = value);
  new Function("getObj", "getProp", "setProp", script)(String, () => morale.MoraleValue, set);
}

function walk(seed) {
  let dice = seed + 1;
  const roll = (sides) => (dice = (dice * 48271) % 2147483647) % sides;
  const start = containers[seed % containers.length].Properties;
  const variables = db.newVariableStore();
  for (const set of seed < containers.length ? [] : Object.values(variables)) {
    for (const name of Object.keys(set).filter((it) => typeof set[it] === "boolean")) {
      set[name] = roll(3) === 0;
    }
  }
  morale.MoraleValue = 0;
  const result = { start: start.Id, before: structuredClone(variables), steps: [] };
  // Starting on the pin, rather than with startupGameFlowState(), keeps the first menu open.
  const pin = start.InputPins.find((it) => it.Connections) ?? start.InputPins[0];
  let state = { ...articy.NullGameFlowState, id: pin.Id, variables };
  state = articy.refreshBranches(db, state, config);
  while (state.branches.length > 0 && result.steps.length < 80) {
    const pick = roll(state.branches.length);
    const offered = state.branches.map((it) => it.path[it.path.length - 1]);
    let line;
    [state, line] = articy.advanceGameFlowState(db, state, config, state.branches[pick].index);
    runMoraleScript(line);
    state = articy.refreshBranches(db, { ...state, branches: [] }, config);
    result.steps.push({ offered, pick, words: line.properties.Text });
  }
  if (state.branches.length === 0) {
    result.after = articy.completeFlow(db, state).variables;
    result.morale = morale.MoraleValue;
  }
  return result;
}

const walks = Array.from({ length: Number(process.argv[3]) }, (_, seed) => walk(seed));
console.log(JSON.stringify(walks));
