#include "authoring/job.h"

GQuark authoring_error_quark(void) {
    return g_quark_from_static_string("segue-authoring-error");
}

bool authoring_fail(GError **error, authoring_error code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(AUTHORING_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}
