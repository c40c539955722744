/* What the module and its JavaScript (segue/wasm.js) give each other. */
#ifndef WEB_HOST_H
#define WEB_HOST_H

#include "segue/files.h"

#define IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name
#define EXPORT(name) __attribute__((export_name(#name))) name

/* Hands a result over as text. */
void IMPORT(host_reply)(void *user, const char *text, size_t length);
void host_reply_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The files that JavaScript holds on this thread. */
segue_files host_files(void);

#endif
