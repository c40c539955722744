segue_sources(budget.c build.c clip_ids.c draft.c draft_sound.c fingerprint.c game_audio.c index.c source_load.c loader.c names.c sources.c
              edits.c profiles.c store.c worker.c)
