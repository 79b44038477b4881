// The text of a diagnostic. findings.h lists the directives.
#ifndef IRK_DIAG_MESSAGE_H
#define IRK_DIAG_MESSAGE_H

#include "diag/findings.h"

#include <stdarg.h>

// Bytes from the input that are not printable ASCII are escaped.
void message_format(Buffer *out, Findings *findings, const char *format, va_list arguments);

#endif
