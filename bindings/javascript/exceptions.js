// Where JavaScript departs from C. Every call that is not named here becomes a method by itself.

/**
 * Calls, or whole headers, that make no sense in a page.
 * @type {Record<string, string>}
 */
export const ABSENT = {
    'device.h': 'the browser owns the devices, and `Segue.open` takes a `sinkId`',
    'disc.h': "a page has no folders or discs to search, so a track table's files are fetched from the package",
    'effect.h': "the mix is made in a worklet, which cannot call a page's functions; put nodes after `segue.node`",
    'live.h': 'a page cannot listen on a socket',
    'packages.h': '`Segue.open` takes a list of packages, as addresses or bytes, and `segue.addPackage` one more',
    segue_folder_files: 'a page has no folders, so files are fetched from the package',
    segue_render: 'the worklet renders, into `segue.node`; under Node.js, `OfflineSegue` has `render(frames)`',
    segue_reopen_output: 'the browser keeps its own output open',
    segue_silent_output: "the browser has its own, `sinkId: {type: 'none'}`",
    segue_copy_recording: 'a worklet has no other thread to leave the writing to; use `segue.saveRecording`',
    segue_write_recording: 'a worklet has no other thread to leave the writing to; use `segue.saveRecording`',
    segue_destroy_recording: 'a worklet has no other thread to leave the writing to; use `segue.saveRecording`',
    segue_replay_deck: 'it waits for streams, which a worklet cannot; `segue render` replays what a page records',
};

/**
 * Calls that web/segue/segue.js gives a form of its own, mostly because they wait.
 * @type {Record<string, string>}
 */
export const BY_HAND = {
    segue_open: 'Segue.open(url, options?)',
    segue_default_config_into: 'Segue.open(url)',
    segue_default_play_options_into: 'segue.play(id)',
    segue_close: 'segue.close()',
    segue_update: 'segue.update(tick)',
    segue_load_all: 'segue.load()',
    segue_wait_lease: 'await segue.load(ids)',
    segue_reload: 'segue.reload()',
    segue_restore_music: 'segue.restoreMusic(text)',
    segue_suspend: 'segue.suspend()',
    segue_wake: 'segue.wake()',
    segue_poll_event: 'segue.on(name, listener)',
    segue_describe_event: 'segue.on(name, listener)',
    segue_status_name: 'error.status',
    segue_last_error: 'error.message',
};

/**
 * Methods whose names are not their calls' in camel case, without `segue_` and `get_`.
 * @type {Record<string, string>}
 */
export const RENAMED = { segue_release_lease: 'release', segue_describe_engine: 'describe' };

/** The fields of the config that the browser's build sets itself. */
export const FIXED_CONFIG = /^(content|files|output|allocator|work|rate|log.*|device.*|latency)$/;

/** 64-bit values whose names say that they count something are numbers. The rest need all their bits: `bigint`. */
export const COUNTS = /(^|_)(frames?|bytes|position|index|sequence|begin|end|time|dropped|length|count|queued)(_|$)/;
