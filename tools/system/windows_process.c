#include "system/process.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <bcrypt.h>

enum { CONTROL_D = 4, CONTROL_Z = 26 };

/* The console is the shell's too, and gets its settings back. */
static UINT old_code_page;
static DWORD old_mode;

static void restore_console(void) {
    fflush(stdout);
    SetConsoleOutputCP(old_code_page);
    SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), old_mode);
}

void system_prepare_streams(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    old_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    if (GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &old_mode)) {
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), old_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    atexit(restore_console);
}

/* _isatty takes NUL for one. */
bool system_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode); /* NOLINT(performance-no-int-to-ptr) */
}

unsigned system_terminal_lines(void) {
    CONSOLE_SCREEN_BUFFER_INFO info;
    bool is_known = GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &info);
    return is_known ? (unsigned)(info.srWindow.Bottom - info.srWindow.Top + 1) : 0;
}

static DWORD read_console(char *bytes) {
    wchar_t typed[SYSTEM_INPUT_BYTES / 3];
    DWORD count = 0;
    CONSOLE_READCONSOLE_CONTROL control = {.nLength = sizeof control, .dwCtrlWakeupMask = 1 << CONTROL_D};
    if (!ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), typed, ARRAYSIZE(typed), &count, &control) || count == 0 ||
        typed[count - 1] == CONTROL_D || typed[0] == CONTROL_Z) {
        return 0;
    }
    return (DWORD)WideCharToMultiByte(CP_UTF8, 0, typed, (int)count, bytes, SYSTEM_INPUT_BYTES, NULL, NULL);
}

/* Its exit code is the count. */
static DWORD WINAPI read_once(void *bytes) {
    if (system_is_terminal(stdin)) {
        return read_console(bytes);
    }
    DWORD count = 0;
    return ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, SYSTEM_INPUT_BYTES, &count, NULL) ? count : 0;
}

/* Nothing waits for a console, a pipe and a file alike, but anything waits for a thread. */
bool system_read_input(int milliseconds, char bytes[SYSTEM_INPUT_BYTES], size_t *count) {
    static HANDLE reader;
    static char arrived[SYSTEM_INPUT_BYTES];
    DWORD got = 0;
    if (!reader) {
        reader = CreateThread(NULL, 0, read_once, arrived, 0, NULL);
    }
    if (reader) {
        if (WaitForSingleObject(reader, (DWORD)milliseconds) == WAIT_TIMEOUT) {
            return false;
        }
        GetExitCodeThread(reader, &got);
        CloseHandle(reader);
        reader = NULL;
    }
    memcpy(bytes, arrived, got);
    *count = got;
    return true;
}

const char *system_state_folder(void) {
    return getenv("LOCALAPPDATA");
}

bool system_random(unsigned char *bytes, size_t count) {
    return BCryptGenRandom(NULL, bytes, (ULONG)count, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

static atomic_bool interrupted;

static BOOL WINAPI note_interrupt(DWORD event) {
    return (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) && !atomic_exchange(&interrupted, true);
}

void system_catch_interrupts(void) {
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool system_interrupted(void) {
    return atomic_load(&interrupted);
}

void system_lower_priority(void) {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}
