segue_sources(buses.c choice.c cued.c deck.c grid.c level.c link.c part.c parts.c ranking.c renderer.c track.c tracks.c ring_voice.c value_commands.c values.c voice.c voice_commands.c voices.c)
segue_sources(graph.c inserts.c routing.c)
segue_sources(console.c panning.c strip.c strips.c)
segue_sources(beats.c joins.c schedule.c track_shaping.c)
