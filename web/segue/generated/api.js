// `make api` makes this file from the C headers.

export class Api {
    #toEngine;
    #toTools;

    constructor(toEngine, toTools) {
        this.#toEngine = toEngine;
        this.#toTools = toTools;
    }

    probeAudio(path) {
        return this.#toTools('segue_probe_audio', [path]);
    }

    analyseAudio(path, each) {
        return this.#toTools('segue_analyse_audio', [path, each]);
    }

    listCuePoints(path, each) {
        return this.#toTools('segue_list_cue_points', [path, each]);
    }

    version() {
        return this.#toTools('segue_version', []);
    }

    setVolume(bus, volume) {
        return this.#toEngine('segue_set_volume', [bus, volume]);
    }

    beginDuck(bus, gain, fade = 0) {
        return this.#toEngine('segue_begin_duck', [bus, gain, fade]);
    }

    endDuck(duck, fade = 0) {
        return this.#toEngine('segue_end_duck', [duck, fade]);
    }

    pauseBus(bus) {
        return this.#toEngine('segue_pause_bus', [bus]);
    }

    resumeBus(bus) {
        return this.#toEngine('segue_resume_bus', [bus]);
    }

    spectrum(bus, count) {
        return this.#toEngine('segue_get_spectrum', [bus, count]);
    }

    loadClip(id, clip) {
        return this.#toEngine('segue_load_clip', [id, clip]);
    }

    soundLength(id) {
        return this.#toEngine('segue_get_sound_length', [id]);
    }

    validate(validation) {
        return this.#toTools('segue_validate', [validation]);
    }

    checkDocument(document, report) {
        return this.#toTools('segue_check_document', [document, report]);
    }

    formatDocument(document) {
        return this.#toTools('segue_format_document', [document]);
    }

    listReferences(document, each) {
        return this.#toTools('segue_list_references', [document, each]);
    }

    listNames(document, kind, each) {
        return this.#toTools('segue_list_names', [document, kind, each]);
    }

    writeSchema(kind) {
        return this.#toTools('segue_write_schema', [kind]);
    }

    fillDefaults(document, profile) {
        return this.#toTools('segue_fill_defaults', [document, profile]);
    }

    holdUntil(frame) {
        return this.#toEngine('segue_hold_until', [frame]);
    }

    openFeed(options) {
        return this.#toEngine('segue_open_feed', [options]);
    }

    writeFeed(feed, samples) {
        return this.#toEngine('segue_write_feed', [feed, samples]);
    }

    feedQueue(feed) {
        return this.#toEngine('segue_get_feed_queue', [feed]);
    }

    closeFeed(feed) {
        return this.#toEngine('segue_close_feed', [feed]);
    }

    findSound(id) {
        return this.#toEngine('segue_find_sound', [id]);
    }

    currentWorld() {
        return this.#toEngine('segue_current_world', []);
    }

    post(world, number, sound, options) {
        return this.#toEngine('segue_post', [world, number, sound, options]);
    }

    moveOwner(owner, position) {
        return this.#toEngine('segue_move_owner', [owner, position]);
    }

    destroyOwner(owner) {
        return this.#toEngine('segue_destroy_owner', [owner]);
    }

    enterLevel(level) {
        return this.#toEngine('segue_enter_level', [level]);
    }

    pauseGame() {
        return this.#toEngine('segue_pause_game', []);
    }

    stepGame() {
        return this.#toEngine('segue_step_game', []);
    }

    resumeGame() {
        return this.#toEngine('segue_resume_game', []);
    }

    restartGame(musicToo = false) {
        return this.#toEngine('segue_restart_game', [musicToo]);
    }

    stats() {
        return this.#toEngine('segue_get_stats', []);
    }

    countRefusals(cause) {
        return this.#toEngine('segue_count_refusals', [cause]);
    }

    voiceInfo(voice) {
        return this.#toEngine('segue_get_voice_info', [voice]);
    }

    inspectVoice(index) {
        return this.#toEngine('segue_inspect_voice', [index]);
    }

    inspectBus(index) {
        return this.#toEngine('segue_inspect_bus', [index]);
    }

    inspectCompressor(index) {
        return this.#toEngine('segue_inspect_compressor', [index]);
    }

    inspectStream(index) {
        return this.#toEngine('segue_inspect_stream', [index]);
    }

    inspectResource(index) {
        return this.#toEngine('segue_inspect_resource', [index]);
    }

    resourceInfo(id) {
        return this.#toEngine('segue_get_resource_info', [id]);
    }

    describe() {
        return this.#toEngine('segue_describe_engine', []);
    }

    queueLine(queue, id, options) {
        return this.#toEngine('segue_queue_line', [queue, id, options]);
    }

    skipLine(queue, fade = 0) {
        return this.#toEngine('segue_skip_line', [queue, fade]);
    }

    clearLineQueue(queue) {
        return this.#toEngine('segue_clear_line_queue', [queue]);
    }

    lineQueueInfo(queue) {
        return this.#toEngine('segue_get_line_queue_info', [queue]);
    }

    load(ids) {
        return this.#toEngine('segue_load', [ids]);
    }

    pollLease(lease) {
        return this.#toEngine('segue_poll_lease', [lease]);
    }

    release(lease) {
        return this.#toEngine('segue_release_lease', [lease]);
    }

    setLogLevel(channel, level) {
        return this.#toEngine('segue_set_log_level', [channel, level]);
    }

    requestMusic(id, options) {
        return this.#toEngine('segue_request_music', [id, options]);
    }

    useTrackTable(id, layout) {
        return this.#toEngine('segue_use_track_table', [id, layout]);
    }

    requestTrack(number, options) {
        return this.#toEngine('segue_request_track', [number, options]);
    }

    stopMusic(fade = 0) {
        return this.#toEngine('segue_stop_music', [fade]);
    }

    stopMusicOn(on, fade = 0) {
        return this.#toEngine('segue_stop_music_on', [on, fade]);
    }

    pauseMusic(fade = 0) {
        return this.#toEngine('segue_pause_music', [fade]);
    }

    resumeMusic(fade = 0) {
        return this.#toEngine('segue_resume_music', [fade]);
    }

    setMusicState(state, music) {
        return this.#toEngine('segue_set_music_state', [state, music]);
    }

    setMusicIntensity(intensity, music) {
        return this.#toEngine('segue_set_music_intensity', [intensity, music]);
    }

    playMusicStinger(stinger, music) {
        return this.#toEngine('segue_play_music_stinger', [stinger, music]);
    }

    muteMusicLayer(section, layer, muted, music) {
        return this.#toEngine('segue_mute_music_layer', [section, layer, muted, music]);
    }

    musicInfo() {
        return this.#toEngine('segue_get_music_info', []);
    }

    speakersName(speakers) {
        return this.#toTools('segue_speakers_name', [speakers]);
    }

    countChannels() {
        return this.#toEngine('segue_count_channels', []);
    }

    setSpeakers(speakers) {
        return this.#toEngine('segue_set_speakers', [speakers]);
    }

    setParameter(name, value, scope) {
        return this.#toEngine('segue_set_parameter', [name, value, scope]);
    }

    setParameterLabel(name, label, scope) {
        return this.#toEngine('segue_set_parameter_label', [name, label, scope]);
    }

    setParameterByHandle(parameter, value, scope) {
        return this.#toEngine('segue_set_parameter_by_handle', [parameter, value, scope]);
    }

    clearParameter(name, scope) {
        return this.#toEngine('segue_clear_parameter', [name, scope]);
    }

    findParameter(name) {
        return this.#toEngine('segue_find_parameter', [name]);
    }

    findLabel(name, label) {
        return this.#toEngine('segue_find_label', [name, label]);
    }

    parameterInfo(name, scope) {
        return this.#toEngine('segue_get_parameter_info', [name, scope]);
    }

    inspectParameter(index) {
        return this.#toEngine('segue_inspect_parameter', [index]);
    }

    saveRecording() {
        return this.#toEngine('segue_save_recording', []);
    }

    saveMusic() {
        return this.#toEngine('segue_save_music', []);
    }

    restoreMusicExactly(text) {
        return this.#toEngine('segue_restore_music_exactly', [text]);
    }

    saveVolumes() {
        return this.#toEngine('segue_save_volumes', []);
    }

    restoreVolumes(text) {
        return this.#toEngine('segue_restore_volumes', [text]);
    }

    play(id, options) {
        return this.#toEngine('segue_play', [id, options]);
    }

    setVoiceGain(voice, gain) {
        return this.#toEngine('segue_set_voice_gain', [voice, gain]);
    }

    fadeVoiceGain(voice, gain, fade = 0) {
        return this.#toEngine('segue_fade_voice_gain', [voice, gain, fade]);
    }

    setVoiceRate(voice, rate) {
        return this.#toEngine('segue_set_voice_rate', [voice, rate]);
    }

    setVoicePan(voice, pan) {
        return this.#toEngine('segue_set_voice_pan', [voice, pan]);
    }

    setVoicePosition(voice, position) {
        return this.#toEngine('segue_set_voice_position', [voice, position]);
    }

    pauseVoice(voice, fade = 0) {
        return this.#toEngine('segue_pause_voice', [voice, fade]);
    }

    resumeVoice(voice, fade = 0) {
        return this.#toEngine('segue_resume_voice', [voice, fade]);
    }

    seekVoice(voice, frame) {
        return this.#toEngine('segue_seek_voice', [voice, frame]);
    }

    releaseVoice(voice) {
        return this.#toEngine('segue_release_voice', [voice]);
    }

    stopVoice(voice, fade = 0) {
        return this.#toEngine('segue_stop_voice', [voice, fade]);
    }

    stopAllVoices(fade = 0) {
        return this.#toEngine('segue_stop_all_voices', [fade]);
    }

    setListener(position, forward = [0,0,-1], up = [0,1,0]) {
        return this.#toEngine('segue_set_listener', [position, forward, up]);
    }

    setListenerByIndex(index, position, forward = [0,0,-1], up = [0,1,0]) {
        return this.#toEngine('segue_set_listener_by_index', [index, position, forward, up]);
    }

    setListenerVelocity(index, velocity) {
        return this.#toEngine('segue_set_listener_velocity', [index, velocity]);
    }

    removeListener(index) {
        return this.#toEngine('segue_remove_listener', [index]);
    }

    setVoiceVelocity(voice, velocity) {
        return this.#toEngine('segue_set_voice_velocity', [voice, velocity]);
    }

    setVoiceForward(voice, forward = [0,0,-1]) {
        return this.#toEngine('segue_set_voice_forward', [voice, forward]);
    }

    setOwnerVelocity(owner, velocity) {
        return this.#toEngine('segue_set_owner_velocity', [owner, velocity]);
    }

    setOwnerForward(owner, forward = [0,0,-1]) {
        return this.#toEngine('segue_set_owner_forward', [owner, forward]);
    }
}
