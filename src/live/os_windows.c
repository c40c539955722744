#include "os.h"

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <winsock2.h>

#include <windows.h>

#include <bcrypt.h>
#include <sddl.h>

enum { PATH_LENGTH = 1024 };

struct sg_notice {
    HANDLE file;
};

bool sg_os_begin(void) {
    WSADATA data;
    return WSAStartup(MAKEWORD(2, 2), &data) == 0;
}

void sg_os_end(void) {
    WSACleanup();
}

bool sg_os_prepare(sg_os_handle socket) {
    SetHandleInformation((HANDLE)socket, HANDLE_FLAG_INHERIT, 0); /* NOLINT(performance-no-int-to-ptr) */
    return ioctlsocket((SOCKET)socket, (long)FIONBIO, &(u_long){1}) == 0;
}

void sg_os_claim_port(sg_os_handle socket) {
    setsockopt((SOCKET)socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, (const char *)&(BOOL){TRUE}, sizeof(BOOL));
}

void sg_os_close_socket(sg_os_handle socket) {
    closesocket((SOCKET)socket);
}

static ptrdiff_t none_or_ended(void) {
    return WSAGetLastError() == WSAEWOULDBLOCK ? 0 : -1;
}

ptrdiff_t sg_os_send(sg_os_handle socket, const char *bytes, size_t count) {
    int sent = send((SOCKET)socket, bytes, (int)count, 0);
    return sent >= 0 ? sent : none_or_ended();
}

ptrdiff_t sg_os_receive(sg_os_handle socket, char *bytes, size_t count) {
    int got = recv((SOCKET)socket, bytes, (int)count, 0);
    if (got < 0) {
        return none_or_ended();
    }
    return got > 0 ? got : -1;
}

/* It is an event, which the sockets set too. */
sg_os_waker *sg_os_make_waker(void) {
    return CreateEventW(NULL, FALSE, FALSE, NULL);
}

void sg_os_free_waker(sg_os_waker *waker) {
    if (waker) {
        CloseHandle(waker);
    }
}

void sg_os_wake(sg_os_waker *waker) {
    SetEvent(waker);
}

bool sg_os_wait(sg_os_waker *waker, const sg_os_handle *sockets, size_t count, uint32_t milliseconds) {
    for (size_t i = 0; i < count; i++) {
        WSAEventSelect((SOCKET)sockets[i], waker, FD_ACCEPT | FD_READ | FD_CLOSE);
    }
    return WaitForSingleObject(waker, milliseconds) != WAIT_TIMEOUT;
}

void sg_os_sleep(uint32_t milliseconds) {
    Sleep(milliseconds);
}

segue_status sg_os_fail(segue_error *error, const char *what) {
    snprintf(error->message, sizeof error->message, "%.1800s: Windows error %lu", what, GetLastError());
    return SEGUE_FILE_ERROR;
}

uint64_t sg_os_milliseconds(void) {
    return GetTickCount64();
}

uint64_t sg_os_process(void) {
    return GetCurrentProcessId();
}

bool sg_os_random(unsigned char *bytes, size_t count) {
    return BCryptGenRandom(NULL, bytes, (ULONG)count, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

/* Makes the folders on the way. */
static bool find_path(wchar_t *path, const char *name) {
    DWORD length = GetEnvironmentVariableW(L"LOCALAPPDATA", path, PATH_LENGTH / 2);
    if (length == 0 || length >= PATH_LENGTH / 2) {
        return false;
    }
    CreateDirectoryW(wcscat(path, L"\\segue"), NULL);
    CreateDirectoryW(wcscat(path, L"\\live"), NULL);
    size_t end = wcslen(wcscat(path, L"\\"));
    return MultiByteToWideChar(CP_UTF8, 0, name, -1, path + end, (int)(PATH_LENGTH - end)) > 0;
}

/* Only its owner has any right to it, and the system deletes it however the game ends. */
static HANDLE create_private(const wchar_t *path) {
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    if (!ConvertStringSecurityDescriptorToSecurityDescriptorW(L"D:P(A;;FA;;;OW)", SDDL_REVISION_1,
                                                              &security.lpSecurityDescriptor, NULL)) {
        return INVALID_HANDLE_VALUE;
    }
    DeleteFileW(path);
    HANDLE file = CreateFileW(path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, &security, CREATE_NEW,
                              FILE_FLAG_DELETE_ON_CLOSE, NULL);
    DWORD cause = GetLastError();
    LocalFree(security.lpSecurityDescriptor);
    SetLastError(cause);
    return file;
}

segue_status sg_notice_post(const char *name, const char *text, size_t length, sg_notice **notice, segue_error *error) {
    wchar_t path[PATH_LENGTH];
    sg_notice *made = malloc(sizeof *made);
    if (!made) {
        snprintf(error->message, sizeof error->message, "out of memory");
        return SEGUE_NO_MEMORY;
    }
    made->file = find_path(path, name) ? create_private(path) : INVALID_HANDLE_VALUE;
    if (made->file == INVALID_HANDLE_VALUE || !WriteFile(made->file, text, (DWORD)length, &(DWORD){0}, NULL)) {
        segue_status status = sg_os_fail(error, "%LOCALAPPDATA%\\segue\\live");
        sg_notice_remove(made);
        return status;
    }
    *notice = made;
    return SEGUE_OK;
}

void sg_notice_remove(sg_notice *notice) {
    if (notice && notice->file != INVALID_HANDLE_VALUE) {
        CloseHandle(notice->file);
    }
    free(notice);
}
