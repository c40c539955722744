segue_sources(buses.c changes.c cued.c deck.c grid.c link.c ranking.c renderer.c track.c tracks.c voice.c voices.c)
