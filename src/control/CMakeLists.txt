segue_sources(event_text.c log.c slots.c trace.c)
