-- The lives of the library's objects, and the way back from C into Lua.
--
-- An object is freed once it has been closed or collected and no other needs it, so the order in which a game lets go
-- of them does not matter. Its `life` outlasts it for that long.

local root = (...):match("^(.*)%.objects$")
local ffi = require("ffi")
local values = require(root .. ".values") ---@module "segue.values"

local objects = {}

--- Each class by its name.
objects.classes = {}

--- What each call was given, by the number that C hands to its callbacks.
local holds = setmetatable({}, { __mode = "v" })
local anchor = setmetatable({}, { __mode = "v" })
local newest_hold = 0
local callbacks_running = 0
--- What a callback has raised, in a table, until the call that led to it raises it again.
local deferred

local function raise(cause)
    values.raise(("segue: %s [bad_argument]"):format(cause))
end

local function release(life)
    life.users = life.users - 1
    if life.users == 0 then
        if life.free then
            life.free(life.pointer)
        end
        for _, held in ipairs(life.kept) do
            for _, needed in ipairs(held.lives or {}) do
                release(needed)
            end
        end
        life.kept = {}
    end
end
jit.off(release)

local function let_go(life)
    if life.is_open then
        life.is_open = false
        release(life)
    end
end

local function life_of(object, class, name)
    if getmetatable(object) ~= class then
        values.wrong(name, "the " .. class.kind .. (name == "self" and " (write `:` for `.`)" or ""), object)
    end
    local life = object._life
    if not life.is_open then
        raise(("the %s has been closed"):format(class.kind))
    end
    return life
end

---@class segue.Object
---@field package _life table
local Object = {}

--- Frees it, as soon as no other object needs it. Closing it again does nothing.
function Object:close()
    if callbacks_running > 0 then
        raise("nothing can be closed from within a callback")
    end
    let_go(self and self._life or values.wrong("self", "an object of Segue's (write `:` for `.`)", self))
    objects.finish()
end

function objects.class(kind, free)
    local class = { kind = kind, free = free, close = Object.close }
    class.__index = class
    objects.classes[kind] = class
    return class
end

function objects.pointer_of(object, class)
    local life = life_of(object, class, "self")
    if life.is_calling_back then
        raise(("a callback cannot call the %s that is calling it"):format(class.kind))
    end
    return life.pointer
end

function objects.was_given_output(object)
    return object._life.has_output
end

--- Makes the table that anchors what a call of `object` is given.
function objects.hold(object)
    return { owner = object and object._life }
end

local function need(held, life)
    held.lives = held.lives or {}
    held.lives[#held.lives + 1] = life
end

--- Gives the function that takes an object of a class as an argument.
function objects.giver(class)
    return function(object, name, held)
        local life = life_of(object, class, name)
        held[#held + 1] = object
        need(held, life)
        held.has_output = held.has_output or class.kind == "output"
        return life.pointer
    end
end

--- Compiled code must not call a function of C's that calls Lua, which from now on any method may.
local function stop_compiling()
    for _, class in pairs(objects.classes) do
        for _, method in pairs(class) do
            if type(method) == "function" then
                jit.off(method)
            end
        end
    end
    jit.flush()
end

--- Has an object keep what a call was given, for the rest of its life.
function objects.keep(object, held)
    local life = object._life
    local has_output, renders = life.has_output or held.has_output, life.renders or held.renders
    if has_output and renders then
        raise("an output mixes on a thread of its own, where no Lua function can run: render the engine yourself")
    end
    life.has_output, life.renders = has_output, renders
    for _, needed in ipairs(held.lives or {}) do
        needed.users = needed.users + 1
    end
    if held.targets then
        stop_compiling()
    end
    held.owner = life
    life.kept[#life.kept + 1] = held
end

---@return any
function objects.make(class, pointer, held)
    local life = { pointer = pointer, free = class.free, users = 1, is_open = true, kept = {} }
    local guard = ffi.gc(ffi.new("char[1]"), function()
        let_go(life)
    end)
    local object = setmetatable({ _life = life, _guard = guard }, class)
    if held.owner then
        need(held, held.owner)
    end
    objects.keep(object, held)
    return object
end

--- Ends a call. Compiled code forgets a value after its last use, so `held` is used here, once C is done with it.
function objects.finish(held)
    if held then
        anchor[1] = held
    end
    if deferred then
        local raised = deferred[1]
        deferred = nil
        error(raised, 0)
    end
end

function objects.user_of(held)
    if not held.number then
        newest_hold = newest_hold + 1
        held.number, holds[newest_hold] = newest_hold, held
    end
    return ffi.cast("void *", held.number)
end

--- Gives the function that takes a Lua function as a callback of one type. LuaJIT has room for few callbacks, so each
--- type has a single one, which finds its target by `user`. No error passes through C.
---@param traits {renders: boolean}
---@param invoke function Calls the target with Lua's values for C's arguments.
function objects.callback(type_name, traits, invoke)
    local pointer = ffi.cast(type_name, function(user, ...)
        local held = holds[tonumber(ffi.cast("uintptr_t", user))]
        local owner = held.owner or {}
        local was_calling_back = owner.is_calling_back
        owner.is_calling_back = true
        callbacks_running = callbacks_running + 1
        local succeeded, answer = pcall(invoke, held.targets[type_name], ...)
        callbacks_running = callbacks_running - 1
        owner.is_calling_back = was_calling_back
        deferred = deferred or (not succeeded and { answer })
        return succeeded and answer ~= false
    end)
    return function(target, name, held)
        if type(target) ~= "function" then
            values.wrong(name, "a function", target)
        end
        held.targets = held.targets or {}
        held.targets[type_name] = target
        held.renders = held.renders or traits.renders
        return pointer
    end
end

local give_text_callback = objects.callback("segue_text_fn", { renders = false }, function(add, ...)
    add(ffi.string(...))
end)

--- Gives a callback for text, and the list that it fills.
function objects.collect_text(held)
    local pieces = {}
    local function add(piece)
        pieces[#pieces + 1] = piece
    end
    return give_text_callback(add, "write", held), pieces
end

return objects
