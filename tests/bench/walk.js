// walk.js FILE.ink STEPS: walks the workload with inkjs. The compiled story is kept beside the
// source, and compiling is not timed.
const fs = require("fs");
const { Compiler, Story } = require("inkjs/full");

function cpuSeconds() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
}

function runToMenu(story) {
    while (story.canContinue) {
        story.Continue();
    }
    return story.currentChoices;
}

function walk(story, steps) {
    let random = 0;
    let checksum = 0;
    for (let step = 0; step < steps; step++) {
        const count = runToMenu(story).length;
        checksum = (checksum * 31 + count) >>> 0;
        random = (Math.imul(random, 1664525) + 1013904223) >>> 0;
        story.ChooseChoiceIndex(((random >>> 16) * count) >>> 16);
    }
    runToMenu(story);
    return checksum;
}

const [source, steps] = [process.argv[2], Number(process.argv[3])];
const compiled = `${source}.json`;
if (!fs.existsSync(compiled)) {
    fs.writeFileSync(compiled, new Compiler(fs.readFileSync(source, "utf8")).Compile().ToJson());
}
const start = cpuSeconds();
const story = new Story(fs.readFileSync(compiled, "utf8"));
const loaded = cpuSeconds();

walk(story, steps); // Lets the JIT compiler finish.
story.ResetState();
const ready = cpuSeconds();
let checksum = walk(story, steps);
const walked = cpuSeconds();
for (let i = 0; i < 1000; i++) {
    checksum = (checksum * 31 + story.variablesState[`f${i}`]) >>> 0;
}
console.log(`load ${loaded - start} walk ${walked - ready} checksum ${checksum}`);
