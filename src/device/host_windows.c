/* Every thread that calls cubeb needs multithreaded COM. A game's main thread often has the other kind, or none, so the
 * calls go to a thread of ours, which also keeps that apartment alive between them. */
#include "device/host.h"

#include <stdlib.h>

#include <objbase.h>
#include <windows.h>

struct sg_host {
    HANDLE thread;
    HANDLE asked;
    HANDLE answered;
    void (*call)(void *user); /* null asks the thread to end */
    void *user;
};

static DWORD WINAPI serve(void *argument) {
    sg_host *host = argument;
    HRESULT com = CoInitializeEx(NULL, COINIT_MULTITHREADED);
    while (WaitForSingleObject(host->asked, INFINITE) == WAIT_OBJECT_0 && host->call) {
        host->call(host->user);
        SetEvent(host->answered);
    }
    if (SUCCEEDED(com)) {
        CoUninitialize();
    }
    return 0;
}

segue_status sg_host_open(sg_host **host) {
    sg_host *opened = calloc(1, sizeof *opened);
    if (!opened) {
        return SEGUE_NO_MEMORY;
    }
    opened->asked = CreateEventW(NULL, FALSE, FALSE, NULL);
    opened->answered = CreateEventW(NULL, FALSE, FALSE, NULL);
    if (opened->asked && opened->answered) {
        opened->thread = CreateThread(NULL, 0, serve, opened, 0, NULL);
    }
    if (!opened->thread) {
        sg_host_close(opened);
        return SEGUE_NO_THREAD;
    }
    *host = opened;
    return SEGUE_OK;
}

void sg_host_call(sg_host *host, void (*call)(void *user), void *user) {
    host->call = call;
    host->user = user;
    SignalObjectAndWait(host->asked, host->answered, INFINITE, FALSE);
}

static void close_if_open(HANDLE handle) {
    if (handle) {
        CloseHandle(handle);
    }
}

void sg_host_close(sg_host *host) {
    if (host->thread) {
        host->call = NULL;
        SignalObjectAndWait(host->asked, host->thread, INFINITE, FALSE);
    }
    close_if_open(host->thread);
    close_if_open(host->asked);
    close_if_open(host->answered);
    free(host);
}

void sg_host_sleep_a_millisecond(void) {
    Sleep(1);
}
