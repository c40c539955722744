segue_sources(advance.c deck_line.c deck_streams.c director.c history.c music.c plans.c play.c player.c position.c
              recovery.c redirect.c replay.c reports.c requests.c saves.c shortage.c stems.c takes.c tuning.c
              wanted_decks.c)
