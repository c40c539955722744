segue_sources(bus.c clip.c defaults.c describe.c effect.c feed.c game.c inspect.c lines.c load.c music.c observe.c
    open.c output.c parameter.c recorder.c replay.c silent.c sound.c space.c update.c)
segue_sources(recording/copy.c recording/journal.c recording/record.c recording/restore.c recording/save.c
    recording/summary.c recording/transcript.c)
