-- walk.lua FILE STEPS: what a small team writes. The config stays a table from id to node, and
-- its conditions and commands are taken apart once, as it loads.
local cjson = require("cjson")

local function load(path)
    local file = assert(io.open(path, "rb"))
    local nodes = cjson.decode(file:read("a"))
    file:close()
    for _, node in pairs(nodes) do
        if node.NodeVisibilityCondition then
            local guard, test, bound = node.NodeVisibilityCondition:match("%((%w+)%) (%S+) (%d+)")
            node.guard, node.below, node.bound = guard, test == "<", tonumber(bound)
        end
        if node.WSFlagName then
            local verb, flag, amount = node.WSFlagName:match("(%u+)%((%w+), (%d+)%)")
            node.flag, node.adds, node.amount = flag, verb == "ADDINT", tonumber(amount)
        end
    end
    return nodes
end

local function walk(nodes, steps, flags)
    local random, checksum, offered = 0, 0, {}
    local menu = nodes.entry
    local shown -- Stands in for the screen.
    for _ = 1, steps do
        shown = menu.words
        local ids, count = menu.nextItems, 0
        for i = 1, #ids do
            local option = nodes[ids[i]]
            if ((flags[option.guard] or 0) < option.bound) == option.below then
                shown = option.words
                count = count + 1
                offered[count] = option
            end
        end
        checksum = (checksum * 31 + count) & 0xFFFFFFFF
        random = (random * 1664525 + 1013904223) & 0xFFFFFFFF
        local chosen = offered[((random >> 16) * count >> 16) + 1]
        shown = chosen.words
        flags[chosen.flag] = chosen.amount + (chosen.adds and flags[chosen.flag] or 0)
        menu = nodes[chosen.nextItems[1]]
    end
    return checksum, shown
end

local start = os.clock()
local nodes, flags = load(arg[1]), {}
local loaded = os.clock()
local checksum = walk(nodes, tonumber(arg[2]), flags)
local walked = os.clock()
for i = 0, 999 do
    checksum = (checksum * 31 + (flags["f" .. i] or 0)) & 0xFFFFFFFF
end
print(("load %f walk %f checksum %d"):format(loaded - start, walked - loaded, checksum))
