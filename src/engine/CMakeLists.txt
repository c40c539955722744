segue_sources(bus.c clip.c defaults.c describe.c effect.c feed.c game.c inspect.c load.c music.c open.c output.c
    lines.c parameter.c recorder.c recording/journal.c recording/record.c recording/restore.c recording/save.c recording/summary.c
    recording/transcript.c replay.c silent.c sound.c space.c update.c)
segue_sources(observe.c recording/copy.c)
