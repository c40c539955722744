segue_sources(event_text.c feeds.c forms.c log.c retune.c slots.c trace.c words.c)
