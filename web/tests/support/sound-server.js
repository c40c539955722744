// A real PulseAudio server that only the test can reach, and a recorder of all that it plays.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RATE, samplesOf, scratchFolder, until } from './project.js';

export async function startSoundServer() {
    const folder = scratchFolder();
    const capture = join(folder, 'capture.raw');
    const env = {
        ...process.env,
        HOME: folder,
        XDG_RUNTIME_DIR: folder,
        PULSE_SERVER: `unix:${folder}/socket`,
        PULSE_CONFIG: join(folder, 'daemon.conf'),
        DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    };
    writeFileSync(env.PULSE_CONFIG, `default-sample-rate=${RATE}\n`);
    const options = '-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes --realtime=no';
    const modules = [
        `--load=module-native-protocol-unix socket=${folder}/socket auth-anonymous=1`,
        `--load=module-null-sink sink_name=null format=float32le rate=${RATE} channels=2 norewinds=1`,
    ];
    const server = spawn('pulseaudio', [...options.split(' '), ...modules], { env, stdio: 'ignore' });
    process.on('exit', () => server.kill());
    await until('the sound server', () => spawnSync('pactl', ['get-sink-mute', 'null'], { env }).status === 0);

    const format = `--format=float32le --rate=${RATE} --channels=2 --latency-msec=50 --raw`;
    const recorder = spawn('parec', ['--device=null.monitor', ...format.split(' ')], {
        env,
        stdio: ['ignore', openSync(capture, 'w'), 'ignore'],
    });
    const recordedFrames = () => statSync(capture).size / 8;
    await until('the recorder', () => recordedFrames() > 0);

    return {
        /** The environment in which a program plays through this server. */
        env,
        /**
         * Waits for the server to play this much more, and gives all that it has played.
         * @param {number} seconds
         */
        async listen(seconds) {
            const goal = recordedFrames() + seconds * RATE;
            await until('the capture', () => recordedFrames() >= goal);
            return samplesOf(readFileSync(capture));
        },
        async stop() {
            await Promise.all([recorder, server].map((child) => child.kill() && once(child, 'exit')));
        },
    };
}
