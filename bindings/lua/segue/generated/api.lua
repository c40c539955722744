-- `make api` makes this file from the C headers.

local root = (...):match("^(.*)%.generated%.api$")
local C = require(root .. ".library") ---@module "segue.library"
local objects = require(root .. ".objects") ---@module "segue.objects"
local values = require(root .. ".values") ---@module "segue.values"

---@class segue
local segue = {}
local give, read = {}, {}

---@class segue.AudioInfo
---@field format string "wav", "flac", "vorbis" or "opus"
---@field rate integer
---@field channels integer
---@field frames segue.Wide
---@field peak number 0 from a header alone
---@field has_loop boolean the file's own loop points, [loop_begin, loop_end)
---@field loop_shortened boolean its end was one frame past the file's, and was taken as the file's end
---@field loop_begin segue.Wide
---@field loop_end segue.Wide
---@field has_start_time boolean a `bext` chunk's place on the DAW's timeline, in frames
---@field start_time segue.Wide
---@field bits integer the integer width in which every sample is exact; 32 for float too, 0 for Vorbis and Opus
---@field warning? string nil, or a lasting sentence on a loop that is not taken just as the file gives it
---@field is_unsupported boolean after a failure: the file's form is one that Segue does not play, and no damage was met

function read.audio_info(native)
    return {
        format = values.read_text(native.format),
        rate = native.rate,
        channels = native.channels,
        frames = values.read_wide(native.frames),
        peak = native.peak,
        has_loop = native.has_loop,
        loop_shortened = native.loop_shortened,
        loop_begin = values.read_wide(native.loop_begin),
        loop_end = values.read_wide(native.loop_end),
        has_start_time = native.has_start_time,
        start_time = values.read_wide(native.start_time),
        bits = native.bits,
        warning = values.read_text(native.warning),
        is_unsupported = native.is_unsupported,
    }
end

--- Receives the next interleaved frames. `info` holds what the header says. Returning false cancels.
---@alias segue.SamplesCallback fun(info: segue.AudioInfo, samples: number[]): boolean?
give.samples_fn = objects.callback("segue_samples_fn", { renders = false }, function(target, info, samples, frames)
    local lua_info = read.audio_info(info)
    local lua_samples = values.read_list(samples, frames * info.channels)
    local answer = target(lua_info, lua_samples)
    return answer
end)

--- Receives one cue point. `label` may be empty, and holds the file's own bytes, whose encoding WAV does not state.
---@alias segue.CuePointCallback fun(id: integer, frame: segue.Wide, label: string)
give.cue_point_fn = objects.callback("segue_cue_point_fn", { renders = false }, function(target, id, frame, label)
    local lua_id = id
    local lua_frame = values.read_wide(frame)
    local lua_label = values.read_text(label)
    local answer = target(lua_id, lua_frame, lua_label)
    return answer
end)

--- What became of a call. Later releases add values at the end.
---@alias segue.Status
---| "ok"
---| "bad_argument" # a null pointer, a number out of range or not finite, a call in the wrong mode
---| "no_memory"
---| "no_thread"
---| "no_device"
---| "not_found" # no such file, ID or name
---| "file_error" # a file exists but could not be read
---| "bad_content" # a document, disc image or cue sheet is wrong
---| "bad_audio" # an audio file is damaged, or is no audio that Segue plays
---| "ends_early" # an audio file is cut off
---| "too_large" # past a stated limit, or more than the caller's buffer holds
---| "unsupported" # not in this build, or not on this processor
---| "cancelled"
---| "not_ready" # still loading
---| "changed" # done in part, since the content is no longer what was saved
---| "stale" # a handle that has ended or is not this engine's; a request from an earlier world
---| "queue_full"
---| "not_loaded"
---| "voices_full"
---| "group_full"
---| "cooldown"
---| "active" # the sound suppresses itself while it plays
---| "needs_owner" # a loop that nobody could ever stop
---| "owners_full"
---| "paused"
---| "duplicate"
---| "overlap" # a stinger past its max_overlap
---| "no_match" # no variation of the sound holds for the parameters' values
give.status, read.status = values.enum({
    ["ok"] = 0,
    ["bad_argument"] = 1,
    ["no_memory"] = 2,
    ["no_thread"] = 3,
    ["no_device"] = 4,
    ["not_found"] = 5,
    ["file_error"] = 6,
    ["bad_content"] = 7,
    ["bad_audio"] = 8,
    ["ends_early"] = 9,
    ["too_large"] = 10,
    ["unsupported"] = 11,
    ["cancelled"] = 12,
    ["not_ready"] = 13,
    ["changed"] = 14,
    ["stale"] = 15,
    ["queue_full"] = 16,
    ["not_loaded"] = 17,
    ["voices_full"] = 18,
    ["group_full"] = 19,
    ["cooldown"] = 20,
    ["active"] = 21,
    ["needs_owner"] = 22,
    ["owners_full"] = 23,
    ["paused"] = 24,
    ["duplicate"] = 25,
    ["overlap"] = 26,
    ["no_match"] = 27,
})

--- One engine: its content, voices, music and output. Two engines share nothing.
---@class segue.Engine: segue.Object
local Engine = objects.class("engine", C.segue_close)
give.engine = objects.giver(Engine)

--- One attenuation of a bus. At most 64 exist at once, those that are fading back included.
---@class segue.Duck: segue.Handle

give.duck, read.duck = values.handle("duck")

---@alias segue.ClipFormat
---| "file" # the bytes of a WAV, FLAC, Ogg Vorbis or Opus file
---| "int16" # interleaved 16-bit samples
---| "float" # interleaved floats, with full scale at 1
give.clip_format, read.clip_format = values.enum({
    ["file"] = 0,
    ["int16"] = 1,
    ["float"] = 2,
})

---@class segue.Clip
---@field data? segue.Numbers
---@field format? segue.ClipFormat
---@field channels? integer of samples: 1 or 2. A file has its own, and its own rate
---@field rate? integer of samples: 8,000 to 192,000 frames a second
---@field like? string a sound of the catalog, whose bus, gain and other settings it takes; nil: the defaults
---@field loop? boolean
---@field loop_begin? segue.Wide source frames
---@field loop_end? segue.Wide 0: the end of the audio

give.clip = values.record("segue_clip", true, nil, {
    data = function(native, value, held)
        native.data, native.bytes = values.numbers(value, "data", held, "uint8_t")
    end,
    format = function(native, value)
        native.format = give.clip_format(value, "format")
    end,
    channels = function(native, value)
        native.channels = values.uint32_t(value, "channels")
    end,
    rate = function(native, value)
        native.rate = values.uint32_t(value, "rate")
    end,
    like = function(native, value, held)
        native.like = values.text(value, "like", held)
    end,
    loop = function(native, value)
        native.loop = values.boolean(value, "loop")
    end,
    loop_begin = function(native, value)
        native.loop_begin = values.uint64_t(value, "loop_begin")
    end,
    loop_end = function(native, value)
        native.loop_end = values.uint64_t(value, "loop_end")
    end,
})

--- Of a sound's longest variation, played once from its first frame to its last.
---@class segue.SoundLength
---@field seconds number at the definition's rate
---@field shortest_seconds number the same for its shortest variation
---@field frames segue.Wide source frames, as `from_frame` counts them
---@field rate integer source frames a second
---@field loops boolean so a play goes on until it is stopped

function read.sound_length(native)
    return {
        seconds = native.seconds,
        shortest_seconds = native.shortest_seconds,
        frames = values.read_wide(native.frames),
        rate = native.rate,
        loops = native.loops,
    }
end

--- One problem. The strings are never nil, and are valid until the function that receives them returns.
---@class segue.Diagnostic
---@field is_error boolean or else a warning
---@field code string stable, such as "unknown-field"
---@field file string relative to the content folder
---@field field string such as "spatial.max_distance" or "variations[2]"; empty for the whole file
---@field message string the value found, what is allowed, and the cure
---@field suggestion string the nearest known name, or the number that would cure it; else empty
---@field line integer of a syntax error, from 1; else 0
---@field column integer

function read.diagnostic(native)
    return {
        is_error = native.is_error,
        code = values.read_text(native.code),
        file = values.read_text(native.file),
        field = values.read_text(native.field),
        message = values.read_text(native.message),
        suggestion = values.read_text(native.suggestion),
        line = native.line,
        column = native.column,
    }
end

---@alias segue.DiagnosticCallback fun(diagnostic: segue.Diagnostic)
give.diagnostic_fn = objects.callback("segue_diagnostic_fn", { renders = false }, function(target, diagnostic)
    local lua_diagnostic = read.diagnostic(diagnostic)
    local answer = target(lua_diagnostic)
    return answer
end)

--- Receives the share of the work that is done, 0 to 1, and the file at hand. Returning false cancels.
---@alias segue.ProgressCallback fun(done: number, file: string): boolean?
give.progress_fn = objects.callback("segue_progress_fn", { renders = false }, function(target, done, file)
    local lua_done = done
    local lua_file = values.read_text(file)
    local answer = target(lua_done, lua_file)
    return answer
end)

--- Receives an ID that a definition refers to, and the field that does.
---@alias segue.ReferenceCallback fun(id: string, field: string)
give.reference_fn = objects.callback("segue_reference_fn", { renders = false }, function(target, id, field)
    local lua_id = values.read_text(id)
    local lua_field = values.read_text(field)
    local answer = target(lua_id, lua_field)
    return answer
end)

--- An empty one, with `files` set, checks everything. To check drafts, lay them over the files.
---@class segue.Validation
---@field files? segue.Files the content folder
---@field ids? string[] only these and what they refer to, beside the catalog and profile; nil: all
---@field headers_only? boolean decode no audio: quick, but blind to damage, peaks and seams
---@field report? segue.DiagnosticCallback
---@field progress? segue.ProgressCallback

give.validation = values.record("segue_validation", true, nil, {
    files = function(native, value, held)
        native.files = give.files(value, "files", held)
    end,
    ids = function(native, value, held)
        native.ids, native.id_count = values.list(value, "ids", held, "const char *", values.text)
    end,
    headers_only = function(native, value)
        native.headers_only = values.boolean(value, "headers_only")
    end,
    report = function(native, value, held)
        native.report = give.diagnostic_fn(value, "report", held)
        native.user = objects.user_of(held)
    end,
    progress = function(native, value, held)
        native.progress = give.progress_fn(value, "progress", held)
        native.user = objects.user_of(held)
    end,
})

--- One document. `kind` is "catalog", "profile", "sound", "music" or "track-table".
---@class segue.Document
---@field kind? string
---@field file? string its name in diagnostics
---@field text? string

give.document = values.record("segue_document", true, nil, {
    kind = function(native, value, held)
        native.kind = values.text(value, "kind", held)
    end,
    file = function(native, value, held)
        native.file = values.text(value, "file", held)
    end,
    text = function(native, value, held)
        native.text = values.text(value, "text", held)
        native.length = #value
    end,
})

--- One device that can play. Its text is valid until the function that receives it returns.
---@class segue.DeviceInfo
---@field id string the system's, to keep in a game's settings
---@field name string to show
---@field rate integer its own; the system converts any other
---@field channels integer
---@field is_default boolean

function read.device_info(native)
    return {
        id = values.read_text(native.id),
        name = values.read_text(native.name),
        rate = native.rate,
        channels = native.channels,
        is_default = native.is_default,
    }
end

---@alias segue.DeviceCallback fun(device: segue.DeviceInfo)
give.device_fn = objects.callback("segue_device_fn", { renders = false }, function(target, device)
    local lua_device = read.device_info(device)
    local answer = target(lua_device)
    return answer
end)

--- An empty one gives the default device and latency.
---@class segue.DeviceConfig
---@field device? string an ID or a name; nil: the default. The default also plays while this one is unplugged
---@field latency? number the buffer to ask for, from 0.001 to 0.5 seconds; 0: the least that the system deems safe
---@field optional? boolean a device that is missing does not fail the open, and is taken up once it is there

give.device_config = values.record("segue_device_config", true, nil, {
    device = function(native, value, held)
        native.device = values.text(value, "device", held)
    end,
    latency = function(native, value)
        native.latency = values.number(value, "latency")
    end,
    optional = function(native, value)
        native.optional = values.boolean(value, "optional")
    end,
})

---@class segue.Mounts: segue.Object
local Mounts = objects.class("mounts", C.segue_destroy_mounts)
give.mounts = objects.giver(Mounts)

--- One of a custom effect's `numbers`, as its curves have made it.
---@class segue.EffectNumber
---@field name string
---@field value number

function read.effect_number(native)
    return {
        name = values.read_text(native.name),
        value = native.value,
    }
end

--- One block of a bus. All of it is valid only during the call.
---@class segue.Block
---@field bus string
---@field effect? string its name; nil if it has none, and for a tap
---@field frame segue.Wide the render frame on which it begins, before the limiter's latency
---@field rate integer
---@field channels integer the output's, but an effect has two for mono
---@field samples number[] one channel after the other, not interleaved
---@field numbers segue.EffectNumber[] in the order of the profile

function read.block(native)
    return {
        bus = values.read_text(native.bus),
        effect = values.read_text(native.effect),
        frame = values.read_wide(native.frame),
        rate = native.rate,
        channels = native.channels,
        samples = values.read_list(native.samples, native.frames * native.channels),
        numbers = values.read_list(native.numbers, native.number_count, read.effect_number),
    }
end

--- Changes the samples in place, on the render thread, so it must not allocate, lock or wait. It is called while the bus
--- has sound, and after that for as long as it returns true: an echo does so until its tail has died away.
---@alias segue.EffectCallback fun(block: segue.Block): boolean?
give.effect_fn = objects.callback("segue_effect_fn", { renders = true }, function(target, block)
    local lua_block = read.block(block)
    local answer = target(lua_block)
    values.write_list(block.samples, block.frames * block.channels, lua_block.samples)
    return answer
end)

--- Reads the samples, on the render thread. Changing them changes nothing.
---@alias segue.TapCallback fun(block: segue.Block)
give.tap_fn = objects.callback("segue_tap_fn", { renders = true }, function(target, block)
    local lua_block = read.block(block)
    local answer = target(lua_block)
    values.write_list(block.samples, block.frames * block.channels, lua_block.samples)
    return answer
end)

--- Who reads and decodes.
---@alias segue.Work
---| "threads" # worker threads; in a build without threads, the same as SEGUE_WORK_IN_UPDATE
---| "in_update" # segue_update does a share each time
---| "offline" # all of it is done in segue_update and before each block, so nothing is ever late
give.work, read.work = values.enum({
    ["threads"] = 0,
    ["in_update"] = 1,
    ["offline"] = 2,
})

--- Everything that it points to is copied by `open`, except what the `user` pointers lead to.
---@class segue.Config
---@field content? string the content folder or package; "content" by default
---@field files? segue.Files read through these instead of from `content`
---@field profile? string JSON text to use instead of profile.json
---@field output? segue.Output nil: the game calls `render`
---@field work? segue.Work
---@field rate? integer 8,000 to 192,000 frames a second; 48,000 by default
---@field tick_rate? integer the game's ticks a second, up to 1,000,000; 0: cooldowns follow the system's clock
---@field owners? integer how many owners can be known at once; 0: as many as are needed
---@field requests? integer how many requests the outbox holds; 0: the profile's `voices`
---@field step_sounds? boolean whether one-shots play in a single step of a paused game
---@field seed? segue.Wide starts the sequence for plays that bring no seed
---@field look_ahead? number the least notice for a change on the beat, up to 2 s; 0.05 by default
---@field queue_window? number how long a soft music request waits at least, up to an hour; 2 by default
---@field record_bytes? integer memory for a recording of the latest minutes (replay.h); 0: none
---@field cpu? string "scalar", "ssse3", "avx2", "avx512", "neon", "wasm"; nil: fastest. Same bytes in all
---@field log_to_stderr? boolean true by default
---@field log_file? string lines are appended to it
---@field log? segue.LogCallback
---@field speakers? segue.Speakers stereo by default

give.config = values.record("segue_config", true, C.segue_default_config_into, {
    content = function(native, value, held)
        native.content = values.text(value, "content", held)
    end,
    files = function(native, value, held)
        native.files = give.files(value, "files", held)
    end,
    profile = function(native, value, held)
        native.profile = values.text(value, "profile", held)
    end,
    output = function(native, value, held)
        native.output = give.output(value, "output", held)
    end,
    work = function(native, value)
        native.work = give.work(value, "work")
    end,
    rate = function(native, value)
        native.rate = values.uint32_t(value, "rate")
    end,
    tick_rate = function(native, value)
        native.tick_rate = values.uint32_t(value, "tick_rate")
    end,
    owners = function(native, value)
        native.owners = values.uint32_t(value, "owners")
    end,
    requests = function(native, value)
        native.requests = values.uint32_t(value, "requests")
    end,
    step_sounds = function(native, value)
        native.step_sounds = values.boolean(value, "step_sounds")
    end,
    seed = function(native, value)
        native.seed = values.uint64_t(value, "seed")
    end,
    look_ahead = function(native, value)
        native.look_ahead = values.number(value, "look_ahead")
    end,
    queue_window = function(native, value)
        native.queue_window = values.number(value, "queue_window")
    end,
    record_bytes = function(native, value)
        native.record_bytes = values.uint64_t(value, "record_bytes")
    end,
    cpu = function(native, value, held)
        native.cpu = values.text(value, "cpu", held)
    end,
    log_to_stderr = function(native, value)
        native.log_to_stderr = values.boolean(value, "log_to_stderr")
    end,
    log_file = function(native, value, held)
        native.log_file = values.text(value, "log_file", held)
    end,
    log = function(native, value, held)
        native.log = give.log_fn(value, "log", held)
        native.log_user = objects.user_of(held)
    end,
    speakers = function(native, value)
        native.speakers = give.speakers(value, "speakers")
    end,
})

--- Each with the fields that it sets. Later releases add types, so pass over those that you do not know.
---@alias segue.EventType
---| "play" # id, status, number (of a posted request); if started: voice, name (source), seed, bus
---| "voice_end" # id, voice, reason: FINISHED, STOPPED, STOLEN, or ERROR with status, message
---| "voice_late" # id, voice, number (frames after its scheduled start)
---| "voice_virtual" # id, voice, number (the segue_voice_state that says why, as for one that is STOLEN)
---| "voice_audible" # id, voice
---| "music_request" # id, music, track, reason: PLAY, SAME, QUEUED, or FAILED with status and message
---| "music_start" # id, music, track, number (source frame)
---| "music_end" # id, music, track, reason: FINISHED, REPLACED, STOPPED, or ERROR with status, message
---| "music_gap" # id, music: too few streams to prepare it beside the old track
---| "section" # id, music, name, number (the request's sequence)
---| "beat" # id, music, number (index in the cue, from 0), bar, beat
---| "deferred" # id, music, number (the request's sequence), reason: LATE, NOT_READY, OVERLAP
---| "intensity" # id, music, number (the request's sequence), intensity
---| "stinger" # id, music, name, status
---| "starved" # id, music
---| "recovered" # id, music
---| "output_lost"
---| "output_back" # a lost output plays again by itself
---| "voice_starved" # id, voice, name (source), message: it is held until its file delivers
---| "voice_recovered" # id, voice
---| "marker" # id, name, and voice or music
---| "pickup" # id, music, name (section), number (frames until its first bar line)
---| "tail" # id, music, name (section), number (frames for which it rings past the loop's end)
---| "take" # id, music, section, layer, name (the source that it plays in this pass)
give.event_type, read.event_type = values.enum({
    ["play"] = 0,
    ["voice_end"] = 1,
    ["voice_late"] = 2,
    ["voice_virtual"] = 3,
    ["voice_audible"] = 4,
    ["music_request"] = 5,
    ["music_start"] = 6,
    ["music_end"] = 7,
    ["music_gap"] = 8,
    ["section"] = 9,
    ["beat"] = 10,
    ["deferred"] = 11,
    ["intensity"] = 12,
    ["stinger"] = 13,
    ["starved"] = 14,
    ["recovered"] = 15,
    ["output_lost"] = 16,
    ["output_back"] = 17,
    ["voice_starved"] = 18,
    ["voice_recovered"] = 19,
    ["marker"] = 20,
    ["pickup"] = 21,
    ["tail"] = 22,
    ["take"] = 23,
})

---@alias segue.Reason
---| "none"
---| "finished"
---| "stopped"
---| "stolen"
---| "replaced"
---| "error"
---| "play"
---| "same"
---| "queued"
---| "failed"
---| "late"
---| "not_ready"
---| "overlap"
give.reason, read.reason = values.enum({
    ["none"] = 0,
    ["finished"] = 1,
    ["stopped"] = 2,
    ["stolen"] = 3,
    ["replaced"] = 4,
    ["error"] = 5,
    ["play"] = 6,
    ["same"] = 7,
    ["queued"] = 8,
    ["failed"] = 9,
    ["late"] = 10,
    ["not_ready"] = 11,
    ["overlap"] = 12,
})

--- `message` is valid until the engine's next call, and the other strings until it closes.
---@class segue.Event
---@field type segue.EventType
---@field reason segue.Reason
---@field status segue.Status
---@field track integer -1 unless asked for by number
---@field frame segue.Wide the render frame on which it happens; an end is the first frame after the sound
---@field id string the sound or the music
---@field name string
---@field bus string
---@field message string
---@field voice? segue.Voice
---@field music? segue.Music
---@field number segue.Wide
---@field seed segue.Wide
---@field bar integer in the section, from 1
---@field beat integer
---@field intensity number
---@field tag segue.Wide of the play, in the events of a play or a voice
---@field section string
---@field layer string

give.event = values.record("segue_event", true, nil, {
    type = function(native, value)
        native.type = give.event_type(value, "type")
    end,
    reason = function(native, value)
        native.reason = give.reason(value, "reason")
    end,
    status = function(native, value)
        native.status = give.status(value, "status")
    end,
    track = function(native, value)
        native.track = values.int32_t(value, "track")
    end,
    frame = function(native, value)
        native.frame = values.uint64_t(value, "frame")
    end,
    id = function(native, value, held)
        native.id = values.text(value, "id", held)
    end,
    name = function(native, value, held)
        native.name = values.text(value, "name", held)
    end,
    bus = function(native, value, held)
        native.bus = values.text(value, "bus", held)
    end,
    message = function(native, value, held)
        native.message = values.text(value, "message", held)
    end,
    voice = function(native, value)
        native.voice = give.voice(value, "voice")
    end,
    music = function(native, value)
        native.music = give.music(value, "music")
    end,
    number = function(native, value)
        native.number = values.uint64_t(value, "number")
    end,
    seed = function(native, value)
        native.seed = values.uint64_t(value, "seed")
    end,
    bar = function(native, value)
        native.bar = values.uint32_t(value, "bar")
    end,
    beat = function(native, value)
        native.beat = values.uint32_t(value, "beat")
    end,
    intensity = function(native, value)
        native.intensity = values.number(value, "intensity")
    end,
    tag = function(native, value)
        native.tag = values.uint64_t(value, "tag")
    end,
    section = function(native, value, held)
        native.section = values.text(value, "section", held)
    end,
    layer = function(native, value, held)
        native.layer = values.text(value, "layer", held)
    end,
})
function read.event(native)
    return {
        type = read.event_type(native.type),
        reason = read.reason(native.reason),
        status = read.status(native.status),
        track = native.track,
        frame = values.read_wide(native.frame),
        id = values.read_text(native.id),
        name = values.read_text(native.name),
        bus = values.read_text(native.bus),
        message = values.read_text(native.message),
        voice = read.voice(native.voice),
        music = read.music(native.music),
        number = values.read_wide(native.number),
        seed = values.read_wide(native.seed),
        bar = native.bar,
        beat = native.beat,
        intensity = native.intensity,
        tag = values.read_wide(native.tag),
        section = values.read_text(native.section),
        layer = values.read_text(native.layer),
    }
end

--- A queue of samples. At most 64 exist at once.
---@class segue.Feed: segue.Handle

give.feed, read.feed = values.handle("feed")

--- Give at least `rate` and `channels`.
---@class segue.FeedOptions
---@field rate? integer 8,000 to 192,000 frames a second
---@field channels? integer 1 or 2
---@field latency? number what is gathered before it sounds, at first and after each gap; 0: 0.06 s
---@field capacity? number the most that can be queued: twice the latency or more, up to 60 s; 0: 2 s
---@field follow_drift? boolean for a sender with a clock of its own: keeps the queue at `latency`, within 1% of the pitch

give.feed_options = values.record("segue_feed_options", true, nil, {
    rate = function(native, value)
        native.rate = values.uint32_t(value, "rate")
    end,
    channels = function(native, value)
        native.channels = values.uint32_t(value, "channels")
    end,
    latency = function(native, value)
        native.latency = values.number(value, "latency")
    end,
    capacity = function(native, value)
        native.capacity = values.number(value, "capacity")
    end,
    follow_drift = function(native, value)
        native.follow_drift = values.boolean(value, "follow_drift")
    end,
})

--- Paths are relative, with `/`. The functions are called from several threads at once, but from one at a time for
--- each open file. One that fails returns SEGUE_NOT_FOUND or another status and writes the cause to `error`, which is
--- never nil; Segue puts the path in front.
---@class segue.Files: segue.Object
local Files = objects.class("files")
give.files = objects.giver(Files)

--- A sound's ID as a number, good for the engine's life whether or not the sound is loaded.
---@class segue.Sound: segue.Handle

give.sound, read.sound = values.handle("sound")

--- The time between two level entries or restarts.
---@class segue.World: segue.Handle

give.world, read.world = values.handle("world")

--- An empty one gives a level with no resources and no music.
---@class segue.Level
---@field lease? segue.Lease what it needs, from `load`
---@field music? string nil: stops a forced track and lets a soft one play on
---@field soft? boolean queue the music instead of forcing it
---@field fade? number

give.level = values.record("segue_level", true, nil, {
    lease = function(native, value)
        native.lease = give.lease(value, "lease")
    end,
    music = function(native, value, held)
        native.music = values.text(value, "music", held)
    end,
    soft = function(native, value)
        native.soft = values.boolean(value, "soft")
    end,
    fade = function(native, value)
        native.fade = values.number(value, "fade")
    end,
})

---@class segue.Stats
---@field frame segue.Wide the render frame: the first of the next block, counted before the limiter
---@field rate integer
---@field cpu string
---@field output segue.OutputState
---@field suspended boolean
---@field game_paused boolean
---@field limiter_latency integer frames
---@field output_latency integer frames
---@field look_ahead integer frames
---@field report_age number seconds since the renderer last ran
---@field voices integer admitted and not yet ended
---@field voices_audible integer
---@field voices_virtual integer
---@field voices_peak integer
---@field streams integer of music
---@field streams_peak integer
---@field resident_bytes segue.Wide clips, which `resident_mib` limits
---@field resident_bytes_peak segue.Wide
---@field memory_bytes segue.Wide all that came from the allocator
---@field memory_bytes_peak segue.Wide
---@field starved_frames segue.Wide
---@field limited_frames segue.Wide
---@field events_dropped segue.Wide
---@field block_seconds number the time to render 128 frames, in the latest call
---@field block_seconds_peak number and in the slowest

function read.stats(native)
    return {
        frame = values.read_wide(native.frame),
        rate = native.rate,
        cpu = values.read_text(native.cpu),
        output = read.output_state(native.output),
        suspended = native.suspended,
        game_paused = native.game_paused,
        limiter_latency = native.limiter_latency,
        output_latency = native.output_latency,
        look_ahead = native.look_ahead,
        report_age = native.report_age,
        voices = native.voices,
        voices_audible = native.voices_audible,
        voices_virtual = native.voices_virtual,
        voices_peak = native.voices_peak,
        streams = native.streams,
        streams_peak = native.streams_peak,
        resident_bytes = values.read_wide(native.resident_bytes),
        resident_bytes_peak = values.read_wide(native.resident_bytes_peak),
        memory_bytes = values.read_wide(native.memory_bytes),
        memory_bytes_peak = values.read_wide(native.memory_bytes_peak),
        starved_frames = values.read_wide(native.starved_frames),
        limited_frames = values.read_wide(native.limited_frames),
        events_dropped = values.read_wide(native.events_dropped),
        block_seconds = native.block_seconds,
        block_seconds_peak = native.block_seconds_peak,
    }
end

--- Whether a voice is heard, and if not, why.
---@alias segue.VoiceState
---| "waiting" # for its block, frame or beat
---| "audible"
---| "stopping"
---| "paused" # held by its own pause, a bus's or the game's
---| "out_of_range" # this and the next four are virtual
---| "bus_muted"
---| "too_quiet"
---| "lost_to_group"
---| "lost_to_limit"
---| "starved" # held until its file or its feed delivers
give.voice_state, read.voice_state = values.enum({
    ["waiting"] = 0,
    ["audible"] = 1,
    ["stopping"] = 2,
    ["paused"] = 3,
    ["out_of_range"] = 4,
    ["bus_muted"] = 5,
    ["too_quiet"] = 6,
    ["lost_to_group"] = 7,
    ["lost_to_limit"] = 8,
    ["starved"] = 9,
})

---@class segue.VoiceInfo
---@field voice? segue.Voice
---@field state segue.VoiceState
---@field sound string
---@field revision integer
---@field variation string
---@field seed segue.Wide
---@field bus string `bus_info` gives the rest of the route
---@field group string
---@field gain number the definition's times the play's
---@field distance_gain number
---@field bus_gain number of its whole route
---@field pan number
---@field rate number
---@field position segue.Wide the source frame being rendered; for a feed, counted from its first
---@field seconds number the same as a time in the source
---@field tag segue.Wide

function read.voice_info(native)
    return {
        voice = read.voice(native.voice),
        state = read.voice_state(native.state),
        sound = values.read_text(native.sound),
        revision = native.revision,
        variation = values.read_text(native.variation),
        seed = values.read_wide(native.seed),
        bus = values.read_text(native.bus),
        group = values.read_text(native.group),
        gain = native.gain,
        distance_gain = native.distance_gain,
        bus_gain = native.bus_gain,
        pan = native.pan,
        rate = native.rate,
        position = values.read_wide(native.position),
        seconds = native.seconds,
        tag = values.read_wide(native.tag),
    }
end

---@class segue.BusInfo
---@field name string
---@field parent? string nil for the root
---@field volume number the player's
---@field gain number profile gain, volume and ducks together
---@field peak number after that gain, over the latest 50 ms or so
---@field rms number
---@field paused boolean itself, whatever its parents are

function read.bus_info(native)
    return {
        name = values.read_text(native.name),
        parent = values.read_text(native.parent),
        volume = native.volume,
        gain = native.gain,
        peak = native.peak,
        rms = native.rms,
        paused = native.paused,
    }
end

---@class segue.CompressorInfo
---@field bus string
---@field effect_index integer among all of that bus's effects, from 0
---@field reduction number in decibels, at the end of the latest block and before the make-up; 0 at rest

function read.compressor_info(native)
    return {
        bus = values.read_text(native.bus),
        effect_index = native.effect_index,
        reduction = native.reduction,
    }
end

---@class segue.StreamInfo
---@field source string the audio source's ID, or a track table entry's path
---@field runway number seconds decoded and not yet rendered
---@field starvations integer

function read.stream_info(native)
    return {
        source = values.read_text(native.source),
        runway = native.runway,
        starvations = native.starvations,
    }
end

---@class segue.ResourceInfo
---@field id string
---@field kind string as the catalog spells it
---@field path string
---@field stage segue.Stage FAILED with a revision: the latest reload failed, and that revision is still in use
---@field revision integer counts up from 1 as the resource changes; 0 when not loaded
---@field leases integer

function read.resource_info(native)
    return {
        id = values.read_text(native.id),
        kind = values.read_text(native.kind),
        path = values.read_text(native.path),
        stage = read.stage(native.stage),
        revision = native.revision,
        leases = native.leases,
    }
end

---@class segue.LineQueueInfo
---@field voice? segue.Voice of the line that is playing; zero if none is
---@field waiting integer

function read.line_queue_info(native)
    return {
        voice = read.voice(native.voice),
        waiting = native.waiting,
    }
end

--- An empty one gives a link on this machine alone, which the user's own tools find by themselves.
---@class segue.LiveConfig
---@field name? string by which tools list the game; nil: "game"
---@field address? string the IPv4 or IPv6 address to listen on, in numbers; nil: 127.0.0.1
---@field port? integer 0: any that is free
---@field token? string What a client must know: 16 to 128 letters, digits, `-` and `_`. With nil it is the environment's SEGUE_LIVE_TOKEN, or else random.

give.live_config = values.record("segue_live_config", true, nil, {
    name = function(native, value, held)
        native.name = values.text(value, "name", held)
    end,
    address = function(native, value, held)
        native.address = values.text(value, "address", held)
    end,
    port = function(native, value)
        native.port = values.uint32_t(value, "port")
    end,
    token = function(native, value, held)
        native.token = values.text(value, "token", held)
    end,
})

---@class segue.Lease: segue.Handle

give.lease, read.lease = values.handle("lease")

---@alias segue.Stage
---| "none" # not loaded
---| "reading"
---| "validating"
---| "preparing"
---| "ready"
---| "failed"
give.stage, read.stage = values.enum({
    ["none"] = 0,
    ["reading"] = 1,
    ["validating"] = 2,
    ["preparing"] = 3,
    ["ready"] = 4,
    ["failed"] = 5,
})

---@alias segue.LogLevel
---| "off"
---| "error"
---| "warning" # where every channel starts
---| "info" # every request, decision and resolved file
---| "debug" # also every beat, and voices turning virtual
give.log_level, read.log_level = values.enum({
    ["off"] = 0,
    ["error"] = 1,
    ["warning"] = 2,
    ["info"] = 3,
    ["debug"] = 4,
})

--- Receives one line, with no newline, on the control thread. It must not call the engine.
---@alias segue.LogCallback fun(level: segue.LogLevel, channel: string, line: string)
give.log_fn = objects.callback("segue_log_fn", { renders = false }, function(target, level, channel, line)
    local lua_level = read.log_level(level)
    local lua_channel = values.read_text(channel)
    local lua_line = values.read_text(line)
    local answer = target(lua_level, lua_channel, lua_line)
    return answer
end)

--- One play of a track or cue. Where a call takes one, SEGUE_CURRENT_MUSIC means whichever is current.
---@class segue.Music: segue.Handle

give.music, read.music = values.handle("music")

--- An empty one gives the defaults: a soft request with no fade.
---@class segue.MusicOptions
---@field force? boolean replace the current track instead of queueing behind it
---@field fade? number the cross-fade, when this track starts; with 0, each one's own fade_in_ms or fade_out_ms
---@field from_frame? segue.Wide the source frame to begin at
---@field on? segue.Boundary of the cue that it takes over from; with no cue playing, it is left out

give.music_options = values.record("segue_music_options", true, nil, {
    force = function(native, value)
        native.force = values.boolean(value, "force")
    end,
    fade = function(native, value)
        native.fade = values.number(value, "fade")
    end,
    from_frame = function(native, value)
        native.from_frame = values.uint64_t(value, "from_frame")
    end,
    on = function(native, value)
        native.on = give.boundary(value, "on")
    end,
})

--- The strings stay valid until the engine closes, and are nil where there is nothing to name.
---@class segue.MusicInfo
---@field music? segue.Music the current play; zero from the moment it ends
---@field id string its ID, or its track table entry's path
---@field track integer the number it was asked for by, or -1
---@field revision integer of its definition
---@field queued string as `id`
---@field parked string
---@field forced boolean
---@field paused boolean
---@field started boolean false while it is being prepared
---@field starved boolean
---@field position segue.Wide the source frame being rendered
---@field state string The rest is for cues. The position never runs backwards within a section, except that bars wrap with its loop.
---@field section string
---@field intensity number in effect
---@field bar integer in the section, from 1; 0, as is the beat, in the pickup that a cue starts with
---@field beat integer in the bar, from 1
---@field fraction number of the beat, 0 to below 1
---@field beat_index segue.Wide in the cue, from 0
---@field sequence segue.Wide of the latest state or intensity request; events carry the same numbers
---@field next_section string of the pending transition, or else what will follow by itself
---@field next_on segue.Boundary
---@field next_bar integer where in the playing section it will land
---@field next_beat integer
---@field next_frame segue.Wide and on which render frame, if nothing holds the music
---@field next_via string the bridge that begins there, on the way to `next_section`
---@field tempo number beats a minute, at this beat
---@field beats_in_bar integer
---@field pass segue.Wide of the section's loop since it was entered, from 1

function read.music_info(native)
    return {
        music = read.music(native.music),
        id = values.read_text(native.id),
        track = native.track,
        revision = native.revision,
        queued = values.read_text(native.queued),
        parked = values.read_text(native.parked),
        forced = native.forced,
        paused = native.paused,
        started = native.started,
        starved = native.starved,
        position = values.read_wide(native.position),
        state = values.read_text(native.state),
        section = values.read_text(native.section),
        intensity = native.intensity,
        bar = native.bar,
        beat = native.beat,
        fraction = native.fraction,
        beat_index = values.read_wide(native.beat_index),
        sequence = values.read_wide(native.sequence),
        next_section = values.read_text(native.next_section),
        next_on = read.boundary(native.next_on),
        next_bar = native.next_bar,
        next_beat = native.next_beat,
        next_frame = values.read_wide(native.next_frame),
        next_via = values.read_text(native.next_via),
        tempo = native.tempo,
        beats_in_bar = native.beats_in_bar,
        pass = values.read_wide(native.pass),
    }
end

---@alias segue.OutputState
---| "none" # the game renders, or the last attempt to open failed
---| "ready" # running
---| "waiting" # a browser's output, until the user clicks
---| "lost" # the device has gone or stalled, and time passes in silence
give.output_state, read.output_state = values.enum({
    ["none"] = 0,
    ["ready"] = 1,
    ["waiting"] = 2,
    ["lost"] = 3,
})

--- What the mix is made for. Channels are in the order of a WAV file.
---@alias segue.Speakers
---| "stereo"
---| "mono" # one channel
---| "5_1" # left, right, centre, LFE, and the surround pair
---| "7_1" # left, right, centre, LFE, the back pair, and the side pair
---| "headphones" # two channels, with sounds in space made binaural
give.speakers, read.speakers = values.enum({
    ["stereo"] = 0,
    ["mono"] = 1,
    ["5_1"] = 2,
    ["7_1"] = 3,
    ["headphones"] = 4,
})

--- Something that calls `render` from a thread of its own. The engine calls it on the control thread.
---@class segue.Output: segue.Object
local Output = objects.class("output")
give.output = objects.giver(Output)

---@class segue.Packages: segue.Object
local Packages = objects.class("packages", C.segue_destroy_packages)
give.packages = objects.giver(Packages)

--- A parameter's name as a number, good for the engine's life and through reloads.
---@class segue.Parameter: segue.Handle

give.parameter, read.parameter = values.handle("parameter")

--- Whose value is meant: one voice's, or one owner's. An owner's reaches the voices that it has and those that it plays
--- later, and lasts until it is cleared, the owner is destroyed or the world ends.
---@class segue.Scope
---@field voice? segue.Voice
---@field owner? segue.Wide

give.scope = values.record("segue_scope", false, nil, {
    voice = function(native, value)
        native.voice = give.voice(value, "voice")
    end,
    owner = function(native, value)
        native.owner = values.uint64_t(value, "owner")
        native.has_owner = true
    end,
})

--- Its strings stay valid until the engine closes.
---@class segue.ParameterInfo
---@field name string
---@field value number as it was set, though a glide may still be on its way there
---@field label? string of the value; nil for a parameter without labels
---@field is_own boolean the value is the scope's own, and not a wider one's
---@field min number
---@field max number
---@field default_value number
---@field glide number seconds to cross the whole range
---@field labels string[]

function read.parameter_info(native)
    return {
        name = values.read_text(native.name),
        value = native.value,
        label = values.read_text(native.label),
        is_own = native.is_own,
        min = native.min,
        max = native.max,
        default_value = native.default_value,
        glide = native.glide,
        labels = values.read_list(native.labels, native.label_count, values.read_text),
    }
end

--- `save_recording` in two steps, so that the long one can be left to another thread.
---@class segue.Recording: segue.Object
local Recording = objects.class("recording", C.segue_destroy_recording)
give.recording = objects.giver(Recording)

--- One play of a sound. It turns stale when the sound has ended.
---@class segue.Voice: segue.Handle

give.voice, read.voice = values.handle("voice")

--- A position or direction in the game's units.
---@alias segue.Vec3 segue.Vector
give.vec3, read.vec3 = values.vector, values.read_vector

--- A place in the music at which something can start.
---@alias segue.Boundary
---| "now"
---| "beat"
---| "bar"
---| "loop" # the end of the playing section's loop
---| "marker" # one of its markers, or with none to come, that end
give.boundary, read.boundary = values.enum({
    ["now"] = 0,
    ["beat"] = 1,
    ["bar"] = 2,
    ["loop"] = 3,
    ["marker"] = 4,
})

--- A value for a parameter (parameter.h).
---@class segue.ParameterValue
---@field name? string
---@field value? number
---@field label? string in place of `value`, unless nil

give.parameter_value = values.record("segue_parameter_value", false, nil, {
    name = function(native, value, held)
        native.name = values.text(value, "name", held)
    end,
    value = function(native, value)
        native.value = values.number(value, "value")
    end,
    label = function(native, value, held)
        native.label = values.text(value, "label", held)
    end,
})

---@class segue.PlayOptions
---@field gain? number 0 to 16, times the definition's
---@field rate? number above 0, times the definition's; the product is kept within 1/16 to 16
---@field pan? number -1 to 1, for a sound that is not spatial
---@field position? segue.Vec3 also places the owner; without one the sound is where its owner is
---@field owner? segue.Wide the game's whole entity identity (game.h)
---@field seed? segue.Wide picks the variation, alike on every platform
---@field start_frame? segue.Wide an exact render frame, up to two seconds ahead; 0: at once
---@field from_frame? segue.Wide the source frame to begin at; any but the first is faded in
---@field on? segue.Boundary wait for the playing cue's next such boundary
---@field ui? boolean plays on while the game is paused
---@field required? boolean a refusal is logged as an error and, for a posted request, fails `update`
---@field always? boolean ignores the cooldown, suppression, pause and suspension, as a preview or a replay does
---@field fade? number fades in over this time; 0: the sound's `fade_in_ms`
---@field tag? segue.Wide the game's own, which comes back in every event of this play
---@field feed? segue.Feed plays this in place of the sound's own audio; it then counts as a loop
---@field parameters? segue.ParameterValue[] up to 16 of the voice's own, from its first frame; may be nil
---@field velocity? segue.Vec3 as in space.h; without this or the next, it has its owner's
---@field forward? segue.Vec3
---@field min_distance? number of a point, for this play; this and the next are 0 for the sound's own
---@field max_distance? number

give.play_options = values.record("segue_play_options", true, C.segue_default_play_options_into, {
    gain = function(native, value)
        native.gain = values.number(value, "gain")
    end,
    rate = function(native, value)
        native.rate = values.number(value, "rate")
    end,
    pan = function(native, value)
        native.pan = values.number(value, "pan")
    end,
    position = function(native, value)
        native.position = give.vec3(value, "position")
        native.flags = native.flags + 16
    end,
    owner = function(native, value)
        native.owner = values.uint64_t(value, "owner")
        native.flags = native.flags + 8
    end,
    seed = function(native, value)
        native.seed = values.uint64_t(value, "seed")
        native.flags = native.flags + 32
    end,
    start_frame = function(native, value)
        native.start_frame = values.uint64_t(value, "start_frame")
    end,
    from_frame = function(native, value)
        native.from_frame = values.uint64_t(value, "from_frame")
    end,
    on = function(native, value)
        native.on = give.boundary(value, "on")
    end,
    ui = function(native, value)
        if values.boolean(value, "ui") then native.flags = native.flags + 1 end
    end,
    required = function(native, value)
        if values.boolean(value, "required") then native.flags = native.flags + 2 end
    end,
    always = function(native, value)
        if values.boolean(value, "always") then native.flags = native.flags + 4 end
    end,
    fade = function(native, value)
        native.fade = values.number(value, "fade")
    end,
    tag = function(native, value)
        native.tag = values.uint64_t(value, "tag")
    end,
    feed = function(native, value)
        native.feed = give.feed(value, "feed")
    end,
    parameters = function(native, value, held)
        native.parameters, native.parameter_count = values.list(value, "parameters", held, "segue_parameter_value", give.parameter_value)
    end,
    velocity = function(native, value)
        native.velocity = give.vec3(value, "velocity")
    end,
    forward = function(native, value)
        native.forward = give.vec3(value, "forward")
    end,
    min_distance = function(native, value)
        native.min_distance = values.number(value, "min_distance")
    end,
    max_distance = function(native, value)
        native.max_distance = values.number(value, "max_distance")
    end,
})

--- Reads only an audio file's header. If that is refused, `info` holds as much as was learnt.
---@param files segue.Files
---@param path string
---@return segue.AudioInfo
function segue.probe_audio(files, path)
    local held = objects.hold()
    local c_files = give.files(files, "files", held)
    local c_path = values.text(path, "path")
    local c_info = values.new("segue_audio_info", 96)
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_probe_audio(c_files, c_path, c_info, c_error)
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "probe_audio") end
    return read.audio_info(c_info)
end

--- Decodes a whole file piece by piece, in constant memory, and fails on any damage. `each` may be nil.
---@param files segue.Files
---@param path string
---@param each? segue.SamplesCallback
---@return segue.AudioInfo
function segue.analyse_audio(files, path, each)
    local held = objects.hold()
    local c_files = give.files(files, "files", held)
    local c_path = values.text(path, "path")
    local c_each
    if each ~= nil then c_each = give.samples_fn(each, "each", held) end
    local c_info = values.new("segue_audio_info", 96)
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_analyse_audio(c_files, c_path, c_each, objects.user_of(held), c_info, c_error)
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "analyse_audio") end
    return read.audio_info(c_info)
end
jit.off(segue.analyse_audio)

--- Gives the first 4,096 cue points of a WAV file, in the file's order, also if Segue does not play its encoding. Other
--- files have none.
---@param files segue.Files
---@param path string
---@param each segue.CuePointCallback
---@return true
function segue.list_cue_points(files, path, each)
    local held = objects.hold()
    local c_files = give.files(files, "files", held)
    local c_path = values.text(path, "path")
    local c_each = give.cue_point_fn(each, "each", held)
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_list_cue_points(c_files, c_path, c_each, objects.user_of(held), c_error)
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "list_cue_points") end
    return true
end
jit.off(segue.list_cue_points)

--- The status as one lower-case word, such as "group_full".
---@param status segue.Status
---@return string
function segue.status_name(status)
    local c_status = give.status(status, "status")
    local result = C.segue_status_name(c_status)
    objects.finish()
    return values.read_text(result)
end

--- The version of the library in use, which may be later than SEGUE_VERSION.
---@return string
function segue.version()
    local result = C.segue_version()
    objects.finish()
    return values.read_text(result)
end

--- Sets the player's volume for a bus, 0 to 1.
---@param bus string
---@param volume number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_volume(bus, volume)
    local pointer = objects.pointer_of(self, Engine)
    local c_bus = values.text(bus, "bus")
    local c_volume = values.number(volume, "volume")
    local result = C.segue_set_volume(pointer, c_bus, c_volume)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_volume") end
    return true
end

--- Turns a bus down to `gain`, 0 to 1, over `fade` seconds, until the duck is ended.
---@param bus string
---@param gain number
---@param fade? number
---@return segue.Duck|nil
---@return string|nil
---@return segue.Status|nil
function Engine:begin_duck(bus, gain, fade)
    local pointer = objects.pointer_of(self, Engine)
    local c_bus = values.text(bus, "bus")
    local c_gain = values.number(gain, "gain")
    if fade == nil then fade = 0 end
    local c_fade = values.number(fade, "fade")
    local c_duck = values.new("uint64_t[1]")
    local result = C.segue_begin_duck(pointer, c_bus, c_gain, c_fade, c_duck)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "begin_duck") end
    return read.duck(c_duck[0])
end

--- Fades a duck away; its handle is stale from now on.
---@param duck segue.Duck
---@param fade? number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:end_duck(duck, fade)
    local pointer = objects.pointer_of(self, Engine)
    local c_duck = give.duck(duck, "duck")
    if fade == nil then fade = 0 end
    local c_fade = values.number(fade, "fade")
    local result = C.segue_end_duck(pointer, c_duck, c_fade)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "end_duck") end
    return true
end

--- Holds in place all that plays through a bus, music too. Until it is resumed, a one-shot for it is refused as
--- SEGUE_PAUSED, and a loop or music waits.
---@param bus string
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:pause_bus(bus)
    local pointer = objects.pointer_of(self, Engine)
    local c_bus = values.text(bus, "bus")
    local result = C.segue_pause_bus(pointer, c_bus)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "pause_bus") end
    return true
end

--- Undoes `pause_bus` for that bus.
---@param bus string
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:resume_bus(bus)
    local pointer = objects.pointer_of(self, Engine)
    local c_bus = values.text(bus, "bus")
    local result = C.segue_resume_bus(pointer, c_bus)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "resume_bus") end
    return true
end

--- Fills `levels` with a bus's spectrum over its latest 4,096 frames, after its gain: the RMS level in each of `count`
--- bands, 1 to 1,024, which run from 20 Hz to 20 kHz and are equally wide in octaves. The first call for a bus allocates
--- and starts the measuring, so it gives silence.
---@param bus string
---@param count integer
---@return number[]|nil
---@return string|nil
---@return segue.Status|nil
function Engine:get_spectrum(bus, count)
    local pointer = objects.pointer_of(self, Engine)
    local c_bus = values.text(bus, "bus")
    local c_count = values.uint64_t(count, "count")
    local c_levels = values.array("float", c_count)
    local result = C.segue_get_spectrum(pointer, c_bus, c_levels, c_count)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "get_spectrum") end
    return values.read_list(c_levels, c_count)
end

--- Copies audio and starts to load it as the sound `id`, which the catalog must not have. Once the lease is ready it is
--- played by that ID, as any sound is, and it goes with its last lease and voice. Loading the ID again replaces its
--- audio for later plays.
---@param id string
---@param clip segue.Clip
---@return segue.Lease|nil
---@return string|nil
---@return segue.Status|nil
function Engine:load_clip(id, clip)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_id = values.text(id, "id")
    local c_clip = give.clip(clip, "clip", held)
    local c_lease = values.new("uint64_t[1]")
    local result = C.segue_load_clip(pointer, c_id, c_clip, c_lease)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "load_clip") end
    return read.lease(c_lease[0])
end

--- Tells how long a loaded sound is, however it is held.
---@param id string
---@return segue.SoundLength|nil
---@return string|nil
---@return segue.Status|nil
function Engine:get_sound_length(id)
    local pointer = objects.pointer_of(self, Engine)
    local c_id = values.text(id, "id")
    local c_length = values.new("segue_sound_length", 40)
    local result = C.segue_get_sound_length(pointer, c_id, c_length)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "get_sound_length") end
    return read.sound_length(c_length)
end

--- Reports every problem in one pass, and returns SEGUE_BAD_CONTENT if any was an error.
---@param validation segue.Validation
---@return true
function segue.validate(validation)
    local held = objects.hold()
    local c_validation = give.validation(validation, "validation", held)
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_validate(c_validation, c_error)
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "validate") end
    return true
end
jit.off(segue.validate)

--- Checks all that can be told from one document alone; `report` may be nil.
---@param document segue.Document
---@param report? segue.DiagnosticCallback
---@return true
function segue.check_document(document, report)
    local held = objects.hold()
    local c_document = give.document(document, "document", held)
    local c_report
    if report ~= nil then c_report = give.diagnostic_fn(report, "report", held) end
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_check_document(c_document, c_report, objects.user_of(held), c_error)
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "check_document") end
    return true
end
jit.off(segue.check_document)

--- Writes the canonical text of a document that passes `check_document`.
---@param document segue.Document
---@return string
function segue.format_document(document)
    local held = objects.hold()
    local c_document = give.document(document, "document", held)
    local c_write, pieces = objects.collect_text(held)
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_format_document(c_document, c_write, objects.user_of(held), c_error)
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "format_document") end
    return table.concat(pieces)
end
jit.off(segue.format_document)

--- Names each ID that a definition refers to, as far as it can be read, even where other fields are wrong.
---@param document segue.Document
---@param each segue.ReferenceCallback
---@return true
function segue.list_references(document, each)
    local held = objects.hold()
    local c_document = give.document(document, "document", held)
    local c_each = give.reference_fn(each, "each", held)
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_list_references(c_document, c_each, objects.user_of(held), c_error)
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "list_references") end
    return true
end
jit.off(segue.list_references)

--- The same for the names that a definition or the profile refers to, of one `kind`: "bus", "group" or "parameter".
---@param document segue.Document
---@param kind string
---@param each segue.ReferenceCallback
---@return true
function segue.list_names(document, kind, each)
    local held = objects.hold()
    local c_document = give.document(document, "document", held)
    local c_kind = values.text(kind, "kind")
    local c_each = give.reference_fn(each, "each", held)
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_list_names(c_document, c_kind, c_each, objects.user_of(held), c_error)
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "list_names") end
    return true
end
jit.off(segue.list_names)

--- Writes the JSON Schema of a `kind` of document as in `document`, or with a nil `kind` of them all: each field's
--- range, default, unit, label and help.
---@param kind? string
---@return string
function segue.write_schema(kind)
    local held = objects.hold()
    local c_kind
    if kind ~= nil then c_kind = values.text(kind, "kind") end
    local c_write, pieces = objects.collect_text(held)
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_write_schema(c_kind, c_write, objects.user_of(held), c_error)
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "write_schema") end
    return table.concat(pieces)
end
jit.off(segue.write_schema)

--- Writes a document of a known version, even one with wrong fields, with the default of each field that it leaves out.
--- The default bus and group depend on the `profile`, and stay out where that is nil or no JSON. Defaults that are no
--- value, such as the end of a loop's source, stay out too.
---@param document segue.Document
---@param profile? segue.Document
---@return string
function segue.fill_defaults(document, profile)
    local held = objects.hold()
    local c_document = give.document(document, "document", held)
    local c_profile
    if profile ~= nil then c_profile = give.document(profile, "profile", held) end
    local c_write, pieces = objects.collect_text(held)
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_fill_defaults(c_document, c_profile, c_write, objects.user_of(held), c_error)
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "fill_defaults") end
    return table.concat(pieces)
end
jit.off(segue.fill_defaults)

--- The default device, for `config`'s `output`. Opening it fails with SEGUE_NO_DEVICE where there is none, and
--- closing it waits until what has been rendered is heard.
---@return segue.Output
function segue.device_output()
    local held = objects.hold()
    local result = C.segue_device_output()
    local made = objects.make(Output, result, held) --[[@as segue.Output]]
    objects.finish(held)
    return made
end
jit.off(segue.device_output)

--- Updates an engine that has no `tick_rate` until `seconds` have passed, for a program with no loop of its own.
---@param seconds number
function Engine:update_for(seconds)
    local pointer = objects.pointer_of(self, Engine)
    local c_seconds = values.number(seconds, "seconds")
    C.segue_update_for(pointer, c_seconds)
    objects.finish()
end

--- Calls `each`, on this thread, for every device that can play. Fails with SEGUE_NO_DEVICE if there is none.
---@param each segue.DeviceCallback
---@return true
function segue.list_devices(each)
    local held = objects.hold()
    local c_each = give.device_fn(each, "each", held)
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_list_devices(c_each, objects.user_of(held), c_error)
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "list_devices") end
    return true
end
jit.off(segue.list_devices)

--- Makes the output of a chosen device and latency, for `config` or `reopen_output`. `config` and its text are
--- read each time that it is opened, so they must outlive it.
---@param config segue.DeviceConfig
---@return segue.Output
function segue.chosen_device_output(config)
    local held = objects.hold()
    local c_config = give.device_config(config, "config", held)
    local c_output = values.new("segue_output", 56)
    C.segue_chosen_device_output(c_config, c_output)
    local made = objects.make(Output, c_output, held) --[[@as segue.Output]]
    objects.finish(held)
    return made
end
jit.off(segue.chosen_device_output)

--- Makes an empty set of mounts. They read through `files` (nil: the system's) and take memory from `allocator` (nil:
--- malloc); both are copied.
---@param files? segue.Files
---@return segue.Mounts
function segue.create_mounts(files)
    local held = objects.hold()
    local c_files
    if files ~= nil then c_files = give.files(files, "files", held) end
    local c_mounts = values.new("segue_mounts *[1]")
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_create_mounts(c_files, nil, c_mounts, c_error)
    local made = result == 0 and objects.make(Mounts, c_mounts[0], held) --[[@as segue.Mounts]]
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "create_mounts") end
    return made
end
jit.off(segue.create_mounts)

--- Adds a folder, an ISO 9660 image or a cue sheet, also while music plays from the others. A relative path stays the
--- same place after `chdir`. If it fails, later misses repeat the cause.
---@param path string
---@return true
function Mounts:mount(path)
    local pointer = objects.pointer_of(self, Mounts)
    local c_path = values.text(path, "path")
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_mount(pointer, c_path, c_error)
    objects.finish()
    if result ~= 0 then values.fail(read.status(result), c_error.message, "mount") end
    return true
end

--- Fills `files` for `use_track_table`. Opening a path searches the mounts, ignoring letter
--- case; a miss lists the places tried, and `origin` tells where a hit was found.
---@return segue.Files
function Mounts:mounted_files()
    local pointer = objects.pointer_of(self, Mounts)
    local held = objects.hold(self)
    local c_files = values.new("segue_files", 80)
    C.segue_mounted_files(pointer, c_files)
    local made = objects.make(Files, c_files, held) --[[@as segue.Files]]
    objects.finish(held)
    return made
end
jit.off(Mounts.mounted_files)

--- Gives the `custom` effects whose `function` is `name` their code, for the rest of the engine's life; `user` must
--- outlive it. Until then they pass sound through, and an update warns of it. At most 64 can be registered, each once.
---@param name string
---@param effect segue.EffectCallback
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:register_effect(name, effect)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_name = values.text(name, "name", held)
    local c_effect = give.effect_fn(effect, "effect", held)
    objects.keep(self, held)
    local result = C.segue_register_effect(pointer, c_name, c_effect, objects.user_of(held))
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "register_effect") end
    return true
end
jit.off(Engine.register_effect)

--- Shows `tap` each block that any bus puts out, after its effects and its gain. Silent blocks may be left out. An
--- engine takes one tap, for the rest of its life; `user` must outlive it.
---@param tap segue.TapCallback
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:tap_buses(tap)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_tap = give.tap_fn(tap, "tap", held)
    objects.keep(self, held)
    local result = C.segue_tap_buses(pointer, c_tap, objects.user_of(held))
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "tap_buses") end
    return true
end
jit.off(Engine.tap_buses)

--- Reads the catalog and the profile, and starts the workers and the output. A nil config means the defaults.
---@param config? segue.Config
---@return segue.Engine
function segue.open(config)
    local held = objects.hold()
    local c_config
    if config ~= nil then c_config = give.config(config, "config", held) end
    local c_engine = values.new("segue_engine *[1]")
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_open(c_config, c_engine, c_error)
    local made = result == 0 and objects.make(Engine, c_engine[0], held) --[[@as segue.Engine]]
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "open") end
    return made
end
jit.off(segue.open)

--- Call once a frame: takes the renderer's notifications, finishes loads, delivers the outbox and moves the music on.
--- `tick` is the game's own, and is ignored unless the config gave a tick rate. Fails only with the cause for which a
--- required request was refused, after doing all its work.
---@param tick? segue.Wide
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:update(tick)
    local pointer = objects.pointer_of(self, Engine)
    if tick == nil then tick = 0 end
    local c_tick = values.uint64_t(tick, "tick")
    local result = C.segue_update(pointer, c_tick)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "update") end
    return true
end

--- Holds back whatever is asked for from now on until the first block at or after render frame `frame`, at most two
--- seconds ahead. A game that runs ahead of its sound uses it to make several calls take effect together, on a known
--- frame.
---@param frame segue.Wide
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:hold_until(frame)
    local pointer = objects.pointer_of(self, Engine)
    local c_frame = values.uint64_t(frame, "frame")
    local result = C.segue_hold_until(pointer, c_frame)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "hold_until") end
    return true
end

--- The cause of this engine's latest failure, valid until its next call.
---@return string
function Engine:last_error()
    local pointer = objects.pointer_of(self, Engine)
    local result = C.segue_last_error(pointer)
    objects.finish()
    return values.read_text(result)
end

--- Takes the oldest event, if there is one. The ring holds more than one update can cause; when nobody reads it, the
--- oldest are dropped and counted.
---@return segue.Event|nil
function Engine:poll_event()
    local pointer = objects.pointer_of(self, Engine)
    local c_event = values.new("segue_event", 136)
    local result = C.segue_poll_event(pointer, c_event)
    objects.finish()
    if not result then return nil end
    return read.event(c_event)
end

--- Writes an event as one line of JSON, without the newline.
---@param event segue.Event
---@return string
function segue.describe_event(event)
    local held = objects.hold()
    local c_event = give.event(event, "event", held)
    local c_write, pieces = objects.collect_text(held)
    C.segue_describe_event(c_event, c_write, objects.user_of(held))
    objects.finish(held)
    return table.concat(pieces)
end
jit.off(segue.describe_event)

--- Makes an empty feed.
---@param options? segue.FeedOptions
---@return segue.Feed|nil
---@return string|nil
---@return segue.Status|nil
function Engine:open_feed(options)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_options
    if options ~= nil then c_options = give.feed_options(options, "options", held) end
    local c_feed = values.new("uint64_t[1]")
    local result = C.segue_open_feed(pointer, c_options, c_feed)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "open_feed") end
    return read.feed(c_feed[0])
end

--- Queues `count` interleaved samples, which must be whole frames, with full scale at 1. If they do not all fit, none is
--- queued and the status is SEGUE_QUEUE_FULL. It leaves no message for `last_error`.
---@param feed segue.Feed
---@param samples segue.Numbers
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:write_feed(feed, samples)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_feed = give.feed(feed, "feed")
    local c_samples, c_count = values.numbers(samples, "samples", held, "float")
    local result = C.segue_write_feed(pointer, c_feed, c_samples, c_count)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), nil, "write_feed") end
    return true
end

--- Tells how much has been written and not yet rendered. It leaves no message for `last_error`.
---@param feed segue.Feed
---@return number|nil
---@return string|nil
---@return segue.Status|nil
function Engine:get_feed_queue(feed)
    local pointer = objects.pointer_of(self, Engine)
    local c_feed = give.feed(feed, "feed")
    local c_seconds = values.new("double[1]")
    local result = C.segue_get_feed_queue(pointer, c_feed, c_seconds)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), nil, "get_feed_queue") end
    return c_seconds[0]
end

--- Ends a feed, once nothing is writing to it. Its voice plays what is queued, and finishes.
---@param feed segue.Feed
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:close_feed(feed)
    local pointer = objects.pointer_of(self, Engine)
    local c_feed = give.feed(feed, "feed")
    local result = C.segue_close_feed(pointer, c_feed)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "close_feed") end
    return true
end

--- Fills `files` with the system's files under `folder`, a string that must outlive them; if
--- that names a file, with those of the package that it is. A path that leads out of the folder, or names anything but a
--- regular file, is refused. With a nil folder, paths are the system's own and may lead anywhere. Whatever is relative
--- counts from the working directory at this call. Reading a file that has been written to since it was opened fails.
---@param folder? string
---@return segue.Files
function segue.folder_files(folder)
    local held = objects.hold()
    local c_folder
    if folder ~= nil then c_folder = values.text(folder, "folder", held) end
    local c_files = values.new("segue_files", 80)
    C.segue_folder_files(c_folder, c_files)
    local made = objects.make(Files, c_files, held) --[[@as segue.Files]]
    objects.finish(held)
    return made
end
jit.off(segue.folder_files)

--- Looks a sound up in the catalog.
---@param id string
---@return segue.Sound|nil
---@return string|nil
---@return segue.Status|nil
function Engine:find_sound(id)
    local pointer = objects.pointer_of(self, Engine)
    local c_id = values.text(id, "id")
    local c_sound = values.new("uint64_t[1]")
    local result = C.segue_find_sound(pointer, c_id, c_sound)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "find_sound") end
    return read.sound(c_sound[0])
end

--- The world that requests must name to be played.
---@return segue.World
function Engine:current_world()
    local pointer = objects.pointer_of(self, Engine)
    local result = C.segue_current_world(pointer)
    objects.finish()
    return read.world(result)
end

--- Copies a request into the outbox, which the next `update` empties; its outcome arrives as SEGUE_EVENT_PLAY.
--- `number` counts up within a world, in any order over the latest 65,536: one that was seen before, or is older than
--- those, is a SEGUE_DUPLICATE. `options` may be nil.
---@param world segue.World
---@param number segue.Wide
---@param sound segue.Sound
---@param options? segue.PlayOptions
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:post(world, number, sound, options)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_world = give.world(world, "world")
    local c_number = values.uint64_t(number, "number")
    local c_sound = give.sound(sound, "sound")
    local c_options
    if options ~= nil then c_options = give.play_options(options, "options", held) end
    local result = C.segue_post(pointer, c_world, c_number, c_sound, c_options)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "post") end
    return true
end

--- Places an owner, and at the next update its voices. It is remembered until destroyed.
---@param owner segue.Wide
---@param position segue.Vec3
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:move_owner(owner, position)
    local pointer = objects.pointer_of(self, Engine)
    local c_owner = values.uint64_t(owner, "owner")
    local c_position = give.vec3(position, "position")
    local result = C.segue_move_owner(pointer, c_owner, c_position)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "move_owner") end
    return true
end

--- Stops an owner's loops, those still in the outbox too, and forgets it. Its one-shots finish where they are.
---@param owner segue.Wide
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:destroy_owner(owner)
    local pointer = objects.pointer_of(self, Engine)
    local c_owner = values.uint64_t(owner, "owner")
    local result = C.segue_destroy_owner(pointer, c_owner)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "destroy_owner") end
    return true
end

--- Begins a new world: stops the old one's loops and all that the game's pause holds, forgets its owners, releases its
--- lease and asks for the level's music. The engine takes the new lease over. While that is loading (SEGUE_NOT_READY),
--- or if it has failed, nothing changes.
---@param level segue.Level
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:enter_level(level)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_level = give.level(level, "level", held)
    local result = C.segue_enter_level(pointer, c_level)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "enter_level") end
    return true
end

--- Holds every gameplay voice in place. New gameplay loops wait, and one-shots are refused. UI sounds and music go on.
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:pause_game()
    local pointer = objects.pointer_of(self, Engine)
    local result = C.segue_pause_game(pointer)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "pause_game") end
    return true
end

--- Says that a paused game runs one tick, which lasts until the next update ends. Its one-shots play if the config has
--- `step_sounds`.
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:step_game()
    local pointer = objects.pointer_of(self, Engine)
    local result = C.segue_step_game(pointer)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "step_game") end
    return true
end

--- Lets the held voices go on from where they stood.
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:resume_game()
    local pointer = objects.pointer_of(self, Engine)
    local result = C.segue_resume_game(pointer)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "resume_game") end
    return true
end

--- Begins a new world in the same level: ends the game's pause and what it holds, stops gameplay loops, and clears the
--- outbox, owners and cooldowns. The music goes on, or with `music_too` starts over.
---@param music_too? boolean
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:restart_game(music_too)
    local pointer = objects.pointer_of(self, Engine)
    if music_too == nil then music_too = false end
    local c_music_too = values.boolean(music_too, "music_too")
    local result = C.segue_restart_game(pointer, c_music_too)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "restart_game") end
    return true
end

---@return segue.Stats|nil
---@return string|nil
---@return segue.Status|nil
function Engine:get_stats()
    local pointer = objects.pointer_of(self, Engine)
    local c_stats = values.new("segue_stats", 160)
    local result = C.segue_get_stats(pointer, c_stats)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "get_stats") end
    return read.stats(c_stats)
end

--- How many plays and stingers have been refused for this cause.
---@param cause segue.Status
---@return segue.Wide
function Engine:count_refusals(cause)
    local pointer = objects.pointer_of(self, Engine)
    local c_cause = give.status(cause, "cause")
    local result = C.segue_count_refusals(pointer, c_cause)
    objects.finish()
    return values.read_wide(result)
end

--- One voice by its handle, or SEGUE_STALE once it has ended.
---@param voice? segue.Voice
---@return segue.VoiceInfo|nil
---@return string|nil
---@return segue.Status|nil
function Engine:get_voice_info(voice)
    local pointer = objects.pointer_of(self, Engine)
    local c_voice = 0
    if voice ~= nil then c_voice = give.voice(voice, "voice") end
    local c_info = values.new("segue_voice_info", 120)
    local result = C.segue_get_voice_info(pointer, c_voice, c_info)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "get_voice_info") end
    return read.voice_info(c_info)
end

--- Each of the game's voices.
---@param index integer
---@return segue.VoiceInfo|nil
function Engine:inspect_voice(index)
    local pointer = objects.pointer_of(self, Engine)
    local c_index = values.uint64_t(index, "index")
    local c_info = values.new("segue_voice_info", 120)
    local result = C.segue_inspect_voice(pointer, c_index, c_info)
    objects.finish()
    if not result then return nil end
    return read.voice_info(c_info)
end

--- Each bus, in the profile's order.
---@param index integer
---@return segue.BusInfo|nil
function Engine:inspect_bus(index)
    local pointer = objects.pointer_of(self, Engine)
    local c_index = values.uint64_t(index, "index")
    local c_info = values.new("segue_bus_info", 48)
    local result = C.segue_inspect_bus(pointer, c_index, c_info)
    objects.finish()
    if not result then return nil end
    return read.bus_info(c_info)
end

--- Each compressor, in the profile's order.
---@param index integer
---@return segue.CompressorInfo|nil
function Engine:inspect_compressor(index)
    local pointer = objects.pointer_of(self, Engine)
    local c_index = values.uint64_t(index, "index")
    local c_info = values.new("segue_compressor_info", 24)
    local result = C.segue_inspect_compressor(pointer, c_index, c_info)
    objects.finish()
    if not result then return nil end
    return read.compressor_info(c_info)
end

--- Each stream, of music or of a voice, prepared or playing.
---@param index integer
---@return segue.StreamInfo|nil
function Engine:inspect_stream(index)
    local pointer = objects.pointer_of(self, Engine)
    local c_index = values.uint64_t(index, "index")
    local c_info = values.new("segue_stream_info", 32)
    local result = C.segue_inspect_stream(pointer, c_index, c_info)
    objects.finish()
    if not result then return nil end
    return read.stream_info(c_info)
end

--- Each entry of the catalog.
---@param index integer
---@return segue.ResourceInfo|nil
function Engine:inspect_resource(index)
    local pointer = objects.pointer_of(self, Engine)
    local c_index = values.uint64_t(index, "index")
    local c_info = values.new("segue_resource_info", 48)
    local result = C.segue_inspect_resource(pointer, c_index, c_info)
    objects.finish()
    if not result then return nil end
    return read.resource_info(c_info)
end

--- One entry of the catalog by its ID.
---@param id string
---@return segue.ResourceInfo|nil
---@return string|nil
---@return segue.Status|nil
function Engine:get_resource_info(id)
    local pointer = objects.pointer_of(self, Engine)
    local c_id = values.text(id, "id")
    local c_info = values.new("segue_resource_info", 48)
    local result = C.segue_get_resource_info(pointer, c_id, c_info)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "get_resource_info") end
    return read.resource_info(c_info)
end

--- Writes all of the above, and the music, as lines for a person to read.
---@return string|nil
---@return string|nil
---@return segue.Status|nil
function Engine:describe_engine()
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_write, pieces = objects.collect_text(held)
    local result = C.segue_describe_engine(pointer, c_write, objects.user_of(held))
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "describe_engine") end
    return table.concat(pieces)
end
jit.off(Engine.describe_engine)

--- Plays a sound at once if the queue is idle, and else in the first update after the lines before it have ended. It
--- waits out a pause or a lack of voices, where a play would be refused. It is dropped as SEGUE_STALE with its owner,
--- or with its world unless it is a UI sound. A loop, a feed and a `start_frame` are refused. A name has at most 63
--- bytes, and up to 32 queues hold up to 256 lines.
---@param queue string
---@param id string
---@param options? segue.PlayOptions
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:queue_line(queue, id, options)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_queue = values.text(queue, "queue")
    local c_id = values.text(id, "id")
    local c_options
    if options ~= nil then c_options = give.play_options(options, "options", held) end
    local result = C.segue_queue_line(pointer, c_queue, c_id, c_options)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "queue_line") end
    return true
end

--- Stops the line that a queue is playing, if any. The next follows when that has faded out.
---@param queue string
---@param fade? number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:skip_line(queue, fade)
    local pointer = objects.pointer_of(self, Engine)
    local c_queue = values.text(queue, "queue")
    if fade == nil then fade = 0 end
    local c_fade = values.number(fade, "fade")
    local result = C.segue_skip_line(pointer, c_queue, c_fade)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "skip_line") end
    return true
end

--- Drops the lines that wait in a queue, as SEGUE_CANCELLED, and lets the one that is playing finish.
--- `stop_all_voices` does so for every queue.
---@param queue string
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:clear_line_queue(queue)
    local pointer = objects.pointer_of(self, Engine)
    local c_queue = values.text(queue, "queue")
    local result = C.segue_clear_line_queue(pointer, c_queue)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "clear_line_queue") end
    return true
end

--- What a queue holds, which is nothing for a name that is not in use.
---@param queue string
---@return segue.LineQueueInfo|nil
---@return string|nil
---@return segue.Status|nil
function Engine:get_line_queue_info(queue)
    local pointer = objects.pointer_of(self, Engine)
    local c_queue = values.text(queue, "queue")
    local c_info = values.new("segue_line_queue_info", 24)
    local result = C.segue_get_line_queue_info(pointer, c_queue, c_info)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "get_line_queue_info") end
    return read.line_queue_info(c_info)
end

--- Call it in place of `open`. The link has one thread for its sockets, does the rest within `update`,
--- and ends with `close`. Either config may be nil.
---@param config? segue.Config
---@param live segue.LiveConfig
---@return segue.Engine
function segue.open_live(config, live)
    local held = objects.hold()
    local c_config
    if config ~= nil then c_config = give.config(config, "config", held) end
    local c_live = give.live_config(live, "live", held)
    local c_engine = values.new("segue_engine *[1]")
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_open_live(c_config, c_live, c_engine, c_error)
    local made = result == 0 and objects.make(Engine, c_engine[0], held) --[[@as segue.Engine]]
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "open_live") end
    return made
end
jit.off(segue.open_live)

--- Loads every definition in the catalog and keeps it until the engine closes.
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:load_all()
    local pointer = objects.pointer_of(self, Engine)
    local result = C.segue_load_all(pointer)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "load_all") end
    return true
end

--- Starts loading `count` definitions, or with nil `ids` all of them. They become playable together or not at all,
--- and a failure leaves what was loaded as it was.
---@param ids? string[]
---@return segue.Lease|nil
---@return string|nil
---@return segue.Status|nil
function Engine:load(ids)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_ids, c_count = nil, 0
    if ids ~= nil then c_ids, c_count = values.list(ids, "ids", held, "const char *", values.text) end
    local c_lease = values.new("uint64_t[1]")
    local result = C.segue_load(pointer, c_ids, c_count, c_lease)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "load") end
    return read.lease(c_lease[0])
end

--- Starts reading the catalog, the profile and every loaded resource again. The mix changes smoothly, and what is
--- sounding takes its new numbers but keeps its old audio. New limits are only warned of. A profile or a
--- resource that fails keeps its old revision, and the lease then reports that failure. The lease, which may be nil,
--- only serves to follow the work.
---@return segue.Lease|nil
---@return string|nil
---@return segue.Status|nil
function Engine:reload()
    local pointer = objects.pointer_of(self, Engine)
    local c_lease = values.new("uint64_t[1]")
    local result = C.segue_reload(pointer, c_lease)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "reload") end
    return read.lease(c_lease[0])
end

--- SEGUE_OK when ready, SEGUE_NOT_READY until then, or why it failed. `stage` may be nil.
---@param lease segue.Lease
---@return segue.Stage|nil
---@return segue.Status|string|nil
---@return segue.Status|nil
function Engine:poll_lease(lease)
    local pointer = objects.pointer_of(self, Engine)
    local c_lease = give.lease(lease, "lease")
    local c_stage = values.new("int[1]")
    local result = C.segue_poll_lease(pointer, c_lease, c_stage)
    objects.finish()
    if result ~= 0 and result ~= 13 then return values.refuse(read.status(result), C.segue_last_error(pointer), "poll_lease") end
    return read.stage(c_stage[0]), read.status(result)
end

--- Waits until the lease is ready or has failed.
---@param lease segue.Lease
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:wait_lease(lease)
    local pointer = objects.pointer_of(self, Engine)
    local c_lease = give.lease(lease, "lease")
    local result = C.segue_wait_lease(pointer, c_lease)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "wait_lease") end
    return true
end

--- Cancels a load, or lets go of a finished or failed one. Memory is freed once the last lease and the last voice are
--- gone.
---@param lease segue.Lease
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:release_lease(lease)
    local pointer = objects.pointer_of(self, Engine)
    local c_lease = give.lease(lease, "lease")
    local result = C.segue_release_lease(pointer, c_lease)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "release_lease") end
    return true
end

--- Sets how much a channel says: "music", "voice", "stream", "load", "device", "game" (mistakes in calls), or "all".
---@param channel string
---@param level segue.LogLevel
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_log_level(channel, level)
    local pointer = objects.pointer_of(self, Engine)
    local c_channel = values.text(channel, "channel")
    local c_level = give.log_level(level, "level")
    local result = C.segue_set_log_level(pointer, c_channel, c_level)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_log_level") end
    return true
end

--- Asks for a track or cue, loading it if need be. The decision, and any later failure to prepare the track, arrive as
--- SEGUE_EVENT_MUSIC_REQUEST; after a failure the old track plays on. `options` and `music` may be nil.
---@param id string
---@param options? segue.MusicOptions
---@return segue.Music|nil
---@return string|nil
---@return segue.Status|nil
function Engine:request_music(id, options)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_id = values.text(id, "id")
    local c_options
    if options ~= nil then c_options = give.music_options(options, "options", held) end
    local c_music = values.new("uint64_t[1]")
    local result = C.segue_request_music(pointer, c_id, c_options, c_music)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "request_music") end
    return read.music(c_music[0])
end

--- Picks the loaded track table, and its layout (nil: the default), that give numbers their meaning. Its files are
--- opened through `files` (disc.h), whose `user` must outlive the engine: an entry's path as it stands, and a CD track
--- as "cd:NN:PATH".
---@param id string
---@param layout? string
---@param files segue.Files
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:use_track_table(id, layout, files)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_id = values.text(id, "id", held)
    local c_layout
    if layout ~= nil then c_layout = values.text(layout, "layout", held) end
    local c_files = give.files(files, "files", held)
    objects.keep(self, held)
    local result = C.segue_use_track_table(pointer, c_id, c_layout, c_files)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "use_track_table") end
    return true
end

--- As `request_music`, for a number in the track table.
---@param number integer
---@param options? segue.MusicOptions
---@return segue.Music|nil
---@return string|nil
---@return segue.Status|nil
function Engine:request_track(number, options)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_number = values.uint32_t(number, "number")
    local c_options
    if options ~= nil then c_options = give.music_options(options, "options", held) end
    local c_music = values.new("uint64_t[1]")
    local result = C.segue_request_track(pointer, c_number, c_options, c_music)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "request_track") end
    return read.music(c_music[0])
end

--- Ends the live track and empties the queue. With a fade of 0 the track takes its own `fade_out_ms`.
---@param fade? number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:stop_music(fade)
    local pointer = objects.pointer_of(self, Engine)
    if fade == nil then fade = 0 end
    local c_fade = values.number(fade, "fade")
    local result = C.segue_stop_music(pointer, c_fade)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "stop_music") end
    return true
end

--- The same, but a cue plays on until its next such boundary. At its loop's end, with no fade, its tail rings out.
---@param on segue.Boundary
---@param fade? number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:stop_music_on(on, fade)
    local pointer = objects.pointer_of(self, Engine)
    local c_on = give.boundary(on, "on")
    if fade == nil then fade = 0 end
    local c_fade = values.number(fade, "fade")
    local result = C.segue_stop_music_on(pointer, c_on, c_fade)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "stop_music_on") end
    return true
end

--- Silences the music and parks it with its position and queue.
---@param fade? number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:pause_music(fade)
    local pointer = objects.pointer_of(self, Engine)
    if fade == nil then fade = 0 end
    local c_fade = values.number(fade, "fade")
    local result = C.segue_pause_music(pointer, c_fade)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "pause_music") end
    return true
end

--- Brings back what is parked, where it left off, in place of anything played meanwhile.
---@param fade? number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:resume_music(fade)
    local pointer = objects.pointer_of(self, Engine)
    if fade == nil then fade = 0 end
    local c_fade = values.number(fade, "fade")
    local result = C.segue_resume_music(pointer, c_fade)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "resume_music") end
    return true
end

--- Moves a cue to a state's section, by its transition rule. A cue that has not started yet starts there,
--- and none starts before the first `update` after its request.
---@param state string
---@param music? segue.Music
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_music_state(state, music)
    local pointer = objects.pointer_of(self, Engine)
    local c_state = values.text(state, "state")
    local c_music = 0
    if music ~= nil then c_music = give.music(music, "music") end
    local result = C.segue_set_music_state(pointer, c_music, c_state)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_music_state") end
    return true
end

--- Sets a cue's intensity, 0 to 1, from its next `layer_change` boundary.
---@param intensity number
---@param music? segue.Music
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_music_intensity(intensity, music)
    local pointer = objects.pointer_of(self, Engine)
    local c_intensity = values.number(intensity, "intensity")
    local c_music = 0
    if music ~= nil then c_music = give.music(music, "music") end
    local result = C.segue_set_music_intensity(pointer, c_music, c_intensity)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_music_intensity") end
    return true
end

--- Plays one of a cue's stingers on its next boundary. The result arrives as SEGUE_EVENT_STINGER.
---@param stinger string
---@param music? segue.Music
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:play_music_stinger(stinger, music)
    local pointer = objects.pointer_of(self, Engine)
    local c_stinger = values.text(stinger, "stinger")
    local c_music = 0
    if music ~= nil then c_music = give.music(music, "music") end
    local result = C.segue_play_music_stinger(pointer, c_music, c_stinger)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "play_music_stinger") end
    return true
end

--- Silences one layer of a loaded cue at once, or lets it be heard again.
---@param section string
---@param layer string
---@param muted boolean
---@param music? segue.Music
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:mute_music_layer(section, layer, muted, music)
    local pointer = objects.pointer_of(self, Engine)
    local c_section = values.text(section, "section")
    local c_layer = values.text(layer, "layer")
    local c_muted = values.boolean(muted, "muted")
    local c_music = 0
    if music ~= nil then c_music = give.music(music, "music") end
    local result = C.segue_mute_music_layer(pointer, c_music, c_section, c_layer, c_muted)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "mute_music_layer") end
    return true
end

--- What is playing, and where it is. Cheap enough for every frame.
---@return segue.MusicInfo|nil
---@return string|nil
---@return segue.Status|nil
function Engine:get_music_info()
    local pointer = objects.pointer_of(self, Engine)
    local c_info = values.new("segue_music_info", 184)
    local result = C.segue_get_music_info(pointer, c_info)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "get_music_info") end
    return read.music_info(c_info)
end

--- An output that nobody hears, in which time passes and music ends as on a device: the answer to SEGUE_NO_DEVICE.
---@return segue.Output
function segue.silent_output()
    local held = objects.hold()
    local result = C.segue_silent_output()
    local made = objects.make(Output, result, held) --[[@as segue.Output]]
    objects.finish(held)
    return made
end
jit.off(segue.silent_output)

--- "stereo", "mono", "5.1", "7.1" or "headphones"; nil for any other value.
---@param speakers segue.Speakers
---@return string
function segue.speakers_name(speakers)
    local c_speakers = give.speakers(speakers, "speakers")
    local result = C.segue_speakers_name(c_speakers)
    objects.finish()
    return values.read_text(result)
end

--- How many channels `render` writes, which never changes: 1, 2, 6 or 8.
---@return integer
function Engine:count_channels()
    local pointer = objects.pointer_of(self, Engine)
    local result = C.segue_count_channels(pointer)
    objects.finish()
    return result
end

--- Switches an engine of two channels between stereo and headphones, while it plays. Other speakers need a new engine,
--- since its output has other channels.
---@param speakers segue.Speakers
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_speakers(speakers)
    local pointer = objects.pointer_of(self, Engine)
    local c_speakers = give.speakers(speakers, "speakers")
    local result = C.segue_set_speakers(pointer, c_speakers)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_speakers") end
    return true
end

--- Closes the engine's output and opens `output`, or with nil the same kind again. Content, voices and music are kept.
--- After a failure time passes in silence, and a lost device still comes back by itself.
---@param output? segue.Output
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:reopen_output(output)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_output
    if output ~= nil then c_output = give.output(output, "output", held) end
    objects.keep(self, held)
    local result = C.segue_reopen_output(pointer, c_output)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "reopen_output") end
    return true
end

--- Freezes everything in place and silences the output, as when the window loses focus. One-shots are refused as
--- SEGUE_PAUSED meanwhile, so no backlog builds up.
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:suspend()
    local pointer = objects.pointer_of(self, Engine)
    local result = C.segue_suspend(pointer)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "suspend") end
    return true
end

--- Undoes `suspend`, and nothing else: what the game has paused stays paused.
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:wake()
    local pointer = objects.pointer_of(self, Engine)
    local result = C.segue_wake(pointer)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "wake") end
    return true
end

--- Makes an empty stack of packages, which takes memory from a copy of `allocator` (nil: malloc).
---@return segue.Packages
function segue.create_packages()
    local held = objects.hold()
    local c_packages = values.new("segue_packages *[1]")
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_create_packages(nil, c_packages, c_error)
    local made = result == 0 and objects.make(Packages, c_packages[0], held) --[[@as segue.Packages]]
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "create_packages") end
    return made
end
jit.off(segue.create_packages)

--- Lays a `.segue` file, a package's folder or a content folder over those added before: its resources replace theirs of
--- the same ID, and its profile adds to theirs. It is read through a copy of `files` (nil: the system's), where the
--- path "" is their top. An engine that is open takes it up with its next `reload`.
---@param files? segue.Files
---@param path? string
---@return true
function Packages:add_package(files, path)
    local pointer = objects.pointer_of(self, Packages)
    local held = objects.hold(self)
    local c_files
    if files ~= nil then c_files = give.files(files, "files", held) end
    local c_path
    if path ~= nil then c_path = values.text(path, "path", held) end
    local c_error = values.new("segue_error", 2056)
    objects.keep(self, held)
    local result = C.segue_add_package(pointer, c_files, c_path, c_error)
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "add_package") end
    return true
end

--- The same for the bytes of a `.segue` file. They are not copied, so `data` must outlive the packages.
---@param data segue.Numbers
---@return true
function Packages:add_package_memory(data)
    local pointer = objects.pointer_of(self, Packages)
    local held = objects.hold(self)
    local c_data, c_bytes = values.numbers(data, "data", held, "uint8_t")
    local c_error = values.new("segue_error", 2056)
    objects.keep(self, held)
    local result = C.segue_add_package_memory(pointer, c_data, c_bytes, c_error)
    objects.finish(held)
    if result ~= 0 then values.fail(read.status(result), c_error.message, "add_package_memory") end
    return true
end

--- Fills `files` for the config or a validation.
---@return segue.Files
function Packages:packaged_files()
    local pointer = objects.pointer_of(self, Packages)
    local held = objects.hold(self)
    local c_files = values.new("segue_files", 80)
    C.segue_packaged_files(pointer, c_files)
    local made = objects.make(Files, c_files, held) --[[@as segue.Files]]
    objects.finish(held)
    return made
end
jit.off(Packages.packaged_files)

--- Sets a value, which for a parameter with labels is the number of one. A nil `scope` means the whole game.
---@param name string
---@param value number
---@param scope? segue.Scope
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_parameter(name, value, scope)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_name = values.text(name, "name")
    local c_value = values.number(value, "value")
    local c_scope
    if scope ~= nil then c_scope = give.scope(scope, "scope", held) end
    local result = C.segue_set_parameter(pointer, c_name, c_value, c_scope)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_parameter") end
    return true
end

--- The same by a label. `scope` may be nil.
---@param name string
---@param label string
---@param scope? segue.Scope
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_parameter_label(name, label, scope)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_name = values.text(name, "name")
    local c_label = values.text(label, "label")
    local c_scope
    if scope ~= nil then c_scope = give.scope(scope, "scope", held) end
    local result = C.segue_set_parameter_label(pointer, c_name, c_label, c_scope)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_parameter_label") end
    return true
end

--- The same with no name to look up, for what changes every frame. `scope` may be nil.
---@param parameter segue.Parameter
---@param value number
---@param scope? segue.Scope
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_parameter_by_handle(parameter, value, scope)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_parameter = give.parameter(parameter, "parameter")
    local c_value = values.number(value, "value")
    local c_scope
    if scope ~= nil then c_scope = give.scope(scope, "scope", held) end
    local result = C.segue_set_parameter_by_handle(pointer, c_parameter, c_value, c_scope)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_parameter_by_handle") end
    return true
end

--- Takes an owner's or a voice's value away, so that the next wider one holds. With a nil `scope` it puts the game's
--- back to its default.
---@param name string
---@param scope? segue.Scope
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:clear_parameter(name, scope)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_name = values.text(name, "name")
    local c_scope
    if scope ~= nil then c_scope = give.scope(scope, "scope", held) end
    local result = C.segue_clear_parameter(pointer, c_name, c_scope)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "clear_parameter") end
    return true
end

--- Looks up a parameter that the game can set.
---@param name string
---@return segue.Parameter|nil
---@return string|nil
---@return segue.Status|nil
function Engine:find_parameter(name)
    local pointer = objects.pointer_of(self, Engine)
    local c_name = values.text(name, "name")
    local c_parameter = values.new("uint64_t[1]")
    local result = C.segue_find_parameter(pointer, c_name, c_parameter)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "find_parameter") end
    return read.parameter(c_parameter[0])
end

--- Looks up the value that a label stands for, which is its place in the profile's list, from 0.
---@param name string
---@param label string
---@return number|nil
---@return string|nil
---@return segue.Status|nil
function Engine:find_label(name, label)
    local pointer = objects.pointer_of(self, Engine)
    local c_name = values.text(name, "name")
    local c_label = values.text(label, "label")
    local c_value = values.new("float[1]")
    local result = C.segue_find_label(pointer, c_name, c_label, c_value)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "find_label") end
    return c_value[0]
end

--- One parameter, with the value that holds in `scope`, which may be nil.
---@param name string
---@param scope? segue.Scope
---@return segue.ParameterInfo|nil
---@return string|nil
---@return segue.Status|nil
function Engine:get_parameter_info(name, scope)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_name = values.text(name, "name")
    local c_scope
    if scope ~= nil then c_scope = give.scope(scope, "scope", held) end
    local c_info = values.new("segue_parameter_info", 72)
    local result = C.segue_get_parameter_info(pointer, c_name, c_scope, c_info)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "get_parameter_info") end
    return read.parameter_info(c_info)
end

--- Each parameter that the game can set, with the game's value. It takes an index from 0, and is false past the last.
---@param index integer
---@return segue.ParameterInfo|nil
function Engine:inspect_parameter(index)
    local pointer = objects.pointer_of(self, Engine)
    local c_index = values.uint64_t(index, "index")
    local c_info = values.new("segue_parameter_info", 72)
    local result = C.segue_inspect_parameter(pointer, c_index, c_info)
    objects.finish()
    if not result then return nil end
    return read.parameter_info(c_info)
end

--- Writes the run so far, or the latest part that fits in the `record_bytes` that the engine was opened with.
--- SEGUE_CHANGED means that it was written but cannot promise the same samples (it has lost its start, a stream starved,
--- content was reloaded), which its text says too. It takes time and memory in proportion to that text.
---@return string|nil
---@return segue.Status|string|nil
---@return segue.Status|nil
function Engine:save_recording()
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_write, pieces = objects.collect_text(held)
    local result = C.segue_save_recording(pointer, c_write, objects.user_of(held))
    objects.finish(held)
    if result ~= 0 and result ~= 14 then return values.refuse(read.status(result), C.segue_last_error(pointer), "save_recording") end
    return table.concat(pieces), read.status(result)
end
jit.off(Engine.save_recording)

--- Copies about the last `seconds` of the recording, or with 0 all of it. Destroy the copy before the engine closes.
---@param seconds number
---@return segue.Recording|nil
---@return string|nil
---@return segue.Status|nil
function Engine:copy_recording(seconds)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_seconds = values.number(seconds, "seconds")
    local c_recording = values.new("segue_recording *[1]")
    local result = C.segue_copy_recording(pointer, c_seconds, c_recording)
    local made = result == 0 and objects.make(Recording, c_recording[0], held) --[[@as segue.Recording]]
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "copy_recording") end
    return made
end
jit.off(Engine.copy_recording)

--- Writes the copy as a scenario, and gives SEGUE_OK or SEGUE_CHANGED as `save_recording` does.
---@return string
---@return segue.Status
function Recording:write_recording()
    local pointer = objects.pointer_of(self, Recording)
    local held = objects.hold(self)
    local c_write, pieces = objects.collect_text(held)
    local c_error = values.new("segue_error", 2056)
    local result = C.segue_write_recording(pointer, c_write, objects.user_of(held), c_error)
    objects.finish(held)
    if result ~= 0 and result ~= 14 then values.fail(read.status(result), c_error.message, "write_recording") end
    return table.concat(pieces), read.status(result)
end
jit.off(Recording.write_recording)

--- Carries out one `deck` command of a recording, given as the `count` words after "deck". These commands drive the
--- music directly, so do not mix them with requests to the player.
---@param words string[]
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:replay_deck(words)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_words, c_count = values.list(words, "words", held, "const char *", values.text)
    local result = C.segue_replay_deck(pointer, c_words, c_count)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "replay_deck") end
    return true
end

--- Writes which music plays, or is parked, with its state, intensity and place.
---@return string|nil
---@return string|nil
---@return segue.Status|nil
function Engine:save_music()
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_write, pieces = objects.collect_text(held)
    local result = C.segue_save_music(pointer, c_write, objects.user_of(held))
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "save_music") end
    return table.concat(pieces)
end
jit.off(Engine.save_music)

--- Starts the saved music from the beginning of its section. SEGUE_CHANGED means that it plays, but its definition has
--- changed and only what still exists was restored; any other failure changes nothing.
---@param text string
---@return segue.Status|nil
---@return string|nil
---@return segue.Status|nil
function Engine:restore_music(text)
    local pointer = objects.pointer_of(self, Engine)
    local c_text = values.text(text, "text")
    local result = C.segue_restore_music(pointer, c_text, #text)
    objects.finish()
    if result ~= 0 and result ~= 14 then return values.refuse(read.status(result), C.segue_last_error(pointer), "restore_music") end
    return read.status(result)
end

--- As `restore_music`, but it goes on from the saved frame, on its grid and with the same choices to come. A save
--- that has no place starts from the beginning of its section, and so, with SEGUE_CHANGED, does one whose music has been
--- given another timing since.
---@param text string
---@return segue.Status|nil
---@return string|nil
---@return segue.Status|nil
function Engine:restore_music_exactly(text)
    local pointer = objects.pointer_of(self, Engine)
    local c_text = values.text(text, "text")
    local result = C.segue_restore_music_exactly(pointer, c_text, #text)
    objects.finish()
    if result ~= 0 and result ~= 14 then return values.refuse(read.status(result), C.segue_last_error(pointer), "restore_music_exactly") end
    return read.status(result)
end

--- Writes the player's volume for each bus.
---@return string|nil
---@return string|nil
---@return segue.Status|nil
function Engine:save_volumes()
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_write, pieces = objects.collect_text(held)
    local result = C.segue_save_volumes(pointer, c_write, objects.user_of(held))
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "save_volumes") end
    return table.concat(pieces)
end
jit.off(Engine.save_volumes)

--- Sets the saved volumes. SEGUE_CHANGED means that some were for buses which the profile no longer has.
---@param text string
---@return segue.Status|nil
---@return string|nil
---@return segue.Status|nil
function Engine:restore_volumes(text)
    local pointer = objects.pointer_of(self, Engine)
    local c_text = values.text(text, "text")
    local result = C.segue_restore_volumes(pointer, c_text, #text)
    objects.finish()
    if result ~= 0 and result ~= 14 then return values.refuse(read.status(result), C.segue_last_error(pointer), "restore_volumes") end
    return read.status(result)
end

--- Plays a loaded sound, or refuses at once with the cause. `options` and `voice` may be nil, but a loop needs an
--- owner or a caller who takes its voice.
---@param id string
---@param options? segue.PlayOptions
---@return segue.Voice|nil
---@return string|nil
---@return segue.Status|nil
function Engine:play(id, options)
    local pointer = objects.pointer_of(self, Engine)
    local held = objects.hold(self)
    local c_id = values.text(id, "id")
    local c_options
    if options ~= nil then c_options = give.play_options(options, "options", held) end
    local c_voice = values.new("uint64_t[1]")
    local result = C.segue_play(pointer, c_id, c_options, c_voice)
    objects.finish(held)
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "play") end
    return read.voice(c_voice[0])
end

--- Ramps to a new gain, in place of the one in the play's options.
---@param voice? segue.Voice
---@param gain number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_voice_gain(voice, gain)
    local pointer = objects.pointer_of(self, Engine)
    local c_voice = 0
    if voice ~= nil then c_voice = give.voice(voice, "voice") end
    local c_gain = values.number(gain, "gain")
    local result = C.segue_set_voice_gain(pointer, c_voice, c_gain)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_voice_gain") end
    return true
end

--- The same in a straight line over `fade` seconds.
---@param voice? segue.Voice
---@param gain number
---@param fade? number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:fade_voice_gain(voice, gain, fade)
    local pointer = objects.pointer_of(self, Engine)
    local c_voice = 0
    if voice ~= nil then c_voice = give.voice(voice, "voice") end
    local c_gain = values.number(gain, "gain")
    if fade == nil then fade = 0 end
    local c_fade = values.number(fade, "fade")
    local result = C.segue_fade_voice_gain(pointer, c_voice, c_gain, c_fade)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "fade_voice_gain") end
    return true
end

--- Ramps to a new rate, in place of the one in the play's options.
---@param voice? segue.Voice
---@param rate number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_voice_rate(voice, rate)
    local pointer = objects.pointer_of(self, Engine)
    local c_voice = 0
    if voice ~= nil then c_voice = give.voice(voice, "voice") end
    local c_rate = values.number(rate, "rate")
    local result = C.segue_set_voice_rate(pointer, c_voice, c_rate)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_voice_rate") end
    return true
end

--- Ramps to a new pan.
---@param voice? segue.Voice
---@param pan number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_voice_pan(voice, pan)
    local pointer = objects.pointer_of(self, Engine)
    local c_voice = 0
    if voice ~= nil then c_voice = give.voice(voice, "voice") end
    local c_pan = values.number(pan, "pan")
    local result = C.segue_set_voice_pan(pointer, c_voice, c_pan)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_voice_pan") end
    return true
end

--- Moves one voice.
---@param voice? segue.Voice
---@param position segue.Vec3
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_voice_position(voice, position)
    local pointer = objects.pointer_of(self, Engine)
    local c_voice = 0
    if voice ~= nil then c_voice = give.voice(voice, "voice") end
    local c_position = give.vec3(position, "position")
    local result = C.segue_set_voice_position(pointer, c_voice, c_position)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_voice_position") end
    return true
end

--- Fades a voice out and holds it in place, where it is never stolen. Pauses of the voice, its buses and the game add
--- up: it sounds when none holds it.
---@param voice? segue.Voice
---@param fade? number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:pause_voice(voice, fade)
    local pointer = objects.pointer_of(self, Engine)
    local c_voice = 0
    if voice ~= nil then c_voice = give.voice(voice, "voice") end
    if fade == nil then fade = 0 end
    local c_fade = values.number(fade, "fade")
    local result = C.segue_pause_voice(pointer, c_voice, c_fade)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "pause_voice") end
    return true
end

--- Undoes `pause_voice`, and fades in from where it stood.
---@param voice? segue.Voice
---@param fade? number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:resume_voice(voice, fade)
    local pointer = objects.pointer_of(self, Engine)
    local c_voice = 0
    if voice ~= nil then c_voice = give.voice(voice, "voice") end
    if fade == nil then fade = 0 end
    local c_fade = values.number(fade, "fade")
    local result = C.segue_resume_voice(pointer, c_voice, c_fade)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "resume_voice") end
    return true
end

--- Jumps to a source frame, with a fade of a few milliseconds on each side. A frame past a loop's end is wrapped into
--- the loop, and one past the end finishes the voice.
---@param voice? segue.Voice
---@param frame segue.Wide
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:seek_voice(voice, frame)
    local pointer = objects.pointer_of(self, Engine)
    local c_voice = 0
    if voice ~= nil then c_voice = give.voice(voice, "voice") end
    local c_frame = values.uint64_t(frame, "frame")
    local result = C.segue_seek_voice(pointer, c_voice, c_frame)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "seek_voice") end
    return true
end

--- Lets a voice come to its end by itself: each loop finishes its pass, or plays once if it has not been reached, what
--- follows it in a chain plays, and a repeat takes no more turns. It frees nothing: a handle needs no freeing.
---@param voice? segue.Voice
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:release_voice(voice)
    local pointer = objects.pointer_of(self, Engine)
    local c_voice = 0
    if voice ~= nil then c_voice = give.voice(voice, "voice") end
    local result = C.segue_release_voice(pointer, c_voice)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "release_voice") end
    return true
end

--- Fades a voice out over `fade` seconds; with 0, over its sound's `fade_out_ms`, and at least a few milliseconds. A
--- full queue never loses a stop.
---@param voice? segue.Voice
---@param fade? number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:stop_voice(voice, fade)
    local pointer = objects.pointer_of(self, Engine)
    local c_voice = 0
    if voice ~= nil then c_voice = give.voice(voice, "voice") end
    if fade == nil then fade = 0 end
    local c_fade = values.number(fade, "fade")
    local result = C.segue_stop_voice(pointer, c_voice, c_fade)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "stop_voice") end
    return true
end

--- Stops every sound, but not the music or its stingers.
---@param fade? number
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:stop_all_voices(fade)
    local pointer = objects.pointer_of(self, Engine)
    if fade == nil then fade = 0 end
    local c_fade = values.number(fade, "fade")
    local result = C.segue_stop_all_voices(pointer, c_fade)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "stop_all_voices") end
    return true
end

--- Places the listener, who at first stands at the origin and faces -Z with +Y up. The two directions may have any
--- length but must not be parallel.
---@param position segue.Vec3
---@param forward? segue.Vec3
---@param up? segue.Vec3
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_listener(position, forward, up)
    local pointer = objects.pointer_of(self, Engine)
    local c_position = give.vec3(position, "position")
    if forward == nil then forward = { 0, 0, -1 } end
    local c_forward = give.vec3(forward, "forward")
    if up == nil then up = { 0, 1, 0 } end
    local c_up = give.vec3(up, "up")
    local result = C.segue_set_listener(pointer, c_position, c_forward, c_up)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_listener") end
    return true
end

--- As `set_listener`, which places the one with the index 0. The first call with another index adds that listener.
--- Each voice is heard by the nearest.
---@param index integer
---@param position segue.Vec3
---@param forward? segue.Vec3
---@param up? segue.Vec3
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_listener_by_index(index, position, forward, up)
    local pointer = objects.pointer_of(self, Engine)
    local c_index = values.uint32_t(index, "index")
    local c_position = give.vec3(position, "position")
    if forward == nil then forward = { 0, 0, -1 } end
    local c_forward = give.vec3(forward, "forward")
    if up == nil then up = { 0, 1, 0 } end
    local c_up = give.vec3(up, "up")
    local result = C.segue_set_listener_by_index(pointer, c_index, c_position, c_forward, c_up)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_listener_by_index") end
    return true
end

--- In units a second, for Doppler. It does not move the listener.
---@param index integer
---@param velocity segue.Vec3
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_listener_velocity(index, velocity)
    local pointer = objects.pointer_of(self, Engine)
    local c_index = values.uint32_t(index, "index")
    local c_velocity = give.vec3(velocity, "velocity")
    local result = C.segue_set_listener_velocity(pointer, c_index, c_velocity)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_listener_velocity") end
    return true
end

--- Takes away any listener but the first.
---@param index integer
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:remove_listener(index)
    local pointer = objects.pointer_of(self, Engine)
    local c_index = values.uint32_t(index, "index")
    local result = C.segue_remove_listener(pointer, c_index)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "remove_listener") end
    return true
end

--- In units a second, for Doppler and the parameter `speed`. It does not move the voice.
---@param voice? segue.Voice
---@param velocity segue.Vec3
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_voice_velocity(voice, velocity)
    local pointer = objects.pointer_of(self, Engine)
    local c_voice = 0
    if voice ~= nil then c_voice = give.voice(voice, "voice") end
    local c_velocity = give.vec3(velocity, "velocity")
    local result = C.segue_set_voice_velocity(pointer, c_voice, c_velocity)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_voice_velocity") end
    return true
end

--- Where it faces, at any length, for the parameter `angle`. With no length it faces every way, as it does at first.
---@param voice? segue.Voice
---@param forward? segue.Vec3
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_voice_forward(voice, forward)
    local pointer = objects.pointer_of(self, Engine)
    local c_voice = 0
    if voice ~= nil then c_voice = give.voice(voice, "voice") end
    if forward == nil then forward = { 0, 0, -1 } end
    local c_forward = give.vec3(forward, "forward")
    local result = C.segue_set_voice_forward(pointer, c_voice, c_forward)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_voice_forward") end
    return true
end

--- The velocity of an owner's later plays, and at the next update of its voices. The owner is remembered until
--- destroyed.
---@param owner segue.Wide
---@param velocity segue.Vec3
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_owner_velocity(owner, velocity)
    local pointer = objects.pointer_of(self, Engine)
    local c_owner = values.uint64_t(owner, "owner")
    local c_velocity = give.vec3(velocity, "velocity")
    local result = C.segue_set_owner_velocity(pointer, c_owner, c_velocity)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_owner_velocity") end
    return true
end

--- The same for where it faces.
---@param owner segue.Wide
---@param forward? segue.Vec3
---@return true|nil
---@return string|nil
---@return segue.Status|nil
function Engine:set_owner_forward(owner, forward)
    local pointer = objects.pointer_of(self, Engine)
    local c_owner = values.uint64_t(owner, "owner")
    if forward == nil then forward = { 0, 0, -1 } end
    local c_forward = give.vec3(forward, "forward")
    local result = C.segue_set_owner_forward(pointer, c_owner, c_forward)
    objects.finish()
    if result ~= 0 then return values.refuse(read.status(result), C.segue_last_error(pointer), "set_owner_forward") end
    return true
end

return segue
