segue_sources(feeder.c streams.c tape.c)
