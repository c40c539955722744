-- Runs the check that its first argument names on the demo's content, or with no arguments lists them.

package.path = "./?.lua;./?/init.lua"
local ffi = require("ffi")
local segue = require("segue")

local content = arg[2]
local checks = {}

local function open(config)
    config = config or {}
    config.content, config.work, config.log_to_stderr = content, "offline", false
    local engine = segue.open(config)
    engine:wait_lease(engine:load({ "sound/wisp", "sound/step", "sound/click", "sound/sting" }))
    return engine
end

local function raises(text, action, ...)
    local succeeded, cause = pcall(action, ...)
    assert(not succeeded and tostring(cause):find(text, 1, true), tostring(cause))
end

local function last_sample(bytes)
    return ffi.cast("const float *", bytes)[#bytes / 4 - 1]
end

checks["a mistake raises an error with its cause"] = function()
    raises("nowhere/é", segue.open, { content = "nowhere/é" })
    local engine = open()
    raises("[not_found]", engine.play, engine, "sound/none")
    raises("`id` must be a string", engine.play, engine)
    raises("`id` must be a string", engine.play, engine, "sound/click\0more")
    raises("write `:` for `.`", engine.play, "sound/click")
    raises("has no field `gian`", engine.play, engine, "sound/click", { gian = 1 })
    raises("`gain` must be a number", engine.play, engine, "sound/click", { gain = "1" })
    raises("one of bar, beat", engine.play, engine, "sound/click", { on = "bars" })
    raises("[bad_argument]", engine.set_volume, engine, "sfx", 0 / 0)
    raises("`owner` must be a whole number", engine.move_owner, engine, -1, { 0, 0, 0 })
    raises("`position` must be a table of x, y and z", engine.move_owner, engine, 1, { x = 0 })
    raises("`ids` must be a list", engine.load, engine, "sound/click")
    raises("`frames` must be a whole number", engine.render, engine, 1e12)
    raises("`voice` must be a voice", engine.stop_voice, engine, engine:begin_duck("sfx", 0.5))
    raises("`files` must be the files", segue.open, { files = engine })
end

checks["an error begins with the caller's file and line"] = function()
    local engine = open()
    for _, call in ipairs({ "engine:play('none')", "engine:play('a', { gian = 1 })", "segue.start('none')" }) do
        local game = assert(loadstring("local segue, engine = ...\n" .. call, "@game.lua"))
        raises("game.lua:2: segue: ", game, segue, engine)
    end
end

checks["start can work offline, and an engine with an output cannot be rendered"] = function()
    local engine = segue.start(content, { work = "offline" })
    assert(engine:play("sound/click") and last_sample(engine:render(400)) ~= 0)
    local heard = segue.start(content, { output = segue.silent_output() })
    raises("its output renders this engine", heard.render, heard, 1)
    raises("none.segue: no such package or folder", segue.start, "none.segue")
end

checks["a stale handle or a refusal gives nil, a message and a status"] = function()
    local engine = open()
    local voice = assert(engine:play("sound/sting"))
    assert(select(3, engine:play("sound/sting")) == "cooldown")
    assert(select(3, open():stop_voice(voice)) == "stale" and select(3, engine:stop_voice(nil)) == "stale")
    engine:render(5 * 48000)
    engine:update()
    local done, message, status = engine:set_voice_gain(voice, 1)
    assert(done == nil and message:find("[stale]", 1, true) and status == "stale")
    engine:close()
    engine:close()
    raises("the engine has been closed", engine.update, engine)
    raises("the engine has been closed", engine.render, engine, 1)
end

checks["no arguments crash a call"] = function()
    local engine = open({ record_bytes = 2 ^ 20 })
    local voice, lease = engine:play("sound/wisp"), engine:load({})
    local pool = { "", "sfx", "sound/click", "bar", 0, 1, 2 ^ 20, 0 / 0, true, {}, { 1, 2, 3 }, { "x" }, voice, lease }
    local more = { { type = "marker" }, { parameters = { {} } }, { kind = "sound" }, segue.folder_files(content), type }
    table.move(more, 1, #more, #pool + 1, pool)
    local succeeded = 0

    -- It goes on to the next argument only with values that the module takes, so that most calls reach C.
    local function try(action, ...)
        local count, arguments = select("#", ...), { ... }
        local done, cause = pcall(action, ...)
        succeeded = succeeded + (done and 1 or 0)
        local wanted = debug.getinfo(action, "u").nparams
        local is_refused = not done and cause:find("` must be .*, not ") and not cause:find(", not nil")
        for _, value in ipairs(count < math.min(wanted, 4) and not is_refused and pool or {}) do
            arguments[count + 1] = value
            try(action, unpack(arguments, 1, count + 1))
        end
    end
    for _, owner in ipairs({ segue, getmetatable(engine) }) do
        local names = {}
        for name in pairs(owner) do
            names[#names + 1] = name
        end
        table.sort(names) -- one call bears on the next, and the order of `pairs` differs between runs
        for _, name in ipairs(names) do
            local action = owner[name]
            -- These would reach a device or a socket, or take long.
            local is_left_out = (" close free start update_for open_live list_devices render "):find(" " .. name .. " ")
            if type(action) == "function" and not is_left_out then
                try(action, unpack(owner == segue and {} or { engine }))
                engine:render(128)
            end
        end
    end
    assert(succeeded > 100, succeeded)
end

checks["values of every kind reach C and come back"] = function()
    local engine = open()
    local most = ffi.cast("uint64_t", -1)
    local voice = engine:play("sound/click", { tag = most, seed = 0, ui = true })
    local info = engine:get_voice_info(voice)
    assert(info.tag == most and info.seed == 0 and info.rate == 1 and info.sound == "sound/click")
    local names = { [voice] = "click" }
    collectgarbage()
    for event in engine:events() do
        names.seen = event.type == "play" and names[event.voice] and segue.describe_event(event)
    end
    assert(names.seen:find("sound/click"))

    local step =
        engine:play("sound/step", { position = { x = 1, y = 0 }, parameters = { { name = "surface", value = 1 } } })
    local surface = engine:get_parameter_info("surface", { voice = step })
    assert(surface.label == "stone" and surface.labels[1] == "grass")
    engine:set_parameter("wind", 1, { owner = 0 })
    assert(engine:get_parameter_info("wind").value == 0 and engine:get_parameter_info("wind", { owner = 0 }).value == 1)

    local lease =
        engine:load_clip("clip/own", { data = ("\0"):rep(9600), format = "int16", channels = 1, rate = 48000 })
    engine:wait_lease(lease)
    assert(engine:poll_lease(lease) == "ready" and engine:get_sound_length("clip/own").frames == 4800)
    local feed = engine:open_feed({ rate = 8000, channels = 1 })
    assert(engine:write_feed(feed, { 0.5, 0.25 }) and engine:write_feed(feed, ("\0"):rep(24)))
    assert(engine:get_feed_queue(feed) == 0.001 and #engine:get_spectrum("master", 5) == 5)

    engine:set_volume("sfx", 0.25)
    local saved = engine:save_volumes()
    engine:set_volume("sfx", 1)
    assert(
        engine:restore_volumes(saved) == "ok" and engine:inspect_bus(2).volume == 0.25 and not engine:inspect_bus(99)
    )
end

checks["callbacks work in compiled loops, and their errors reach the caller"] = function()
    local lines, engine = 0, nil
    local document = { kind = "sound", file = "é.json", text = '{"version": 1, "gäin": 1}' }
    for _ = 1, 3000 do
        local fields = {}
        raises("[bad_content]", segue.check_document, document, function(problem)
            fields[problem.field] = true
        end)
        assert(fields["gäin"])
    end
    raises("mine", segue.analyse_audio, segue.folder_files(content), "audio/wisp.ogg", function()
        error("mine")
    end)

    local function stop_often(target, bus)
        for index = 1, 500 do
            pcall(target.set_volume, target, index < 500 and "sfx" or bus, 1)
            target:render(1)
        end
    end
    stop_often(open(), "sfx")
    engine = open({
        log = function(_, _, line)
            lines = lines + 1
            return line:find("again") and engine:update() or line:find("close") and engine:close()
        end,
    })
    collectgarbage()
    stop_often(engine, "nothing")
    assert(lines == 1)
    raises("a callback cannot call the engine", engine.play, engine, "sound/again")
    raises("nothing can be closed", engine.play, engine, "sound/close")
    assert(engine:update())
end

checks["an effect changes the mix, but not on an output's thread"] = function()
    local file = assert(io.open(content .. "/profile.json"))
    local effect = '"effects": [{"type": "custom", "function": "fill", "numbers": {"level": 0.25}}],'
    local engine = open({ profile = file:read("*a"):gsub('"name": "ui",', "%0" .. effect) })
    local function fill(block)
        for index = 1, #block.samples do
            block.samples[index] = block.numbers[1].value
        end
    end
    engine:register_effect("fill", fill)
    engine:play("sound/click")
    assert(math.abs(last_sample(engine:render(1600)) - 0.25 * 0.8) < 1e-6)

    local heard = segue.open({ content = content, output = segue.silent_output() })
    raises("no Lua function can run", heard.register_effect, heard, "fill", fill)
    local own = segue.open({ content = content })
    own:tap_buses(fill)
    raises("no Lua function can run", own.reopen_output, own, segue.silent_output())
end

checks["a copied recording outlives its engine"] = function()
    local engine = open({ record_bytes = 2 ^ 20 })
    engine:play("sound/click")
    engine:update()
    engine:render(800)
    local recording = engine:copy_recording(0)
    engine:close()
    assert(recording:write_recording():find("sound/click"))
    recording:close()
end

checks["an engine keeps what it reads, and is closed when it is collected"] = function()
    local function threads()
        local file = assert(io.open("/proc/self/status"))
        return tonumber(file:read("*a"):match("Threads:%s*(%d+)")), file:close()
    end
    local function use()
        local packages = segue.create_packages()
        packages:add_package(segue.folder_files(content .. "/.."), "content")
        local engine = segue.open({ files = packages:packaged_files() })
        packages:close()
        collectgarbage()
        collectgarbage()
        engine:wait_lease(engine:load({ "sound/click" }))
        assert(engine:play("sound/click") and last_sample(engine:render(400)) ~= 0 and threads() > 1)
    end
    use()
    local deadline = os.time() + 120
    repeat
        collectgarbage()
        assert(os.time() < deadline)
    until threads() == 1
end

if arg[1] then
    checks[arg[1]]()
else
    for name in pairs(checks) do
        print(name)
    end
end
