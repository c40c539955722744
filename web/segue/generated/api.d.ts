// `make api` makes this file from the C headers.

export interface AudioInfo {
    /** "wav", "flac", "vorbis" or "opus" */
    format: string | null;
    rate: number;
    channels: number;
    frames: number;
    /** 0 from a header alone */
    peak: number;
    /** the file's own loop points, [loop_begin, loop_end) */
    hasLoop: boolean;
    /** its end was one frame past the file's, and was taken as the file's end */
    loopShortened: boolean;
    loopBegin: number;
    loopEnd: number;
    /** a `bext` chunk's place on the DAW's timeline, in frames */
    hasStartTime: boolean;
    startTime: number;
    /** the integer width in which every sample is exact; 32 for float too, 0 for Vorbis and Opus */
    bits: number;
    /** null, or a lasting sentence on a loop that is not taken just as the file gives it */
    warning: string | null;
    /** after a failure: the file's form is one that Segue does not play, and no damage was met */
    isUnsupported: boolean;
}

/** What became of a call. Later releases add values at the end. */
export type Status =
    | 'ok'
    | 'bad_argument'
    | 'no_memory'
    | 'no_thread'
    | 'no_device'
    | 'not_found'
    | 'file_error'
    | 'bad_content'
    | 'bad_audio'
    | 'ends_early'
    | 'too_large'
    | 'unsupported'
    | 'cancelled'
    | 'not_ready'
    | 'changed'
    | 'stale'
    | 'queue_full'
    | 'not_loaded'
    | 'voices_full'
    | 'group_full'
    | 'cooldown'
    | 'active'
    | 'needs_owner'
    | 'owners_full'
    | 'paused'
    | 'duplicate'
    | 'overlap'
    | 'no_match';

/** Receives the next interleaved frames. `info` holds what the header says. */
export type SamplesFn = (info: AudioInfo, samples: Float32Array) => void;

/** Receives one cue point. `label` may be empty, and holds the file's own bytes, whose encoding WAV does not state. */
export type CuePointFn = (id: number, frame: number, label: string) => void;

/** One attenuation of a bus. At most 64 exist at once, those that are fading back included. */
export type Duck = bigint;

export interface Clip {
    data?: ArrayBuffer | ArrayBufferView;
    format?: ClipFormat;
    /** of samples: 1 or 2. A file has its own, and its own rate */
    channels?: number;
    /** of samples: 8,000 to 192,000 frames a second */
    rate?: number;
    /** a sound of the catalog, whose bus, gain and other settings it takes; null: the defaults */
    like?: string | null;
    loop?: boolean;
    /** source frames */
    loopBegin?: number | bigint;
    /** 0: the end of the audio */
    loopEnd?: number | bigint;
}

export type ClipFormat =
    | 'file'
    | 'int16'
    | 'float';

export type Lease = bigint;

/** Of a sound's longest variation, played once from its first frame to its last. */
export interface SoundLength {
    /** at the definition's rate */
    seconds: number;
    /** the same for its shortest variation */
    shortestSeconds: number;
    /** source frames, as `fromFrame` counts them */
    frames: number;
    /** source frames a second */
    rate: number;
    /** so a play goes on until it is stopped */
    loops: boolean;
}

/** `{}`, with `files` set, checks everything. To check drafts, lay them over the files. */
export interface Validation {
    /** only these and what they refer to, beside the catalog and profile; null: all */
    ids?: readonly string[] | null;
    /** decode no audio: quick, but blind to damage, peaks and seams */
    headersOnly?: boolean;
    report?: DiagnosticFn;
    progress?: ProgressFn;
}

export type DiagnosticFn = (diagnostic: Diagnostic) => void;

/** One problem. The strings are never null, and are valid until the function that receives them returns. */
export interface Diagnostic {
    /** or else a warning */
    isError: boolean;
    /** stable, such as "unknown-field" */
    code: string;
    /** relative to the content folder */
    file: string;
    /** such as "spatial.max_distance" or "variations[2]"; empty for the whole file */
    field: string;
    /** the value found, what is allowed, and the cure */
    message: string;
    /** the nearest known name, or the number that would cure it; else empty */
    suggestion: string;
    /** of a syntax error, from 1; else 0 */
    line: number;
    column: number;
}

/** Receives the share of the work that is done, 0 to 1, and the file at hand. */
export type ProgressFn = (done: number, file: string) => void;

/** One document. `kind` is "catalog", "profile", "sound", "music" or "track-table". */
export interface ContentDocument {
    kind?: string;
    /** its name in diagnostics */
    file?: string;
    text?: string;
}

/** Receives an ID that a definition refers to, and the field that does. */
export type ReferenceFn = (id: string, field: string) => void;

/** Make it with `{}`, and give at least `rate` and `channels`. */
export interface FeedOptions {
    /** 8,000 to 192,000 frames a second */
    rate?: number;
    /** 1 or 2 */
    channels?: number;
    /** what is gathered before it sounds, at first and after each gap; 0: 0.06 s */
    latency?: number;
    /** the most that can be queued: twice the latency or more, up to 60 s; 0: 2 s */
    capacity?: number;
    /** for a sender with a clock of its own: keeps the queue at `latency`, within 1% of the pitch */
    followDrift?: boolean;
}

/** A queue of samples. At most 64 exist at once. */
export type Feed = bigint;

/** A sound's ID as a number, good for the engine's life whether or not the sound is loaded. */
export type Sound = bigint;

/** The time between two level entries or restarts. */
export type World = bigint;

export interface PlayOptions {
    /** 0 to 16, times the definition's */
    gain?: number;
    /** above 0, times the definition's; the product is kept within 1/16 to 16 */
    rate?: number;
    /** -1 to 1, for a sound that is not spatial */
    pan?: number;
    /** also places the owner; without one the sound is where its owner is */
    position?: Vector;
    /** the game's whole entity identity (game.h) */
    owner?: number | bigint;
    /** picks the variation, alike on every platform */
    seed?: number | bigint;
    /** an exact render frame, up to two seconds ahead; 0: at once */
    startFrame?: number | bigint;
    /** the source frame to begin at; any but the first is faded in */
    fromFrame?: number | bigint;
    /** wait for the playing cue's next such boundary */
    on?: Boundary;
    /** plays on while the game is paused */
    ui?: boolean;
    /** a refusal is logged as an error and, for a posted request, fails segue_update */
    required?: boolean;
    /** ignores the cooldown, suppression, pause and suspension, as a preview or a replay does */
    always?: boolean;
    /** fades in over this time; 0: the sound's `fadeInMs` */
    fade?: number;
    /** the game's own, which comes back in every event of this play */
    tag?: number | bigint;
    /** plays this in place of the sound's own audio; it then counts as a loop */
    feed?: Feed;
    /** up to 16 of the voice's own, from its first frame; may be null */
    parameters?: readonly ParameterValue[] | null;
    /** as in space.h; without this or the next, it has its owner's */
    velocity?: Vector;
    forward?: Vector;
    /** of a point, for this play; this and the next are 0 for the sound's own */
    minDistance?: number;
    maxDistance?: number;
}

/** A position or direction in the game's units. */
export type Vector = readonly [x: number, y: number, z: number];

/** A place in the music at which something can start. */
export type Boundary =
    | 'now'
    | 'beat'
    | 'bar'
    | 'loop'
    | 'marker';

/** A value for a parameter (parameter.h). */
export interface ParameterValue {
    name?: string;
    value?: number;
    /** in place of `value`, unless null */
    label?: string | null;
}

/** `{}` gives a level with no resources and no music. */
export interface Level {
    /** what it needs, from segue_load */
    lease?: Lease;
    /** null: stops a forced track and lets a soft one play on */
    music?: string | null;
    /** queue the music instead of forcing it */
    soft?: boolean;
    fade?: number;
}

export interface Stats {
    /** the render frame: the first of the next block, counted before the limiter */
    frame: number;
    rate: number;
    cpu: string | null;
    output: OutputState;
    suspended: boolean;
    gamePaused: boolean;
    /** frames */
    limiterLatency: number;
    /** frames */
    outputLatency: number;
    /** frames */
    lookAhead: number;
    /** seconds since the renderer last ran */
    reportAge: number;
    /** admitted and not yet ended */
    voices: number;
    voicesAudible: number;
    voicesVirtual: number;
    voicesPeak: number;
    /** of music */
    streams: number;
    streamsPeak: number;
    /** clips, which `residentMib` limits */
    residentBytes: number;
    residentBytesPeak: number;
    /** all that came from the allocator */
    memoryBytes: number;
    memoryBytesPeak: number;
    starvedFrames: number;
    limitedFrames: number;
    eventsDropped: number;
    /** the time to render 128 frames, in the latest call */
    blockSeconds: number;
    /** and in the slowest */
    blockSecondsPeak: number;
}

export type OutputState =
    | 'none'
    | 'ready'
    | 'waiting'
    | 'lost';

/** One play of a sound. It turns stale when the sound has ended. */
export type Voice = bigint;

export interface VoiceInfo {
    voice: Voice | null;
    state: VoiceState;
    sound: string | null;
    revision: number;
    variation: string | null;
    seed: bigint;
    /** segue_bus_info gives the rest of the route */
    bus: string | null;
    group: string | null;
    /** the definition's times the play's */
    gain: number;
    distanceGain: number;
    /** of its whole route */
    busGain: number;
    pan: number;
    rate: number;
    /** the source frame being rendered; for a feed, counted from its first */
    position: number;
    /** the same as a time in the source */
    seconds: number;
    tag: bigint;
}

/** Whether a voice is heard, and if not, why. */
export type VoiceState =
    | 'waiting'
    | 'audible'
    | 'stopping'
    | 'paused'
    | 'out_of_range'
    | 'bus_muted'
    | 'too_quiet'
    | 'lost_to_group'
    | 'lost_to_limit'
    | 'starved';

export interface BusInfo {
    name: string | null;
    /** null for the root */
    parent: string | null;
    /** the player's */
    volume: number;
    /** profile gain, volume and ducks together */
    gain: number;
    /** after that gain, over the latest 50 ms or so */
    peak: number;
    rms: number;
    /** itself, whatever its parents are */
    paused: boolean;
}

export interface CompressorInfo {
    bus: string | null;
    /** among all of that bus's effects, from 0 */
    effectIndex: number;
    /** in decibels, at the end of the latest block and before the make-up; 0 at rest */
    reduction: number;
}

export interface StreamInfo {
    /** the audio source's ID, or a track table entry's path */
    source: string | null;
    /** seconds decoded and not yet rendered */
    runway: number;
    starvations: number;
}

export interface ResourceInfo {
    id: string | null;
    /** as the catalog spells it */
    kind: string | null;
    path: string | null;
    /** FAILED with a revision: the latest reload failed, and that revision is still in use */
    stage: Stage;
    /** counts up from 1 as the resource changes; 0 when not loaded */
    revision: number;
    leases: number;
}

export type Stage =
    | 'none'
    | 'reading'
    | 'validating'
    | 'preparing'
    | 'ready'
    | 'failed';

export interface LineQueueInfo {
    /** of the line that is playing; zero if none is */
    voice: Voice | null;
    waiting: number;
}

export type LogLevel =
    | 'off'
    | 'error'
    | 'warning'
    | 'info'
    | 'debug';

/** `{}` gives the defaults: a soft request with no fade. */
export interface MusicOptions {
    /** replace the current track instead of queueing behind it */
    force?: boolean;
    /** the cross-fade, when this track starts; with 0, each one's own fade_in_ms or fade_out_ms */
    fade?: number;
    /** the source frame to begin at */
    fromFrame?: number | bigint;
    /** of the cue that it takes over from; with no cue playing, it is left out */
    on?: Boundary;
}

/** One play of a track or cue. Where a call takes one, SEGUE_CURRENT_MUSIC means whichever is current. */
export type Music = bigint;

/** The strings stay valid until the engine closes, and are null where there is nothing to name. */
export interface MusicInfo {
    /** the current play; zero from the moment it ends */
    music: Music | null;
    /** its ID, or its track table entry's path */
    id: string | null;
    /** the number it was asked for by, or -1 */
    track: number;
    /** of its definition */
    revision: number;
    /** as `id` */
    queued: string | null;
    parked: string | null;
    forced: boolean;
    paused: boolean;
    /** false while it is being prepared */
    started: boolean;
    starved: boolean;
    /** the source frame being rendered */
    position: number;
    /** The rest is for cues. The position never runs backwards within a section, except that bars wrap with its loop. */
    state: string | null;
    section: string | null;
    /** in effect */
    intensity: number;
    /** in the section, from 1; 0, as is the beat, in the pickup that a cue starts with */
    bar: number;
    /** in the bar, from 1 */
    beat: number;
    /** of the beat, 0 to below 1 */
    fraction: number;
    /** in the cue, from 0 */
    beatIndex: number;
    /** of the latest state or intensity request; events carry the same numbers */
    sequence: number;
    /** of the pending transition, or else what will follow by itself */
    nextSection: string | null;
    nextOn: Boundary;
    /** where in the playing section it will land */
    nextBar: number;
    nextBeat: number;
    /** and on which render frame, if nothing holds the music */
    nextFrame: number;
    /** the bridge that begins there, on the way to `nextSection` */
    nextVia: string | null;
    /** beats a minute, at this beat */
    tempo: number;
    beatsInBar: number;
    /** of the section's loop since it was entered, from 1 */
    pass: bigint;
}

/** What the mix is made for. Channels are in the order of a WAV file. */
export type Speakers =
    | 'stereo'
    | 'mono'
    | '5_1'
    | '7_1'
    | 'headphones';

/** Whose value is meant: one voice's, or one owner's. An owner's reaches the voices that it has and those that it plays
 * later, and lasts until it is cleared, the owner is destroyed or the world ends. */
export interface Scope {
    voice?: Voice;
    owner?: number | bigint;
    /** needed only for owner 0 */
    hasOwner?: boolean;
}

/** A parameter's name as a number, good for the engine's life and through reloads. */
export type Parameter = bigint;

/** Its strings stay valid until the engine closes. */
export interface ParameterInfo {
    name: string | null;
    /** as it was set, though a glide may still be on its way there */
    value: number;
    /** of the value; null for a parameter without labels */
    label: string | null;
    /** the value is the scope's own, and not a wider one's */
    isOwn: boolean;
    min: number;
    max: number;
    defaultValue: number;
    /** seconds to cross the whole range */
    glide: number;
    labels: string[] | null;
}

/** Each with the fields that it sets. Later releases add types, so pass over those that you do not know. */
export type EventType =
    | 'play'
    | 'voice_end'
    | 'voice_late'
    | 'voice_virtual'
    | 'voice_audible'
    | 'music_request'
    | 'music_start'
    | 'music_end'
    | 'music_gap'
    | 'section'
    | 'beat'
    | 'deferred'
    | 'intensity'
    | 'stinger'
    | 'starved'
    | 'recovered'
    | 'output_lost'
    | 'output_back'
    | 'voice_starved'
    | 'voice_recovered'
    | 'marker'
    | 'pickup'
    | 'tail'
    | 'take';

export type Reason =
    | 'none'
    | 'finished'
    | 'stopped'
    | 'stolen'
    | 'replaced'
    | 'error'
    | 'play'
    | 'same'
    | 'queued'
    | 'failed'
    | 'late'
    | 'not_ready'
    | 'overlap';

/** Everything that it points to is copied by segue_open, except what the `user` pointers lead to. */
export interface Config {
    /** JSON text to use instead of profile.json */
    profile?: string;
    /** the game's ticks a second, up to 1,000,000; 0: cooldowns follow the system's clock */
    tickRate?: number;
    /** how many owners can be known at once; 0: as many as are needed */
    owners?: number;
    /** how many requests the outbox holds; 0: the profile's `voices` */
    requests?: number;
    /** whether one-shots play in a single step of a paused game */
    stepSounds?: boolean;
    /** starts the sequence for plays that bring no seed */
    seed?: number | bigint;
    /** the least notice for a change on the beat, up to 2 s; 0.05 by default */
    lookAhead?: number;
    /** how long a soft music request waits at least, up to an hour; 2 by default */
    queueWindow?: number;
    /** memory for a recording of the latest minutes (replay.h); 0: none */
    recordBytes?: number;
    /** "scalar", "ssse3", "avx2", "avx512", "neon", "wasm"; null: fastest. Same bytes in all */
    cpu?: string | null;
    /** stereo by default */
    speakers?: Speakers;
}

/** `message` is valid until the engine's next call, and the other strings until it closes. */
export interface EventFields {
    type: EventType;
    reason: Reason;
    status: Status;
    /** -1 unless asked for by number */
    track: number;
    /** the render frame on which it happens; an end is the first frame after the sound */
    frame: number;
    /** the sound or the music */
    id: string | null;
    name: string | null;
    bus: string | null;
    message: string | null;
    voice: Voice | null;
    music: Music | null;
    number: bigint;
    seed: bigint;
    /** in the section, from 1 */
    bar: number;
    beat: number;
    intensity: number;
    /** of the play, in the events of a play or a voice */
    tag: bigint;
    section: string | null;
    layer: string | null;
}

export type Send = (call: string, args: unknown[]) => Promise<unknown>;

/** The methods that are made from the C API as it stands. */
export class Api {
    /** Each takes calls to its thread: those that have an engine, and those that have none. */
    constructor(toEngine: Send, toTools: Send);

    /** Reads only an audio file's header. If that is refused, `info` holds as much as was learnt. */
    probeAudio(path: string): Promise<AudioInfo>;

    /** Decodes a whole file piece by piece, in constant memory, and fails on any damage. `each` may be null. */
    analyseAudio(path: string, each?: SamplesFn | null): Promise<AudioInfo>;

    /** Gives the first 4,096 cue points of a WAV file, in the file's order, also if Segue does not play its encoding. Other
     * files have none. */
    listCuePoints(path: string, each: CuePointFn): Promise<void>;

    /** The version of the library in use, which may be later than SEGUE_VERSION. */
    version(): Promise<string>;

    /** Sets the player's volume for a bus, 0 to 1. */
    setVolume(bus: string, volume: number): Promise<void>;

    /** Turns a bus down to `gain`, 0 to 1, over `fade` seconds, until the duck is ended. */
    beginDuck(bus: string, gain: number, fade?: number): Promise<Duck>;

    /** Fades a duck away; its handle is stale from now on. */
    endDuck(duck: Duck, fade?: number): Promise<void>;

    /** Holds in place all that plays through a bus, music too. Until it is resumed, a one-shot for it is refused as
     * SEGUE_PAUSED, and a loop or music waits. */
    pauseBus(bus: string): Promise<void>;

    /** Undoes segue_pause_bus for that bus. */
    resumeBus(bus: string): Promise<void>;

    /** Fills `levels` with a bus's spectrum over its latest 4,096 frames, after its gain: the RMS level in each of `count`
     * bands, 1 to 1,024, which run from 20 Hz to 20 kHz and are equally wide in octaves. The first call for a bus allocates
     * and starts the measuring, so it gives silence. */
    spectrum(bus: string, count: number): Promise<Float32Array>;

    /** Gives its lease once all is fetched and ready.
     * Copies audio and starts to load it as the sound `id`, which the catalog must not have. Once the lease is ready it is
     * played by that ID, as any sound is, and it goes with its last lease and voice. Loading the ID again replaces its
     * audio for later plays. */
    loadClip(id: string, clip: Clip): Promise<Lease>;

    /** Tells how long a loaded sound is, however it is held. */
    soundLength(id: string): Promise<SoundLength>;

    /** Reports every problem in one pass, and returns SEGUE_BAD_CONTENT if any was an error. */
    validate(validation: Validation): Promise<void>;

    /** Checks all that can be told from one document alone; `report` may be null. */
    checkDocument(document: ContentDocument, report?: DiagnosticFn | null): Promise<void>;

    /** Writes the canonical text of a document that passes segue_check_document. */
    formatDocument(document: ContentDocument): Promise<string>;

    /** Names each ID that a definition refers to, as far as it can be read, even where other fields are wrong. */
    listReferences(document: ContentDocument, each: ReferenceFn): Promise<void>;

    /** The same for the names that a definition or the profile refers to, of one `kind`: "bus", "group" or "parameter". */
    listNames(document: ContentDocument, kind: string, each: ReferenceFn): Promise<void>;

    /** Writes the JSON Schema of a `kind` of document as in segue_document, or with a null `kind` of them all: each field's
     * range, default, unit, label and help. */
    writeSchema(kind?: string | null): Promise<string>;

    /** Writes a document of a known version, even one with wrong fields, with the default of each field that it leaves out.
     * The default bus and group depend on the `profile`, and stay out where that is null or no JSON. Defaults that are no
     * value, such as the end of a loop's source, stay out too. */
    fillDefaults(document: ContentDocument, profile?: ContentDocument | null): Promise<string>;

    /** Holds back whatever is asked for from now on until the first block at or after render frame `frame`, at most two
     * seconds ahead. A game that runs ahead of its sound uses it to make several calls take effect together, on a known
     * frame. */
    holdUntil(frame: number | bigint): Promise<void>;

    /** Makes an empty feed. */
    openFeed(options?: FeedOptions | null): Promise<Feed>;

    /** Queues `count` interleaved samples, which must be whole frames, with full scale at 1. If they do not all fit, none is
     * queued and the status is SEGUE_QUEUE_FULL. It leaves no message for segue_last_error. */
    writeFeed(feed: Feed, samples: Float32Array | readonly number[]): Promise<void>;

    /** Tells how much has been written and not yet rendered. It leaves no message for segue_last_error. */
    feedQueue(feed: Feed): Promise<number>;

    /** Ends a feed, once nothing is writing to it. Its voice plays what is queued, and finishes. */
    closeFeed(feed: Feed): Promise<void>;

    /** Looks a sound up in the catalog. */
    findSound(id: string): Promise<Sound>;

    /** The world that requests must name to be played. */
    currentWorld(): Promise<World>;

    /** Copies a request into the outbox, which the next segue_update empties; its outcome arrives as SEGUE_EVENT_PLAY.
     * `number` counts up within a world, in any order over the latest 65,536: one that was seen before, or is older than
     * those, is a SEGUE_DUPLICATE. `options` may be null. */
    post(world: World, number: number | bigint, sound: Sound, options?: PlayOptions | null): Promise<void>;

    /** Places an owner, and at the next update its voices. It is remembered until destroyed. */
    moveOwner(owner: number | bigint, position: Vector): Promise<void>;

    /** Stops an owner's loops, those still in the outbox too, and forgets it. Its one-shots finish where they are. */
    destroyOwner(owner: number | bigint): Promise<void>;

    /** Begins a new world: stops the old one's loops and all that the game's pause holds, forgets its owners, releases its
     * lease and asks for the level's music. The engine takes the new lease over. While that is loading (SEGUE_NOT_READY),
     * or if it has failed, nothing changes. */
    enterLevel(level: Level): Promise<void>;

    /** Holds every gameplay voice in place. New gameplay loops wait, and one-shots are refused. UI sounds and music go on. */
    pauseGame(): Promise<void>;

    /** Says that a paused game runs one tick, which lasts until the next update ends. Its one-shots play if the config has
     * `stepSounds`. */
    stepGame(): Promise<void>;

    /** Lets the held voices go on from where they stood. */
    resumeGame(): Promise<void>;

    /** Begins a new world in the same level: ends the game's pause and what it holds, stops gameplay loops, and clears the
     * outbox, owners and cooldowns. The music goes on, or with `musicToo` starts over. */
    restartGame(musicToo?: boolean): Promise<void>;

    stats(): Promise<Stats>;

    /** How many plays and stingers have been refused for this cause. */
    countRefusals(cause: Status): Promise<number>;

    /** One voice by its handle, or SEGUE_STALE once it has ended. */
    voiceInfo(voice: Voice | null): Promise<VoiceInfo | null>;

    /** Each of the game's voices. */
    inspectVoice(index: number): Promise<VoiceInfo | null>;

    /** Each bus, in the profile's order. */
    inspectBus(index: number): Promise<BusInfo | null>;

    /** Each compressor, in the profile's order. */
    inspectCompressor(index: number): Promise<CompressorInfo | null>;

    /** Each stream, of music or of a voice, prepared or playing. */
    inspectStream(index: number): Promise<StreamInfo | null>;

    /** Each entry of the catalog. */
    inspectResource(index: number): Promise<ResourceInfo | null>;

    /** One entry of the catalog by its ID. */
    resourceInfo(id: string): Promise<ResourceInfo>;

    /** Writes all of the above, and the music, as lines for a person to read. */
    describe(): Promise<string>;

    /** Plays a sound at once if the queue is idle, and else in the first update after the lines before it have ended. It
     * waits out a pause or a lack of voices, where a play would be refused. It is dropped as SEGUE_STALE with its owner,
     * or with its world unless it is a UI sound. A loop, a feed and a `startFrame` are refused. A name has at most 63
     * bytes, and up to 32 queues hold up to 256 lines. */
    queueLine(queue: string, id: string, options?: PlayOptions | null): Promise<void>;

    /** Stops the line that a queue is playing, if any. The next follows when that has faded out. */
    skipLine(queue: string, fade?: number): Promise<void>;

    /** Drops the lines that wait in a queue, as SEGUE_CANCELLED, and lets the one that is playing finish.
     * segue_stop_all_voices does so for every queue. */
    clearLineQueue(queue: string): Promise<void>;

    /** What a queue holds, which is nothing for a name that is not in use. */
    lineQueueInfo(queue: string): Promise<LineQueueInfo>;

    /** Gives its lease once all is fetched and ready.
     * Starts loading `count` definitions, or with null `ids` all of them. They become playable together or not at all,
     * and a failure leaves what was loaded as it was. */
    load(ids?: readonly string[] | null): Promise<Lease>;

    /** SEGUE_OK when ready, SEGUE_NOT_READY until then, or why it failed. `stage` may be null. */
    pollLease(lease: Lease): Promise<{ status: 'ok' | 'not_ready'; stage: Stage }>;

    /** Cancels a load, or lets go of a finished or failed one. Memory is freed once the last lease and the last voice are
     * gone. */
    release(lease: Lease): Promise<void>;

    /** Sets how much a channel says: "music", "voice", "stream", "load", "device", "game" (mistakes in calls), or "all". */
    setLogLevel(channel: string, level: LogLevel): Promise<void>;

    /** Asks for a track or cue, loading it if need be. The decision, and any later failure to prepare the track, arrive as
     * SEGUE_EVENT_MUSIC_REQUEST; after a failure the old track plays on. `options` and `music` may be null. */
    requestMusic(id: string, options?: MusicOptions | null): Promise<Music>;

    /** Picks the loaded track table, and its layout (null: the default), that give numbers their meaning. Its files are
     * opened through `files` (disc.h), whose `user` must outlive the engine: an entry's path as it stands, and a CD track
     * as "cd:NN:PATH". */
    useTrackTable(id: string, layout?: string | null): Promise<void>;

    /** As segue_request_music, for a number in the track table. */
    requestTrack(number: number, options?: MusicOptions | null): Promise<Music>;

    /** Ends the live track and empties the queue. With a fade of 0 the track takes its own `fadeOutMs`. */
    stopMusic(fade?: number): Promise<void>;

    /** The same, but a cue plays on until its next such boundary. At its loop's end, with no fade, its tail rings out. */
    stopMusicOn(on: Boundary, fade?: number): Promise<void>;

    /** Silences the music and parks it with its position and queue. */
    pauseMusic(fade?: number): Promise<void>;

    /** Brings back what is parked, where it left off, in place of anything played meanwhile. */
    resumeMusic(fade?: number): Promise<void>;

    /** Moves a cue to a state's section, by its transition rule. A cue that has not started yet starts there,
     * and none starts before the first segue_update after its request. */
    setMusicState(state: string, music?: Music): Promise<void>;

    /** Sets a cue's intensity, 0 to 1, from its next `layerChange` boundary. */
    setMusicIntensity(intensity: number, music?: Music): Promise<void>;

    /** Plays one of a cue's stingers on its next boundary. The result arrives as SEGUE_EVENT_STINGER. */
    playMusicStinger(stinger: string, music?: Music): Promise<void>;

    /** Silences one layer of a loaded cue at once, or lets it be heard again. */
    muteMusicLayer(section: string, layer: string, muted: boolean, music?: Music): Promise<void>;

    /** What is playing, and where it is. Cheap enough for every frame. */
    musicInfo(): Promise<MusicInfo>;

    /** "stereo", "mono", "5.1", "7.1" or "headphones"; null for any other value. */
    speakersName(speakers: Speakers): Promise<string>;

    /** How many channels segue_render writes, which never changes: 1, 2, 6 or 8. */
    countChannels(): Promise<number>;

    /** Switches an engine of two channels between stereo and headphones, while it plays. Other speakers need a new engine,
     * since its output has other channels. */
    setSpeakers(speakers: Speakers): Promise<void>;

    /** Sets a value, which for a parameter with labels is the number of one. A null `scope` means the whole game. */
    setParameter(name: string, value: number, scope?: Scope | null): Promise<void>;

    /** The same by a label. `scope` may be null. */
    setParameterLabel(name: string, label: string, scope?: Scope | null): Promise<void>;

    /** The same with no name to look up, for what changes every frame. `scope` may be null. */
    setParameterByHandle(parameter: Parameter, value: number, scope?: Scope | null): Promise<void>;

    /** Takes an owner's or a voice's value away, so that the next wider one holds. With a null `scope` it puts the game's
     * back to its default. */
    clearParameter(name: string, scope?: Scope | null): Promise<void>;

    /** Looks up a parameter that the game can set. */
    findParameter(name: string): Promise<Parameter>;

    /** Looks up the value that a label stands for, which is its place in the profile's list, from 0. */
    findLabel(name: string, label: string): Promise<number>;

    /** One parameter, with the value that holds in `scope`, which may be null. */
    parameterInfo(name: string, scope?: Scope | null): Promise<ParameterInfo>;

    /** Each parameter that the game can set, with the game's value. It takes an index from 0, and is false past the last. */
    inspectParameter(index: number): Promise<ParameterInfo | null>;

    /** Writes the run so far, or the latest part that fits in the `recordBytes` that the engine was opened with.
     * SEGUE_CHANGED means that it was written but cannot promise the same samples (it has lost its start, a stream starved,
     * content was reloaded), which its text says too. It takes time and memory in proportion to that text. */
    saveRecording(): Promise<{ status: 'ok' | 'changed'; text: string }>;

    /** Writes which music plays, or is parked, with its state, intensity and place. */
    saveMusic(): Promise<string>;

    /** As segue_restore_music, but it goes on from the saved frame, on its grid and with the same choices to come. A save
     * that has no place starts from the beginning of its section, and so, with SEGUE_CHANGED, does one whose music has been
     * given another timing since. */
    restoreMusicExactly(text: string): Promise<'ok' | 'changed'>;

    /** Writes the player's volume for each bus. */
    saveVolumes(): Promise<string>;

    /** Sets the saved volumes. SEGUE_CHANGED means that some were for buses which the profile no longer has. */
    restoreVolumes(text: string): Promise<'ok' | 'changed'>;

    /** Plays a loaded sound, or refuses at once with the cause. `options` and `voice` may be null, but a loop needs an
     * owner or a caller who takes its voice. */
    play(id: string, options?: PlayOptions | null): Promise<Voice | null>;

    /** Ramps to a new gain, in place of the one in the play's options. */
    setVoiceGain(voice: Voice | null, gain: number): Promise<boolean>;

    /** The same in a straight line over `fade` seconds. */
    fadeVoiceGain(voice: Voice | null, gain: number, fade?: number): Promise<boolean>;

    /** Ramps to a new rate, in place of the one in the play's options. */
    setVoiceRate(voice: Voice | null, rate: number): Promise<boolean>;

    /** Ramps to a new pan. */
    setVoicePan(voice: Voice | null, pan: number): Promise<boolean>;

    /** Moves one voice. */
    setVoicePosition(voice: Voice | null, position: Vector): Promise<boolean>;

    /** Fades a voice out and holds it in place, where it is never stolen. Pauses of the voice, its buses and the game add
     * up: it sounds when none holds it. */
    pauseVoice(voice: Voice | null, fade?: number): Promise<boolean>;

    /** Undoes segue_pause_voice, and fades in from where it stood. */
    resumeVoice(voice: Voice | null, fade?: number): Promise<boolean>;

    /** Jumps to a source frame, with a fade of a few milliseconds on each side. A frame past a loop's end is wrapped into
     * the loop, and one past the end finishes the voice. */
    seekVoice(voice: Voice | null, frame: number | bigint): Promise<boolean>;

    /** Lets a voice come to its end by itself: each loop finishes its pass, or plays once if it has not been reached, what
     * follows it in a chain plays, and a repeat takes no more turns. It frees nothing: a handle needs no freeing. */
    releaseVoice(voice: Voice | null): Promise<boolean>;

    /** Fades a voice out over `fade` seconds; with 0, over its sound's `fadeOutMs`, and at least a few milliseconds. A
     * full queue never loses a stop. */
    stopVoice(voice: Voice | null, fade?: number): Promise<boolean>;

    /** Stops every sound, but not the music or its stingers. */
    stopAllVoices(fade?: number): Promise<void>;

    /** Places the listener, who at first stands at the origin and faces -Z with +Y up. The two directions may have any
     * length but must not be parallel. */
    setListener(position: Vector, forward?: Vector, up?: Vector): Promise<void>;

    /** As segue_set_listener, which places the one with the index 0. The first call with another index adds that listener.
     * Each voice is heard by the nearest. */
    setListenerByIndex(index: number, position: Vector, forward?: Vector, up?: Vector): Promise<void>;

    /** In units a second, for Doppler. It does not move the listener. */
    setListenerVelocity(index: number, velocity: Vector): Promise<void>;

    /** Takes away any listener but the first. */
    removeListener(index: number): Promise<void>;

    /** In units a second, for Doppler and the parameter `speed`. It does not move the voice. */
    setVoiceVelocity(voice: Voice | null, velocity: Vector): Promise<boolean>;

    /** Where it faces, at any length, for the parameter `angle`. With no length it faces every way, as it does at first. */
    setVoiceForward(voice: Voice | null, forward?: Vector): Promise<boolean>;

    /** The velocity of an owner's later plays, and at the next update of its voices. The owner is remembered until
     * destroyed. */
    setOwnerVelocity(owner: number | bigint, velocity: Vector): Promise<void>;

    /** The same for where it faces. */
    setOwnerForward(owner: number | bigint, forward?: Vector): Promise<void>;
}
